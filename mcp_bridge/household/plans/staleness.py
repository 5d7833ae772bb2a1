"""A digest of what an approved plan depends on, so that other changes need not call it off."""

import hashlib
import json
from datetime import timedelta
from typing import Any

from sqlalchemy import func, or_, select

from mcp_bridge.household import places
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.plans.models import Plan
from mcp_bridge.household.plans.outline import Outline
from mcp_bridge.household.tasks import details, records, timing

# A task further off than the longest journey cannot keep anybody from a task in the plan.
NEAR = timedelta(minutes=places.LONGEST_JOURNEY)
_LONGEST_TASK = timedelta(minutes=details.LONGEST_MINUTES)


def digest(act: Act, outline: Outline) -> str:
    """Return a value that changes whenever something changes that the plan's working depends on."""
    named = {entry.task_id for entry in outline.moves}
    named.update(fact.task_id for fact in outline.facts if fact.task_id)
    tasks = act.session.scalars(select(Task).where(Task.id.in_(named)).order_by(Task.id)).all()
    people = {fact.member_id for fact in outline.facts if fact.member_id}
    people.update(*(entry.owner_ids for entry in outline.moves))
    people.update(task.owner_id for task in tasks)
    last_plan = select(func.max(Plan.made_revision)).filter_by(household_id=act.household.id)
    inputs = {
        "tasks": [(task.version, task.state, *_as_planned(task)) for task in tasks],
        "around": [_as_planned(task) for task in _around(act, outline, list(tasks), people)],
        "journeys": places.journeys(act),
        "home": places.home_id(act),
        "starts": {member_id: act.members[member_id].start_place_id for member_id in people},
        "last_plan": act.session.scalar(last_plan),  # It may have made somebody late or out.
    }
    return hashlib.sha256(json.dumps(inputs, sort_keys=True, default=str).encode()).hexdigest()


def _around(act: Act, outline: Outline, named: list[Task], people: set[str]) -> list[Task]:
    """Return these people's tasks near the plan's times, and any that come before or after one."""
    standings = [each for entry in outline.moves for each in (entry.before, entry.after) if each]
    moments = [task.start for task in named if task.start]
    moments += [moment for each in standings for moment in each.span or ()]
    moments += [moment for each in outline.absences for moment in (each.start, each.end)]
    if not moments:
        return []
    first, last = min(moments) - NEAR, max(moments) + NEAR
    named_ids, come_first = {task.id for task in named}, {id for t in named for id in t.after}

    def matters(task: Task) -> bool:
        if task.id in come_first or named_ids.intersection(task.after):
            return True
        if task.start is None or task.owner_id not in people:
            return False
        start, end = timing.busy_span(task.start, task.minutes)
        return first <= end and start - timedelta(minutes=task.setup_minutes) <= last

    in_reach = Task.start.between(first - _LONGEST_TASK, last + _LONGEST_TASK)
    rows = select(Task).where(
        Task.household_id == act.household.id,
        Task.state.in_(records.LISTED),
        or_(in_reach, Task.id.in_(come_first)),
    )
    return [task for task in act.session.scalars(rows.order_by(Task.id)) if matters(task)]


def _as_planned(task: Task) -> tuple[Any, ...]:
    """Return what the planner reads of a task. A new title or an acknowledgement is not in it."""
    return (
        task.id,
        task.owner_id,
        task.state == TaskState.OPEN,
        [at and at.timestamp() for at in (task.start, task.earliest, task.deadline)],
        task.minutes,
        task.setup_minutes,
        task.place_id,
        task.after,
    )
