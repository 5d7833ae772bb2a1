"""Accepting after the time to answer, and the note that can go with an answer."""

import pytest

from mcp_bridge.coordinator import exporting
from tests.support.stories import (
    CLINIC,
    PACKAGE,
    cards,
    handoff,
    invite,
    seek_cover,
    subjects,
    task,
)

MIA = "get Mia from school"
PICKUP = "2027-03-09T15:15"
FIVE_TO = "2027-03-09T15:10-05:00"
NOTE = "Only until <4> & no later"


def test_the_approval_card_says_that_the_request_stays_open(relay):
    made = relay.call("Priya", "create_handoff", title=MIA, recipients=["Sam"], start=PICKUP)
    relay.call("Priya", "request_approval", proposal_ids=[made["proposal_id"]])
    assert "Stays open Until its time, or until you withdraw it" in cards(relay, "Priya")[0].text


def test_someone_at_the_gate_takes_it_with_one_press_on_the_card_they_were_sent(relay):
    id = invite(relay, MIA, ["Sam", "Eli"], start=PICKUP)
    (card,) = cards(relay, "Sam")
    relay.skip_to(FIVE_TO)
    assert subjects(relay, "Priya", "Sam and Eli can still accept")
    assert "accept" in handoff(relay, id, "Sam")["actions"]
    assert "Still open" in cards(relay, "Sam")[0].text

    card.press("Accept")
    assert (task(relay, MIA)["owner"], task(relay, MIA)["covered"]) == ("Sam", True)
    assert subjects(relay, "Priya")[-1] == f"Sam accepted: {MIA}"
    assert cards(relay, "Eli") == []


@pytest.mark.parametrize("ask_next", [True, False])
def test_a_late_yes_ends_the_asking_of_the_next_person(relay, ask_next):
    invite(relay, MIA, ["Sam", "Eli"], start=PICKUP, ask_next=ask_next)
    relay.skip(120)
    (next_card,) = cards(relay, "Eli" if ask_next else "Priya")
    relay.page("Sam").press("Accept")
    assert cards(relay, "Eli") == cards(relay, "Priya") == []
    next_card.press("Accept" if ask_next else "Approve")
    assert task(relay, MIA)["owner"] == "Sam"


@pytest.mark.parametrize("ending", ["its time", "withdrawn", "moved", "stand-in"])
def test_a_request_that_is_over_cannot_be_accepted_late(relay, ending):
    id = invite(relay, MIA, start=PICKUP)
    relay.skip_to(FIVE_TO)
    (card,), task_id = cards(relay, "Sam"), task(relay, MIA)["id"]
    if ending == "its time":
        relay.skip(5)
    elif ending == "withdrawn":
        relay.call("Priya", "withdraw_handoff", handoff_id=id)
    elif ending == "moved":
        relay.call("Priya", "update_task", task_id=task_id, start="2027-03-09T17:00")
    else:
        relay.page("Priya").get(f"/tasks/{task_id}/stand-in").press("Note", name="Jean")
    assert cards(relay, "Sam") == []
    assert "nothing has changed" in card.press("Accept").text
    assert task(relay, MIA)["owner"] == "Priya"


def test_a_late_no_takes_the_card_away_and_leaves_the_next_person_asked(relay):
    id = invite(relay, MIA, ["Sam", "Eli", "Nora"], start=PICKUP)
    relay.skip(90)
    relay.page("Sam").press("Decline")
    states = [each["state"] for each in handoff(relay, id)["candidates"]]
    assert (states, cards(relay, "Sam")) == (["declined", "invited", "not_yet"], [])
    assert subjects(relay, "Priya", "Sam declined")


def test_someone_who_declined_can_change_their_mind_but_not_by_the_old_card(relay):
    id = invite(relay)
    (card,) = cards(relay, "Sam")
    card.press("Decline")
    assert "already declined" in card.press("Decline").text
    assert "already declined" in card.press("Accept").text
    relay.page("Sam").get(f"/handoffs/{id}").card("still open").press("Accept")
    assert task(relay, PACKAGE)["owner"] == "Sam"


@pytest.mark.parametrize("ending", ["declined", "edit dropped"])
def test_someone_who_is_asked_again_has_only_the_new_request(relay, ending):
    id = invite(relay, MIA, start=PICKUP)
    relay.skip_to(FIVE_TO)
    relay.call("Priya", "update_task", task_id=task(relay, MIA)["id"], start="2027-03-10T17:00")
    relay.call("Priya", "ask_next_now", handoff_id=id, person="Sam")
    relay.page("Priya").press("Approve")
    (card,) = cards(relay, "Sam")
    assert "Waiting for your answer" in card.text

    if ending == "declined":
        card.press("Decline")
        assert relay.refused("Priya", "send_nudge")["code"] == "nothing_to_do"
    else:
        edited = relay.call("Priya", "update_handoff", handoff_id=id, note="By the gate")
        relay.call("Priya", "request_approval", proposal_ids=[edited["proposal_id"]])
        relay.page("Priya").press("Reject")
    page = relay.page("Sam").get("/approvals")
    assert (page.status, page.cards) == (200, [])


@pytest.mark.parametrize("button", ["Accept", "Decline"])
def test_a_note_reaches_the_asker_and_nobody_else(relay, button):
    id = seek_cover(relay, ask_next=True)
    relay.page("Arun").press(button, note=NOTE)
    assert subjects(relay, "Maya", f"Note from Arun: {NOTE}")
    assert NOTE in relay.page("Maya").get(f"/handoffs/{id}").text
    assert handoff(relay, id, "Maya")["candidates"][0]["note"] == NOTE
    elena = relay.page("Elena")
    seen = [elena.get(path).text for path in (f"/handoffs/{id}", "/history", "/approvals")]
    assert NOTE not in str([seen, handoff(relay, id, "Elena")])
    assert subjects(relay, "Elena", NOTE) == []


def test_a_note_that_is_too_long_answers_nothing(relay):
    seek_cover(relay)
    assert "Keep it to 500 characters" in relay.page("Arun").press("Accept", note="x" * 501).text
    assert task(relay, CLINIC, "Maya")["owner"] == "Maya"


def test_a_note_is_in_its_authors_export_and_is_erased_when_they_leave(relay):
    id = seek_cover(relay)
    relay.page("Arun").press("Decline", note=NOTE)
    (exported,) = exporting.export(relay.services, relay.actor("Arun"))["answer_notes"]
    assert exported["note"] == NOTE
    relay.page("Maya").get(f"/people/{relay.member('Arun').id}/remove").press("Remove")
    assert NOTE not in relay.page("Maya").get(f"/handoffs/{id}").text
