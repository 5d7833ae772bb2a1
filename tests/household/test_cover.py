"""Finding cover: who is asked, in what order, until when, and the one change of owner."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime

import pytest

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import departure, gate
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.personal import receipts, signing
from tests.support.stories import CLINIC, handoff, make_busy, seek_cover, subjects, submit, task

THURSDAY = datetime.fromisoformat("2027-03-11T10:00-05:00")
DAY = 24 * 60


def owner(relay, title=CLINIC):
    return task(relay, title, "Maya")["owner"]


def states(relay, id):
    return {each["name"]: each["state"] for each in handoff(relay, id, "Maya")["candidates"]}


def test_the_next_person_is_asked_only_after_a_second_approval(relay):
    id = seek_cover(relay)
    assert states(relay, id) == {"Arun": "invited", "Elena": "not_yet"}
    relay.page("Arun").press("Decline")
    assert relay.mail("Elena") == []
    assert subjects(relay, "Maya", "Arun declined") == ["Arun declined. Approve asking Elena?"]

    relay.page("Maya").press("Approve", "Elena")
    assert owner(relay) == "Maya"
    relay.page("Elena").press("Accept")
    assert owner(relay) == "Elena"
    assert states(relay, id) == {"Arun": "declined", "Elena": "accepted"}
    assert relay.mail("Sarah") == relay.mail("Ruth") == []


def test_one_approval_covers_an_order_that_was_named(relay):
    id = seek_cover(relay, recipients=["Elena", "Arun"])
    relay.call("Elena", "decline_handoff", handoff_id=id)
    assert states(relay, id) == {"Elena": "declined", "Arun": "invited"}
    relay.call("Arun", "decline_handoff", handoff_id=id)
    assert handoff(relay, id, "Maya")["stage"] == "another_arrangement_needed"
    assert "Still yours: another arrangement is needed" in subjects(relay, "Maya")
    assert owner(relay) == "Maya"


def test_whoever_declined_is_not_asked_again(relay):
    id = seek_cover(relay)
    relay.call("Arun", "decline_handoff", handoff_id=id)
    relay.page("Maya").press("Reject")
    again = seek_cover(relay)
    assert states(relay, again) == {"Elena": "invited"}
    relay.call("Elena", "decline_handoff", handoff_id=again)
    task_id = task(relay, CLINIC, "Maya")["id"]
    assert relay.refused("Maya", "propose_transfer", task_id=task_id)["code"] == "nobody_to_ask"


def test_someone_busy_is_skipped_and_nobody_learns_why(relay):
    relay.call("Maya", "add_task", title="collect the tablets", start="2027-03-10T14:30")
    id = seek_cover(relay, "collect the tablets")
    assert states(relay, id) == {"Arun": "unavailable", "Elena": "invited"}
    assert handoff(relay, id, "Maya")["status"].startswith("Arun is not available.")
    assert relay.mail("Arun") == []


def test_someone_further_down_is_known_to_be_busy_before_their_turn(relay):
    make_busy(relay, "Elena", THURSDAY)
    elena = handoff(relay, seek_cover(relay), "Maya")["candidates"][1]
    assert (elena["state"], elena["availability"]) == ("not_yet", "busy")


def test_someone_with_no_calendar_is_asked_and_labelled_unknown(relay):
    relay.call("Maya", "add_task", title="ring the surgery", start="2027-03-10T14:30")
    id = seek_cover(relay, "ring the surgery", recipients=["Sarah"])
    (sarah,) = handoff(relay, id, "Maya")["candidates"]
    assert (sarah["state"], sarah["availability"]) == ("invited", "unknown")


def test_naming_someone_does_not_get_round_eligibility(relay):
    task_id = task(relay, CLINIC, "Maya")["id"]
    refusal = relay.refused("Maya", "propose_transfer", task_id=task_id, recipients=["Sarah"])
    assert (refusal["code"], "drive" in refusal["sentence"]) == ("not_eligible", True)


def test_of_two_who_accept_at_once_exactly_one_gets_the_task(relay):
    id = seek_cover(relay, all_at_once=True)
    cards = [relay.page(name).get("/approvals").card(CLINIC) for name in ("Arun", "Elena")]
    with ThreadPoolExecutor(2) as both:
        pages = list(both.map(lambda card: card.press("Accept"), cards))
    assert sorted(states(relay, id).values()) == ["accepted", "released"]
    assert states(relay, id)[owner(relay)] == "accepted"
    assert sum(f"{owner(relay)} has already accepted" in page.text for page in pages) == 1


def test_silence_gets_one_reminder_then_the_next_person_then_still_yours_in_time(relay):
    relay.call("Maya", "add_task", title="meet the nurse", start="2027-03-08T18:00")
    seek_cover(relay, "meet the nurse", ask_next=True)
    relay.skip(150)
    for name in ("Arun", "Elena"):
        assert subjects(relay, name, "nurse") == [
            "Maya is asking you: meet the nurse",
            "Reminder: Maya is waiting for your answer",
        ]
    assert "Still yours: another arrangement is needed" in subjects(relay, "Maya")
    assert owner(relay, "meet the nurse") == "Maya"


@pytest.mark.parametrize("start", ["14:50", "15:00", "15:01", "15:20"])
def test_the_time_to_answer_is_never_in_the_past(relay, start):
    relay.call("Maya", "add_task", title="meet the nurse", start=f"2027-03-08T{start}")
    arun = handoff(relay, seek_cover(relay, "meet the nurse"), "Maya")["candidates"][0]
    assert datetime.fromisoformat(arun["answer_by"]) > relay.services.clock.now()


def test_an_acceptance_after_the_tasks_time_changes_nothing(relay):
    seek_cover(relay)
    card = relay.page("Arun").get("/approvals").card(CLINIC)
    relay.skip(3 * DAY)
    assert "time to answer has passed" in card.press("Accept").text
    assert owner(relay) == "Maya"


def test_an_acceptance_of_the_old_time_changes_nothing(relay):
    seek_cover(relay)
    card = relay.page("Arun").get("/approvals").card(CLINIC)
    relay.call(
        "Maya", "update_task", task_id=task(relay, CLINIC, "Maya")["id"], start="2027-03-11T14:00"
    )
    relay.page("Maya").press("Approve")
    assert "changed after the page was shown" in card.press("Accept").text
    assert owner(relay) == "Maya"
    relay.page("Arun").press("Accept", "2:00")
    assert owner(relay) == "Arun"


def test_someone_who_becomes_busy_after_signing_does_not_get_the_task(relay, mocker):
    seek_cover(relay)
    sign = signing.sign

    def sign_then_become_busy(*arguments, **options):
        receipt = sign(*arguments, **options)
        make_busy(relay, "Arun", THURSDAY)
        return receipt

    mocker.patch.object(signing, "sign", sign_then_become_busy)
    assert "Arun is not available then" in relay.page("Arun").press("Accept").text
    assert owner(relay) == "Maya"


def test_an_altered_repeated_or_wrongly_keyed_receipt_changes_nothing(relay):
    id, arun, services = seek_cover(relay), relay.actor("Arun"), relay.services
    with services.store.reading(arun) as act:
        (acceptance,) = asks.acceptances(act, asks.to_answer(act, id))

    def signed(acceptance):
        return signing.sign(services.personal, arun.member_id, acceptance, now=THURSDAY)

    def code_for(receipt, pinned):
        def accept(act):
            act.me.public_key = pinned
            return gate.accept(act, id, acceptance.digest, [receipt], CalendarAnswers())

        with pytest.raises(Refusal) as refused:
            services.store.change(arun, "accept", accept)
        return refused.value.code

    receipt, longer = signed(acceptance), acceptance.model_copy(update={"minutes": 5})
    elenas_key = services.personal.public_key(relay.member("Elena").id)
    older = signed(acceptance.model_copy(update={"task_version": 0}))
    assert (
        code_for(receipt.model_copy(update={"acceptance": longer}), receipt.public_key)
        == "bad_signature"
    )
    assert code_for(receipt, elenas_key) == "bad_signature"
    assert code_for(older, receipt.public_key) == "stale"
    assert owner(relay) == "Maya"
    relay.page("Arun").press("Accept")
    assert code_for(receipt, receipt.public_key) == "already_accepted"


def test_a_stand_in_can_find_a_stand_in_and_hand_back(relay):
    first = seek_cover(relay)
    relay.page("Arun").press("Accept")
    seek_cover(relay, asker="Arun", recipients=["Elena"])
    assert owner(relay) == "Arun"
    relay.page("Elena").press("Accept")
    assert (owner(relay), handoff(relay, first, "Maya")["stage"]) == ("Elena", "superseded")
    assert f"Elena accepted: {CLINIC}" in subjects(relay, "Maya")

    seek_cover(relay, asker="Elena", hand_back=True)
    assert (owner(relay), task(relay, CLINIC, "Maya")["covered"]) == ("Elena", False)
    relay.page("Arun").press("Accept")
    assert owner(relay) == "Arun"


def test_only_an_organiser_seeks_cover_for_someone_else(relay):
    relay.call("Arun", "add_task", title="mow the lawn")
    task_id = task(relay, "mow the lawn", "Arun")["id"]
    assert relay.refused("Elena", "propose_transfer", task_id=task_id)["code"] == "not_allowed"
    seek_cover(relay, "mow the lawn")
    assert subjects(relay, "Elena") == ["Maya is asking you: mow the lawn"]
    assert subjects(relay, "Arun") == ["Maya is finding cover for you: mow the lawn"]
    relay.page("Elena").press("Accept")
    assert owner(relay, "mow the lawn") == "Elena"


def test_taking_cover_back_needs_the_page(relay):
    id = seek_cover(relay)
    relay.page("Arun").press("Accept")
    for _ in range(2):
        assert (
            relay.refused("Maya", "withdraw_handoff", handoff_id=id)["code"] == "approval_required"
        )
    assert owner(relay) == "Arun"
    relay.page("Maya").press("Approve")
    assert owner(relay) == "Maya"
    assert f"No longer needed: {CLINIC}" in subjects(relay, "Arun")


def ask_to_take_back(relay):
    id = seek_cover(relay)
    relay.page("Arun").press("Accept")
    relay.refused("Maya", "withdraw_handoff", handoff_id=id)
    return id


def test_taking_cover_back_signs_a_receipt_and_keeps_the_first(relay):
    id = ask_to_take_back(relay)
    relay.page("Maya").press("Approve")
    links = relay.page("Arun").get(f"/handoffs/{id}").element.select("a[href^='/receipts/']")
    signed = []
    for link, signer in zip(links, ("Arun", "Maya"), strict=True):
        saved = relay.page("Arun").get(f"{link['href']}/download").response.content
        receipts.verify(receipt := receipts.parse(saved), relay.member(signer).public_key)
        signed.append((receipt.acceptance.original_owner_name, receipt.acceptance.recipient_name))
    assert signed == [("Maya", "Arun"), ("Arun", "Maya")]
    assert "Maya accepted" in relay.page("Maya").get("/receipts").text
    assert relay.page("Priya").get(links[1]["href"]).status == 404
    assert relay.call("Maya", "withdraw_handoff", handoff_id=id)["owner"] == "Maya"


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ("busy", "Maya is not available then"),
        ("expired", "expired before it was approved"),
        ("changed", "task has changed since"),
        ("other key", "signed with a different key"),
        ("not eligible", "Maya doesn't drive"),
    ],
)
def test_cover_is_taken_back_only_if_the_final_check_passes(relay, fault, why):
    def set_for_maya(column, value):
        maya = relay.actor("Maya")
        relay.services.store.change(maya, "set_up", lambda act: setattr(act.me, column, value))

    ask_to_take_back(relay)
    card = relay.page("Maya").get("/approvals").card()
    match fault:
        case "busy":
            make_busy(relay, "Maya", THURSDAY)
        case "expired":
            relay.skip(DAY + 1)
        case "changed":
            relay.call("Arun", "update_task", task_id=task(relay, CLINIC, "Arun")["id"], minutes=60)
            relay.page("Arun").press("Approve")
        case "other key":
            set_for_maya("public_key", relay.member("Arun").public_key)
        case "not eligible":
            set_for_maya("drives", False)
    assert why in card.press("Approve").text
    assert (owner(relay), subjects(relay, "Arun", "taken this back")) == ("Arun", [])


def test_a_draft_for_a_task_that_has_since_changed_is_not_sent(relay):
    task_id = task(relay, CLINIC, "Maya")["id"]
    submit(relay, relay.call("Maya", "propose_transfer", task_id=task_id)["id"], "Maya")
    assert relay.call("Maya", "update_task", task_id=task_id, start="2027-03-12T09:00")["applied"]
    assert "task changed after this was drafted" in relay.page("Maya").press("Approve").text
    assert relay.mail("Arun") == []


def test_when_someone_leaves_their_tasks_are_flagged_and_the_next_person_is_asked(relay):
    relay.call("Arun", "add_task", title="mow the lawn")
    id, arun_id = seek_cover(relay, ask_next=True), relay.member("Arun").id

    def remove_arun(act):
        act.members[arun_id].removed_at = act.now
        departure.release(act, act.members[arun_id])

    relay.services.store.change(relay.actor("Maya"), "remove", remove_arun)
    relay.settle()
    assert task(relay, "mow the lawn", "Maya")["covered"] is False
    assert states(relay, id)["Elena"] == "invited"
