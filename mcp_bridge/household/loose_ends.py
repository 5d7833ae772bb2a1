"""Open tasks that lie beyond the days on show, and must stay in sight all the same."""

from datetime import datetime

from sqlalchemy import and_, or_, select

from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.tasks import records, timing


def uncovered(act: Act, far_from: datetime) -> list[Task]:
    """Return the tasks from `far_from` on that need someone. Of a repeat, only the first."""
    left = [each.id for each in act.members.values() if each.removed_at]
    is_ownerless = and_(Task.owner_id.in_(left), Task.stand_in.is_(None))
    rows = (
        select(Task)
        .filter_by(household_id=act.household.id, state=TaskState.OPEN)
        .where(or_(Task.needs_cover, ~Task.time_agreed, is_ownerless))
        .where(or_(Task.start >= far_from, Task.day >= far_from.date()))
        .order_by(Task.created_at)
    )
    listed: dict[str, Task] = {}
    for task in timing.soonest_first(act.session.scalars(rows), act.me.zone):
        if records.can_see(act.me, task):
            listed.setdefault(task.series_id or task.id, task)
    return list(listed.values())
