"""A plan takes effect whole, and only after its approval and every acceptance."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from mcp_bridge.common.clock import real_now
from mcp_bridge.coordinator.plans import solving
from mcp_bridge.household.models import Member, Role
from mcp_bridge.household.plans import agreeing
from mcp_bridge.personal import receipts
from mcp_bridge.storage.jobs import Job
from tests.support.planning.family import (
    AS_PLANNED,
    NORA_LATE,
    add_task,
    approve,
    at,
    board,
    committing,
    edit_task,
    moves,
    nora_late,
    propose,
    shows,
    submit,
)
from tests.support.stories import make_busy, task

SAM_OUT = {"fold the clothes": "Eli", "cook dinner": "Nora"}


def status(relay, plan, name="Nora"):
    return relay.call(name, "get_plan", plan_id=plan["id"])["status"]


def owners(relay):
    return {title: held.split()[0] for title, held in board(relay).items()}


def test_no_owner_moves_until_nora_approves_and_eli_accepts(relay):
    plan = submit(relay, "Nora", nora_late(relay))
    assert relay.mail("Eli") == []
    assert relay.page("Eli").get("/approvals").cards == []
    relay.page("Nora").press("Approve")
    assert shows(relay, AS_PLANNED)
    assert len(relay.mail("Eli")) == 1
    assert "0 of 1 agreed" in relay.page("Nora").get(plan["url"]).text
    relay.page("Eli").press("Accept", "3:42 pm to 3:52 pm")
    assert shows(relay, NORA_LATE)
    assert status(relay, plan) == "in_effect"


def test_a_task_gained_has_a_receipt_and_is_reported_like_any_handoff(relay):
    approve(relay, "Nora", nora_late(relay))
    relay.page("Eli").press("Accept")
    (handoff,) = relay.call("Eli", "list_handoffs")["handoffs"]
    receipt = receipts.parse(
        relay.page("Eli").get(f"/receipts/{handoff['id']}/download").response.text
    )
    receipts.verify(receipt, relay.member("Eli").public_key)
    assert receipt.acceptance.start == at("15:42")
    assert relay.page("Nora").get(f"/handoffs/{handoff['id']}").status == 200
    relay.call("Eli", "report_done", task_id=handoff["task_id"])
    assert (
        relay.call("Nora", "acknowledge_handoff", handoff_id=handoff["id"])["stage"]
        == "acknowledged"
    )


def test_commit_needs_the_shown_revision_and_a_key_and_repeats_its_first_receipt(relay):
    plan = nora_late(relay)
    call = committing(plan, "one")
    assert relay.refused("Nora", "commit_plan", **call | {"revision": 0})["code"] == "stale"
    keyless = {"plan_id": plan["id"], "revision": plan["revision"]}
    assert relay.refused("Nora", "commit_plan", **keyless)["code"] == "invalid_arguments"
    assert relay.refused("Eli", "commit_plan", **call)["code"] == "not_found"
    assert relay.refused("Nora", "commit_plan", **call)["code"] == "approval_required"
    relay.page("Nora").press("Approve")
    first = relay.call("Nora", "commit_plan", **call)
    relay.page("Eli").press("Accept")
    assert relay.call("Nora", "commit_plan", **call) == first
    assert relay.call("Nora", "commit_plan", **committing(plan)) == first


def test_a_stale_plan_fails_and_can_be_worked_out_again(relay):
    plan = submit(relay, "Nora", nora_late(relay))
    card = relay.page("Nora").get("/approvals").card()
    relay.call("Sam", "add_task", title="water the plants")
    assert relay.refused("Nora", "commit_plan", **committing(plan))["code"] == "stale"
    assert "changed since" in card.press("Approve").text
    assert relay.mail("Eli") == []
    relay.page("Nora").press("Work it out again")
    relay.page("Nora").press("Approve")
    relay.page("Eli").press("Accept")
    assert shows(relay, NORA_LATE)


def hand_noras_shopping_to_eli(relay):
    away = {"person": "Nora", "start": at("16:10"), "end": at("17:15")}
    approve(relay, "Priya", propose(relay, "Priya", "out", **away))
    while cards := relay.page("Eli").get("/approvals").cards:
        cards[0].press("Accept")
    assert owners(relay)["groceries"] == "Eli"


def test_an_old_offer_cannot_cancel_a_task_that_has_since_changed_hands(relay):
    conflict = propose(relay, "Nora", "takes", task="groceries", minutes=200)
    cancelling = [offer["remedy"]["kind"] for offer in conflict["offers"]].index("cancelled")
    page = relay.page("Nora").get(conflict["url"])
    hand_noras_shopping_to_eli(relay)

    assert (
        "has changed since the offer was made" in page.press("See that plan", offer=cancelling).text
    )


@pytest.mark.parametrize("kind", ["done", "cancelled"])
def test_what_only_an_owner_may_say_leaves_their_plan_when_the_task_does(relay, kind):
    submit(relay, "Nora", propose(relay, "Nora", kind, task="groceries"))
    hand_noras_shopping_to_eli(relay)

    plan = propose(relay, "Nora", "takes", task="pickup", minutes=8)
    assert [change["kind"] for change in plan["changes"]] == ["takes"]


def test_a_further_change_voids_the_card_that_was_shown(relay):
    submit(relay, "Nora", nora_late(relay))
    shown = relay.page("Nora").get("/approvals").card()
    submit(relay, "Nora", nora_late(relay, 40))
    shown.press("Approve")
    assert relay.mail("Eli") == []
    assert "40 minutes late" in relay.page("Nora").get("/approvals").card().text


def test_one_of_two_agreed_moves_nothing_and_the_second_moves_everything(relay):
    before = board(relay)
    plan = approve(relay, "Priya", propose(relay, "Priya", "out", person="Sam"))
    assert {title: held.split()[0] for title, held in moves(plan).items()} == SAM_OUT
    relay.page("Nora").press("Accept")
    assert "1 of 2 agreed" in relay.page("Priya").get(plan["url"]).text
    assert board(relay) == before
    relay.page("Eli").press("Accept")
    assert SAM_OUT.items() <= owners(relay).items()
    assert len(relay.mail("Sam")) == 1


def test_two_acceptances_at_once_take_effect_once(relay):
    plan = approve(relay, "Priya", propose(relay, "Priya", "out", person="Sam"))
    cards = [relay.page(name).get("/approvals").card() for name in ("Nora", "Eli")]
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda card: card.press("Accept"), cards))
    assert status(relay, plan) == "in_effect"
    assert relay.page("Priya").get("/history").text.count("plan took effect") == 1


def test_the_final_check_asks_again_about_whoever_accepted_first(relay):
    before = board(relay)
    plan = approve(relay, "Priya", propose(relay, "Priya", "out", person="Sam"))
    relay.page("Nora").press("Accept")
    make_busy(relay, "Nora", at("17:00"), at("19:00"))
    assert "it is off" in relay.page("Eli").press("Accept").text
    assert (status(relay, plan), board(relay)) == ("stale", before)


def test_someone_who_has_become_busy_cannot_accept(relay):
    approve(relay, "Nora", nora_late(relay))
    make_busy(relay, "Eli", at("15:40"), at("15:50"))
    assert "Eli is not available then" in relay.page("Eli").press("Accept").text
    assert shows(relay, AS_PLANNED)


def test_a_change_while_people_are_answering_calls_it_off_and_brings_a_fresh_plan(relay):
    plan = approve(relay, "Nora", nora_late(relay))
    shown = relay.page("Eli").get("/approvals").card()
    relay.call("Eli", "add_task", title="water the plants", start=at("20:00"))
    assert status(relay, plan) == "stale"
    assert relay.page("Eli").get("/approvals").cards == []
    assert any(mail.subject == "Your plan is off" for mail in relay.mail("Nora"))
    assert "nothing to answer" in shown.press("Accept").text
    assert shows(relay, AS_PLANNED)
    assert "Eli must accept" in relay.page("Nora").get("/approvals").card().text


def test_an_approved_plan_outlasts_changes_that_cannot_matter_to_it(relay):
    plan = approve(relay, "Nora", nora_late(relay))
    receipt = relay.call("Nora", "commit_plan", **committing(plan))
    shown = relay.page("Eli").get("/approvals").card()
    relay.call("Priya", "add_task", title="buy stamps")
    relay.call("Eli", "add_task", title="find the tent")
    relay.call("Eli", "add_task", title="dentist", start="2027-03-09T15:45")
    relay.call("Priya", "add_task", title="ring the bank", start=at("15:45"))
    relay.call("Sam", "report_done", task_id=task(relay, "fold the clothes")["id"])
    assert status(relay, plan) == "asking"
    shown.press("Accept")
    assert (status(relay, plan), owners(relay)["school pickup"]) == ("in_effect", "Eli")
    assert relay.call("Nora", "commit_plan", **committing(plan)) == receipt


def update(relay, name, title, **changes):
    relay.call(name, "update_task", task_id=task(relay, title)["id"], **changes)


OVERTAKING = {
    "its own task": lambda relay: update(relay, "Nora", "school pickup", minutes=12),
    "the next task": lambda relay: update(relay, "Nora", "groceries", minutes=5),
    "a long task from earlier": lambda relay: relay.call(
        "Eli", "add_task", title="shift", start=at("02:00"), minutes=900
    ),
    "a task that now waits for it": lambda relay: (
        relay.page("Sam")
        .get(f"/tasks/{task(relay, 'cook dinner')['id']}/edit")
        .press("Save", after=[task(relay, "school pickup")["id"]])
    ),
    "a place": lambda relay: relay.page("Priya").get("/places").press("Add", name="pool"),
    "another plan": lambda relay: approve(
        relay, "Sam", propose(relay, "Sam", "cancelled", task="fold the clothes")
    ),
}


@pytest.mark.parametrize("change", OVERTAKING)
def test_an_approved_plan_is_off_when_something_that_it_rests_on_changes(relay, change):
    plan = approve(relay, "Nora", nora_late(relay))
    shown = relay.page("Eli").get("/approvals").card()
    OVERTAKING[change](relay)
    shown.press("Accept")
    assert (status(relay, plan), owners(relay)["school pickup"]) == ("stale", "Nora")


def test_the_mails_of_a_plan_that_is_off_say_whose_each_task_still_is(relay):
    def told(name, subject):
        [body] = [mail.text for mail in relay.mail(name) if subject in mail.subject]
        return " ".join(body.split())

    approve(relay, "Nora", nora_late(relay))
    relay.call("Eli", "add_task", title="water the plants", start=at("20:00"))
    pickup = "“school pickup” on Monday 8 March at 3:40 pm is still"
    assert f"{pickup} yours." in told("Nora", "plan is off")
    assert f"{pickup} Nora's." in told("Eli", "plan is off")
    relay.skip(50)
    assert f"{pickup} yours." in told("Nora", "Expired")


def test_the_plan_after_a_decline_is_not_lost_when_the_solvers_are_busy(relay, monkeypatch):
    edit_task(relay, "school pickup", eligible=None)
    approve(relay, "Nora", nora_late(relay))
    with monkeypatch.context() as busy:
        busy.setattr(solving, "_solvers", threading.Semaphore(0))
        busy.setattr(solving, "WAIT_SECONDS", 0)
        relay.call("Priya", "decline_plan")
    assert relay.page("Nora").get("/approvals").cards == []
    with relay.services.db.write() as session:
        session.scalars(select(Job).filter_by(kind=agreeing.REPLAN)).one().due_at = real_now()
    relay.settle()
    assert moves(relay.call("Nora", "get_plan")) == NORA_LATE


def test_the_plan_after_a_decline_keeps_what_its_author_has_added_since(relay):
    edit_task(relay, "school pickup", eligible=None)
    approve(relay, "Nora", nora_late(relay))
    submit(relay, "Nora", propose(relay, "Nora", "cancelled", task="parcel"))
    relay.call("Priya", "decline_plan")
    assert moves(relay.call("Nora", "get_plan")) == NORA_LATE | {"parcel drop-off": None}
    with relay.services.db.read() as session:
        assert session.scalars(select(Job).filter_by(kind=agreeing.REPLAN)).all() == []


def test_an_author_who_gains_a_task_does_not_acknowledge_their_own_report(relay):
    approve(relay, "Eli", propose(relay, "Eli", "late", person="Nora", minutes=25))
    (handoff,) = relay.call("Eli", "list_handoffs")["handoffs"]
    relay.call("Eli", "report_done", task_id=handoff["task_id"])
    relay.refused("Eli", "acknowledge_handoff", handoff_id=handoff["id"])
    seen = relay.call("Nora", "acknowledge_handoff", handoff_id=handoff["id"])
    assert seen["stage"] == "acknowledged"


def test_whoever_asked_can_still_acknowledge_after_another_plan_moves_the_task(relay):
    approve(relay, "Nora", nora_late(relay))
    relay.page("Eli").press("Accept")
    approve(relay, "Priya", propose(relay, "Priya", "moves", task="pickup", start=at("19:00")))
    relay.page("Eli").press("Accept")
    (handoff,) = (
        each
        for each in relay.call("Eli", "list_handoffs")["handoffs"]
        if each["stage"] == "accepted"
    )
    relay.call("Eli", "report_done", task_id=handoff["task_id"])
    seen = relay.call("Nora", "acknowledge_handoff", handoff_id=handoff["id"])
    assert seen["stage"] == "acknowledged"


def test_a_decline_brings_a_plan_without_them_which_needs_its_own_approval(relay):
    edit_task(relay, "school pickup", eligible=None)
    first = approve(relay, "Nora", nora_late(relay))
    assert moves(first) == {"school pickup": "Priya 15:40"}
    relay.call("Priya", "decline_plan")
    assert relay.page("Eli").get("/approvals").cards == []
    second = relay.call("Nora", "get_plan")
    assert (second["status"], moves(second)) == ("waiting", NORA_LATE)


def test_when_nobody_else_can_its_author_is_told_why(relay):
    approve(relay, "Nora", nora_late(relay))
    relay.page("Eli").press("Decline")
    assert shows(relay, AS_PLANNED)
    assert any("Nora can't start until 4:02 pm" in mail.text for mail in relay.mail("Nora"))
    assert "Proven impossible" in relay.page("Nora").get("/plans").text


def test_a_move_within_its_window_is_announced_and_not_asked(relay):
    approve(relay, "Nora", propose(relay, "Nora", "moves", task="groceries", start=at("16:55")))
    assert shows(relay, {"groceries": "Nora 16:55", "cook dinner": "Sam 17:15"})
    (mail,) = relay.mail("Sam")
    assert "5:15 pm" in mail.text


def test_a_move_beyond_its_window_waits_for_its_owner(relay):
    approve(relay, "Nora", propose(relay, "Nora", "moves", task="library", start=at("19:00")))
    assert shows(relay, AS_PLANNED)
    relay.page("Eli").press("Accept", "at a new time")
    assert shows(relay, {"library visit": "Eli 19:00"})


def test_an_unanswered_plan_is_reminded_of_and_then_expires(relay):
    plan = approve(relay, "Nora", nora_late(relay))
    card = relay.page("Eli").get("/approvals").card()
    relay.skip(25)
    assert any("still waiting" in mail.subject for mail in relay.mail("Eli"))
    relay.skip(20)
    card.press("Accept")
    assert status(relay, plan) == "expired"
    assert shows(relay, AS_PLANNED)
    assert any(mail.subject == "Your plan is off" for mail in relay.mail("Nora"))


def test_a_withdrawn_plan_can_no_longer_be_accepted(relay):
    plan = approve(relay, "Nora", nora_late(relay))
    card = relay.page("Eli").get("/approvals").card()
    assert relay.refused("Eli", "withdraw_plan", plan_id=plan["id"])["code"] == "not_allowed"
    relay.call("Nora", "withdraw_plan", plan_id=plan["id"])
    assert "nothing to answer" in card.press("Accept").text
    assert shows(relay, AS_PLANNED)


def test_nobody_else_can_accept_for_eli(relay):
    approve(relay, "Nora", nora_late(relay))
    form = relay.page("Eli").get("/approvals").card().element.form
    for name in ("Nora", "Maya"):
        assert relay.page(name).submit(form["action"], digest=form["data-digest"]).status == 404
    assert shows(relay, AS_PLANNED)


def test_adding_finishing_and_cancelling_take_effect_together(relay):
    propose(relay, "Nora", "done", task="groceries")
    propose(relay, "Nora", "cancelled", task="parcel")
    window = {"start": at("15:40"), "end": at("17:00")}
    plan = propose(relay, "Nora", "added", title="shop for stamps", minutes=5, **window)
    assert "shop for stamps" not in board(relay)
    approve(relay, "Nora", plan)
    tasks = {task["title"]: task for task in relay.call("Nora", "get_household")["tasks"]}
    assert (tasks["groceries"]["state"], "parcel drop-off" in tasks) == ("reported", False)
    assert (tasks["shop for stamps"]["place"], tasks["shop for stamps"]["minutes"]) == ("shop", 5)


def test_a_new_task_that_goes_to_someone_else_exists_only_once_they_accept(relay):
    plan = propose(relay, "Sam", "added", title="let the plumber in", start=at("15:10"), minutes=10)
    approve(relay, "Sam", plan)
    assert "let the plumber in" not in board(relay)
    relay.page("Priya").press("Accept")
    assert shows(relay, {"let the plumber in": "Priya 15:10"})


def test_an_optional_task_that_is_left_out_stays_on_its_owners_list(relay):
    edit_task(relay, "parcel drop-off", eligible=[relay.member("Nora").id], earliest=at("16:40"))
    approve(relay, "Nora", propose(relay, "Nora", "out", start=at("16:36"), end=at("17:30")))
    assert shows(relay, {"parcel drop-off": "Nora"})


def test_later_plans_remember_that_nora_is_late(relay):
    approve(relay, "Nora", nora_late(relay))
    relay.page("Eli").press("Accept")
    assert propose(relay, "Eli", "late", minutes=20)["status"] == "conflict"


def test_undo_gives_nora_the_pickup_back_only_when_she_accepts(relay):
    before = board(relay)
    assert relay.refused("Priya", "undo_last_plan")["code"] == "nothing_to_undo"
    plan = approve(relay, "Nora", nora_late(relay))
    relay.page("Eli").press("Accept")
    undo = approve(relay, "Priya", relay.call("Priya", "undo_last_plan"))
    assert shows(relay, NORA_LATE)
    relay.page("Nora").press("Accept")
    assert (board(relay), status(relay, plan)) == (before, "undone")
    assert relay.call("Priya", "get_household")["revision"] > undo["revision"] > plan["revision"]
    assert relay.refused("Priya", "undo_last_plan")["code"] == "nothing_to_undo"


def test_undoing_a_cancellation_asks_the_owner_and_their_no_stands(relay):
    approve(relay, "Priya", propose(relay, "Priya", "cancelled", task="library"))
    approve(relay, "Priya", relay.call("Priya", "undo_last_plan"))
    relay.page("Eli").press("Decline")
    assert "library visit" not in board(relay)
    approve(relay, "Priya", relay.call("Priya", "undo_last_plan"))
    relay.page("Eli").press("Accept")
    assert shows(relay, AS_PLANNED)


def test_undo_refuses_once_a_task_has_moved_on(relay):
    approve(relay, "Nora", nora_late(relay))
    relay.page("Eli").press("Accept")
    edit_task(relay, "library visit", start=at("16:10"))
    assert (
        "“library visit” has changed since" in relay.refused("Nora", "undo_last_plan")["sentence"]
    )


def test_a_helper_sees_only_their_own_part_of_a_plan(relay):
    with relay.services.db.write() as session:
        session.get_one(Member, relay.member("Eli").id).role = Role.HELPER
    add_task(relay, "Priya", "see the solicitor", at("16:45"), 10)
    plan = approve(relay, "Priya", propose(relay, "Priya", "out", person="Sam"))
    relay.page("Nora").press("Accept")
    own_plan = propose(relay, "Eli", "late", minutes=10)
    pages = [
        relay.page("Eli").get(path).response.text
        for path in (plan["url"], own_plan["url"], "/approvals", "/history")
    ]
    seen = "".join(pages) + str(relay.call("Eli", "get_plan", plan_id=plan["id"]))
    assert "fold the clothes" in seen
    assert not any(secret in seen for secret in ("cook dinner", "solicitor", "Sam is out"))
