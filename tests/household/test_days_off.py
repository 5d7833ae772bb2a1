"""The children are off school next week. Today is Monday 8 March."""

import pytest

from tests.support.days import add, enrol, listed

WEEKDAYS = {"every": "week", "weekdays": ["MO", "TU", "WE", "TH", "FR"]}
NEXT_WEEK = {"first_day": "2027-03-15", "last_day": "2027-03-21"}


@pytest.fixture(autouse=True)
def school_runs(relay):
    enrol(relay, "Mia", "Leo", role="child")
    add(relay, "get Mia", start="2027-03-09T15:15", repeat=WEEKDAYS)
    add(relay, "get Leo", "Maya", start="2027-03-09T15:15", repeat=WEEKDAYS)
    add(relay, "the school run", start="2027-03-16T08:15")
    add(relay, "take Leo to football", start="2027-03-10T17:00", repeat={"every": "week"})


def titles(tasks):
    return {each["title"] for each in tasks}


def test_one_childs_days_off_leave_on_what_another_child_or_a_club_needs(relay):
    runs = relay.call("Maya", "list_runs", children=["Leo"], **NEXT_WEEK)
    assert runs["sentence"] == (
        "This would be off from Monday 15 March to Sunday 21 March: your “get Leo”. "
        "Still on: Arun's “the school run” and Arun's “take Leo to football”."
    )
    assert len(listed(relay, **NEXT_WEEK)) == 12


def test_own_runs_go_at_once_and_anothers_only_after_approval(relay):
    done = relay.call("Maya", "pause_runs", **NEXT_WEEK)
    assert titles(done["paused"]) == {"get Leo"}
    assert titles(done["waiting"]) == {"get Mia", "the school run"}
    assert "get Mia" in titles(listed(relay, **NEXT_WEEK))
    for title in titles(done["waiting"]):
        relay.page("Maya").press("Approve", title)
    assert titles(listed(relay, **NEXT_WEEK)) == {"take Leo to football"}
    assert len(listed(relay, first_day="2027-03-22", last_day="2027-03-22")) == 2


def test_a_far_half_term_is_paused_and_what_may_not_be_is_named(relay):
    half_term = {"first_day": "2027-10-25", "last_day": "2027-10-29"}
    done = relay.call("Arun", "pause_runs", **half_term)
    assert "Only its owner, whoever asked or an organiser can pause Maya's" in done["sentence"]
    assert titles(listed(relay, **half_term)) == {"get Leo", "take Leo to football"}
    assert relay.refused("Arun", "pause_runs", children=["Mia"], **half_term)["code"] == "not_found"


def test_what_was_listed_as_still_on_can_be_paused_too(relay):
    [football] = relay.call("Arun", "list_runs", **NEXT_WEEK)["still_on"]
    relay.call("Arun", "pause_runs", task_ids=[football["id"]], **NEXT_WEEK)
    assert titles(listed(relay, **NEXT_WEEK)) == {"get Mia", "get Leo", "the school run"}
