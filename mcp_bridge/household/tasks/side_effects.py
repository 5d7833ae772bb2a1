"""Finds and words the effects of changing a whole series that its author may not expect."""

from dataclasses import replace
from datetime import date
from itertools import islice

from mcp_bridge.common import wording
from mcp_bridge.common.wording import listed
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task, TaskState
from mcp_bridge.household.tasks import details, occurrences, records, rescheduling, series, timing
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.household.tasks.recurrence import Schedule

_OFFERED_FOR_COVERED_DAYS = {"title", "minutes", "place"}
_MOST_NAMED = 3
_DAYS_COMPARED = 60


def describe_lost_days(act: Act, task: Task, change: Change) -> list[str]:
    """Return a sentence on what becomes of the first day that the change drops, if any."""
    if not (lost := _lost_days(act, task, change)):
        return []
    repeating = series.of(act, task)
    coming = list(islice(_schedule_after(repeating, change).days_to_come(act.now), _DAYS_COMPARED))
    had = {series.day_of(repeating, each) for each in series.upcoming(act, repeating)} - {*lost}
    for day in coming:
        if day not in had and (day < lost[0] or _is_same_week_or_month(repeating, day, lost[0])):
            moves = f"The one on {wording.day(lost[0])} moves to {wording.day(day)}."
            return [] if day == lost[0] else [moves]
    if (following := next((day for day in coming if day > lost[0]), None)) is None:
        return []
    off = [wording.day(day) for day in lost if day < following]
    days = f"from {off[0]} to {off[-1]}" if off[_MOST_NAMED:] else f"on {listed(off)}"
    return [f"That leaves none {days}, and the one after is on {wording.day(following)}."]


def is_surprising(act: Act, task: Task, change: Change) -> bool:
    """Return True if moving one occurrence "and all to come" does more than it seems to.

    That is when an earlier one moves too, or when a weekday is dropped just the once.
    """
    if not (change.days and (lost := _lost_days(act, task, change))):
        return False
    repeating, weekdays = series.of(act, task), change.days.repeat.weekdays
    only_begins_later = len(weekdays) > 1 and weekdays == series.rule_of(repeating).weekdays
    return only_begins_later or lost[0] < series.day_of(repeating, task)


def covered_days_missed(act: Act, task: Task, change: Change) -> list[tuple[Task, Change]]:
    """Return each occurrence that someone else covers, with the part of a change it misses."""
    if not change.whole_series or change.cancelled:
        return []
    repeating, given = series.of(act, task), change.details.given
    dropped = rescheduling.dropped(act, repeating, change.days) if change.days else []
    found = []
    for each in series.upcoming(act, repeating, covered_too=True):
        is_covered = each.owner_id != repeating.owner_id and each.state == TaskState.OPEN
        if not is_covered or each in dropped or not records.can_see(act.me, each):
            continue
        missed = {name: value for name, value in given.items() if name in _OFFERED_FOR_COVERED_DAYS}
        start = _schedule_after(repeating, change).start_on(series.day_of(repeating, each))
        clocks = {occurrences.of_task(repeating, one).clock for one in (each, task)}
        if change.details.start and len(clocks) == 1 and start >= act.now:
            missed["start"] = start
        if missed:
            found.append((each, Change(details=details.checked(act, Details(**missed), each))))
    return found


def describe_covered_day(act: Act, covered: Task, missed: Change) -> str:
    """Return a sentence such as "Thursday 11 March, which Sam covers, stays at 8:15 am"."""
    start = covered.start
    day = wording.day(timing.day_of(covered, act.me.zone) or covered.occurs_on or act.now)
    owner = act.members[covered.owner_id]
    who = "you cover" if owner is act.me else f"{owner.name} covers"
    how = f"at {text.clock(start, act.me.zone)}" if start and missed.details.start else "as it is"
    return f"{day}, which {who}, stays {how}."


def _lost_days(act: Act, task: Task, change: Change) -> list[date]:
    if not change.days:
        return []
    repeating = series.of(act, task)
    dropped = rescheduling.dropped(act, repeating, change.days)
    after = rescheduling.schedule_with(repeating, change.days)
    gone = (each for each in dropped if not after.falls_on(each.occurs_on or date.min))
    return sorted({series.day_of(repeating, each) for each in gone if each.state == TaskState.OPEN})


def _schedule_after(repeating: Series, change: Change) -> Schedule:
    schedule, start = rescheduling.schedule_with(repeating, change.days), change.details.start
    return replace(schedule, clock=series.local_time(repeating, start)) if start else schedule


def _is_same_week_or_month(repeating: Series, one: date, other: date) -> bool:
    """Return True for two days of one month or, unless the series is monthly, of one week."""
    if series.rule_of(repeating).every == "month":
        return one.replace(day=1) == other.replace(day=1)
    return one.isocalendar()[:2] == other.isocalendar()[:2]
