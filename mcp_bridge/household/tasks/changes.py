"""Describes, merges and applies changes to a task or its series. Callers check who may."""

from collections.abc import Collection
from datetime import date
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from mcp_bridge.common import wording
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.household import Pause
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.tasks import (
    details,
    eligibility,
    pauses,
    records,
    rescheduling,
    series,
    timing,
)
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.household.tasks.rescheduling import NewDays

_OF_ONE_DAY = {"start", "day", "earliest", "deadline", "after"}
_SETTINGS = {
    "setup_minutes": "the time to get ready",
    "earliest": "the earliest start",
    "deadline": "the deadline",
    "after": "what must come first",
    "optional": "whether it may be dropped",
    "fixed": "whether it may move",
    "needs_driver": "whether it needs a driver",
    "needs_nearby": "whether it needs someone nearby",
    "child_id": "the child it is for",
    "eligible": "who may do it",
    "about_ids": "whom it is about",
}


class Change(BaseModel):
    details: Details = Details()
    cancelled: bool | None = None  # False brings a cancelled task back
    paused_since: date | None = None
    paused_until: date | None = None  # the series' first day back
    resumes_on: date | None = None  # ends the pause that this day falls in
    days: NewDays | None = None
    whole_series: bool = False

    @property
    def content(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)

    @property
    def is_empty(self) -> bool:
        to_its_days = self.paused_until or self.resumes_on or self.days
        return self.cancelled is None and not (self.details.given or to_its_days)

    @property
    def is_edit(self) -> bool:
        """True unless the change cancels, brings back, pauses or resumes."""
        return self.cancelled is None and not (self.pause or self.resumes_on)

    @property
    def is_move(self) -> bool:
        return bool(self.details.given.keys() & {"start", "day"})

    @property
    def pause(self) -> Pause | None:
        since, until = self.paused_since or date.min, self.paused_until
        return Pause(since=since, until=until) if until else None


class MergedChange(NamedTuple):
    change: Change
    kept: Change  # the part of the earlier change that `change` includes
    lost: Change  # the part that it drops


def merge(first: Change, second: Change, named: Collection[str]) -> MergedChange:
    """Combine a change that still waits for approval with a second one to the same task.

    The second wins for each detail in `named`, even one that it gave as the task stands.
    """
    if first.whole_series != second.whole_series or not (first.is_edit and second.is_edit):
        return supersede(first, second)

    def part(given: dict[str, Any], days: NewDays | None) -> Change:
        return Change(details=Details(**given), days=days, whole_series=first.whole_series)

    if {"start", "day"} & set(named):  # A new time replaces a day, and a new day a time.
        named = {*named, "start", "day"}
    kept = {name: value for name, value in first.details.given.items() if name not in named}
    lost = {
        name: value
        for name, value in first.details.given.items()
        if name in named and second.details.given.get(name, ...) != value
    }
    return MergedChange(
        change=part(kept | second.details.given, second.days or first.days),
        kept=part(kept, None if second.days else first.days),
        lost=part(lost, first.days if second.days and second.days != first.days else None),
    )


def supersede(first: Change, second: Change) -> MergedChange:
    """Go on with the second change alone. Nothing is lost if it only repeats the first."""
    is_repeated = first.model_dump() == second.model_dump()
    return MergedChange(change=second, kept=Change(), lost=Change() if is_repeated else first)


def affected(act: Act, task: Task, change: Change) -> list[Task]:
    """Return the tasks that a change alters. Days that a series loses count even if covered."""
    if change.pause or change.resumes_on:
        return pauses.tasks_switched(act, series.of(act, task), change.pause, change.resumes_on)
    if change.whole_series and change.cancelled:
        return series.upcoming(act, series.of(act, task), covered_too=True)
    tasks = series.tasks_in_scope(act, task, change.whole_series)
    if change.days:
        dropped = rescheduling.dropped(act, series.of(act, task), change.days)
        tasks += [each for each in dropped if each not in tasks]
    return tasks


def apply(act: Act, task: Task, change: Change) -> None:
    tasks, columns = affected(act, task, change), details.columns(act, change.details)
    if "title" in columns:
        before = series.task_or_template(act, task, change.whole_series)
        columns = _child_after_renaming(act, before, columns["title"]) | columns
    if change.whole_series:
        _apply_to_series(act, task, change, columns)
    else:
        series.set_columns(act, task, False, **columns)
        if change.cancelled is not None:
            task.state = TaskState.CANCELLED if change.cancelled else TaskState.OPEN
    for each in tasks:
        if not timing.fits_window(each):
            each.earliest = each.deadline = None  # It has left the window that it had.
        records.mark_changed(act, each)


def _child_after_renaming(act: Act, task: Task, title: str) -> dict[str, Any]:
    """Return the child that a new title names, so that renaming cannot evade their collectors.

    A child who was chosen on the page, and not read from the old title, stays.
    """
    child_id = eligibility.child_collected(act, title)
    was_read_from_title = task.child_id == eligibility.child_collected(act, task.title)
    return {"child_id": child_id} if child_id and was_read_from_title else {}


def _apply_to_series(act: Act, task: Task, change: Change, columns: dict[str, Any]) -> None:
    repeating = series.of(act, task)
    shared = {name: value for name, value in columns.items() if name not in _OF_ONE_DAY}
    series.set_columns(act, task, True, **shared)
    if times := {name: columns[name] for name in ("start", *series.WINDOW) if name in columns}:
        series.set_times(act, task, times)
    series.drop_outgrown_window(repeating)
    if change.days:
        rescheduling.apply(act, repeating, change.days)
    if change.pause or change.resumes_on:
        pauses.apply(act, repeating, change.pause, change.resumes_on)
    if change.cancelled:
        repeating.ended = True
        for each in affected(act, task, change):
            each.state = TaskState.CANCELLED


def exceeds_agreement(act: Act, task: Task, change: Change) -> bool:
    """Return True if the changed task would no longer be what its owner agreed to."""
    given = change.details.given
    if change.cancelled:
        return False
    if change.cancelled is False and not series.is_on_schedule(act, task):
        return True
    if given.keys() & {"title", "place"}:
        return True
    if change.days and rescheduling.adds_any(act, series.of(act, task), change.days):
        return True
    if given.get("day"):  # Any time on the same day asks no more than one time did.
        return not change.whole_series and given["day"] != timing.day_of(task, act.zone)
    if task.start is None:
        return any(given.get(name) for name in ("start", "earliest", "deadline"))
    start = given.get("start", task.start)
    if start is None:
        return False
    agreed_from = task.earliest or task.start
    agreed_until = task.deadline or timing.end_of(task.start, task.minutes)
    end = timing.end_of(start, given.get("minutes", task.minutes))
    first = min(start, given.get("earliest") or start)
    last = max(end, given.get("deadline") or end)
    return bool(first < agreed_from or last > agreed_until)


def describe(change: Change, zone: ZoneInfo) -> str:
    """Return words such as "move it to Thursday 11 March at 2:00 pm"."""
    given, it = change.details.given, "the whole series" if change.whole_series else "it"
    parts = []
    if change.cancelled is not None:
        parts.append(f"cancel {it}" if change.cancelled else f"bring {it} back")
    if change.paused_until:
        since = f" from {wording.day(change.paused_since)}" if change.paused_since else ""
        parts.append(f"pause {it}{since} until {wording.day(change.paused_until)}")
    if change.resumes_on:
        parts.append(f"put {it} on again from {wording.day(change.resumes_on)}")
    if change.days:
        parts.append(f"repeat it {change.days.in_words()}")
    if "title" in given:
        parts.append(f"rename {it} “{given['title']}”")
    if day := given.get("day"):
        to_day = f"move it to {wording.day(day)}, at any time"
        parts.append("let it be done at any time of day" if change.whole_series else to_day)
    elif "day" in given and not given.get("start"):
        parts.append("remove its day")
    elif "start" in given:
        say = text.clock if change.whole_series else text.when
        start = given["start"]
        parts.append(f"move {it} to {say(start, zone)}" if start else "remove its time")
    if "minutes" in given:
        length = given["minutes"]
        parts.append(f"make it {counted(length, 'minute')}" if length else "remove its length")
    if "place" in given:
        parts.append(f"set the place to {given['place']}" if given["place"] else "remove its place")
    if others := [label for name, label in _SETTINGS.items() if name in given]:
        parts.append(f"change {listed(others)}")
    return listed(parts) or "ask its owner again"
