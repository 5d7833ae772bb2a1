"""Making every change of a plan in one transaction, once everyone has agreed."""

from dataclasses import replace

from mcp_bridge.common.actor import Actor
from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import engine
from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.household.handoffs import asking, progress, settled
from mcp_bridge.household.models import Agreement, Task, TaskState
from mcp_bridge.household.plans import records, snapshots, views
from mcp_bridge.household.plans.models import Plan, PlanState
from mcp_bridge.household.plans.outline import Entry
from mcp_bridge.household.tasks import records as tasks


def task_of(act: Act, plan: Plan, entry: Entry) -> Task:
    """Return an entry's task. One that the plan adds is unsaved until the plan takes effect."""
    if stored := act.session.get(Task, entry.task_id):
        return stored
    task = snapshots.unsaved_task(act, entry.task_id, entry.title, plan.author_id)
    task.place_id = entry.place_id
    return task


def apply(act: Act, plan: Plan, agreement: Agreement, calendars: CalendarAnswers) -> None:
    """Make every change of a plan whose agreement has settled, and tell whoever it affects."""
    outline, transfers = plan.outline, {each.task_id: each for each in agreement.transfers}
    concerned: dict[str, list[Entry]] = {plan.author_id: outline.moves}
    for entry in outline.moves:
        task = task_of(act, plan, entry)
        act.session.add(task)
        act.session.flush()
        for member_id in (entry.owner_ids | {task.asker_id or task.owner_id}) - {plan.author_id}:
            concerned.setdefault(member_id, []).append(entry)
        if transfer := transfers.get(task.id):
            asker_id = _asker_id(plan, entry.after.owner_id, task)
            engine.hand_over(act, transfer, calendars, asker_id=asker_id)
            settled.supersede_earlier(act, task)
        _reschedule(act, plan, entry, task)
        if transfer:
            settled.keep_as_handoff(act, Kind.PLAN, transfer, task, transfer.asks[0].request_id)
        tasks.record(act, task, "replanned", views.line(act, entry), plan.author_id)

    act.household.revision += 1  # Also when only an absence is new: other plans have not seen it.
    plan.state, plan.made_revision = PlanState.IN_EFFECT, act.household.revision
    plan.absent_until = max((absence.end for absence in outline.absences), default=None)
    if outline.undoes and (undone := act.session.get(Plan, outline.undoes)):
        undone.state = PlanState.UNDONE
    author = act.members[plan.author_id].name
    records.record(act, plan, "plan_in_effect", f"{author}'s plan took effect.")
    for member_id, entries in concerned.items():
        lines = [views.line(act, entry, act.members[member_id]) for entry in entries]
        urgent = views.is_soon(act, plan)
        records.tell(act, plan, "plan_in_effect", [member_id], lines=lines, urgent=urgent)


def _asker_id(plan: Plan, taker_id: str, task: Task) -> str | None:
    """Return who will acknowledge a task. It is never its new owner, even in their own plan."""
    if taker_id == task.owner_id:
        return task.asker_id
    if plan.outline.undoes:
        return None
    if taker_id != plan.author_id:
        return plan.author_id
    return None if task.asker_id == taker_id else task.asker_id or task.owner_id


def _reschedule(act: Act, plan: Plan, entry: Entry, task: Task) -> None:
    after = entry.after
    task.start, task.minutes = after.start, after.minutes
    task.earliest, task.deadline = after.earliest, after.deadline
    if after.state == TaskState.REPORTED:
        # The report is the author's, even when somebody else's acceptance sets it off.
        author = Actor(plan.author_id, act.household.id, channel="system")
        progress.take(replace(act, actor=author), "report", task_id=task.id)
    task.state = after.state
    tasks.mark_changed(act, task)
    asking.follow_task(act, task)
