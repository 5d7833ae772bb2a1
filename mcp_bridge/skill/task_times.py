"""Turns a spoken time into a task's day or start, length and repeat."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any, get_args

from pydantic import ValidationError

from mcp_bridge.common.wording import day
from mcp_bridge.contract.common import Repeat, Weekday
from mcp_bridge.contract.handoffs import HandoffView
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Meaning, Need
from mcp_bridge.language.repeats import EVERY_DAY, days_of, last_day_of
from mcp_bridge.language.when import When
from mcp_bridge.skill.missing import CANNOT_REPEAT
from mcp_bridge.skill.replies import EarlyReply, ask_for

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)


def new_task_arguments(meaning: Meaning, today: date) -> dict[str, Any]:
    """Return the title, start or day, length and repeat for a tool that makes a task."""
    when, minutes = meaning.when, minutes_of(meaning) or None
    if when is None:
        return {"title": meaning.title, "minutes": minutes}
    first = when.start.date() if when.start else first_day(when, today)
    times = {"start": when.start} if when.start else {"day": first}
    title = meaning.title if when.start else _title_with_vague_time(meaning.title, when)
    return {"title": title, "minutes": minutes, "repeat": repeat_of(meaning, first), **times}


def first_day(when: When, today: date) -> date:
    """Return a series' first day. A single task that has a range of days is due on the last."""
    if when.every:
        return next(days_of(when.repeat, max(when.day or today, today)))
    said = when.last_day or when.day or today
    is_before = when.words.lower().startswith("before") and not when.last_day
    return max(said - timedelta(days=is_before), today)


def _title_with_vague_time(title: str, when: When) -> str:
    """Keep a range of days or a part of the day in the title, as a task has no place for either."""
    if when.day and when.last_day and not (when.every or when.deadline):
        title = f"{title} between {day(when.day)} and {day(when.last_day)}"
    at = "at" if when.part in ("night", "lunchtime") else "in the"
    return f"{title} {at} {when.part}" if when.part else title


def repeat_of(meaning: Meaning, first: date) -> Repeat | None:
    """Return the repeat that was said. End the dialog with a question if none can hold it."""
    when = meaning.when
    if when is None or when.every is None:
        return None
    said = when.repeat
    is_daily = said.weekdays == EVERY_DAY and said.interval == 1
    fields = {
        "every": "day" if is_daily else said.every,
        "interval": said.interval,
        "weekdays": [] if is_daily else [WEEKDAYS[number] for number in said.weekdays],
        "last_day": last_day_of(said, when.term, first) if when.term else when.last_day,
        "nth": said.nth,
        "month_days": said.month_days,
        "times": when.times,
        "days_on": said.days_on or None,
        "days_off": said.days_off or None,
    }
    if when.start and when.last_day:
        fields["last_day"] = when.last_day
        if owed := _owed_to_a_course(when, when.start):
            fields |= {"last_day": when.last_day + timedelta(days=1), "times_on_last_day": owed}
    try:
        return Repeat.model_validate(fields)
    except ValidationError:
        again = replace(meaning, when=None)
        question = ask_for(Need.TIME, again, "When should it be?", after=CANNOT_REPEAT)
        raise EarlyReply(question) from None


def _owed_to_a_course(when: When, start: datetime) -> int:
    """Return how many a course is short by, for having begun partway through its first day.

    "Twice a day for ten days" is twenty, so one that begins in the evening ends on a morning.
    """
    said = when.repeat
    if not (when.term and when.last_day) or said.days_on:
        return 0
    if said.every == "hour":
        hours = 24 * ((when.last_day - start.date()).days + 1)
        return sum(start.hour + each >= hours for each in range(0, hours, said.interval))
    is_daily = said.weekdays == EVERY_DAY and said.interval == 1
    return sum(each < start.time() for each in when.times) if is_daily else 0


def days_off(when: When, today: date) -> tuple[date, date] | None:
    """Return the first day off and the first day back, or None if no coming day was said."""
    last = when.last_day or when.day
    if when.day is None or last is None or last < today:
        return None
    since = max(today, when.day)
    # "Until Monday" starts again on Monday; "next week" takes in its last day.
    says_until = {"until", "till", "til"} & set(when.words.lower().split())
    return since, last if says_until and since == today < last else last + timedelta(days=1)


def lacks_a_time(meaning: Meaning) -> bool:
    """Return True if a new task's time is unclear, or its repeat lacks a day or a time of day."""
    when = meaning.when
    is_unfinished = when and when.every and not (when.start or when.may_be_untimed)
    return meaning.need is Need.TIME or bool(is_unfinished)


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
    if task.repeat is None or task.day is None:
        return False
    if when.every != "week":
        return (task.repeat.every, task.repeat.interval) == (when.every, when.repeat.interval)
    days = {WEEKDAYS.index(code) for code in task.repeat.weekdays} or {task.day.weekday()}
    if task.repeat.every != "week":
        days = set(range(len(WEEKDAYS)))
    return days <= set(when.repeat.weekdays) and when.repeat.interval in (1, task.repeat.interval)


def new_time(task: TaskView | HandoffView, meaning: Meaning, now: datetime) -> date | None:
    """Return the start that a task moves to, or only a day if it neither has nor gets a time."""
    when = meaning.when
    if task.start or when is None:
        return new_start(task.start, meaning, now)
    if when.is_a_whole_day:
        return first_day(when, now.date())
    if task.day and task.day >= now.date() and when.clock and not when.day:
        is_unsure = when.half_is_guessed and when.clock.hour % 12 in (7, 8)
        return None if is_unsure else datetime.combine(task.day, when.clock, now.tzinfo)
    return when.start


def is_past(to: date, now: datetime) -> bool:
    return to < (now if isinstance(to, datetime) else now.date())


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
