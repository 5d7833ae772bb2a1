"""Turns a spoken time into a task's start, length and repeat."""

from datetime import datetime, timedelta
from typing import Any, get_args

from mcp_bridge.common.wording import day
from mcp_bridge.contract.common import Repeat, Weekday
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Meaning, Need
from mcp_bridge.language.when import When

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)


def new_task_arguments(meaning: Meaning) -> dict[str, Any]:
    """Return the title, start, length and repeat for a tool that makes a task."""
    when = meaning.when
    if when is None or when.start is None:
        return {"title": _title_with_day(meaning.title, when), "minutes": meaning.minutes}
    minutes, repeat = minutes_of(meaning) or None, _repeat_of(when)
    return {"title": meaning.title, "start": when.start, "minutes": minutes, "repeat": repeat}


def _title_with_day(title: str, when: When | None) -> str:
    """Keep the day of a task with no time in its title, as a date: "tomorrow" would go stale."""
    if when is None or when.day is None:
        return title if when is None else f"{title} {when.words}"
    if when.last_day:
        return f"{title} between {day(when.day)} and {day(when.last_day)}"
    at = "at" if when.part in ("night", "lunchtime") else "in the"
    part = f" {at} {when.part}" if when.part else ""
    return f"{title} {'by' if when.deadline else 'on'} {day(when.day)}{part}"


def _repeat_of(when: When) -> Repeat | None:
    if when.every is None:
        return None
    if len(when.weekdays) == len(WEEKDAYS) and when.interval == 1:
        return Repeat(every="day", last_day=when.last_day)
    weekdays = [WEEKDAYS[number] for number in when.weekdays]
    pattern = {"every": when.every, "interval": when.interval, "weekdays": weekdays}
    return Repeat.model_validate(pattern | {"last_day": when.last_day})


def lacks_a_time(meaning: Meaning) -> bool:
    """Return True if a new task's time is unclear, or if it repeats and has no time of day."""
    when = meaning.when
    return meaning.need is Need.TIME or bool(when and when.every and when.start is None)


def minutes_of(meaning: Meaning) -> int | None:
    """Return the length that was said, in minutes or as "from two to three"."""
    when = meaning.when
    if meaning.minutes is None and when and when.start and when.end:
        return round((when.end.timestamp() - when.start.timestamp()) / 60)
    return meaning.minutes


def means_whole_series(task: TaskView, meaning: Meaning) -> bool:
    """Return True if the speaker said "from now on", or named all the days of the task's series."""
    if days := [said for said in (meaning.on, meaning.when) if said and said.every]:
        return any(names_all_days(task, said) and not (said.last_day or said.term) for said in days)
    return meaning.for_good and task.repeat is not None


def names_all_days(task: TaskView, when: When) -> bool:
    """Return True if the repeat that was said takes in every occurrence of the task's series."""
    if task.repeat is None or task.start is None:
        return False
    if when.every in ("day", "month"):
        return (task.repeat.every, task.repeat.interval) == (when.every, when.interval)
    days = {WEEKDAYS.index(code) for code in task.repeat.weekdays} or {task.start.weekday()}
    if task.repeat.every != "week":
        days = set(range(len(WEEKDAYS)))
    return days <= set(when.weekdays) and when.interval in (1, task.repeat.interval)


def new_start(start: datetime | None, meaning: Meaning, now: datetime) -> datetime | None:
    """Return the time that a task at `start` moves to, or None if the words do not settle it."""
    if start is None:
        return meaning.when.start if meaning.when else None
    if when := meaning.when:
        to = when.applied_to(start.astimezone(now.tzinfo))
        # For a task that was missed this morning, "to eight" is this evening.
        if to and max(start, to) < now and when.start and when.start.date() == to.date():
            return when.start
        return to
    return start + timedelta(minutes=meaning.minutes) if meaning.minutes else None
