"""Any week or month, one person's tasks, and who has carried what. It is Monday 8 March 2027."""

import pytest

from tests.support import family, stories


def add(relay, title, name="Priya", **details):
    return relay.call(name, "add_task", title=title, **details)


def on_day(page, day):
    return [link.get_text() for link in page.element.select(f"#day-{day} .task a")]


def follow(relay, page, text, name="Priya"):
    link = next(each for each in page.element.select("main a") if text in each.get_text())
    return relay.page(name).get(link["href"])


def section(page, heading):
    found = next(each for each in page.element("h2") if each.get_text() == heading)
    return " ".join(found.parent.get_text(" ").split())


@pytest.fixture
def children(relay):
    """The IDs of two children, by name."""
    for name in ("Leo", "Mia"):
        family.add(relay.page("Priya"), name, role="child")
    return {each["name"]: each["id"] for each in relay.call("Priya", "get_household")["members"]}


def test_the_week_reaches_any_date_with_its_repeats_worked_out(relay):
    add(relay, "see the dentist", day="2028-06-07")
    first_tuesday = {"every": "month", "weekdays": ["TU"], "nth": [1]}
    add(relay, "book club", start="2027-04-06T19:00", repeat=first_tuesday)

    week = relay.page("Priya").get("/week").press("Show it", day="2028-06-05")
    assert on_day(week, "2028-06-06") == ["Book club"]
    assert on_day(week, "2028-06-07") == ["See the dentist"]
    assert "Monday 12 June 2028 to Sunday 18 June 2028" in follow(relay, week, "Week after").text

    flagged = relay.page("Priya").get(week.url).press("I can’t do my tasks")
    assert "1 task marked as needing cover" in flagged.text

    skipped = follow(relay, week, "Book club").press("Skip this one")
    assert "Cancelled" in skipped.text
    assert on_day(relay.page("Priya").get(week.url), "2028-06-06") == []


def test_a_day_that_cannot_be_shown_is_named_and_kept(relay):
    for path in ("/week", "/month"):
        page = relay.page("Priya").get(path, params={"day": "2027-02-30"})
        assert "February 2027 has only 28 days" in page.text
        box = page.element.find(id="day")
        assert (box["type"], box["value"]) == ("text", "2027-02-30")
    assert "choose a year from 2000 to 2199" in relay.page("Priya").get("/week?day=9999-12-31").text
    assert "no longer on the list" in relay.page("Priya").get("/week?person=nobody").text


def test_one_persons_week_has_what_they_own_and_what_is_about_them(relay, children):
    add(relay, "get Leo", start="2027-03-09T15:30")
    add(relay, "buy a cake", "Sam", day="2027-03-09", about=["Leo"])
    add(relay, "mow the lawn", "Sam", day="2027-03-09")
    week = relay.page("Priya").get("/week")

    leos = week.press("Show it", person=children["Leo"])
    assert on_day(leos, "2027-03-09") == ["Get Leo", "Buy a cake"]
    assert "for or about Leo" in follow(relay, leos, "See the month").text
    sams = week.press("Show it", person=relay.member("Sam").id)
    assert sorted(on_day(sams, "2027-03-09")) == ["Buy a cake", "Mow the lawn"]


def test_the_month_lists_dates_gives_a_routine_one_line_and_marks_a_clash(relay):
    add(relay, "walk the dog", start="2027-03-09T08:00", repeat={"every": "day"})
    add(relay, "see the dentist", start="2027-06-15T10:00", minutes=30)
    add(relay, "ring the bank", start="2027-06-15T10:15")

    month = relay.page("Priya").get("/month?day=2027-06-20")
    assert "Tuesday 15 June at 10:00 am See the dentist" in section(month, "Dates to know")
    assert month.text.count("every day") == 1
    first_week = month.element.select(".month tbody tr")[0]("td")
    assert [cell.strong and cell.strong.get_text() for cell in first_week[:3]] == [None, "1", "2"]

    [marked] = month.element.select(".month .unsettled")
    week = relay.page("Priya").get(marked["href"])
    assert "clashes with" in section(week, "Not covered").lower()
    assert "something else at that time" in follow(relay, week, "Ring the bank").text


def test_who_has_carried_what_tells_reports_from_silence_and_ranks_nobody(relay):
    daily = {"every": "day", "last_day": "2027-03-14"}
    first = add(relay, "feed the cat", "Sam", start="2027-03-08T18:00", repeat=daily)
    undated = add(relay, "fix the gate", "Sam")
    given_up = add(relay, "clear the gutters", "Sam", day="2027-03-20")
    for task in (first, undated):
        relay.call("Sam", "report_done", task_id=task["id"])
    relay.call("Sam", "flag_for_cover", task_ids=[given_up["id"]])
    relay.skip(3 * 24 * 60)

    page = relay.page("Priya").get("/carried")
    sams = section(page, "Sam")
    days = "Reported done: 8 March Not reported: 9 and 10 March Still to come: 11 to 14 March"
    assert f"Feed the cat {days}" in sams
    assert "Fix the gate Reported done: 8 March" in sams
    assert "gutters" not in sams
    names = [each.get_text() for each in page.element.select("#carried h2")]
    assert names == sorted(names)
    assert "There are no tasks in this month" in follow(relay, page, "February").text


def test_a_paid_helper_sees_only_their_own_on_each_of_these_pages(relay):
    relay.page("Maya").get(f"/people/{relay.member('Elena').id}").press("Save", role="helper")
    stories.hand_over(relay, "change the bed", "Elena", "Maya", start="2027-03-10T09:00")

    for path in ("/week", "/month", "/carried"):
        assert "Change the bed" in relay.page("Elena").get(path).text
        for query in ({}, {"person": relay.member("Maya").id}):
            assert "clinic" not in relay.page("Elena").get(path, params=query).text
        assert "clinic" in relay.page("Maya").get(path).text


def test_a_childs_runs_are_paused_after_one_page_that_lists_them(relay, children):
    weekdays = {"every": "week", "weekdays": ["MO", "TU", "WE", "TH", "FR"]}
    add(relay, "get Leo", start="2027-03-09T15:30", repeat=weekdays)
    add(relay, "get Mia", start="2027-03-09T14:30", repeat=weekdays)
    add(relay, "take Leo to the dentist", start="2027-03-16T10:00")
    form = follow(relay, relay.page("Priya").get("/week"), "off school")

    leo = {"children": children["Leo"]}
    listed = form.press("List", first_day="2027-03-15", last_day="2027-03-19", **leo)
    assert "Get Leo" in listed.text
    assert "Get Mia" not in listed.text
    assert "Get Leo" in on_day(relay.page("Priya").get("/week?day=2027-03-15"), "2027-03-16")

    run = next(each for each in listed.element("label") if "Get Leo" in each.get_text())
    week = listed.press("Pause", task_ids=run.input["value"])
    assert on_day(week, "2027-03-16") == ["Take Leo to the dentist", "Get Mia"]
    assert "Get Leo" in on_day(follow(relay, week, "Week after"), "2027-03-22")


def test_days_off_that_end_first_are_refused_and_kept(relay, children):
    form = relay.page("Priya").get("/days-off")
    page = form.press("List", first_day="2027-03-19", last_day="2027-03-15")
    assert "before" in page.element.find(id="last_day-error").get_text()
    assert page.element.find(id="first_day")["value"] == "2027-03-19"
    assert "Choose the first day off" in form.press("List").text
    assert "Nothing to pause" in form.press("List", first_day="2027-03-19").text
