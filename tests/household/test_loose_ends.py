"""An open task stays on a list however old it is, and a repeat's missed days are one line."""

from mcp_bridge.coordinator import membership
from tests.support.stories import PACKAGE, hand_over, task

DAY = 24 * 60


def section(relay, name, path, heading):
    found = relay.page(name).get(path).element.find("h2", string=heading)
    return [" ".join(row.get_text(" ").split()) for row in found.parent("li")] if found else []


def unreported(relay, name):
    return section(relay, name, "/", "Earlier, and not reported")


def not_covered(relay, name):
    return section(relay, name, "/week", "Not covered")


def add(relay, title, start, **details):
    return relay.call("Arun", "add_task", title=title, start=start, **details)["id"]


def test_an_own_task_stays_until_it_is_reported(relay):
    ids = [add(relay, f"form {n}", f"2027-03-09T{n}:00") for n in range(10, 17)]
    relay.skip(10 * DAY)

    rows = unreported(relay, "Arun")
    assert [row.split("Form ")[1][:2] for row in rows] == [str(n) for n in range(16, 9, -1)]
    assert sum("Form" in row for row in unreported(relay, "Maya")) == 7  # an organiser
    assert not unreported(relay, "Sarah")

    relay.page("Arun").submit(f"/tasks/{ids[0]}/report")
    assert unreported(relay, "Arun") == rows[:-1]


def test_an_uncovered_task_stays_until_it_is_dealt_with(relay):
    id = add(relay, "post the form", "2027-03-09T09:00")
    relay.call("Arun", "flag_for_cover", task_ids=[id])
    relay.skip(10 * DAY)

    assert "Post the form" in not_covered(relay, "Maya")[0]
    assert [each["id"] for each in relay.call("Maya", "get_household")["also_uncovered"]] == [id]

    relay.page("Maya").get(f"/tasks/{id}/stand-in").press("Note it", name="Jean")
    assert not_covered(relay, "Maya") == []


def test_a_repeats_missed_days_are_one_line(relay):
    add(relay, "tablet", "2027-03-09T08:00", repeat={"every": "day"})
    add(relay, "bins", "2027-03-09T08:00", repeat={"every": "week"})

    relay.skip(3 * DAY)
    tablet, bins = unreported(relay, "Arun")
    assert "Tablet" in tablet
    assert "and 2 before it" in tablet
    assert "Bins" in bins

    relay.skip(5 * DAY)
    assert len(unreported(relay, "Arun")) == 2


def test_a_missed_day_that_needs_cover_does_not_hide_the_next(relay):
    add(relay, "rent", "2027-03-09T08:00", repeat={"every": "week", "interval": 2})
    membership.remove(relay.services, relay.actor("Maya"), relay.member("Arun").id)
    relay.skip(2 * DAY)

    missed, coming = not_covered(relay, "Maya")
    assert "Yesterday" in missed
    assert "23 March" in coming


def test_a_leavers_task_that_is_reopened_needs_cover(relay):
    id = hand_over(relay, start="2027-03-08T18:00")
    relay.call("Sam", "report_done", handoff_id=id)
    membership.remove(relay.services, relay.actor("Priya"), relay.member("Sam").id)
    path = f"/tasks/{task(relay, PACKAGE)['id']}"

    relay.page("Priya").get(f"{path}/dispute").press("Dispute")
    assert not task(relay, PACKAGE)["covered"]
    relay.skip(DAY)
    assert any("Bring the package in" in row for row in not_covered(relay, "Priya"))

    page = relay.page("Priya").get(f"{path}/stand-in").press("Note it", name="Jean")
    assert page.element.select_one("h1 + .badge").get_text().strip() == "Priya says Jean agreed"
    assert not any("Bring the package in" in row for row in not_covered(relay, "Priya"))
