"""Life went on after a backup was taken. Restoring it must not undo what people had ended."""

from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery import destinations
from mcp_bridge.delivery.models import Preferences
from mcp_bridge.demo.clock import DemoClock
from mcp_bridge.operations import archive
from tests.care import helpers as care
from tests.operations.test_backup import run
from tests.releases.example import FOLDER, KEY, unpack
from tests.support import clinic, family, stories
from tests.support.calendars import feed, thursday_morning
from tests.support.family import address, mailed_link, shown_link, sign_in_by_email, signed_in_as
from tests.support.oauth import OAuthClient, mcp_status
from tests.support.relay import running_relay


@pytest.fixture
def backup(tmp_path):
    def take(settings, **environment):
        result = run(settings, "backup", tmp_path / "backup.zip", **environment)
        assert result.exit_code == 0, result.output

    return take


@pytest.fixture
def restored(tmp_path):
    @contextmanager
    def start(**options):
        settings = Settings(_env_file=None, data=tmp_path / "restored")
        result = run(settings, "restore", tmp_path / "backup.zip")
        assert "family-relay sign-in-link" in result.stdout, result.output
        with running_relay(settings.data, **options) as relay:
            yield relay

    return start


def visiting(relay, earlier):
    """The same browser as `earlier`, now at the restored server."""
    browser = relay.browser()
    browser.session.cookies.update(earlier.session.cookies)
    return browser


def path_of(link):
    return "/" + link.split("/", 3)[3]


def confirm(relay, organiser, name):
    return relay.page(organiser).submit(f"/after-restore/people/{relay.member(name).id}")


def test_nothing_of_a_removed_member_works_again(relay, backup, restored):
    sam, token = sign_in_by_email(relay, address("Sam")), relay.token("Sam")
    tasks = sam.get("/feed").press("Make my").element.find(id="address")["value"]
    invitation = shown_link(family.add(relay.page("Priya"), "Tom").press("Make a link"))
    links = [tasks, invitation, relay.sign_in_link("Sam")]
    backup(relay.settings)
    relay.page("Priya").submit(f"/people/{relay.member('Sam').id}/remove")

    with restored() as again:
        assert mcp_status(again, token) == 401
        assert signed_in_as(visiting(again, sam)) is None
        assert [again.browser().get(path_of(link)).status for link in links] == [404] * 3
        again.browser().get("/sign-in").press("Email me", email=address("Sam"))
        (answer,) = (mail for mail in again.mail("Sam") if "cannot sign in" in mail.subject)
        assert answer.links == []

        priya = again.page("Priya")
        assert "Review it now" in priya.get("/").text
        assert "was restored from a backup" in priya.get("/history").text
        assert "Sam Member" in priya.get("/after-restore").text
        assert "Only an organiser" in confirm(again, "Nora", "Sam").text


def test_a_member_who_is_let_back_in_chooses_what_works_again(relay, backup, restored):
    kept, unlinked = relay.new_token("Sam", "Notes"), relay.new_token("Sam", "Old laptop")
    backup(relay.settings)

    with restored() as again:
        confirm(again, "Priya", "Sam")
        assert "You can sign in to Family Relay again" in care.subjects(again, "Sam")
        assert mcp_status(again, kept) == 401

        review = sign_in_by_email(again, address("Sam")).get("/after-restore")
        (notes,) = (box for box in review.element("label") if "Notes" in box.get_text())
        review.press("Keep the ticked", keep=notes.input["value"])

        assert (mcp_status(again, kept), mcp_status(again, unlinked)) == (200, 401)


def test_an_echo_stays_linked_and_needs_only_the_organisers_word(empty_relay, backup, restored):
    dana, alexa = family.found(empty_relay), OAuthClient.alexa(empty_relay)
    dana.get(shown_link(family.add(dana, "Ruth").press("Help"))).press("Start")
    tokens = alexa.link(dana)
    backup(empty_relay.settings)
    tokens = alexa.refresh(alexa.refresh(tokens))

    with restored(demo=False) as again:
        alexa.http = again.browser()
        altered = {"refresh_token": tokens["refresh_token"].replace(".2.", ".9.")}
        assert alexa.refresh(altered)["error"] == "invalid_grant"
        tokens = alexa.refresh(tokens)
        assert mcp_status(again, tokens["access_token"]) == 401

        again.page("Dana").get("/after-restore").press("Still belongs")

        assert mcp_status(again, tokens["access_token"]) == 200


def test_what_ruth_stopped_sharing_is_not_shared_again(relay, backup, restored):
    care.expect_check_ins(relay, "Ruth", "9pm", "Maya")
    backup(relay.settings)

    with restored() as again:
        again.skip(24 * 60)
        about_ruth = [mail.subject for mail in again.mail("Maya") if "Ruth" in mail.subject]
        assert len(about_ruth) == 1
        assert "on hold" in about_ruth[0]


def test_an_approval_that_ran_out_after_the_backup_is_told_of(relay, backup, restored, mocker):
    care.give(relay, "Ruth", "help", "Maya", last_day="2027-03-31")  # And renewed it, unrecorded.
    backup(relay.settings)
    mocker.patch.object(DemoClock, "now", return_value=datetime(2027, 4, 2, 16, tzinfo=UTC))

    with restored() as again:
        assert "You will no longer be told if Ruth asks for help." in care.subjects(again, "Maya")


def test_a_hold_is_brought_up_again_with_whoever_can_end_it(relay, backup, restored):
    care.give(relay, "Ruth", "help", "Sarah", "Arun")
    backup(relay.settings)
    reminder, day = "Something is still on hold after the restore", 24 * 60

    with restored() as again:
        for name in ("Ruth", "Sarah"):
            confirm(again, "Maya", name)
        again.settle()
        again.mailbox.clear()
        again.skip(2 * day)

        told = {name: care.subjects(again, name) for name in ("Maya", "Ruth", "Sarah", "Arun")}
        assert [name for name in told if reminder in told[name]] == ["Maya", "Ruth"]
        assert any("Arun" in mail.text for mail in again.mail("Maya") if mail.subject == reminder)
        assert any("Ruth are on hold" in subject for subject in told["Sarah"])
        assert not any("Ruth" in subject for subject in told["Arun"]), "He may have been removed."

        again.page("Ruth").get("/after-restore").press("Keep the ticked")
        again.page("Ruth").get("/sharing").press("End")
        again.skip(5 * day)
        assert [care.subjects(again, name).count(reminder) for name in ("Maya", "Ruth")] == [2, 1]


def test_a_calendar_that_may_have_been_removed_is_not_read_or_used(start_relay, backup, restored):
    with feed(thursday_morning()) as work:
        with start_relay(allow_private_addresses=True) as relay:
            clinic.subscribe(relay, "Sarah", work.url)
            backup(relay.settings)

        with restored(allow_private_addresses=True) as again:
            again.skip(2 * 24 * 60)
            assert (clinic.status(again, "Sarah"), work.fetches) == ("unknown", 1)
            assert "One of your calendars needs a look" in care.subjects(again, "Sarah")

            again.page("Sarah").get("/calendar").press("Use again")
            assert (clinic.status(again, "Sarah"), work.fetches) == ("busy", 2)


def test_a_chat_that_may_have_been_removed_gets_nothing_and_mail_does(relay, backup, restored):
    chat = {"kind": "apprise", "label": "Flat chat", "address": {}, "now": real_now()}
    maya = relay.member("Maya")
    with relay.services.db.write() as session:
        destinations.add(session, relay.services.key, maya.id, **chat)
        session.add(Preferences(recipient_id=maya.id, by_email=False))
    backup(relay.settings)

    with restored() as again:
        assert care.subjects(again, "Maya") == ["Family Relay was restored from a backup"]
        channels = again.page("Maya").get("/notifications").text
        assert "restored from a backup. Add it again to use it." in channels


def test_mail_that_may_have_gone_is_not_sent_again(services, start_relay, backup, restored):
    with start_relay(smtp_url=None) as relay:
        stories.submit(relay, stories.draft(relay))
        relay.call("Sam", "add_task", title="ring the vet", start="2027-03-08T16:00")
    with services.db.write() as session:
        due = "UPDATE jobs SET due_at = '2020-01-01 00:00:00.000000' WHERE kind = 'timer'"
        session.connection().exec_driver_sql(due)
    backup(services.settings)

    with restored() as again:
        for name in ("Priya", "Sam"):
            assert care.subjects(again, name) == ["Family Relay was restored from a backup"]
        assert again.mail("Sam")[0].links == [f"{again.url}/after-restore"]


def test_a_backup_from_the_first_release_is_held_and_reviewed_too(tmp_path, restored):
    (old := tmp_path / "old").mkdir()
    unpack(FOLDER / "0.1.0", old)
    (old / "installation.key").write_text(KEY)
    stores = len(list(old.glob("personal/*.sqlite3")))
    manifest = archive.Manifest(
        release="0.1.0", taken_at=real_now(), households=2, personal_stores=stores
    )
    archive.pack(old, manifest, tmp_path / "backup.zip")

    with restored() as again:
        confirm(again, "Priya", "Sam")
        again.settle()
        sam = again.browser()
        sam.get("/sign-in").press("Email me", email=address("Sam"))
        assert "Hello, Sam" in sam.get(mailed_link(again, address("Sam"))).text
        assert "On hold since a restore" in again.page("Priya").get("/people").text
