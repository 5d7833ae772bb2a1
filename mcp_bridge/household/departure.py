"""What happens to a member's tasks and requests when they leave."""

from collections.abc import Container, Sequence

from sqlalchemy import select

from mcp_bridge.common.wording import counted
from mcp_bridge.contract.handoffs import Kind, Stage
from mcp_bridge.household import history, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import engine
from mcp_bridge.household.handoffs import asking, progress, records, stages
from mcp_bridge.household.models import (
    Handoff,
    Member,
    Proposal,
    Series,
    Task,
    TaskState,
)
from mcp_bridge.household.tasks import overdue, reminders, series, timing


def release(act: Act, member: Member) -> None:
    """Flag a leaver's tasks and close their requests. Call this once `removed_at` is set.

    The tasks stay theirs until someone else accepts them.
    """
    _flag_their_tasks(act, member)
    _close_their_requests(act, member)
    engine.follow_departure(act, member)


def _flag_their_tasks(act: Act, member: Member) -> None:
    theirs = select(Task).filter_by(household_id=act.household.id, owner_id=member.id)
    undone = theirs.where(Task.state.in_((TaskState.OPEN, TaskState.PAUSED)))
    tasks = timing.soonest_first(act.session.scalars(undone), act.zone)
    for task in tasks:
        task.needs_cover = True
        reminders.schedule(act, task)
    their_series = act.session.scalars(select(Series).filter_by(owner_id=member.id)).all()
    for each in their_series:
        each.details = each.details | {"needs_cover": True}
    act.household.revision += bool(tasks)
    rules = {each.id: series.rule_of(each) for each in their_series}
    if left := _left_to_do(act, tasks, rules):
        line = f"{member.name} has left, so {counted(len(left), 'task')} will need cover."
        history.record(act, "needs_cover", line, about=member.id, shared=True)
        repeats = {task.id: rules[task.series_id] for task in left if task.series_id in rules}
        reminders.tell_about_cover(act, member, left, "cover_after_leaving", repeats=repeats)
        for task in left:
            if overdue.is_overdue(act, task):
                task.chase_over = True  # That mail has told all whom a chase would tell.


def _left_to_do(act: Act, tasks: Sequence[Task], own_series_ids: Container[str]) -> list[Task]:
    """Return the open tasks, even if overdue, but of their own repeats only the next day."""
    left: dict[str | None, Task] = {}
    for task in tasks:
        is_past_day = task.series_id and timing.is_past(act, task)
        if task.state == TaskState.OPEN and not is_past_day:
            left.setdefault(task.series_id if task.series_id in own_series_ids else task.id, task)
    return list(left.values())


def _close_their_requests(act: Act, member: Member) -> None:
    theirs = select(Handoff).filter_by(household_id=act.household.id, asker_id=member.id)
    live = theirs.where(Handoff.stage.in_(stages.UNSETTLED | stages.REPORTED))
    for handoff in act.session.scalars(live).all():
        if handoff.stage in stages.REPORTED:
            progress.pass_report_on(act, handoff)
        elif handoff.kind != Kind.CHANGE:  # A change is made, and its owner has still to answer.
            _close(act, handoff, member)
    drafts = select(Proposal).filter_by(author_id=member.id)
    for proposal in act.session.scalars(drafts.where(Proposal.state.in_(proposals.OPEN))).all():
        proposals.discard(act, proposal)


def _close(act: Act, handoff: Handoff, asker: Member) -> None:
    was_under_way = handoff.stage == Stage.INVITED or asking.pending_next_card(act, handoff)
    asking.end(act, handoff, "lapse", telling="handoff_asker_left")
    if was_under_way:
        line = f"{asker.name} has left, so their request is closed. The job still needs someone."
        records.record(act, handoff, "withdrawn", line)
        records.tell(act, handoff, "cover_called_off", handoff.owner_id, urgent=True)
