"""Makes every change of a plan in one transaction, once nothing is left to wait for."""

from collections.abc import Mapping
from dataclasses import replace

from mcp_bridge.common.actor import Actor
from mcp_bridge.contract.handoffs import Asked, Kind, Stage
from mcp_bridge.contract.personal import Answer
from mcp_bridge.household import ownership
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, stages
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs.terms import Terms, task_terms
from mcp_bridge.household.models import Handoff, Invitation, Proposal, Task, TaskState
from mcp_bridge.household.plans import records, snapshots, views
from mcp_bridge.household.plans.models import Plan, PlanAsk, PlanState
from mcp_bridge.household.plans.outline import Entry
from mcp_bridge.household.tasks import progress
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.personal.receipts import Receipt
from mcp_bridge.storage import new_id


def task_of(act: Act, plan: Plan, entry: Entry) -> Task:
    if entry.before:
        return act.session.get_one(Task, entry.task_id)
    task = snapshots.unsaved_task(act, entry.task_id, entry.title, plan.author_id)
    task.place_id = entry.place_id
    return task


def take(act: Act, plan: Plan, answers: Mapping[str, Answer]) -> None:
    outline, asks = plan.outline, {ask.task_id: ask for ask in plan.asks}
    concerned: dict[str, list[Entry]] = {plan.author_id: outline.moves}
    for entry in outline.moves:
        task = task_of(act, plan, entry)
        act.session.add(task)
        act.session.flush()
        for member_id in (entry.owner_ids | {task.asker_id or task.owner_id}) - {plan.author_id}:
            concerned.setdefault(member_id, []).append(entry)
        if ask := asks.get(task.id):
            _hand_over(act, plan, ask, task, answers.get(task.id))
        _reschedule(act, plan, entry, task)
        if ask:
            _keep_as_handoff(act, plan, ask, task)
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


def _hand_over(act: Act, plan: Plan, ask: PlanAsk, task: Task, answer: Answer | None) -> None:
    ownership.transfer(
        act,
        task,
        Receipt.model_validate(ask.receipt),
        answer,
        request_id=ask.id,
        request_digest=act.session.get_one(Proposal, plan.proposal_id).digest,
        asker_id=_asker_id(plan, ask, task),
    )
    for earlier in handoffs.in_scope(act, task, False, stages.TAKEN):
        asking.end(act, earlier, "supersede")


def _asker_id(plan: Plan, ask: PlanAsk, task: Task) -> str | None:
    """Who will acknowledge the task. It is never its new owner, even when the plan is theirs."""
    if ask.member_id == task.owner_id:
        return task.asker_id
    if plan.outline.undoes:
        return None
    if ask.member_id != plan.author_id:
        return plan.author_id
    return None if task.asker_id == ask.member_id else task.asker_id or task.owner_id


def _reschedule(act: Act, plan: Plan, entry: Entry, task: Task) -> None:
    after = entry.after
    task.start, task.minutes = after.start, after.minutes
    task.earliest, task.deadline = after.earliest, after.deadline
    if after.state == TaskState.REPORTED:
        # The report is the author's, even when somebody else's acceptance sets it off.
        author = Actor(plan.author_id, act.household.id, channel="system")
        progress.take(replace(act, actor=author), "report", task_id=task.id)
    task.state = after.state
    tasks.touch(act, task)
    asking.follow_task(act, task)


def _keep_as_handoff(act: Act, plan: Plan, ask: PlanAsk, task: Task) -> None:
    """From here on it is reported, acknowledged and verified like any accepted handoff."""
    was_with = Receipt.model_validate(ask.receipt).acceptance.original_owner_id
    invitation = Invitation(
        id=new_id("inv"),
        member_id=ask.member_id,
        position=0,
        state=Asked.ACCEPTED,
        invited_at=plan.approved_at,
        answer_by=plan.expires_at,
    )
    act.session.add(
        Handoff(
            id=ask.id,
            household_id=act.household.id,
            kind=Kind.PLAN,
            stage=Stage.ACCEPTED,
            asker_id=task.asker_id or plan.author_id,
            owner_id=was_with,
            recipient_id=ask.member_id,
            task_id=task.id,
            proposal_id=plan.proposal_id,
            terms=Terms(**task_terms(act, task, False), candidates=[ask.member_id]).content,
            receipt=ask.receipt,
            created_at=plan.approved_at,
            approved_at=plan.approved_at,
            updated_at=act.now,
            invitations=[invitation],
        )
    )
