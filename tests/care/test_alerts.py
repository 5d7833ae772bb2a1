import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, time, timedelta

import pytest
from sqlalchemy import update

from mcp_bridge.common.clock import real_now
from mcp_bridge.household.care import routines
from mcp_bridge.household.models import Member
from mcp_bridge.storage.jobs.models import Heartbeat, Outage
from tests.care.helpers import expect_check_ins, give, hold_alerts, invite, subjects
from tests.support.family import address

NUDGE = "Time to check in"
DOWNTIME = "We could not receive check-ins for a while, so we have no news of Ruth either way."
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
    watched.skip_to("2027-03-08T23:56-05:00")
    late = watched.call("Ruth", "check_in")
    watched.skip_to("2027-03-09T17:00-05:00")

    assert "first time" in late["sentence"]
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


def test_an_alert_that_ends_while_it_is_held_never_arrives(watched):
    hold_alerts(watched.page("Arun").get("/notifications"), "4pm", "9pm")
    watched.skip(130)

    assert watched.call("Ruth", "check_in")["told"] == ["Maya"]
    watched.skip(600)
    assert subjects(watched, "Arun") == []


def test_a_pause_is_seen_by_her_contacts_and_ends_by_itself(watched):
    watched.call("Ruth", "pause_alerts", last_day="2027-03-09")
    watched.skip_to("2027-03-10T15:59-05:00")
    paused = "Missed check-in alerts for Ruth are paused until the end of Tuesday 9 March."
    assert subjects(watched, "Maya") == [paused]
    assert subjects(watched, "Ruth") == []

    watched.skip(61)

    assert subjects(watched, "Maya") == [paused, MISSED]


@pytest.mark.parametrize(
    ("last_day", "code"),
    [("2027-03-07", "in_the_past"), ("2028-01-01", "too_long"), ("9999-12-31", "too_long")],
)
def test_a_pause_that_is_over_or_too_long_is_refused(relay, last_day, code):
    assert relay.refused("Ruth", "pause_alerts", last_day=last_day)["code"] == code


def test_whoever_relied_on_alerts_is_told_when_they_end(watched):
    watched.call("Ruth", "stop_telling", people=["Arun"])
    watched.skip(120)
    watched.page("Ruth").get("/sharing").press("Turn off")
    watched.skip(48 * 60)

    ended = "You will no longer be told if Ruth does not check in."
    assert subjects(watched, "Arun") == [ended]
    assert subjects(watched, "Maya") == [MISSED, ended]


def test_choosing_a_later_time_after_the_nudge_alerts_nobody_early(watched):
    watched.skip(70)
    watched.page("Ruth").get("/sharing/time").press("Save", deadline="6pm")
    watched.skip_to("2027-03-08T18:59-05:00")

    assert subjects(watched, "Ruth") == [NUDGE] * 2
    assert subjects(watched, "Maya") == []


def test_a_later_time_counts_today_even_after_a_miss_that_nobody_heard_of(relay):
    expect_check_ins(relay, "Ruth", "4pm")
    relay.skip_to("2027-03-08T17:30-05:00")
    expect_check_ins(relay, "Ruth", "7pm", "Maya")
    relay.skip_to("2027-03-08T20:00-05:00")

    assert subjects(relay, "Maya") == [MISSED]


def test_only_an_outage_that_could_have_stopped_her_is_mentioned(watched):
    outages = [("15:30", "16:20"), ("16:30", "16:35"), ("08:00", "11:00"), ("03:00", "03:05")]
    with watched.services.db.write() as session:
        for day, times in enumerate(outages, 8):
            start, end = (datetime.fromisoformat(f"2027-03-{day:02}T{t}-05:00") for t in times)
            session.add(Outage(start=start, end=end))

    watched.skip_to("2027-03-11T17:00-05:00")

    assert subjects(watched, "Arun") == [MISSED] * 4
    mentioned = ["could not be reached" in mail.text for mail in watched.mail("Arun")]
    assert sorted(mentioned) == [False, True, True, True]


@pytest.mark.parametrize("checked_in_first", [False, True])
def test_a_server_that_was_down_for_days_sends_one_notice_that_blames_itself(
    start_relay, checked_in_first
):
    with start_relay() as relay:
        expect_check_ins(relay, "Ruth", "4pm", "Maya")
        if checked_in_first:
            relay.call("Ruth", "check_in")
        relay.application.jobs.stop()
        with relay.services.db.write() as session:
            session.execute(update(Heartbeat).values(at=real_now() - timedelta(days=3)))
        relay.services.clock.set(relay.services.clock.now() + timedelta(days=3, hours=4))

    with start_relay() as relay:
        relay.skip(1)

        assert subjects(relay, "Maya") == [DOWNTIME]
        assert "we did not get it" in relay.mail("Ruth")[0].text


def test_a_deadline_keeps_to_the_wall_clock_across_both_changes(relay):
    for eve, due in [
        ("2027-03-13T12:00-05:00", "2027-03-14T06:45-04:00"),
        ("2027-11-06T12:00-04:00", "2027-11-07T06:45-05:00"),
    ]:
        relay.skip_to(eve)
        expect_check_ins(relay, "Ruth", "6:45am", "Maya")
        relay.mailbox.clear()
        relay.skip_to(due.replace(":45", ":44"))
        assert subjects(relay, "Ruth") == []
        relay.skip(1)
        assert subjects(relay, "Ruth") == [NUDGE]
        relay.skip(180)
        assert subjects(relay, "Maya") == [MISSED]
        relay.page("Ruth").get("/sharing").press("Turn off")


@pytest.mark.parametrize(
    ("deadline", "due"),
    [(time(2, 30), "2027-03-14T03:30-04:00"), (time(1, 30), "2027-11-07T01:30-05:00")],
)
def test_a_skipped_or_repeated_time_never_leaves_her_less_time(deadline, due):
    ruth, expected = Member(time_zone="America/New_York"), datetime.fromisoformat(due)

    assert routines.due_on(ruth, deadline, expected.date()) == expected


def test_someone_with_both_approvals_hears_of_a_late_check_in_once(watched):
    give(watched, "Ruth", "checked_in", "Maya", "Sarah")
    watched.skip(120)

    watched.call("Ruth", "check_in")

    assert subjects(watched, "Maya") == [MISSED, "Ruth has now checked in."]
    assert subjects(watched, "Sarah") == ["Ruth has checked in."]


@pytest.mark.parametrize(
    ("zone", "due"),
    [("America/Los_Angeles", "2027-03-08T16:00-08:00"), ("Europe/London", "2027-03-09T16:00Z")],
)
def test_her_deadline_moves_with_her_time_zone(watched, zone, due):
    watched.page("Ruth").get(f"/people/{watched.member('Ruth').id}").press("Save", time_zone=zone)

    watched.skip_to(due.replace("16:00", "15:59"))
    assert subjects(watched, "Ruth") == []
    watched.skip(1)
    assert subjects(watched, "Ruth") == [NUDGE]
    watched.skip(60)
    assert subjects(watched, "Maya") == [MISSED]


def test_saying_stop_twice_does_not_hide_that_alerts_have_ended(watched):
    watched.page("Arun").get("/notifications").press("Save", quiet_from="2pm", quiet_until="4pm")
    for _ in range(2):
        watched.call("Ruth", "stop_telling", people=["Arun"])
    watched.skip(60)

    assert subjects(watched, "Arun") == ["You will no longer be told if Ruth does not check in."]


def test_she_learns_that_someone_she_counts_on_has_turned_alerts_off(watched):
    for _ in range(2):
        watched.page("Arun").get("/notifications").press("Save", wanted=["messages"])
    watched.skip(60)

    warning, nudge = watched.mail("Ruth")
    assert warning.subject == "Arun has turned off alerts"
    assert "we will tell Maya, as you asked" in nudge.text
    assert "not sent to Arun" in watched.page("Ruth").get("/sharing").text


def test_someone_named_during_a_pause_is_told_of_it(watched):
    watched.call("Ruth", "pause_alerts", last_day="2027-03-09")
    give(watched, "Ruth", "missed", "Maya", "Sarah")

    paused = "Missed check-in alerts for Ruth are paused until the end of Tuesday 9 March."
    assert subjects(watched, "Maya") == subjects(watched, "Sarah") == [paused]


def test_a_second_pause_replaces_only_one_that_it_overlaps(watched):
    first = watched.call("Ruth", "pause_alerts", last_day="2027-03-12")
    shorter = watched.call("Ruth", "pause_alerts", last_day="2027-03-09")
    later = watched.call("Ruth", "pause_alerts", first_day="2027-03-11", last_day="2027-03-11")
    watched.skip_to("2027-03-11T18:00-05:00")

    assert ["replaces" in each["sentence"] for each in (first, shorter, later)] == [
        False,
        True,
        False,
    ]
    assert "Tuesday 9 March still holds" in later["sentence"]
    [alert] = [mail for mail in watched.mail("Maya") if mail.subject == MISSED]
    assert "due by Wednesday 10 March" in alert.text


def test_coming_home_early_leaves_a_later_pause(watched):
    watched.call("Ruth", "pause_alerts", last_day="2027-03-09")
    watched.call("Ruth", "pause_alerts", first_day="2027-03-20", last_day="2027-03-21")

    watched.call("Ruth", "resume_alerts")
    watched.skip(120)

    assert subjects(watched, "Maya")[-1] == MISSED
    assert watched.call("Ruth", "get_status")["paused_until"] == "2027-03-21"


def test_a_brief_outage_neither_delays_the_alert_nor_takes_the_blame(relay):
    expect_check_ins(relay, "Ruth", "9pm", "Maya")
    relay.page("Maya").get("/notifications").press("Save", quiet_from="9pm", quiet_until="7am")
    with relay.services.db.write() as session:
        start = datetime.fromisoformat("2027-03-08T20:15-05:00")
        session.add(Outage(start=start, end=start + timedelta(minutes=2)))

    relay.skip_to("2027-03-08T22:00-05:00")

    [mail] = relay.mail("Maya")
    outage = "could not be reached from Monday 8 March at 8:15 pm until 8:17 pm"
    assert mail.subject == MISSED
    assert outage in mail.text
    assert outage in relay.page("Maya").get("/").text


@pytest.mark.parametrize(("deadline", "alerted_at"), [("midnight", "01:00"), ("1am", "02:00")])
def test_a_deadline_at_night_is_the_end_of_the_day(relay, deadline, alerted_at):
    expect_check_ins(relay, "Ruth", deadline, "Maya")
    relay.skip_to("2027-03-08T21:00-05:00")
    relay.call("Ruth", "check_in")
    relay.skip_to("2027-03-09T23:00-05:00")
    assert subjects(relay, "Ruth") == subjects(relay, "Maya") == []

    relay.skip_to(f"2027-03-10T{alerted_at}-05:00")

    assert subjects(relay, "Maya") == [MISSED]


@pytest.mark.parametrize(
    ("minutes", "heard"),
    [(70, []), (120, [MISSED, "Ruth has called off the missed check-in alert."])],
)
def test_unticking_today_ends_its_alert(watched, minutes, heard):
    watched.skip(minutes)

    watched.page("Ruth").get("/sharing/time").press("Save", weekdays=["1", "2"])
    watched.skip(120)

    assert subjects(watched, "Maya") == heard
    assert watched.call("Maya", "get_status")["alerts"] == []
    assert watched.call("Ruth", "get_status")["overdue"] is None


def test_a_pause_closes_an_open_alert_and_whoever_it_woke_hears_at_once(watched):
    watched.page("Maya").get("/notifications").press("Save", quiet_from="4pm", quiet_until="9pm")
    watched.skip(120)

    watched.call("Ruth", "pause_alerts", last_day="2027-03-12")

    _, pause = watched.mail("Maya")
    assert "paused until the end of Friday" in pause.subject
    assert "closes the alert" in pause.text
    assert "No check-in yet" not in watched.page("Maya").get("/").text


def test_she_sees_that_her_check_in_is_overdue_and_can_make_it_there(watched):
    watched.skip(61)
    status = watched.call("Ruth", "get_status")["sentence"]
    assert "overdue: it was due by 4:00 pm today" in status
    assert "Maya and Arun will be told" in status
    watched.skip(60)
    today = watched.page("Ruth").get("/")
    assert "An alert has gone to Maya and Arun" in today.text

    today.press("Check in")

    assert "overdue" not in watched.page("Ruth").get("/").text
    assert subjects(watched, "Maya") == [MISSED, "Ruth has now checked in."]


def test_she_is_not_told_that_somebody_knows_who_turned_alerts_off(watched):
    watched.page("Arun").get("/notifications").press("Save", wanted=["messages"])
    watched.skip(120)

    assert watched.call("Ruth", "check_in")["told"] == ["Maya"]


def test_a_check_in_made_while_the_alert_is_being_sent_follows_it(relay, monkeypatch):
    expect_check_ins(relay, "Ruth", "4pm", "Maya")
    relay.skip(119)
    take, sending, checked_in = relay.mailbox.handle_DATA, threading.Event(), threading.Event()

    async def take_slowly(server, session, envelope):
        sending.set()
        await asyncio.to_thread(checked_in.wait, 30)
        return await take(server, session, envelope)

    monkeypatch.setattr(relay.mailbox, "handle_DATA", take_slowly)
    with ThreadPoolExecutor() as pool:
        pool.submit(relay.skip, 1)
        assert sending.wait(30)
        answer = relay.call("Ruth", "check_in")
        checked_in.set()

    assert "letting Maya know" in answer["sentence"]
    assert subjects(relay, "Maya") == [MISSED, "Ruth has now checked in."]


def test_a_longer_wait_chosen_after_the_reminder_counts_at_once(watched):
    watched.skip(70)
    watched.page("Ruth").get("/sharing/time").press("Save", grace_minutes=180)

    watched.skip_to("2027-03-08T18:59-05:00")
    assert subjects(watched, "Maya") == []
    watched.skip(1)
    assert subjects(watched, "Maya") == [MISSED]


@pytest.mark.parametrize(
    ("deadline", "alerted_at"), [("9pm", "09T22:00"), ("midnight", "10T01:00")]
)
def test_a_late_check_in_after_midnight_does_not_count_for_two_days(relay, deadline, alerted_at):
    expect_check_ins(relay, "Ruth", deadline, "Maya")
    relay.skip_to("2027-03-09T01:30-05:00")
    assert "counts for yesterday" in relay.call("Ruth", "check_in")["sentence"]

    relay.skip_to(f"2027-03-{alerted_at}-05:00")

    assert subjects(relay, "Maya") == [MISSED, "Ruth has now checked in.", MISSED]


def test_whoever_got_yesterdays_alert_hears_of_the_check_in_though_todays_is_held(watched):
    watched.skip(120)
    assert subjects(watched, "Maya") == [MISSED]
    hold_alerts(watched.page("Maya").get("/notifications"), "4pm", "9pm")
    watched.skip(24 * 60)

    watched.call("Ruth", "check_in")
    watched.skip(5 * 60)

    assert subjects(watched, "Maya") == [MISSED, "Ruth has now checked in."]


def test_a_check_in_stops_every_alert_that_the_mail_server_has_held_up(watched):
    watched.mailbox.refusals[address("Maya")] = "451 Try again later"
    watched.skip(26 * 60)

    watched.call("Ruth", "check_in")

    to_maya = watched.call("Ruth", "list_shared", to="Maya")["shared"]
    assert [(each["text"], each["state"]) for each in to_maya] == [(MISSED, "cancelled")] * 2


def test_being_up_in_the_night_does_not_settle_the_coming_day(watched):
    watched.call("Ruth", "check_in")
    watched.skip_to("2027-03-09T02:00-05:00")
    assert "check in again later today" in watched.call("Ruth", "check_in")["sentence"]

    watched.skip_to("2027-03-09T17:00-05:00")

    assert subjects(watched, "Maya") == [MISSED]


def test_her_check_in_time_is_in_her_own_status_alone(watched):
    assert watched.call("Ruth", "get_status")["check_in_by"] == "16:00:00"
    assert watched.call("Maya", "get_status", person="Mum")["check_in_by"] is None
