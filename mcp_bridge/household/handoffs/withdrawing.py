"""Taking a request back, before or after somebody has accepted it."""

from mcp_bridge.contract.handoffs import HandoffResult, Kind
from mcp_bridge.household import ownership, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, chains, records, stages, views
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Proposal, Task
from mcp_bridge.household.tasks import changes, editing, series
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.refusal import Refusal

TAKE_BACK = "take_back"


def withdraw(act: Act, handoff_id: str) -> HandoffResult:
    """Once accepted, a request is called off, and cover is taken back, which needs approval."""
    handoff = records.get(act, handoff_id)
    stages.require(act, handoff, "withdraw")
    terms, taken = Terms.of(handoff), handoff.stage in stages.TAKEN
    if taken and handoff.kind != Kind.REQUEST:
        return HandoffResult.model_validate(proposals.request(act, _take_back(act, handoff)))
    if handoff.kind == Kind.CHANGE:
        sentence = "The task has already changed. Change it back, or cancel it."
        raise Refusal("not_allowed", sentence, about=handoff.id)
    _end(act, handoff)
    if taken:
        _call_off(act, handoff, terms)
    elif handoff.invitations:
        _leave_with_owner(act, handoff, terms)
    return views.result(act, handoff)


def stop_asking(act: Act, task: Task) -> None:
    """For an owner who can do the task after all."""
    for handoff in records.in_scope(act, task, False, stages.ASKING | stages.STALLED):
        if handoff.approved_at and handoff.kind != Kind.CHANGE:
            withdraw(act, handoff.id)


def carry_out_take_back(act: Act, proposal: Proposal) -> HandoffResult:
    handoff = records.get(act, proposal.subject_id)
    stages.require(act, handoff, "withdraw")
    task, whole_series = records.task_of(act, handoff), Terms.of(handoff).whole_series
    tasks.require_open(records.subject_of(act, handoff))
    if task.version != proposal.content["task_version"]:
        raise Refusal("stale", "The task has changed since. Please ask again.", about=handoff.id)
    ownership.give_back(act, task, proposal, whole_series=whole_series, needs_cover=False)
    _end(act, handoff)
    told = (handoff.recipient_id, handoff.asker_id, handoff.owner_id)
    records.tell(act, handoff, "handoff_withdrawn", *told)
    chains.resume(act, task, whole_series)
    asking.follow_task(act, task)
    return views.result(act, handoff)


def _end(act: Act, handoff: Handoff) -> None:
    asking.end(act, handoff, "withdraw")
    line = f"{act.me.name} withdrew the request about “{Terms.of(handoff).title}”."
    records.record(act, handoff, "withdrawn", line)


def _call_off(act: Act, handoff: Handoff, terms: Terms) -> None:
    task = records.task_of(act, handoff)
    change = changes.Change(cancelled=True, whole_series=terms.whole_series)
    told = editing.concerned(act, task, change)
    editing.make(act, task, change)
    records.tell(act, handoff, "handoff_withdrawn", *told)


def _leave_with_owner(act: Act, handoff: Handoff, terms: Terms) -> None:
    """Only its owner can say that a task which they had flagged needs no cover after all."""
    needs_cover = terms.was_flagged and act.me.id != handoff.owner_id
    if act.members[handoff.owner_id].has_account:
        task = records.task_of(act, handoff)
        series.set_columns(act, task, terms.whole_series, needs_cover=needs_cover)
    if handoff.approved_at:
        records.tell(act, handoff, "cover_called_off", handoff.owner_id)
        records.tell(act, handoff, "handoff_withdrawn", handoff.asker_id)


def _take_back(act: Act, handoff: Handoff) -> Proposal:
    task = records.subject_of(act, handoff)
    tasks.require_open(task)
    holder = act.members[task.owner_id].name
    content = {"task_id": task.id, "task_version": task.version, "from": holder}
    for earlier in proposals.open_about(act, handoff.id, TAKE_BACK):
        if (earlier.author_id, earlier.content) == (act.me.id, content):
            return earlier
    title = f"take {tasks.describe(act, task)} back from {holder}"
    return proposals.draft(act, TAKE_BACK, handoff.id, content, title)
