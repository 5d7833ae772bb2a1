"""Making and moving a series on the page. The demo's day is Monday 8 March 2027, 3 pm."""

import pytest

from tests.support.stories import hand_over, tasks

RUN = "walk the dog"


def add(relay, **fields):
    return relay.page("Priya").get("/tasks/new").press("Add the task", title=RUN, **fields)


def days(relay):
    return [int(each["start"][8:10]) for each in tasks(relay, RUN)]


def change_all(relay, which=0, **fields):
    form = relay.page("Priya").get(f"/tasks/{tasks(relay, RUN)[which]['id']}/edit")
    return form.press("Save", scope="series", **fields)


def test_a_day_ticked_beside_every_weekday_is_added_to_them(relay):
    add(relay, day="2027-03-09", start="8am", repeats="weekdays", weekdays="SA")
    assert days(relay)[:7] == [9, 10, 11, 12, 13, 15, 16]


def test_a_repeat_with_no_day_whose_time_has_passed_starts_on_its_next_day(relay):
    for repeat, first in [
        ({"repeats": "weekdays"}, "Tomorrow"),
        ({"repeats": "daily", "earliest": "8am", "deadline": "4pm"}, "Tomorrow"),
        ({"weekdays": "MO"}, "Monday 15 March"),
        ({"repeats": "fortnightly", "weekdays": "MO"}, "Monday 15 March"),
    ]:
        assert f"When {first} at 8:15 am" in add(relay, start="8.15am", **repeat).text
    assert "When Today at 5:00 pm" in add(relay, start="5pm", repeats="daily").text
    assert "Choose the day" in add(relay, start="8.15am", repeats="weekly").text


@pytest.mark.parametrize(
    ("repeat", "which", "day", "expected"),
    [
        ({"repeats": "weekly"}, 0, 10, [10, 17]),
        ({"repeats": "weekly"}, 1, 18, [11, 18]),
        ({"repeats": "weekly"}, 0, 16, [16]),
        ({"weekdays": ["TU", "FR"]}, 1, 13, [9, 13, 16, 20]),
        ({"repeats": "fortnightly"}, 0, 15, [15]),
        ({"repeats": "monthly"}, 0, 20, [20]),
        ({"repeats": "daily", "last_day": "2027-03-15"}, 0, 11, [*range(11, 18)]),
        ({"repeats": "weekly", "last_day": "2027-03-16"}, 0, 11, [11, 18]),
    ],
)
def test_another_day_for_all_that_are_to_come_moves_them(relay, repeat, which, day, expected):
    add(relay, day="2027-03-09", start="8am", **repeat)
    page = change_all(relay, which, day=f"2027-03-{day}")
    if (which, day) == (1, 18):  # An earlier one moves too, which is shown first.
        page = page.card("The one on Tuesday 9 March moves to Thursday 11 March").press("Approve")
    assert "Changed" in page.text
    assert days(relay) == expected


def test_a_day_that_the_series_already_has_is_pointed_out(relay):
    add(relay, day="2027-03-09", start="8am", repeats="daily")
    assert "It already falls on Friday 12 March" in change_all(relay, 1, day="2027-03-12").text
    second = tasks(relay, RUN)[1]["id"]
    relay.call("Priya", "update_task", task_id=second, start="2027-03-09T09:00", whole_series=True)
    assert days(relay) == [*range(9, 23)]
    assert {each["start"][11:16] for each in tasks(relay, RUN)} == {"09:00"}


def test_a_new_time_given_through_a_first_day_that_is_over_drops_no_days(relay):
    add(relay, day="2027-03-09", start="8am", repeats="daily", last_day="2027-03-14")
    first = tasks(relay, RUN)[0]["id"]
    relay.skip(2 * 24 * 60)
    relay.call("Priya", "update_task", task_id=first, start="2027-03-13T09:00", whole_series=True)
    starts = [each["start"][8:16] for each in tasks(relay, RUN)]
    assert starts == ["10T08:00", "11T09:00", "12T09:00", "13T09:00", "14T09:00"]


def test_a_series_can_move_to_later_today(relay):
    add(relay, day="2027-03-09", start="8am", repeats="weekly")
    change_all(relay, day="2027-03-08", start="5pm")
    assert days(relay) == [8, 15, 22]


def test_whoever_accepted_a_series_is_asked_about_its_new_day(relay):
    hand_over(relay, RUN, start="2027-03-09T08:00", repeat={"every": "week"})
    first = tasks(relay, RUN)[0]["id"]
    relay.call("Priya", "update_task", task_id=first, start="2027-03-10T08:00", whole_series=True)
    relay.page("Priya").press("Approve", "Every Wednesday")
    relay.page("Sam").press("Accept", "Every Wednesday")
    assert days(relay) == [10, 17]
    assert all(each["covered"] for each in tasks(relay, RUN))


def test_a_new_time_leaves_each_on_its_day_and_puts_none_in_the_past(relay):
    add(relay, start="5pm", repeats="daily", last_day="2027-03-10")
    last = tasks(relay, RUN)[-1]["id"]
    relay.call("Priya", "update_task", task_id=last, start="2027-03-13T17:00")
    assert "so today's stays at 5:00 pm" in change_all(relay, 1, start="9am").text
    starts = [each["start"][8:16] for each in tasks(relay, RUN)]
    assert starts == ["08T17:00", "09T09:00", "13T09:00"]


def test_how_far_a_repeat_can_move_holds_for_every_occurrence(relay):
    def second():
        return relay.page("Priya").get(f"/tasks/{tasks(relay, RUN)[1]['id']}").text

    add(relay, day="2027-03-08", start="5pm", weekdays="WE", earliest="4pm")
    assert "May move From Wednesday 17 March at 4:00 pm" in second()
    change_all(relay, deadline="7pm")
    assert "at 4:00 pm, and done by Wednesday 17 March at 7:00 pm" in second()
    change_all(relay, start="6pm")
    assert "at 4:00 pm, and done by Wednesday 17 March at 7:00 pm" in second()
    change_all(relay, start="8pm")
    assert "May move" not in second()


def test_a_repeat_that_grows_too_long_for_its_deadline_loses_it(relay):
    add(relay, day="2027-03-09", start="8am", minutes="30", repeats="monthly", deadline="9am")
    change_all(relay, minutes="120")
    for _ in ("made before the change", "made after it"):
        page = relay.page("Priya").get(f"/tasks/{tasks(relay, RUN)[0]['id']}").text
        assert "8:00 am to 10:00 am" in page
        assert "May move" not in page
        relay.skip(8 * 7 * 24 * 60)


def test_a_deadline_of_midnight_or_the_small_hours_is_that_night(relay):
    for deadline, shown in [("midnight", "12:00 am"), ("1am", "1:00 am")]:
        page = add(relay, day="2027-03-10", start="11pm", deadline=deadline)
        assert f"by Thursday 11 March at {shown}" in page.text


def test_last_nights_occurrence_can_be_found_and_reported_after_midnight(relay):
    add(relay, start="11pm", repeats="daily")
    relay.skip(9 * 60 + 30)
    today = relay.page("Priya").get("/")
    earlier = today.element.find("h2", string="Earlier, and not reported").parent
    assert "Yesterday at 11:00 pm" in earlier.get_text()
    relay.page("Priya").submit(earlier.form["action"])
    [last_night] = [t for t in relay.call("Priya", "get_household")["earlier"] if t["title"] == RUN]
    assert (last_night["state"], tasks(relay, RUN)[0]["state"]) == ("reported", "open")


def occurrences(relay):
    found = relay.call("Priya", "list_tasks", search=RUN, last_day="2027-06-30")["tasks"]
    return [(each["start"] or each["day"])[5:16] for each in found]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"repeats": "nth", "nth": "1", "weekdays": "TU"}, ["04-06", "05-04", "06-01"]),
        ({"repeats": "month_end", "start": "9am"}, ["03-31T09:00", "04-30T09:00"]),
        ({"repeats": "times", "times": "8am and 8 pm"}, ["03-08T20:00", "03-09T08:00"]),
        (
            {"repeats": "period", "period": "eight hours", "day": "2027-03-09", "start": "6am"},
            ["03-09T06:00", "03-09T14:00", "03-09T22:00", "03-10T06:00"],
        ),
        ({"repeats": "alternate", "day": "2027-03-10"}, ["03-10", "03-12", "03-14"]),
        (
            {"repeats": "cycle", "on_for": "3 weeks", "off_for": "a week", "weekdays": "WE"},
            ["03-10", "03-17", "03-24", "04-07"],
        ),
        (
            {"repeats": "period", "period": "2 months", "day": "2027-03-20"},
            ["03-20", "05-20"],
        ),
    ],
)
def test_each_kind_of_repeat_is_made_and_its_form_saves_unchanged(relay, typed, expected):
    task = add(relay, **typed)
    assert occurrences(relay)[: len(expected)] == expected
    assert "nothing has changed" in relay.page("Priya").get(f"{task.url}/repeat").press("Save").text


def test_days_of_the_month_that_the_form_cannot_offer_are_kept(relay):
    twice = {"every": "month", "month_days": [1, 15]}
    made = relay.call("Priya", "add_task", title=RUN, day="2027-03-15", repeat=twice)
    relay.page("Priya").get(f"/tasks/{made['id']}/repeat").press("Save", last_day="2027-04-20")
    assert occurrences(relay) == ["03-15", "04-01", "04-15"]


def test_a_repeat_that_cannot_be_made_names_the_cause_and_keeps_what_was_typed(relay):
    for field, cause, typed in [
        ("times", "Give the times of day", {"repeats": "times"}),
        ("times", "8:00 am or 8:00 pm?", {"repeats": "times", "times": "8 and 2pm"}),
        ("times", "goes with “Several times a day”", {"times": "8am, 8pm"}),
        ("start", "not one of", {"repeats": "times", "times": "8am and 8pm", "start": "5pm"}),
        ("period", "write it like 3 hours", {"repeats": "period", "period": "now and then"}),
        ("period", "from 1 to 365", {"repeats": "period", "period": "0 days"}),
        ("period", "goes with", {"repeats": "daily", "period": "3 days"}),
        ("start", "time", {"repeats": "period", "period": "8 hours", "day": "2027-03-09"}),
        ("off_for", "how long it is off", {"repeats": "cycle", "on_for": "3 weeks"}),
        ("weekdays", "Tick the day", {"repeats": "nth", "nth": "-1"}),
        ("day", "first day", {"repeats": "yearly"}),
        ("last_day", "has only 30 days", {"repeats": "daily", "last_day": "2027-04-31"}),
    ]:
        page = add(relay, **typed)
        [error] = page.element.select("p.error")
        assert (error["id"], cause in error.get_text()) == (f"{field}-error", True), typed
        for name in typed.keys() - {"repeats", "nth"}:
            assert page.element.find(id=name)["value"] == typed[name]
    assert occurrences(relay) == []
