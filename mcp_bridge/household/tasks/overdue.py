"""Finds the open tasks that are past their time. One stays overdue until somebody settles it."""

from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, func, or_, select

from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role, Task, TaskState
from mcp_bridge.household.tasks import details, records, timing

MOST_PILES = 100


class Pile(NamedTuple):
    """An overdue task or, of one owner's overdue days of a repeat, the latest."""

    task: Task
    size: int  # how many tasks it stands for


def ends_at(act: Act, task: Task) -> datetime | None:
    """Return when a task's time is over, or None if it has no date."""
    end = timing.due_by(act, task)
    return max(end, task.deadline) if end and task.start and task.deadline else end


def is_overdue(act: Act, task: Task) -> bool:
    end = ends_at(act, task)
    return task.state == TaskState.OPEN and end is not None and end < act.now


def condition(act: Act) -> ColumnElement[bool]:
    """Return the SQL condition for the household's tasks that `is_overdue` is true of."""
    # Going by owner uses the index that leaves out all the tasks that are settled.
    is_open = and_(Task.owner_id.in_(act.members), Task.state == TaskState.OPEN)
    # The two databases share no way to add minutes to a time, so lengths are checked here.
    lately = timing.starts_between(act.now - timedelta(minutes=details.LONGEST_MINUTES), act.now)
    begun = act.session.execute(select(Task.id, Task.start, Task.minutes).where(is_open, lately))
    under_way = [id for id, at, minutes in begun if at and timing.end_of(at, minutes) >= act.now]
    time_is_over = and_(
        Task.start < act.now,
        Task.id.not_in(under_way),
        or_(Task.deadline.is_(None), Task.deadline < act.now),
    )
    last_day_over = (act.now - timedelta.resolution).astimezone(act.zone).date() - timedelta(days=1)
    return and_(is_open, or_(time_is_over, Task.day <= last_day_over))


def overdue_tasks(act: Act) -> list[Task]:
    """Return every overdue task that the actor may see, oldest first."""
    tasks = act.session.scalars(select(Task).where(condition(act)).order_by(Task.created_at))
    seen = (task for task in tasks if records.can_see(act.me, task))
    return sorted(seen, key=lambda task: ends_at(act, task) or act.now)


def piles(act: Act, reader: Member) -> list[Pile]:
    """Return the overdue tasks that a member may see, latest first, with each repeat as one.

    Beyond the limit, older ones wait their turn.
    """
    same = (func.coalesce(Task.series_id, Task.id), Task.owner_id)
    latest_first = (Task.occurs_on.desc(), Task.start.desc())
    ranked = select(
        Task.id,
        func.count().over(partition_by=same).label("size"),
        func.row_number().over(partition_by=same, order_by=latest_first).label("place"),
    )
    found = ranked.where(condition(act)).subquery()
    latest = select(Task, found.c.size).join(found, found.c.id == Task.id).where(found.c.place == 1)
    rows = act.session.execute(latest.order_by(Task.created_at, Task.title))
    seen = [Pile(task, size) for task, size in rows if records.can_see(reader, task)]
    seen.sort(key=lambda pile: ends_at(act, pile.task) or act.now, reverse=True)
    # What the reader can act on is never crowded out by the rest.
    kept = set(sorted(seen, key=lambda pile: not concerns(reader, pile.task))[:MOST_PILES])
    return [pile for pile in seen if pile in kept]


def concerns(member: Member, task: Task) -> bool:
    """Return True for the task's owner, its asker and organisers, who can all settle it."""
    return member.id in (task.owner_id, task.asker_id) or member.role == Role.ORGANISER


def to_settle(act: Act, member: Member) -> list[Pile]:
    """Return the piles that concern a member, latest first."""
    return [pile for pile in piles(act, member) if concerns(member, pile.task)]
