"""Whatever was part-way through in release 0.1.0 carries on after the upgrade.

These tests use only pages, tools, mail and commands, so they hold however the data is stored.
"""

import json
import signal
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from mcp_bridge.cli import main
from mcp_bridge.storage import Database
from tests.releases import example
from tests.releases.test_stored_data import as_far_as
from tests.releases.unfinished import (
    AT_ONCE,
    CHANGED,
    DECLINED,
    IN_TURN,
    SERIES,
    TAKEN_BACK,
    TAKING_BACK,
    UNSENT,
    list_receipts,
    read_agreements,
)
from tests.support import stories
from tests.support.databases import everything_stored
from tests.support.pages import View
from tests.support.planning import family as planning
from tests.support.relay import running_relay

RELEASE = example.FOLDER / "0.1.0-unfinished"
SAVED = json.loads((RELEASE / "expected.json").read_text())
# Sign-ins and queued mail go by the real clock, and no result may depend on today's date.
ON_ANY_DAY = """
    UPDATE devices SET expires_at = '2999-01-01 00:00:00.000000';
    UPDATE jobs SET due_at = '2000-01-01 00:00:00.000000' WHERE kind = 'deliver';
"""


@pytest.fixture
def relay(tmp_path, database_url):
    with example.upgraded(RELEASE, tmp_path / "data", database_url, ON_ANY_DAY) as relay:
        relay.settle()
        yield relay


def owner(relay, title, reader="Maya"):
    return stories.task(relay, title, reader)["owner"]


def asked(relay, title):
    handoff = stories.handoff(relay, SAVED["handoffs"][title], "Maya")
    return {candidate["name"]: candidate["state"] for candidate in handoff["candidates"]}


def plan_status(relay, which):
    return relay.call("Priya", "get_plan", plan_id=SAVED["plans"][which])["status"]


def check_agreements_are_unchanged(relay):
    assert as_far_as(read_agreements(relay, SAVED["plans"]), SAVED["seen"]) == SAVED["seen"]


def check_receipts_are_unchanged(relay, names):
    for name in names:
        assert list_receipts(relay, name) == SAVED["listed receipts"][name]
        for path in SAVED["listed receipts"][name]:
            saved = relay.page(name).get(f"{path}/download").response.content
            assert saved == SAVED["receipts"][path].encode()


def verify(receipt):
    return CliRunner().invoke(main, ["verify", "-"], input=receipt).output


def test_agreements_receipts_mailed_links_and_queued_mail_are_all_there(relay):
    assert [mail.to for mail in relay.mailbox.messages] == ["sarah@example.test"]
    check_agreements_are_unchanged(relay)
    check_receipts_are_unchanged(relay, SAVED["listed receipts"])
    assert len(SAVED["receipts"]) == 6
    for receipt in SAVED["receipts"].values():
        assert verify(receipt).startswith("The receipt holds.")
    for name, links in SAVED["mailed links"].items():
        for link in links:
            assert relay.page(name).get(link).status == 200, link

    [invitation] = relay.mail("Sarah")
    relay.page("Sarah").get(urlsplit(invitation.links[0]).path).press("Accept")
    assert owner(relay, UNSENT) == "Sarah"


def test_whoever_was_being_asked_can_still_answer(relay):
    assert asked(relay, DECLINED) == {"Arun": "declined"}
    relay.page("Arun").press("Decline", IN_TURN)
    relay.page("Elena").press("Accept", IN_TURN)
    assert owner(relay, IN_TURN) == "Elena"
    relay.page("Arun").press("Accept", CHANGED)
    assert CHANGED not in relay.page("Arun").get("/approvals").text
    assert stories.task(relay, CHANGED, "Maya")["start"].startswith("2027-03-12T15:00")
    assert (owner(relay, CHANGED), owner(relay, TAKEN_BACK)) == ("Arun", "Maya")
    relay.call("Maya", "withdraw_handoff", handoff_id=SAVED["handoffs"][AT_ONCE])
    assert asked(relay, AT_ONCE) == {"Arun": "released", "Elena": "released"}

    relay.call("Priya", "withdraw_plan", plan_id=SAVED["plans"]["half accepted"])
    assert owner(relay, "cook dinner", "Priya") == "Sam"
    planning.approve(relay, "Priya", relay.call("Priya", "undo_last_plan"))
    relay.page("Nora").press("Accept")
    assert planning.shows(relay, planning.AS_PLANNED)
    assert plan_status(relay, "in effect") == "undone"


def test_cards_left_open_in_a_browser_can_still_be_pressed(relay):
    for card in SAVED["open cards"]:
        browser = relay.browser()
        browser.session.cookies["relay-device"] = card["cookie"]
        page, old = browser.get("/account"), BeautifulSoup(card["html"], "html.parser")
        label = "Approve" if card["name"] == "Maya" else "Accept"
        # The saved CSRF token's own cookie ends by the real clock.
        answer = View(browser, page.response, old).press(label, csrf_token=page.csrf_token)
        assert answer.status == 200

    assert asked(relay, AT_ONCE) == {"Arun": "released", "Elena": "accepted"}
    assert owner(relay, TAKING_BACK) == "Maya"
    assert plan_status(relay, "half accepted") == "in_effect"
    assert owner(relay, "cook dinner", "Priya") == "Nora"
    # Nora signed before the upgrade, and her receipt appears now that the plan is in effect.
    [hers] = set(list_receipts(relay, "Nora")) - set(SAVED["listed receipts"]["Nora"])
    assert "cook dinner" in verify(relay.page("Nora").get(f"{hers}/download").response.content)


def test_waiting_reminders_go_once_and_waiting_requests_expire(relay):
    def reminders(name, title):
        return [each for each in stories.subjects(relay, name, title) if "Reminder" in each]

    relay.skip(23 * 60)
    assert len(reminders("Arun", IN_TURN)) == len(reminders("Elena", AT_ONCE)) == 1
    assert len(stories.subjects(relay, "Eli", "plan is still waiting")) == 1
    assert stories.subjects(relay, "Nora", "plan is still waiting") == []
    assert stories.subjects(relay, "Elena", IN_TURN) == []
    assert plan_status(relay, "half accepted") == "expired"
    assert SERIES in stories.digests(relay, "Elena")[0].text  # In place of its reminder.

    relay.skip(61)
    assert asked(relay, AT_ONCE) == {"Arun": "expired", "Elena": "expired"}
    assert asked(relay, IN_TURN) == {"Arun": "expired", "Elena": "invited"}
    assert len(stories.subjects(relay, "Elena", IN_TURN)) == 1
    assert {each["owner"] for each in stories.tasks(relay, SERIES, "Maya")} == {"Elena"}


def test_the_old_backup_restores(tmp_path, database_url):
    places = {
        "FAMILY_RELAY_DATA": str(tmp_path / "data"),
        "FAMILY_RELAY_DATABASE_URL": database_url,
    }
    result = CliRunner().invoke(main, ["restore", str(RELEASE / "backup.zip")], env=places)
    assert "Restored 2 households" in result.output
    with running_relay(tmp_path / "data", database_url) as relay:
        check_receipts_are_unchanged(relay, ["Maya", "Eli"])
        relay.page("Arun").press("Accept", IN_TURN)
        assert owner(relay, IN_TURN) == "Arun"
        relay.page("Eli").press("Accept")
        assert plan_status(relay, "half accepted") == "in_effect"


def test_an_upgrade_killed_in_its_last_migration_loses_nothing(tmp_path, database_url):
    def stored():
        with closing(Database(database_url)) as db:
            return everything_stored(db)

    def kill_after(*statements):
        command = [sys.executable, "-m", "tests.releases.killed_upgrade", database_url, *statements]
        child = subprocess.run(command, capture_output=True, text=True, check=False)
        assert child.returncode == -signal.SIGKILL, child.stderr
        return int(child.stdout)

    example.install(RELEASE, tmp_path / "data", database_url)
    before = stored()
    half = (kill_after() + 1) // 2
    assert stored() == before
    assert kill_after(str(half)) == half > 0
    assert stored() == before

    with running_relay(tmp_path / "data", database_url, secret_key=example.KEY) as relay:
        relay.settle()
        check_agreements_are_unchanged(relay)
        check_receipts_are_unchanged(relay, ["Maya", "Eli"])
