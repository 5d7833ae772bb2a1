"""Saves an example in which every kind of agreement is part-way through.

`0.1.0-unfinished` was made by running this file with that release's code on the path:
`python unfinished.py FOLDER`. Never edit or regenerate a saved example.
"""

import json
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from mcp_bridge.operations.backup import back_up
from tests.releases.example import KEY
from tests.support import stories
from tests.support.planning import family as planning
from tests.support.relay import running_relay

IN_TURN = "fetch the prescription"
AT_ONCE = "water the roses"
DECLINED = "clear the gutters"
SERIES = "put the bins out"
CHANGED = "collect the glasses"
TAKEN_BACK = stories.CLINIC
TAKING_BACK = "pay the gardener"
UNSENT = "buy stamps"
PEOPLE = ("Maya", "Arun", "Elena", "Sarah", "Priya", "Sam", "Nora", "Eli")


def make_requests(relay):
    """Return the ID of each handoff, by its title."""

    def invite(title, *names, **details):
        ids[title] = stories.invite(relay, title, names, "Maya", **details)

    ids = {}
    invite(DECLINED, "Arun")
    relay.page("Arun").press("Decline", DECLINED)
    invite(SERIES, "Elena", start="2027-03-09T12:00", repeat={"every": "week"})
    relay.page("Elena").press("Accept", SERIES)
    invite(CHANGED, "Arun", start="2027-03-12T10:00")
    relay.page("Arun").press("Accept", CHANGED)

    relay.call("Maya", "add_task", title=TAKING_BACK)
    for title, name in ((TAKEN_BACK, "Arun"), (TAKING_BACK, "Elena")):
        ids[title] = stories.seek_cover(relay, title, recipients=[name])
        relay.page(name).press("Accept", title)
        relay.refused("Maya", "withdraw_handoff", handoff_id=ids[title])
    relay.page("Maya").press("Approve", TAKEN_BACK)

    changed = stories.task(relay, CHANGED, "Maya")
    relay.call("Maya", "update_task", task_id=changed["id"], start="2027-03-12T15:00")
    relay.page("Maya").press("Approve", CHANGED)
    invite(IN_TURN, "Arun", "Elena")
    relay.page("Arun").get("/approvals")
    invite(AT_ONCE, "Arun", "Elena", all_at_once=True)
    relay.page("Elena").get("/approvals")
    return ids


def make_plans(relay):
    in_effect = planning.approve(relay, "Nora", planning.nora_late(relay))
    relay.page("Eli").press("Accept")
    half = planning.approve(relay, "Priya", planning.propose(relay, "Priya", "out", person="Sam"))
    relay.page("Nora").press("Accept")
    return {"in effect": in_effect["id"], "half accepted": half["id"]}


def open_card(relay, name, title):
    """Return what a browser holds while it shows this card."""
    browser = relay.page(name)
    card = browser.get("/approvals").card(title)
    return {
        "name": name,
        "cookie": browser.session.cookies["relay-device"],
        "html": str(card.element),
    }


def read_agreements(relay, plan_ids):
    seen = {name: relay.call(name, "list_handoffs")["handoffs"] for name in ("Maya", "Eli")}
    seen["plans"] = [relay.call("Priya", "get_plan", plan_id=plan_ids[n]) for n in sorted(plan_ids)]
    return json.loads(json.dumps(seen).replace(relay.url, ""))


def list_receipts(relay, name):
    links = relay.page(name).get("/receipts").element.select("#receipts a[href^='/receipts/']")
    return sorted(link["href"] for link in links)


def dump(data, folder):
    for file in data.rglob("*.sqlite3"):
        target = folder / file.relative_to(data).with_suffix(".sql")
        target.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file)) as db:
            (number,) = db.execute("PRAGMA user_version").fetchone()
            lines = [*db.iterdump(), f"PRAGMA user_version={number};\n"]
        target.write_text("\n".join(lines), "utf-8")


def save(folder):
    with tempfile.TemporaryDirectory() as data, running_relay(Path(data), secret_key=KEY) as relay:
        saved = {"handoffs": make_requests(relay), "plans": make_plans(relay)}
        saved["open cards"] = [
            open_card(relay, "Elena", AT_ONCE),
            open_card(relay, "Maya", TAKING_BACK),
            open_card(relay, "Eli", ""),
        ]
        saved["mailed links"] = {
            name: sorted(
                {link.removeprefix(relay.url) for mail in relay.mail(name) for link in mail.links}
            )
            for name in PEOPLE
        }
        relay.application.jobs.stop()
        saved["handoffs"][UNSENT] = stories.invite(relay, UNSENT, ["Sarah"], "Maya")
        dump(Path(data), folder)
        back_up(relay.services, folder / "backup.zip")

        relay.settle()
        saved["seen"] = read_agreements(relay, saved["plans"])
        saved["listed receipts"] = {name: list_receipts(relay, name) for name in PEOPLE}
        saved["receipts"] = {
            path: relay.page(name).get(f"{path}/download").response.text
            for name, paths in saved["listed receipts"].items()
            for path in paths
        }
    (folder / "expected.json").write_text(json.dumps(saved, sort_keys=True) + "\n")


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir()
    save(Path(sys.argv[1]))
