import pytest

from mcp_bridge.household import proposals
from mcp_bridge.household.agreements import engine
from mcp_bridge.household.plans import agreeing, records
from mcp_bridge.household.plans.outline import Entry
from tests.durability.rules.plans import Plans
from tests.durability.rules.presses import approve_unasked

STATES = {
    *(f"plan {state}" for state in ("conflict", "asking", "in_effect", "undone", "dropped")),
    *(f"plan {state}" for state in ("declined", "withdrawn", "stale", "expired")),
    "plan offered unasked",
    "commit refused",
    "commit repeated",
    "acceptance left the plan asking",
    "acceptance left the plan stale",
    "task gained by a plan",
    "task given back by an undo",
    "task moved within its window",
    "task moved beyond its window",
}


def only_new_owners_agree(entry, author_id):
    was = entry.before.owner_id if entry.before else author_id
    return entry.after.span is not None and entry.after.owner_id != was


def ask_only_the_first(act, proposal, agreement=agreeing.agreement):
    whole = agreement(act, proposal)
    del whole.transfers[1:]
    return whole


# Where each guard is, what stands in for it, and the machine's complaint.
GUARDS = {
    "acceptance": (agreeing, "agreement", ask_only_the_first, "a plan (did|vol)"),
    "agreeing to a new time": (Entry, "needs_agreement", only_new_owners_agree, "a plan vol"),
    "same revision": (records, "is_stale", lambda *_: False, "a stale plan took effect"),
    "fresh calendar": (agreeing.PlanAgreement, "gains", lambda *_: [], "someone who is busy"),
    "calling off": (engine, "end", lambda *_: None, "after it was called off"),
}


def test_a_plan_takes_effect_whole_and_only_once_everyone_in_it_has_agreed(explore):
    assert not STATES - explore(Plans, 6, until=STATES).keys()


def test_the_machine_notices_when_the_gate_is_taken_out(explore, monkeypatch):
    monkeypatch.setattr(proposals, "request", approve_unasked)
    with pytest.raises(AssertionError, match="commit_plan did not follow the approval"):
        explore(Plans, 60, only={"drop_out"})


@pytest.mark.parametrize("guard", GUARDS)
def test_the_machine_notices_when_a_guard_is_taken_out(explore, monkeypatch, guard):
    *edit, complaint = GUARDS[guard]
    monkeypatch.setattr(*edit)
    rule = "change_the_day" if guard == "agreeing to a new time" else "drop_out"
    with pytest.raises(AssertionError, match=complaint):
        explore(Plans, 60, only={rule, "fill_tomorrow"})
