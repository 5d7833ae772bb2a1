"""Open tasks that lie outside the days on show, and must stay in sight all the same."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, and_, exists, or_, select
from sqlalchemy.orm import aliased

from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.tasks import records, timing

LAST_NIGHT = timedelta(hours=12)
MOST_UNREPORTED = 100


def unreported(act: Act) -> list[Task]:
    """Return the actor's overdue tasks, newest first. Beyond the limit, older ones wait a turn."""
    mine = select(Task).filter_by(owner_id=act.me.id, state=TaskState.OPEN).where(_is_overdue(act))
    newest = mine.order_by(Task.start.desc(), Task.created_at, Task.title)
    return list(act.session.scalars(newest.limit(MOST_UNREPORTED)))


def uncovered(act: Act, far_from: datetime) -> list[Task]:
    """Return the tasks that need someone, and are overdue or start at `far_from` or later.

    Of a repeat's distant days, only the first is returned.
    """
    left = [each.id for each in act.members.values() if each.removed_at]
    is_ownerless = and_(Task.owner_id.in_(left), Task.stand_in.is_(None))
    rows = (
        select(Task)
        .filter_by(household_id=act.household.id, state=TaskState.OPEN)
        .where(or_(Task.needs_cover, ~Task.time_agreed, is_ownerless))
        .where(or_(Task.start >= far_from, _is_overdue(act)))
        .order_by(Task.start, Task.created_at)
    )
    listed: dict[str, Task] = {}
    for task in act.session.scalars(rows):
        if records.can_see(act.me, task):
            is_far = task.start is not None and task.start >= far_from
            listed.setdefault(task.series_id if is_far and task.series_id else task.id, task)
    return list(listed.values())


def _is_overdue(act: Act) -> ColumnElement[bool]:
    """Match the tasks of earlier days, however old.

    So that they do not pile up, a repeat's missed day is left out once its next day has come,
    unless it was only last night.
    """
    today, later = timing.midnight(act), aliased(Task)
    next_day_has_come = exists().where(
        later.series_id == Task.series_id,
        later.occurs_on > Task.occurs_on,
        later.start < today + timedelta(days=1),
    )
    return and_(Task.start < today, or_(Task.start >= act.now - LAST_NIGHT, ~next_day_has_come))
