"""Drafting a swap: an offer to take one task and give another, so that both move or neither."""

from datetime import timedelta

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.offers import OfferDraft
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs.drafts import checked_note
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.offers import drafts
from mcp_bridge.household.offers.deal import Deal, Move
from mcp_bridge.household.tasks import eligibility, listing, timing
from mcp_bridge.household.tasks import records as tasks

NEAR = timedelta(weeks=2)


def propose(act: Act, task_id: str, other_task_id: str, note: str | None = None) -> OfferDraft:
    """Draft a swap of the actor's task for somebody else's. They may be given in either order."""
    both = (drafts.find(act, task_id), drafts.find(act, other_task_id))
    mine, theirs = sorted(both, key=lambda task: task.owner_id != act.me.id)
    other = act.members[theirs.owner_id]
    if mine.owner_id != act.me.id:
        sentence = "One of the two must be your own task, and neither of those is."
        raise Refusal("not_allowed", sentence, field="other_task_id")
    if other is act.me:
        sentence = "Both of those are yours. Choose somebody else's task to swap with."
        raise Refusal("already_owner", sentence, field="other_task_id")
    if not other.has_account:
        sentence = f"{other.name} has left, so can't take yours. You can offer to take theirs."
        raise Refusal("not_eligible", sentence, about=theirs.id, field="other_task_id")
    moves = [Move.of(act, theirs, act.me.id), Move.of(act, mine, other.id)]
    for move in moves:
        drafts.require_possible(act, move)
    return drafts.draft(act, Deal(moves=moves, decider_id=other.id, note=checked_note(note)))


def possible_with(act: Act, task: Task) -> list[Task]:
    """Return the tasks, undated or near this one's day, that the actor could swap it with."""

    def fits(other: Task) -> bool:
        owners = (act.members[task.owner_id], act.members[other.owner_id])
        return (
            other.state == TaskState.OPEN
            and owners.count(act.me) == 1
            and eligibility.why_not(act, owners[0], other) is None
            and eligibility.why_not(act, owners[1], task) is None
        )

    today = timing.today(act)
    day = max(timing.day_of(task, act.me.zone) or today, today)
    undated = tasks.between(act, act.now, act.now, untimed=True)
    dated = listing.between(act, max(day - NEAR, today), day + NEAR)
    return list(filter(fits, {each.id: each for each in (*dated, *undated)}.values()))
