"""Words and compares the time of a task, stored or as a member sees it."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from math import inf
from typing import Protocol, TypeVar
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement

from mcp_bridge.common import wording
from mcp_bridge.household import places, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task

ASSUMED_MINUTES = 30  # for a task that has no length

UNDATED = Task.start.is_(None) & Task.day.is_(None)


class Dated(Protocol):
    """Anything that says when a task is: at a `start`, or else on a `day`, or else not at all."""

    @property
    def start(self) -> datetime | None: ...
    @property
    def day(self) -> date | None: ...


AnyTask = TypeVar("AnyTask", bound=Dated)


def when_words(task: Dated, zone: ZoneInfo) -> str:
    """Return "Monday 8 March at 3:00 pm", "Monday 8 March", or "" if the task has no date."""
    if task.start:
        return text.when(task.start, zone)
    return wording.day(task.day) if task.day else ""


def on_phrase(task: Dated, zone: ZoneInfo) -> str:
    """Return " on Monday 8 March at 3:00 pm" to follow a title, or "" if the task has no date."""
    return f" on {words}" if (words := when_words(task, zone)) else ""


def day_of(task: Dated, zone: ZoneInfo) -> date | None:
    """Return the task's day in a zone. A day with no time is the same day for everybody."""
    return task.start.astimezone(zone).date() if task.start else task.day


def is_day_only(task: Dated) -> bool:
    return task.start is None and task.day is not None


def soonest_first(tasks: Iterable[AnyTask], zone: ZoneInfo | None = None) -> list[AnyTask]:
    """Return the tasks day by day, with timed ones first in each, and undated ones last.

    Views are in their reader's zone already, so they need no `zone`.
    """

    def place(task: Dated) -> tuple[date, float]:
        if task.start is None:
            return task.day or date.max, inf
        return task.start.astimezone(zone or task.start.tzinfo).date(), task.start.timestamp()

    return sorted(tasks, key=place)


def today(act: Act) -> date:
    """Return the household's date, which decides whether a day with no time has passed."""
    return act.now.astimezone(act.zone).date()


def begins_at(act: Act, task: Dated) -> datetime | None:
    """Return the task's start or, with no time, the start of its day in the household's zone."""
    return task.start or (datetime.combine(task.day, time(), act.zone) if task.day else None)


def due_by(act: Act, task: Dated) -> datetime | None:
    """Return the task's end or, with no time, the end of its day in the household's zone."""
    if task.start:
        return end_of(task.start, getattr(task, "minutes", None))
    return datetime.combine(task.day + timedelta(days=1), time(), act.zone) if task.day else None


def on_days(first: date, last: date, zone: ZoneInfo) -> ColumnElement[bool]:
    """Return the SQL condition for tasks, timed or not, from one day to another, both included."""
    start, end = datetime.combine(first, time.min, zone), datetime.combine(last, time.max, zone)
    return Task.start.between(start, end) | Task.day.between(first, last)


def is_to_come(act: Act) -> ColumnElement[bool]:
    """Return the SQL condition for tasks that have not started, or whose day is not over."""
    return (Task.start >= act.now) | (Task.day >= today(act))


def has_passed(act: Act) -> ColumnElement[bool]:
    """Return the SQL condition for tasks that have started, or whose day is over."""
    return (Task.start < act.now) | (Task.day < today(act))


def is_past(act: Act, task: Dated) -> bool:
    """Return True if the task has started, or its day is over."""
    return task.start < act.now if task.start else (task.day or date.max) < today(act)


def starts_between(start: datetime, end: datetime) -> ColumnElement[bool]:
    """Return the SQL condition for tasks that start at `start` or later, and before `end`."""
    return (Task.start >= start) & (Task.start < end)


def is_same_moment(one: datetime | None, other: datetime | None) -> bool:
    """Return True for one instant. `==` misses that across zones when the clocks change."""
    return one is not None and other is not None and one.timestamp() == other.timestamp()


def is_at_same_time(one: Dated, other: Dated) -> bool:
    """Return True if both have the same start or, with no start, the same day or none."""
    if one.start or other.start:
        return is_same_moment(one.start, other.start)
    return one.day == other.day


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
