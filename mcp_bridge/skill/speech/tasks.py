"""Names a task and says when it is.

A phrase that may be empty begins with its own space, so that it can follow another word directly.
"""

import calendar
from datetime import date, datetime
from typing import get_args

from mcp_bridge.common.wording import listed, spoken_clock
from mcp_bridge.contract.common import Repeat, Weekday
from mcp_bridge.contract.handoffs import HandoffView
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Meaning
from mcp_bridge.language.when import When
from mcp_bridge.skill.speech.phrases import day_name, length, moment, on_day, quoted, sentence

ONLY_REPORTS = "I only know what people have reported."
TO_TAKE_IT_ON = (
    "It needs cover, and nothing has changed. "
    "To take it on, an organiser opens the task on their Family Relay page."
)


def title_and_time(task: TaskView | HandoffView, now: datetime) -> str:
    """Return "“get Mia” tomorrow at 3:15 pm"."""
    return quoted(task.title) + schedule(task.start, None, now)


def title_and_repeat(handoff: HandoffView, now: datetime) -> str:
    """Return "“get Mia” every weekday at 3:15 pm, starting today", or a single task's time."""
    return quoted(handoff.title) + schedule(handoff.start, handoff.repeat, now)


def schedule(
    start: datetime | None, repeat: Repeat | None, now: datetime, minutes: int | None = None
) -> str:
    """Return " tomorrow at 3 pm, for 1 hour" or the like, or "" for a task with no time."""
    if start is None:
        return ""
    lasting = f", for {length(minutes)}" if minutes else ""
    if repeat is None:
        return f" {moment(start, now)}{lasting}"
    first = start.astimezone(now.tzinfo)
    starting = f"starting {day_name(first.date(), now.date())}"
    ending = f" and ending {on_day(repeat.last_day, now.date())}" if repeat.last_day else ""
    return f" {_how_often(repeat, first)} at {spoken_clock(first)}{lasting}, {starting}{ending}"


def _how_often(repeat: Repeat, first: datetime) -> str:
    """Return "every 3 days", "every weekday" or "every other Friday"."""
    every, interval = repeat.every, repeat.interval
    if every != "week":
        return f"every {every}" if interval == 1 else f"every {interval} {every}s"
    days = tuple(map(get_args(Weekday).index, repeat.weekdays)) or (first.weekday(),)
    one_word = {(0, 1, 2, 3, 4): "weekday", (0, 1, 2, 3, 4, 5, 6): "day"}.get(days)
    names = one_word or listed(calendar.day_name[day] for day in days)
    if interval == 2 and not one_word:
        return f"every other {names}"
    return f"every {names}" if interval == 1 else f"every {names}, one week in {interval}"


def days_meant(on: When | None, now: datetime) -> str:
    """Return " on Friday" or " next week" for the days that were asked about, or ""."""
    if on and on.start and not (on.end or on.every):
        return f" {moment(on.start, now)}"
    if on is None or on.day is None:
        return ""
    return f" {on.words}" if on.last_day or on.part or on.end else f" {on_day(on.day, now.date())}"


def like(title: str) -> str:
    """Return " like “the bins”" for the words that fitted nothing, or "" if there were none."""
    return f" like {quoted(title)}" if title else ""


def not_found(meaning: Meaning, now: datetime) -> str:
    if not meaning.title and not meaning.on:
        return "I can't tell which task you mean. Say it again with the task's name."
    days = days_meant(meaning.on, now) or " in the next two weeks"
    return f"I can't find a task{like(meaning.title)}{days}."


def nothing_reported(title: str) -> str:
    return f"Nothing has been reported about {quoted(title or 'that')}. {ONLY_REPORTS}"


def not_yours(task: TaskView, me: str) -> str:
    return f"{quoted(task.title)} is {task.owner}'s task, and I'm acting as {me}."


def describe_task(task: TaskView, me: str, now: datetime, day_said: date | None = None) -> str:
    """Return the task's time, owner and state. Its day is left out if that is `day_said`."""
    what = title_and_time(task, now)
    if task.start and (start := task.start.astimezone(now.tzinfo)).date() == day_said:
        what = f"{quoted(task.title)} at {spoken_clock(start)}"
    whose = "yours" if task.owner == me else f"{task.owner}'s"
    state = {"reported": ", and reported done", "done": ", and done"}.get(task.state, "")
    unsettled = f" {sentence(task.status)}" if task.status and not state else ""
    return f"{what} is {whose}{state}.{unsettled}"


def describe_notes(task: TaskView) -> str:
    return " ".join(f"{note.author}'s note: {quoted(sentence(note.text))}" for note in task.notes)
