"""Marked words go into Arun's calendar by every door, and must come out of none."""

import json
import logging

from sqlalchemy import MetaData, select

from tests.support import clinic
from tests.support.calendars import feed, thursday_morning

MARK = "zanzibar"


def coordinator_rows(relay) -> str:
    tables = MetaData()
    with relay.services.db.engine.connect() as connection:
        tables.reflect(connection)
        return repr([connection.execute(select(each)).all() for each in tables.tables.values()])


def every_page(relay, name: str) -> dict[str, str]:
    """All that the member can reach by following links."""
    pages, queue = {}, ["/", "/history", "/approvals", "/privacy-wall", "/receipts"]
    while queue:
        if (path := queue.pop()) not in pages:
            page = relay.page(name).get(path)
            pages[path] = page.response.text
            links = (link["href"].partition("#")[0] for link in page.element("a", href=True))
            queue += [link for link in links if link.startswith("/") and "?" not in link]
    return pages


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
            "tables": coordinator_rows(relay),
            "tools": json.dumps(results),
            "mail": repr(relay.mailbox.messages),
            "log": caplog.text,
            "wall": relay.page("Arun").get("/privacy-wall").text,
            **every_page(relay, "Maya"),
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
