from datetime import datetime

import pytest

from mcp_bridge.jobs.models import Outage
from tests.care.helpers import expect_check_ins, give, invite, skip_to, subjects

NUDGE = "Time to check in"
MISSED = "There is no check-in yet from Ruth."


@pytest.fixture
def watched(relay):
    """Ruth means to check in by 4 pm, an hour from now. Maya and Arun hear if she has not by 5."""
    expect_check_ins(relay, "Ruth", "4pm", "Maya", "Arun")
    return relay


def test_she_is_nudged_first_and_then_only_those_she_chose_are_told(watched):
    watched.skip(119)
    assert subjects(watched, "Ruth") == [NUDGE]
    assert subjects(watched, "Maya") == []
    assert watched.call("Maya", "get_status")["alerts"] == []

    watched.skip(1)

    assert subjects(watched, "Maya") == subjects(watched, "Arun") == [MISSED]
    assert subjects(watched, "Sarah") == []
    assert watched.call("Maya", "get_status", person="Mum")["sentence"] == MISSED
    assert "doesn't share" in watched.call("Sarah", "get_status", person="Mum")["sentence"]


def test_without_a_standing_approval_only_she_hears(relay):
    expect_check_ins(relay, "Ruth", "4pm")
    relay.skip(300)

    assert subjects(relay, "Ruth") == [NUDGE]
    assert subjects(relay, "Maya") == []


def test_a_check_in_within_the_grace_period_tells_nobody(watched):
    watched.skip(90)
    assert watched.call("Ruth", "check_in")["told"] == []
    watched.skip(90)

    assert subjects(watched, "Maya") == []


def test_a_check_in_just_before_midnight_counts_for_that_local_day_only(watched):
    skip_to(watched, "2027-03-08T23:56-05:00")
    late = watched.call("Ruth", "check_in")
    skip_to(watched, "2027-03-09T17:00-05:00")

    assert "first use" in late["sentence"]
    assert subjects(watched, "Maya") == [MISSED, "Ruth has now checked in.", MISSED]


def test_on_it_and_the_all_clear_go_to_the_others_in_the_givers_name(watched):
    watched.skip(120)
    [alert] = watched.call("Maya", "get_status")["alerts"]
    assert watched.refused("Sarah", "answer_alert", alert_id=alert["id"])["code"] == "not_found"

    watched.call("Maya", "answer_alert", alert_id=alert["id"])
    assert "Maya is on it" in watched.page("Arun").get("/check-ins").text
    watched.settle()
    watched.page("Maya").get("/check-ins").press("All clear: we have spoken")

    assert subjects(watched, "Arun")[1:] == [
        "Maya is getting in touch with Ruth.",
        "Maya has spoken to Ruth, and gives the all-clear.",
    ]
    assert watched.call("Arun", "get_status")["alerts"] == []
    assert watched.call("Ruth", "get_status")["last_check_in"] is None


def test_a_contact_with_no_account_can_give_the_all_clear(relay):
    link = invite(relay, "Ruth", "Jean")
    relay.browser().get(link).press("Yes, I agree")
    expect_check_ins(relay, "Ruth", "4pm", "Jean", "Maya")
    relay.skip(120)

    relay.browser().get(link).press("I'm on it")
    relay.settle()
    relay.browser().get(link).press("All clear: I have seen")

    assert subjects(relay, "Maya")[-1] == "Jean has seen Ruth, and gives the all-clear."


def test_an_alert_that_ends_during_quiet_hours_never_arrives(watched):
    watched.page("Arun").get("/notifications").press("Save", quiet_from="4pm", quiet_until="9pm")
    watched.skip(130)

    assert watched.call("Ruth", "check_in")["told"] == ["Maya"]
    watched.skip(600)
    assert subjects(watched, "Arun") == []


def test_a_pause_is_seen_by_her_contacts_and_ends_by_itself(watched):
    watched.call("Ruth", "pause_alerts", last_day="2027-03-09")
    skip_to(watched, "2027-03-10T15:59-05:00")
    paused = "Missed check-in alerts for Ruth are paused until the end of Tuesday 9 March."
    assert subjects(watched, "Maya") == [paused]
    assert subjects(watched, "Ruth") == []

    watched.skip(61)

    assert subjects(watched, "Maya") == [paused, MISSED]
    for day in ("2027-03-01", "2028-01-01", "9999-12-31"):
        assert watched.refused("Ruth", "pause_alerts", last_day=day)["code"] in (
            "in_the_past",
            "too_long",
        )


def test_whoever_relied_on_alerts_is_told_when_they_end(watched):
    watched.call("Ruth", "stop_telling", people=["Arun"])
    watched.skip(120)
    watched.page("Ruth").get("/sharing").press("Turn off")
    watched.skip(48 * 60)

    ended = "You will no longer be told if Ruth does not check in."
    assert subjects(watched, "Arun") == [ended]
    assert subjects(watched, "Maya") == [MISSED, ended]


@pytest.mark.parametrize(
    ("start", "end", "ours"),
    [
        ("15:30", "16:20", True),
        ("16:30", "16:35", True),
        ("08:00", "11:00", True),
        ("03:00", "03:05", False),
    ],
)
def test_our_downtime_is_reported_as_downtime(watched, start, end, ours):
    span = [datetime.fromisoformat(f"2027-03-08T{each}-05:00") for each in (start, end)]
    with watched.services.db.write() as session:
        session.add(Outage(start=span[0], end=span[1]))

    watched.skip(120)

    [subject] = subjects(watched, "Maya")
    assert subject.startswith("We could not receive check-ins") if ours else subject == MISSED


@pytest.mark.parametrize(
    ("eve", "deadline", "due"),
    [
        ("2027-03-13T12:00-05:00", "6:45am", "2027-03-14T06:45-04:00"),
        ("2027-03-13T12:00-05:00", "2:30am", "2027-03-14T03:30-04:00"),
        ("2027-11-06T12:00-04:00", "6:45am", "2027-11-07T06:45-05:00"),
        ("2027-11-06T12:00-04:00", "1:30am", "2027-11-07T01:30-05:00"),
    ],
)
def test_a_deadline_keeps_to_the_wall_clock_across_both_changes(relay, eve, deadline, due):
    skip_to(relay, eve)
    expect_check_ins(relay, "Ruth", deadline, "Maya")
    due_at = datetime.fromisoformat(due)
    relay.skip(int((due_at - relay.services.clock.now()).total_seconds() // 60) - 1)
    assert NUDGE not in subjects(relay, "Ruth")

    relay.skip(1)
    assert subjects(relay, "Ruth").count(NUDGE) == 1
    relay.skip(180)
    assert subjects(relay, "Ruth").count(NUDGE) == subjects(relay, "Maya").count(MISSED) == 1


def test_someone_with_both_approvals_hears_of_a_late_check_in_once(watched):
    give(watched, "Ruth", "checked_in", "Maya", "Sarah")
    watched.skip(120)

    watched.call("Ruth", "check_in")

    assert subjects(watched, "Maya") == [MISSED, "Ruth has now checked in."]
    assert subjects(watched, "Sarah") == ["Ruth has checked in."]
