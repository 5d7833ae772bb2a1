from datetime import UTC, datetime

from icalendar import Calendar


def new_address(relay, name):
    return relay.page(name).get("/feed").press("Make").element.find(id="address")["value"]


def events(relay, address):
    return Calendar.from_ical(relay.browser().get(address).response.content).events


def test_the_feed_holds_only_ones_own_dated_tasks_as_text(relay):
    title = "M&S; socks, <3 END:VEVENT"
    relay.call("Arun", "add_task", title=title, start="2027-03-15T09:00:00", minutes=20)
    relay.call("Arun", "add_task", title="some day")

    [event] = events(relay, new_address(relay, "Arun"))
    assert event["summary"] == title
    assert (event.start, event.end.minute) == (datetime(2027, 3, 15, 13, tzinfo=UTC), 20)


def test_a_new_address_or_turning_it_off_ends_the_old_one(relay):
    first, second = new_address(relay, "Maya"), new_address(relay, "Maya")
    assert relay.browser().get(first).status == 404
    assert [event["summary"] for event in events(relay, second)] == ["take Mum to the clinic"]

    page = relay.page("Maya").get("/feed")
    assert second not in page.response.text
    page.press("Turn the feed off")
    assert relay.browser().get(second).status == 404
