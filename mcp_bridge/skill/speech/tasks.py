"""Tasks: naming them, adding, moving, skipping and pausing."""

from datetime import date, datetime
from typing import get_args

from mcp_bridge.common.wording import day, spoken_clock
from mcp_bridge.contract.common import Repeat, Weekday
from mcp_bridge.contract.handoffs import HandoffView
from mcp_bridge.contract.household import Pause, TaskView
from mcp_bridge.language.meaning import Meaning
from mcp_bridge.language.when import When
from mcp_bridge.skill.speech import phrases
from mcp_bridge.skill.speech.phrases import day_name, length, moment, on_day, quoted

WHEN_INSTEAD = "What day and time should it move to?"
ADD_ANOTHER = "Do you want it a second time?"
TO_ADD_ANOTHER = "To add another, say it with its time."
ALREADY_PAST = "That time has already passed."


def named(task: TaskView | HandoffView, now: datetime) -> str:
    """“get Mia” tomorrow at 3:15 pm."""
    return quoted(task.title) + schedule(task.start, None, now)


def in_full(handoff: HandoffView, now: datetime) -> str:
    """With its repeat, since whatever is done to a request is done to all of its series."""
    return quoted(handoff.title) + schedule(handoff.start, handoff.repeat, now)


def schedule(
    start: datetime | None, repeat: Repeat | None, now: datetime, minutes: int | None = None
) -> str:
    """What follows a title, beginning with its own space; nothing for an untimed task."""
    if start is None:
        return ""
    lasting = f", for {length(minutes)}" if minutes else ""
    if repeat is None:
        return f" {moment(start, now)}{lasting}"
    first = start.astimezone(now.tzinfo)
    starting = day_name(first.date(), now.date())
    ending = f" and ending {on_day(repeat.last_day, now.date())}" if repeat.last_day else ""
    return (
        f" {_every(repeat, first)} at {spoken_clock(first)}{lasting}, starting {starting}{ending}"
    )


def untimed_title(title: str, when: When | None) -> str:
    """Keeps the day of a task that has no time. A date, since "tomorrow" would go stale."""
    if when is None or when.day is None:
        return title if when is None else f"{title} {when.words}"
    if when.last_day:
        return f"{title} between {day(when.day)} and {day(when.last_day)}"
    at = "at" if when.part in ("night", "lunchtime") else "in the"
    part = f" {at} {when.part}" if when.part else ""
    return f"{title} {'by' if when.deadline else 'on'} {day(when.day)}{part}"


def days_meant(on: When | None, now: datetime) -> str:
    if on and on.start and not (on.end or on.every):
        return f" {moment(on.start, now)}"
    if on is None or on.day is None:
        return ""
    return f" {on.words}" if on.last_day or on.part or on.end else f" {on_day(on.day, now.date())}"


def not_found(meaning: Meaning, now: datetime) -> str:
    if not meaning.title and not meaning.on:
        return "I can't tell which task you mean. Say it again with the task's name."
    what = f" like {quoted(meaning.title)}" if meaning.title else ""
    return f"I can't find a task{what}{days_meant(meaning.on, now) or ' in the next two weeks'}."


def not_yours(task: TaskView, me: str) -> str:
    return f"{quoted(task.title)} is {task.owner}'s task, and I'm acting as {me}."


def adding(title: str, when: str) -> str:
    return f"Add {quoted(title)} to your own tasks{when}."


def already_there(task: TaskView, me: str, now: datetime) -> str:
    whose = "your" if task.owner == me else f"{task.owner}'s"
    return f"{named(task, now)} is already on {whose} list."


def moving(task: TaskView, start: datetime, now: datetime) -> str:
    to = moment(start, now).removeprefix("on ")
    once = ", just this once" if task.series_id else ""
    return f"Move {_whose(task)}{named(task, now)} to {to}{once}."


def changing(task: TaskView, when: str) -> str:
    return f"Change {quoted(task.title)} to be{when}."


def skipping(task: TaskView, now: datetime) -> str:
    if task.series_id:
        return f"Skip {named(task, now)}, just that once."
    return f"Cancel {named(task, now)}."


def ending(task: TaskView) -> str:
    at = f" at {spoken_clock(task.start)}" if task.start else ""
    return f"Cancel {quoted(task.title)} for good, so that it no longer repeats{at}."


def pausing(task: TaskView, since: date, back: date, today: date) -> str:
    starting = f" from {day_name(since, today)}" if since > today else ""
    return f"Pause {quoted(task.title)}{starting}, and start again {on_day(back, today)}."


def is_paused(task: TaskView, pause: Pause, today: date) -> str:
    starting = f" from {day_name(pause.since, today)}" if pause.since > today else ""
    return (
        f"{quoted(task.title)} is paused{starting}, and starts again {on_day(pause.until, today)}."
    )


def resuming(title: str) -> str:
    return f"Start {quoted(title)} again from today."


def not_a_repeat(task: TaskView) -> str:
    return f"{quoted(task.title)} doesn't repeat. You can move it or skip it."


def _whose(task: TaskView) -> str:
    return f"{task.owner}'s task " if task.asker else ""


def _every(repeat: Repeat, first: datetime) -> str:
    if repeat.every == "week":
        days = [get_args(Weekday).index(day) for day in repeat.weekdays]
        return phrases.repeat(days or [first.weekday()], repeat.interval)
    if repeat.interval == 1:
        return f"every {repeat.every}"
    return f"every {repeat.interval} {repeat.every}s"
