"""A task as it stood before a change that its owner has not agreed to, so that it can go back."""

from datetime import UTC, date, datetime
from typing import Any

from pydantic import BaseModel

from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import changed_tasks
from mcp_bridge.household.models import Proposal, Task, TaskState
from mcp_bridge.household.tasks import details, rescheduling, series
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.rescheduling import NewDays


class Agreed(BaseModel):
    """A task's details. Times are text: a moment, or a local time of day for a whole series."""

    title: str
    place: str | None
    minutes: int | None
    start: str | None
    day: date | None = None  # of a single task that has no time
    earliest: str | None
    deadline: str | None
    days: NewDays | None


def last(act: Act, task: Task, whole_series: bool) -> Agreed | None:
    """Return the task or series as its owner last agreed to it, or None if that is not known."""
    subject = series.task_or_template(act, task, whole_series)
    if subject.time_agreed:
        is_open = subject.state == TaskState.OPEN
        return _after(act, task, Change(whole_series=whole_series)) if is_open else None
    if not whole_series and task.series_id and not series.of(act, task).details["time_agreed"]:
        return None  # The change to its series still needs an answer.
    for handoff in changed_tasks.unanswered(act, task, whole_series)[-1:]:
        if kept := act.session.get_one(Proposal, handoff.proposal_id).content.get("agreed"):
            return Agreed.model_validate(kept)
    return None


def is_restored_by(act: Act, task: Task, change: Change) -> bool:
    """Return True if a change undoes everything that the task's owner has not agreed to."""
    if (
        change.cancelled is not None
        or series.task_or_template(act, task, change.whole_series).time_agreed
    ):
        return False
    agreed, after = last(act, task, change.whole_series), _after(act, task, change)
    if agreed is None:
        return False
    if after.days and rescheduling.adds_any(act, series.of(act, task), after.days, agreed.days):
        return False
    # A task that is moved out of its window loses it, which asks no more of anyone.
    lost = {name for name in series.WINDOW if getattr(after, name) is None}
    ignored = {"days", *lost}
    return after.model_dump(exclude=ignored) == agreed.model_dump(exclude=ignored)


def _after(act: Act, task: Task, change: Change) -> Agreed:
    """Return a task's or series' details as a change would leave them."""
    subject = series.task_or_template(act, task, change.whole_series)
    times = ("start", *series.WINDOW)
    values: dict[str, Any] = {name: getattr(subject, name) for name in ("title", "minutes", *times)}
    values |= {"place": details.place_name(act, subject.place_id), "days": None}
    values |= {name: value for name, value in change.details.given.items() if name in values}
    repeating = series.of(act, task) if change.whole_series else None
    if not (repeating or values["start"]):
        values["day"] = change.details.given.get("day", subject.day)

    def as_text(moment: datetime) -> str:
        if repeating:
            return series.local_time(repeating, moment).isoformat()
        return moment.astimezone(UTC).isoformat()

    if repeating:
        days = change.days or NewDays(repeat=series.rule_of(repeating))
        values["days"] = NewDays(
            repeat=days.repeat, first_day=days.first_day or repeating.first_day, clock=days.clock
        )
    values |= {name: values[name] and as_text(values[name]) for name in times}
    return Agreed(**values)
