"""Marked words go into Arun's calendar by every door, and must come out of none."""

import json
import logging

from tests.support import clinic
from tests.support.calendars import feed, thursday_morning
from tests.support.databases import everything_stored

MARK = "zanzibar"


def test_a_marked_title_reaches_no_table_tool_page_mail_or_log(start_relay, caplog):
    caplog.set_level(logging.ERROR, "werkzeug")  # The feed's own server would log its address.
    caplog.set_level(logging.DEBUG)
    with (
        start_relay(allow_private_addresses=True) as relay,
        feed(thursday_morning(f"Feed {MARK}"), f"/{MARK}.ics") as work,
    ):
        form = relay.page("Arun").get("/calendar/busy")
        form.press("Add", day="2027-03-11", note=f"Note {MARK}")
        clinic.upload(relay, "Arun", thursday_morning(f"Upload {MARK}"), f"{MARK}.ics")
        clinic.upload(relay, "Arun", MARK.encode(), f"{MARK}.txt")
        clinic.subscribe(relay, "Arun", work.url, name=f"Name {MARK}")
        handoff_id = clinic.ask(relay)
        relay.page("Elena").press("Accept")
        work.status = 404
        relay.skip(60)

        tools = ("get_household", "list_handoffs")
        results = [relay.call(name, tool) for name in ("Maya", "Arun") for tool in tools]
        results.append(relay.call("Maya", "get_handoff", handoff_id=handoff_id))
        relay.settle()
        places = {
            "tables": everything_stored(relay.services.db),
            "tools": json.dumps(results),
            "mail": repr(relay.mailbox.messages),
            "log": caplog.text,
            "wall": relay.page("Arun").get("/privacy-wall").text,
            **relay.page("Maya").crawl("/", "/history", "/approvals", "/privacy-wall", "/receipts"),
        }
        assert [place for place, text in places.items() if MARK in text.lower()] == []

        # Each search was of something, and the mark is there to be found.
        assert all("clinic" in places[each] for each in ("tables", "tools", "mail"))
        assert "needs a look" in places["mail"]
        assert "Busy" in places["wall"]
        assert places["log"]
        assert f"Note {MARK}" in relay.page("Arun").get("/calendar").text
        for file in relay.settings.data.glob("personal/*"):
            for never_stored in (f"Feed {MARK}", f"Upload {MARK}", work.url):
                assert never_stored.encode() not in file.read_bytes()
