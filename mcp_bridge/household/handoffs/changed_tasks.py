"""Asking a task's owner to agree to a change that somebody else has made to it."""

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, invitations, records, stages
from mcp_bridge.household.handoffs.terms import Terms, task_terms
from mcp_bridge.household.models import Handoff, Proposal, Task, TaskState
from mcp_bridge.household.tasks import asked, series
from mcp_bridge.household.tasks import records as tasks


def ask_owner(act: Act, task: Task, approved: Proposal, whole_series: bool) -> Handoff:
    """Ask in the name of whoever approved the change, which is what `approved` records."""
    task = series.task_or_next(act, task, whole_series)
    for earlier in records.in_scope(act, task, whole_series, stages.UNSETTLED):
        asking.end(act, earlier, "supersede")
    terms = Terms(**task_terms(act, task, whole_series), candidates=[task.owner_id])
    handoff = records.create(act, Kind.CHANGE, terms, task)
    stages.move(act, handoff, "approve")
    handoff.asker_id = approved.author_id
    handoff.proposal_id, handoff.approved_at = approved.id, act.now
    invitations.line_up(act, handoff, approved)
    asking.invite_next(act, handoff, {})
    return handoff


def unanswered(act: Act, task: Task, whole_series: bool) -> list[Handoff]:
    """Return the changes to a task, or to its whole series, that nobody has accepted."""
    found = records.in_scope(act, task, whole_series, stages.UNSETTLED)
    return [each for each in found if each.kind == Kind.CHANGE]


def days_changed_alone(act: Act, task: Task, whole_series: bool) -> list[Task]:
    """Return a series' occurrences with an unagreed change that the series does not share."""
    coming = series.upcoming(act, series.of(act, task)) if whole_series else []
    return [
        each
        for each in coming
        if not each.time_agreed
        and each.start
        and not series.matches_template(act, each)
        and unanswered(act, each, False)
    ]


def can_answer_late(act: Act, task: Task) -> bool:
    """Return True if the actor's task has a change that they are no longer being asked about."""
    if task.owner_id != act.me.id or task.time_agreed or task.state != TaskState.OPEN:
        return False
    if (last := asked.last_change(act, task)) is None:
        return False
    return not records.in_scope(act, task, _is_of_series(act, task, last), stages.ASKING)


def answer_late(act: Act, task_id: str) -> Handoff:
    """Put the change before its owner again. They have agreed only once they accept it."""
    task = tasks.get(act, task_id)
    last = asked.last_change(act, task)
    if last is None or not can_answer_late(act, task):
        raise Refusal("wrong_stage", "That task has no change that you missed.", about=task.id)
    line = f"{act.me.name} asked to see the change to {tasks.describe(act, task)} again."
    tasks.record(act, task, "change_reopened", line)
    approved = act.session.get_one(Proposal, last.proposal_id)
    return ask_owner(act, task, approved, _is_of_series(act, task, last))


def _is_of_series(act: Act, task: Task, change: Handoff) -> bool:
    if not Terms.of(change).whole_series:
        return False
    whole = series.task_or_template(act, task, True)
    return whole.owner_id == task.owner_id and not whole.time_agreed
