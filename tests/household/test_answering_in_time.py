"""Requests at night, silence, and a request that its author never approves."""

import pytest

from tests.support import family
from tests.support.stories import (
    PACKAGE,
    cards,
    draft,
    handoff,
    invite,
    news,
    subjects,
    submit,
    task,
    tasks,
)

NIGHT = "2027-03-08T23:00-05:00"
SWIM = "get the kids from swimming"


def sleeps(relay, name, **choices):
    page = relay.page(name).get("/notifications")
    page.press("Save", quiet_from="10pm", quiet_until="7am", **choices)


def answer_by(relay, id):
    return [each["answer_by"][5:16] for each in handoff(relay, id)["candidates"]]


def confirm_cover(relay, name="Sam", start="2027-03-08T21:00", **whom):
    task_id = relay.call(name, "add_task", title=SWIM, start=start)["id"]
    made = relay.call(name, "propose_transfer", task_id=task_id, **whom)
    assert task(relay, SWIM)["covered"]
    submit(relay, made["id"], name)
    return made


@pytest.mark.parametrize("asked_at", [NIGHT, "2027-03-08T21:55-05:00"])
def test_someone_asked_at_night_has_the_morning_to_answer(relay, asked_at):
    sleeps(relay, "Sam")
    relay.skip_to(asked_at)
    id = invite(relay, start="2027-03-09T09:00")
    assert answer_by(relay, id) == ["03-09T08:20"]
    relay.skip_to("2027-03-09T06:59-05:00")
    assert "reminder" not in relay.page("Priya").get(f"/handoffs/{id}").text
    relay.skip(2)
    assert f"Priya is asking you: {PACKAGE}" in subjects(relay, "Sam", "8:20 am")
    relay.page("Sam").press("Accept")
    assert task(relay, PACKAGE)["owner"] == "Sam"


def test_each_of_several_has_time_from_when_they_can_hear(relay):
    sleeps(relay, "Sam")
    sleeps(relay, "Eli", urgent_breaks_quiet="y")
    relay.skip_to(NIGHT)
    id = invite(relay, recipients=["Sam", "Eli"], start="2027-03-09T09:00", all_at_once=True)
    assert answer_by(relay, id) == ["03-09T08:20", "03-09T06:00"]


def test_the_card_says_first_that_someone_will_hear_too_late(relay):
    sleeps(relay, "Sam")
    relay.skip_to(NIGHT)
    id = submit(relay, draft(relay, start="2027-03-09T06:30"))
    (card,) = cards(relay, "Priya")
    assert card.text.index("That is too late") < card.text.index(PACKAGE)
    card.press("Approve")
    relay.skip_to("2027-03-09T08:00-05:00")
    assert subjects(relay, "Sam", PACKAGE) == []
    assert subjects(relay, "Priya", "Sam could not be reached in time")
    page = relay.page("Priya").get(f"/handoffs/{id}").text
    assert "Not reached in time" in page
    assert "did not answer" not in page
    assert "reminder" not in page


def test_the_card_says_first_that_no_message_can_reach_someone(relay):
    family.add(relay.page("Priya"), "Gran")
    submit(relay, draft(relay, recipients=["Gran"]))
    (card,) = cards(relay, "Priya")
    assert card.text.index("will not be sent this") < card.text.index(PACKAGE)


def test_an_asker_who_is_asleep_has_the_morning_to_approve_asking_the_next_person(relay):
    sleeps(relay, "Priya")
    id = invite(relay, recipients=["Sam", "Eli"], start="2027-03-09T09:00", ask_next=False)
    relay.skip_to("2027-03-08T22:10-05:00")
    relay.call("Sam", "decline_handoff", handoff_id=id)
    relay.skip_to("2027-03-09T07:05-05:00")
    assert subjects(relay, "Priya", "declined") == ["Sam declined. Approve asking Eli?"]
    relay.page("Priya").press("Approve")
    assert subjects(relay, "Eli", PACKAGE) == [f"Priya is asking you: {PACKAGE}"]


@pytest.mark.parametrize("all_at_once", [True, False])
def test_everyone_who_did_not_answer_is_named(relay, all_at_once):
    invite(relay, recipients=["Sam", "Eli"], all_at_once=all_at_once)
    relay.skip(49 * 60)
    assert subjects(relay, "Priya", "Sam and Eli did not answer in time.") == [
        "Still yours: another arrangement is needed"
    ]


def test_news_that_was_overtaken_in_the_night_is_not_sent(relay):
    sleeps(relay, "Priya")
    relay.skip_to(NIGHT)
    id = invite(relay, recipients=["Sam", "Eli"])
    relay.settle()
    relay.mailbox.clear()
    relay.call("Sam", "decline_handoff", handoff_id=id)
    relay.page("Eli").press("Accept")
    relay.call("Eli", "report_done", handoff_id=id)
    relay.call("Eli", "undo_report", handoff_id=id)
    relay.call("Eli", "report_done", handoff_id=id)
    relay.skip(9 * 60)
    [mail] = news(relay, "Priya")
    assert mail.subject == f"Eli accepted: {PACKAGE} (and 1 more)"
    assert f"Eli reported it done: {PACKAGE}" in mail.text


def test_a_request_changed_in_the_night_arrives_once_as_it_now_is(relay):
    sleeps(relay, "Sam")
    relay.skip_to(NIGHT)
    id = invite(relay, start="2027-03-09T11:00")
    relay.call("Priya", "update_handoff", handoff_id=id, start="2027-03-09T14:00")
    submit(relay, id)
    relay.page("Priya").press("Approve")
    relay.skip_to("2027-03-09T07:05-05:00")
    (mail,) = (each for each in news(relay, "Sam") if PACKAGE in each.text)
    assert "2:00 pm" in mail.text


def test_a_yes_marks_the_task_and_only_the_asking_waits(relay):
    confirm_cover(relay, note="I have the dentist")
    assert task(relay, SWIM)["status"] == "needs cover"
    assert subjects(relay, "Priya") == subjects(relay, "Eli", "Sam") == []

    relay.skip_to("2027-03-08T19:00-05:00")
    assert f"Nobody has been asked yet: {SWIM}" in subjects(relay, "Sam", "still yours")
    assert subjects(relay, "Priya", "9:00 pm") == ["Sam needs cover"]

    relay.skip_to("2027-03-08T21:30-05:00")
    assert task(relay, SWIM)["status"] == "needs cover"
    assert subjects(relay, "Priya", "9:00 pm") == ["Sam needs cover"]
    assert "dentist" not in str(relay.call("Priya", "get_household"))


def test_the_warning_is_not_held_until_after_the_task(relay):
    sleeps(relay, "Sam")
    confirm_cover(relay, start="2027-03-09T06:30")
    relay.skip_to("2027-03-09T05:00-05:00")
    assert f"Nobody has been asked yet: {SWIM}" in subjects(relay, "Sam")


def test_an_approved_request_brings_no_warning(relay):
    confirm_cover(relay)
    relay.page("Sam").press("Approve")
    relay.skip_to("2027-03-08T21:30-05:00")
    assert subjects(relay, "Sam", "Nobody has been asked yet") == []


@pytest.mark.parametrize("how", ["discard_draft", "withdraw_handoff", "flag_for_cover"])
def test_taking_the_yes_back_takes_the_mark_and_the_card_away(relay, how):
    made = confirm_cover(relay)
    arguments = {
        "discard_draft": {"proposal_id": made["proposal_id"]},
        "withdraw_handoff": {"handoff_id": made["id"]},
        "flag_for_cover": {"task_ids": [made["task_id"]], "needs_cover": False},
    }
    relay.call("Sam", how, **arguments[how])
    assert (task(relay, SWIM)["covered"], cards(relay, "Sam")) == (True, [])


def test_the_mark_outlasts_saying_it_twice_and_rejecting_the_asking(relay):
    task_id = confirm_cover(relay)["task_id"]
    submit(relay, relay.call("Sam", "propose_transfer", task_id=task_id)["id"], "Sam")
    relay.page("Sam").press("Reject", "even if you reject this")
    assert not task(relay, SWIM)["covered"]


def test_an_organisers_yes_does_not_mark_somebody_elses_task(relay):
    task_id = relay.call("Arun", "add_task", title=SWIM)["id"]
    submit(relay, relay.call("Maya", "propose_transfer", task_id=task_id)["id"], "Maya")
    assert task(relay, SWIM, "Maya")["covered"]


def test_organisers_hear_of_a_mark_that_stays_when_the_asking_is_rejected(relay):
    confirm_cover(relay)
    relay.page("Sam").press("Reject")
    assert subjects(relay, "Priya") == ["Sam needs cover"]


def test_whoever_heard_of_the_mark_hears_that_it_was_taken_back(relay):
    made = confirm_cover(relay)
    relay.skip_to("2027-03-08T19:00-05:00")
    relay.call("Sam", "withdraw_handoff", handoff_id=made["id"])
    assert subjects(relay, "Priya", "9:00 pm") == ["Sam needs cover", "Sam no longer needs cover"]


def test_asking_the_same_on_the_page_keeps_the_mark(relay):
    task_id = confirm_cover(relay)["task_id"]
    relay.page("Sam").get(f"/tasks/{task_id}/cover").press("Check")
    assert (len(cards(relay, "Sam")), task(relay, SWIM)["covered"]) == (1, False)


@pytest.mark.parametrize("presses", [[], ["Approve"], ["Approve", "Reject"]])
def test_withdrawing_a_whole_series_keeps_a_day_that_needed_cover_already(relay, presses):
    relay.call("Sam", "add_task", title=SWIM, start="2027-03-09T18:00", repeat={"every": "week"})
    first, second = (each["id"] for each in tasks(relay, SWIM))
    relay.call("Sam", "flag_for_cover", task_ids=[second])
    id = relay.call("Sam", "propose_transfer", task_id=first, whole_series=True)["id"]
    submit(relay, id, "Sam")
    for button in presses:
        if button == "Reject":
            relay.page("Sam").get(f"/handoffs/{id}/edit").press("Check", note="An edit")
        relay.page("Sam").press(button)

    relay.call("Sam", "withdraw_handoff", handoff_id=id)

    assert [each["covered"] for each in tasks(relay, SWIM)] == [True, False]
