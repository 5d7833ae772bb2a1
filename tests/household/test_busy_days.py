"""The days of a series on which its owner is busy. The demo's day is Monday 8 March 2027, 3 pm."""

from datetime import datetime, timedelta

import pytest

from mcp_bridge.demo.clock import ZONE
from tests.support.stories import (
    hand_over,
    handoff,
    invite,
    make_busy,
    news,
    pass_on,
    subjects,
    tasks,
)

RUN = "walk the dog"
WEEK = 7 * 24 * 60
TUESDAYS = {"start": "2027-03-09T08:00", "repeat": {"every": "week"}}
TWICE_A_WEEK = TUESDAYS | {"repeat": {"every": "week", "weekdays": ["TU", "FR"]}}


def eight_am(month, day):
    return datetime(2027, month, day, 8, tzinfo=ZONE)


def holders(relay):
    return [(each["owner"], each["covered"]) for each in tasks(relay, RUN)]


def about_calendars(relay, name):
    return [mail for mail in relay.mail(name) if "calendar" in mail.text]


def test_a_day_on_which_the_accepter_is_busy_stays_with_the_asker_and_both_are_told(relay):
    invite(relay, RUN, **TWICE_A_WEEK)
    make_busy(relay, "Sam", eight_am(3, 12))
    page = relay.page("Sam").press("Accept")
    assert "busy on Friday 12 March, so that one stays Priya's, as needing cover" in page.text
    assert holders(relay) == [("Sam", True), ("Priya", False), ("Sam", True), ("Sam", True)]
    told = subjects(relay, "Priya", "You still have Friday 12 March, as needing cover")
    assert (told, subjects(relay, "Priya", "Dentist")) == ([f"Sam accepted: {RUN}"], [])


@pytest.mark.parametrize(("day", "position"), [(9, 0), (12, 1)])
def test_a_series_taken_back_leaves_a_busy_day_with_whoever_had_agreed_to_it(relay, day, position):
    first = relay.call("Sam", "add_task", title=RUN, **TWICE_A_WEEK)["id"]
    id = pass_on(relay, "Sam", first, "Eli", whole_series=True)
    make_busy(relay, "Sam", eight_am(3, day))
    relay.refused("Sam", "withdraw_handoff", handoff_id=id)
    assert "that one stays Eli's." in relay.page("Sam").press("Approve").text
    assert holders(relay) == [("Eli" if n == position else "Sam", True) for n in range(4)]
    assert subjects(relay, "Eli", f"You still have {eight_am(3, day):%A} {day} March.")


def test_someone_who_is_busy_for_the_first_day_is_asked_and_takes_the_rest(relay):
    make_busy(relay, "Sam", eight_am(3, 9))
    id = invite(relay, RUN, **TUESDAYS)
    assert "busy on Tuesday 9 March, so that one stays" in relay.page("Sam").press("Accept").text
    assert holders(relay) == [("Priya", False), ("Sam", True)]
    assert subjects(relay, "Priya", "You still have Tuesday 9 March, as needing cover")
    assert handoff(relay, id)["start"].startswith("2027-03-16")
    pass_on(relay, "Priya", tasks(relay, RUN)[0]["id"], "Eli")
    assert holders(relay) == [("Eli", True), ("Sam", True)]
    assert handoff(relay, id)["status"] == "Sam accepted."


def test_a_series_can_be_paused_from_a_day_that_stayed_with_its_asker(relay):
    make_busy(relay, "Sam", eight_am(3, 9))
    hand_over(relay, RUN, **TUESDAYS)
    relay.call("Priya", "pause_series", task_id=tasks(relay, RUN)[0]["id"], until="2027-03-20")
    relay.page("Priya").press("Approve", "Sam will be told")
    assert holders(relay) == []


def test_one_busy_day_does_not_rule_out_a_series_whose_next_is_months_away(relay):
    make_busy(relay, "Sam", eight_am(3, 9))
    hand_over(relay, RUN, start="2027-03-09T08:00", repeat={"every": "month", "interval": 2})
    assert holders(relay) == [("Priya", False)]
    relay.skip(8 * WEEK)
    assert holders(relay) == [("Sam", True)]


def test_someone_who_is_busy_for_every_day_is_not_asked_and_cannot_accept(relay):
    make_busy(relay, "Sam", eight_am(3, 9), eight_am(5, 1))
    id = invite(relay, RUN, ["Sam", "Eli"], **TUESDAYS)
    assert [each["state"] for each in handoff(relay, id)["candidates"]] == [
        "unavailable",
        "invited",
    ]
    make_busy(relay, "Eli", eight_am(3, 9), eight_am(5, 1))
    assert "Eli is not available then" in relay.page("Eli").press("Accept").text
    assert holders(relay) == [("Priya", False)] * 2


def test_a_busy_day_beyond_five_weeks_is_found_when_it_is_made(relay):
    make_busy(relay, "Sam", eight_am(4, 20))
    hand_over(relay, RUN, asker="Nora", **TUESDAYS)
    relay.skip(2 * WEEK)
    [mail] = about_calendars(relay, "Sam")
    assert "Tuesday 20 April at 8:00 am" in mail.text
    for name in ("Nora", "Priya"):
        assert subjects(relay, name, "Tuesday 20 April") == [f"Sam may need cover: {RUN}"]
        assert subjects(relay, name, "Dentist") == []
    relay.skip(3 * WEEK)
    assert holders(relay) == [("Sam", True), ("Sam", False)]
    relay.page("Sam").get(mail.links[0]).press("I can do it after all")
    relay.skip(WEEK)
    assert (holders(relay), about_calendars(relay, "Sam")) == ([("Sam", True)] * 2, [mail])


def test_a_clash_in_a_series_that_nobody_asked_for_is_told_to_its_owner_alone(relay):
    make_busy(relay, "Sam", eight_am(4, 13))
    relay.call("Sam", "add_task", title=RUN, **TUESDAYS)
    relay.skip(4 * WEEK)
    [mail] = about_calendars(relay, "Sam")
    assert "Tuesday 13 April at 8:00 am" in mail.text
    assert (holders(relay), news(relay, "Priya")) == ([("Sam", True)] * 2, [])


def test_a_calendar_that_lists_the_task_itself_is_pointed_out_once(relay):
    hand_over(relay, RUN, **TUESDAYS)
    for week in range(9):
        make_busy(relay, "Sam", eight_am(3, 9) + timedelta(weeks=week), what=RUN)
    relay.skip(4 * WEEK)
    [mail] = about_calendars(relay, "Sam")
    assert mail.subject == f"Your calendar is regularly busy for: {RUN}"
    assert (holders(relay), about_calendars(relay, "Priya")) == ([("Sam", True)] * 2, [])


def test_a_calendar_that_lists_a_monthly_task_marks_none_as_needing_cover(relay):
    hand_over(relay, RUN, start="2027-03-09T08:00", repeat={"every": "month"})
    for month in range(3, 10):
        make_busy(relay, "Sam", eight_am(month, 9), what=RUN)
    relay.skip(8 * WEEK)
    [mail] = about_calendars(relay, "Sam")
    assert mail.subject == f"Your calendar is regularly busy for: {RUN}"
    assert (holders(relay), about_calendars(relay, "Priya")) == ([("Sam", True)], [])


def test_a_calendar_that_lists_a_course_is_pointed_out_once_to_its_last_day(relay):
    hand_over(
        relay, RUN, start="2027-03-09T08:00", repeat={"every": "week", "last_day": "2027-03-30"}
    )
    for day in (9, 16, 23, 30):
        make_busy(relay, "Sam", eight_am(3, day), what=RUN)
    relay.skip(4 * WEEK)
    [mail] = about_calendars(relay, "Sam")
    assert mail.subject == f"Your calendar is regularly busy for: {RUN}"


def test_a_busy_time_that_is_added_later_is_told_once_and_to_the_owner_alone(relay):
    hand_over(relay, RUN, **TUESDAYS)
    make_busy(relay, "Sam", eight_am(3, 23))
    relay.skip(2 * WEEK)
    [mail] = about_calendars(relay, "Sam")
    assert "Tuesday 23 March at 8:00 am" in mail.text
    assert "nobody else has been told" in mail.text
    assert (holders(relay), about_calendars(relay, "Priya")) == ([("Sam", True)] * 2, [])


def test_days_that_come_back_from_a_pause_are_checked(relay):
    hand_over(relay, RUN, **TUESDAYS)
    first = tasks(relay, RUN)[0]["id"]
    relay.call("Priya", "pause_series", task_id=first, since="2027-03-15", until="2027-03-20")
    relay.page("Priya").press("Approve")
    make_busy(relay, "Sam", eight_am(3, 16))
    relay.page("Priya").get(f"/tasks/{first}").press("End the pause").card().press("Approve")
    assert subjects(relay, "Priya", "Tuesday 16 March") == [f"Sam may need cover: {RUN}"]
    assert holders(relay) == [("Sam", True), ("Sam", False)]


@pytest.mark.parametrize(
    ("change", "outcome"),
    [
        ({"place": "park"}, "You have agreed to the change"),
        ({"start": "2027-03-09T08:15"}, "Sam is not available then"),
    ],
)
def test_a_calendar_stops_an_owner_agreeing_only_to_a_new_time(relay, change, outcome):
    hand_over(relay, RUN, start="2027-03-09T08:00")
    make_busy(relay, "Sam", eight_am(3, 9), what=RUN)
    relay.call("Priya", "update_task", task_id=tasks(relay, RUN)[0]["id"], **change)
    relay.page("Priya").press("Approve")
    assert outcome in relay.page("Sam").press("Accept").text
