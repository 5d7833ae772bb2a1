"""What a change does to the day. Nothing here is approved, so nothing may change."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import anyio.to_thread
import pytest

from mcp_bridge.coordinator.plans import solving
from mcp_bridge.household.plans import planning
from tests.support.planning.family import (
    NORA_LATE,
    add_task,
    at,
    board,
    edit_task,
    moves,
    nora_late,
    propose,
    submit,
)
from tests.support.stories import make_busy


def test_nora_late_is_planned_to_the_minute_and_nobody_else_can_tell(relay):
    before, history = relay.call("Eli", "get_household"), relay.page("Eli").get("/history").text
    plan = nora_late(relay)
    assert (moves(plan), plan["best"], plan["agreements_needed"]) == (NORA_LATE, True, 1)
    assert [move["reason"] for move in plan["moves"]] == [
        "Nora is 25 minutes late.",
        "It makes room for “school pickup”.",
    ]
    assert relay.call("Eli", "get_household") == before
    assert relay.page("Eli").get("/history").text == history
    assert relay.refused("Eli", "get_plan", plan_id=plan["id"])["code"] == "not_found"
    assert relay.mail("Eli") == []


def test_lateness_counts_from_when_they_were_due_to_set_out(relay):
    assert nora_late(relay, 3)["status"] == "unneeded"
    assert moves(nora_late(relay, 5)) == {"school pickup": "Nora 15:42"}
    relay.skip(35)  # She has since left the office, five minutes late.
    assert moves(nora_late(relay, 5)) == {"school pickup": "Nora 15:42"}


def test_a_longer_pickup_is_a_conflict_that_leaves_the_waiting_plan_alone(relay):
    waiting = submit(relay, "Nora", nora_late(relay))
    conflict = propose(relay, "Nora", "takes", task="pickup", minutes=30)
    assert (conflict["status"], conflict["conflict"]) == ("conflict", ["school pickup"])
    assert "needs 30 minutes between 3:40 pm and 4:00 pm" in conflict["sentence"]
    assert conflict["proposal_id"] is None
    assert relay.call("Nora", "get_plan")["id"] == waiting["id"]


def test_every_offer_leads_to_a_plan_and_a_minute_less_does_not(relay):
    submit(relay, "Nora", nora_late(relay))
    longer = {"task": "pickup", "minutes": 30}
    offers = propose(relay, "Nora", "takes", **longer)["offers"]
    assert [offer["text"] for offer in offers] == [
        "“school pickup” can finish as late as 4:32 pm",
        "“school pickup” takes 18 minutes",
        "“school pickup” is cancelled",
    ]
    too_tight = offers[0]["remedy"] | {"end": at("16:31").isoformat()}
    assert propose(relay, "Nora", "takes", **longer, remedy=too_tight)["status"] == "conflict"
    for offer in offers:
        plan = propose(relay, "Nora", "takes", **longer, remedy=offer["remedy"])
        assert plan["status"] == "proposed"
        relay.call("Nora", "discard_draft", proposal_id=plan["proposal_id"])


def test_a_conflict_of_two_names_both_and_their_numbers(relay):
    edit_task(relay, "library visit", deadline=at("16:05"), earliest=at("15:40"))
    plan = nora_late(relay)
    assert sorted(plan["conflict"]) == ["library visit", "school pickup"]
    assert "only Eli can get to them and they are 10 minutes apart" in plan["sentence"]


def test_a_private_reason_never_reaches_the_explanation(relay):
    make_busy(relay, "Eli", at("15:30"), at("16:40"), "Therapy")
    plan = nora_late(relay)
    assert plan["status"] == "conflict"
    assert "Therapy" not in json.dumps(plan) + relay.page("Nora").get(plan["url"]).text
    assert "Therapy" in relay.page("Eli").get("/calendar").text


def test_a_draft_asks_everyone_one_question_that_tells_nothing_of_its_author_or_change(relay):
    circle = ("Ruth", "Maya", "Arun", "Elena", "Sarah")
    propose(relay, "Maya", "takes", task="clinic", minutes=100)
    propose(relay, "Arun", "out", start=at("9:00", day=22), end=at("12:00", day=22))
    propose(relay, "Ruth", "added", title="buy Maya a present", minutes=20)

    for name in circle:
        first, *others = relay.services.personal.export(relay.member(name).id)["privacy_wall"]
        assert others == [first, first]
        assert (first["asker"], first["tool"]) == (None, "free_windows")
        assert first["question"] == {
            "start": "2027-03-08T14:00:00+00:00",
            "end": "2027-03-26T04:00:00+00:00",
        }
    assert "Every plan asks everyone this" in relay.page("Elena").get("/privacy-wall").text


def test_a_calendar_counts_on_the_last_day_that_a_plan_can_reach(relay):
    window = {"start": at("14:00", day=23), "end": at("15:00", day=23)}
    make_busy(relay, "Maya", at("14:00", day=23), at("14:30", day=23))
    plan = propose(relay, "Maya", "added", title="tax return", minutes=30, **window)
    assert moves(plan) == {"tax return": "Maya 14:30"}


def test_several_people_can_be_late_in_one_plan_but_no_other_change_names_several(relay):
    plan = propose(relay, "Priya", "late", person="Sam", others=["Eli"], minutes=10)
    assert [(each["person"], each["minutes"]) for each in plan["changes"]] == [
        ("Sam", 10),
        ("Eli", 10),
    ]
    longer = {"kind": "takes", "task": "pickup", "minutes": 12, "others": ["Eli"]}
    assert relay.refused("Nora", "propose_change", **longer)["code"] == "invalid_arguments"


def test_a_cancellation_is_said_once_with_its_time_and_as_yet_to_happen(relay):
    plan = propose(relay, "Eli", "cancelled", task="library")
    assert plan["sentence"] == "“library visit”, 3:45 pm, would be cancelled."


def test_a_further_change_adds_and_actually_replaces_only_the_last(relay):
    nora_late(relay)
    propose(relay, "Nora", "takes", task="groceries", minutes=25)
    plan = propose(relay, "Nora", "cancelled", task="parcel", replace_last=True)
    assert [change["kind"] for change in plan["changes"]] == ["late", "cancelled"]


def test_correcting_an_impossible_change_keeps_the_one_before_it(relay):
    nora_late(relay)
    propose(relay, "Nora", "takes", task="pickup", minutes=30)
    plan = propose(relay, "Nora", "takes", task="pickup", minutes=15, replace_last=True)
    assert [change["minutes"] for change in plan["changes"]] == [25, 15]


def test_someone_out_loses_their_tasks_and_only_those(relay):
    plan = propose(relay, "Priya", "out", person="Sam")
    assert {move["title"]: move["reason"] for move in plan["moves"]} == {
        "fold the clothes": "Sam is out.",
        "cook dinner": "Sam is out.",
    }
    assert moves(plan)["cook dinner"] == "Nora 17:10"


def test_a_task_that_waits_for_a_moved_one_follows_it(relay):
    plan = propose(relay, "Nora", "moves", task="groceries", start=at("16:55"))
    assert moves(plan) == {"groceries": "Nora 16:55", "cook dinner": "Sam 17:15"}
    assert plan["moves"][1]["reason"] == "It has to come after “groceries”."


def test_a_family_who_entered_only_times_gets_an_answer(relay):
    add_task(relay, "Maya", "collect the prescription", at("17:00"))
    assert moves(propose(relay, "Maya", "late", minutes=10)) == {
        "collect the prescription": "Maya 17:10"
    }
    (move,) = propose(relay, "Maya", "late", minutes=40)["moves"]
    assert move["after"]["owner"] in ("Arun", "Elena")  # never Ruth, or far-away Sarah
    assert move["after"]["start"] == move["before"]["start"]


def test_an_old_clash_elsewhere_in_the_day_does_not_block_a_plan(relay):
    for title in ("yoga", "book club"):
        add_task(relay, "Priya", title, at("20:00"), 60, fixed=True)
    assert moves(nora_late(relay)) == NORA_LATE


def test_a_task_that_never_fitted_is_still_covered_when_its_owner_is_out(relay):
    add_task(relay, "Maya", "collect the prescription", at("17:00"))
    make_busy(relay, "Maya", at("16:00"), at("18:00"))
    (move,) = propose(relay, "Maya", "out")["moves"]
    assert move["after"]["owner"] in ("Arun", "Elena")


def test_a_calendar_entry_for_the_task_itself_does_not_count_against_it(relay):
    add_task(relay, "Maya", "dentist", at("17:00"), 30)
    make_busy(relay, "Maya", at("17:00"), at("17:30"), "Dentist")
    assert moves(propose(relay, "Maya", "late", minutes=5)) == {"dentist": "Maya 17:05"}


def test_a_task_under_way_stays_put_and_its_overrun_pushes_the_next(relay):
    relay.skip(80)
    plan = propose(relay, "Nora", "takes", task="groceries", minutes=30)
    assert moves(plan) == {"groceries": "Nora 16:15", "parcel drop-off": "Nora 16:45"}


def test_a_change_on_another_day_touches_only_that_day(relay):
    plan = propose(relay, "Priya", "added", title="vet", minutes=20, start=at("10:00", day=10))
    assert moves(plan) == {"vet": "Priya 10:00"}
    assert plan["moves"][0]["after"]["start"].startswith("2027-03-10")


def test_minutes_are_real_minutes_on_the_night_the_clocks_change(relay):
    add_task(relay, "Priya", "night feed", at("01:30", day=14), 20)
    add_task(relay, "Priya", "airport run", at("03:00", day=14), 30, eligible=[])
    plan = propose(relay, "Priya", "takes", task="night feed", minutes=40)
    assert moves(plan) == {"night feed": "Priya 01:30", "airport run": "Priya 03:10"}


def test_a_stretch_that_has_begun_is_planned_from_now(relay):
    plan = propose(relay, "Priya", "added", title="tidy up", start=at("12:00"), end=at("18:00"))
    assert moves(plan) == {"tidy up": "Priya 15:00"}


def test_bad_changes_are_refused_with_their_cause(relay):
    relay.call("Nora", "add_task", title="someday")
    before = board(relay)
    for code, change in [
        ("bad_length", {"kind": "late", "minutes": -5}),
        ("bad_length", {"kind": "takes", "task": "pickup", "minutes": 10**9}),
        ("invalid_arguments", {"kind": "late"}),
        ("invalid_arguments", {"kind": "moves", "task": "pickup"}),
        ("unknown_person", {"kind": "late", "person": "Maya", "minutes": 5}),
        ("not_found", {"kind": "cancelled", "task": "take Mum to the clinic"}),
        ("untimed", {"kind": "takes", "task": "someday", "minutes": 5}),
        ("unknown_place", {"kind": "added", "title": "swim", "place": "the moon"}),
        ("in_the_past", {"kind": "moves", "task": "pickup", "start": "0001-01-01T00:00:00+14:00"}),
        ("too_far_ahead", {"kind": "out", "end": "9999-12-31T23:00:00-12:00"}),
        ("not_allowed", {"kind": "done", "task": "library"}),
        ("not_allowed", {"kind": "cancelled", "task": "library"}),
    ]:
        assert relay.refused("Nora", "propose_change", **change)["code"] == code, change
    assert board(relay) == before


def test_a_cycle_is_invalid_and_named(relay):
    tasks = {task["title"]: task["id"] for task in relay.call("Nora", "get_household")["tasks"]}
    edit_task(relay, "groceries", after=[tasks["cook dinner"]])
    refusal = relay.refused("Nora", "propose_change", kind="late", minutes=25)
    assert refusal["code"] == "invalid"
    assert "cycle" in refusal["sentence"]
    assert "“cook dinner”" in refusal["sentence"]


def test_out_of_time_is_unknown_and_never_a_guess(relay, monkeypatch):
    monkeypatch.setattr(planning, "SOLVE_SECONDS", 0)
    plan = nora_late(relay)
    assert (plan["status"], plan["moves"], plan["proposal_id"]) == ("unknown", [], None)


@pytest.fixture
def stuck_solver(monkeypatch):
    """Holds every solve until the test lets go."""
    began, let_go, solve = threading.Semaphore(0), threading.Event(), planning.solve

    def slowly(problem, seconds):
        began.release()
        assert let_go.wait(30)
        return solve(problem, seconds)

    monkeypatch.setattr(planning, "solve", slowly)
    yield began, let_go
    let_go.set()


def test_a_burst_of_solves_holds_no_lock_and_stalls_no_other_turn(relay, stuck_solver, monkeypatch):
    began, let_go = stuck_solver
    burst = 45  # more than the threads that all other tools share
    arrived, run = threading.Semaphore(0), anyio.to_thread.run_sync

    async def counting(function, *arguments, **options):
        if getattr(function, "keywords", {}).get("kind") == "late":
            arrived.release()
        return await run(function, *arguments, **options)

    monkeypatch.setattr(anyio.to_thread, "run_sync", counting)
    monkeypatch.setattr(solving, "WAIT_SECONDS", 60)
    relay.call("Maya", "get_household")
    with ThreadPoolExecutor(burst) as threads:
        plans = [threads.submit(propose, relay, "Maya", "late", minutes=5) for _ in range(burst)]
        assert all(arrived.acquire(timeout=30) for _ in plans)
        assert all(began.acquire(timeout=30) for _ in range(solving.AT_ONCE))
        assert relay.call("Arun", "add_task", title="water the plants")["owner"] == "Arun"
        assert not any(plan.done() for plan in plans)
        let_go.set()
        assert {plan.result()["status"] for plan in plans} == {"unneeded"}


def test_the_page_does_not_wait_for_ever_for_a_solver(relay, monkeypatch):
    monkeypatch.setattr(solving, "_solvers", threading.Semaphore(0))
    monkeypatch.setattr(solving, "WAIT_SECONDS", 0)
    page = relay.page("Nora").get("/plans/new/late").press("Work out", minutes="25")
    assert "too many plans at once" in page.text


def test_each_form_on_the_page_makes_its_change(relay):
    page = relay.page("Priya")
    tasks = {task["title"]: task["id"] for task in relay.call("Priya", "get_household")["tasks"]}
    sam = relay.member("Sam").id
    for kind, fields, expected in [
        ("out", {"person": sam, "start": "4:30pm", "end": "5pm"}, "out from 4:30 pm until 5:00 pm"),
        ("moves", {"task": tasks["groceries"], "start": "16:10"}, "moves to 4:10 pm"),
        ("added", {"title": "<b>M&S</b>", "day": "2027-03-09"}, "tomorrow, 8:00 am to 8:30 am"),
        ("cancelled", {"task": tasks["parcel drop-off"]}, "“parcel drop-off” is cancelled"),
        ("done", {"task": tasks["groceries"]}, "Only Nora can report that done"),
        ("late", {"minutes": "soon"}, "write it like 20 minutes"),
        ("moves", {"task": tasks["groceries"]}, "Say when it moves to"),
    ]:
        assert expected in page.get(f"/plans/new/{kind}").press("Work out", **fields).text
    assert "“<b>M&S</b>” is added" in page.get("/approvals").card().text
