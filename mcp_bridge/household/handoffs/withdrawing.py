"""Taking a request back, before or after somebody has accepted it."""

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import HandoffResult, Kind
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import (
    asking,
    cover_marks,
    editing,
    records,
    stages,
    taking_back,
    views,
)
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Task
from mcp_bridge.household.tasks import changes


def withdraw(act: Act, handoff_id: str) -> HandoffResult:
    """Withdraw a handoff. Once accepted, a request is cancelled and cover is taken back.

    Taking cover back needs approval, so that puts a card up and refuses.
    """
    handoff = records.get(act, handoff_id)
    if approved := taking_back.approved(act, handoff):
        return HandoffResult.model_validate(approved.result)
    stages.require(act, handoff, "withdraw")
    terms, taken = Terms.of(handoff), handoff.stage in stages.TAKEN
    if taken and handoff.kind != Kind.REQUEST:
        return HandoffResult.model_validate(
            proposals.request(act, taking_back.propose(act, handoff))
        )
    if handoff.kind == Kind.CHANGE:
        sentence = "The task has already changed. Change it back, or cancel it."
        raise Refusal("not_allowed", sentence, about=handoff.id)
    asking.end(act, handoff, "withdraw")
    terms = Terms.of(handoff)  # Ending it has dropped any edit that was never approved.
    line = f"{act.me.name} withdrew the request about “{terms.title}”."
    records.record(act, handoff, "withdrawn", line)
    if taken:
        _call_off(act, handoff, terms)
    elif handoff.asks:
        _leave_with_owner(act, handoff, terms)
    else:
        cover_marks.undo(act, handoff)
    return views.result(act, handoff)


def stop_asking(act: Act, task: Task) -> None:
    """Withdraw the requests for cover of a task that its owner can do after all."""
    for handoff in records.in_scope(act, task, False, stages.UNSETTLED):
        is_known = handoff.approved_at or handoff.asker_id == act.me.id
        if is_known and handoff.kind != Kind.CHANGE:
            withdraw(act, handoff.id)


def _call_off(act: Act, handoff: Handoff, terms: Terms) -> None:
    task = records.task_of(act, handoff)
    change = changes.Change(cancelled=True, whole_series=terms.whole_series)
    told = editing.affected_members(act, task, change)
    editing.apply_change(act, task, change)
    records.tell(act, handoff, "handoff_withdrawn", *told)


def _leave_with_owner(act: Act, handoff: Handoff, terms: Terms) -> None:
    """Clear the cover mark, unless the owner had set it and somebody else withdraws."""
    stays_flagged = terms.was_flagged and act.me.id != handoff.owner_id
    if act.members[handoff.owner_id].has_account and not stays_flagged:
        cover_marks.clear(act, records.task_of(act, handoff), terms)
    if handoff.approved_at:
        records.tell(act, handoff, "cover_called_off", handoff.owner_id)
        records.tell(act, handoff, "handoff_withdrawn", handoff.asker_id)
