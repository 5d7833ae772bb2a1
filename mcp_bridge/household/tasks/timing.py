"""Words and compares the time of a task, stored or as a member sees it."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from math import inf
from typing import TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement

from mcp_bridge.contract.household import TaskView
from mcp_bridge.household import places, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task

ASSUMED_MINUTES = 30  # for a task that has no length

AnyTask = TypeVar("AnyTask", Task, TaskView)


def on_phrase(task: Task, zone: ZoneInfo) -> str:
    """Return " on Monday 8 March at 3:00 pm" to follow a title, or "" if the task has no time."""
    return f" on {text.when(task.start, zone)}" if task.start else ""


def day_of(task: AnyTask, zone: ZoneInfo) -> date | None:
    return task.start.astimezone(zone).date() if task.start else None


def soonest_first(tasks: Iterable[AnyTask]) -> list[AnyTask]:
    """Return the tasks in time order, followed by those that have no time."""
    return sorted(tasks, key=lambda task: task.start.timestamp() if task.start else inf)


def starts_between(start: datetime, end: datetime) -> ColumnElement[bool]:
    """Return the SQL condition for tasks that start at `start` or later, and before `end`."""
    return (Task.start >= start) & (Task.start < end)


def is_same_moment(one: datetime | None, other: datetime | None) -> bool:
    """Return True for one instant. `==` misses that across zones when the clocks change."""
    return one is not None and other is not None and one.timestamp() == other.timestamp()


def end_of(start: datetime, minutes: int | None) -> datetime:
    """Return when a task ends. One that has no length ends as it starts."""
    return start + timedelta(minutes=minutes or 0)


def busy_span(start: datetime, minutes: int | None) -> tuple[datetime, datetime]:
    """Return the start and end of the time that a task takes up, assuming a length if need be."""
    return start, end_of(start, minutes or ASSUMED_MINUTES)


def fits_window(task: Task) -> bool:
    """Return False if the task starts before its `earliest` or ends after its `deadline`."""
    if task.start is None:
        return True
    end = end_of(task.start, task.minutes)
    return (task.earliest or task.start) <= task.start and end <= (task.deadline or end)


def time_to_leave(act: Act, task: Task, start: datetime) -> datetime:
    """Return when the owner must leave to be ready at `start`, by the household's travel times."""
    minutes = task.setup_minutes
    if task.place_id:
        origin = act.members[task.owner_id].start_place_id or places.home_id(act)
        minutes += places.journeys(act)[origin][task.place_id]
    return start - timedelta(minutes=minutes)


def midnight(act: Act, day: date | None = None) -> datetime:
    """Return the start of a day, today by default, where the actor lives."""
    zone = act.me.zone
    return datetime.combine(day or act.now.astimezone(zone).date(), time(), zone)
