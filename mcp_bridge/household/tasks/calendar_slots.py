"""Lists the stretches of time that a member's calendar is asked about, for a task or a series."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.personal import Answer
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.tasks import occurrences, series, timing
from mcp_bridge.household.tasks.recurrence import Schedule

# Five weeks may hold only one day of a monthly series, and one busy day must not rule it out.
FEWEST_OF_A_SERIES = 3


class TaskSlot(NamedTuple):
    task_id: str | None
    start: datetime
    end: datetime


SlotAnswers = Mapping[TaskSlot, Answer]
"""One member's calendar answers, by slot. A slot that is missing counts as unknown."""


def at(start: datetime, minutes: int | None, task_id: str | None = None) -> TaskSlot:
    return TaskSlot(task_id, *timing.busy_span(start.astimezone(UTC), minutes))


def of(tasks: Iterable[Task]) -> list[TaskSlot]:
    """Return a slot for each task that has a time."""
    return [at(task.start, task.minutes, task.id) for task in tasks if task.start]


def to_take(act: Act, task: Task, whole_series: bool) -> list[TaskSlot]:
    """Return the times at which whoever takes this task, or its whole series, would be needed."""
    if not whole_series:
        return of([task])
    repeating, made = series.of(act, task), of(handed_over_with(act, task))
    schedule, minutes = Schedule.of(repeating), repeating.details["minutes"]
    if schedule.clock is None:
        return made
    not_made = occurrences.not_made(repeating, repeating.made_until)
    unpaused = (each for each in not_made if not series.pause_on(repeating, each.day))
    later = islice(unpaused, max(0, FEWEST_OF_A_SERIES - len(made)))
    return made + [at(schedule.start_on(*each), minutes) for each in later]


def of_new_task(
    start: datetime, minutes: int | None, repeat: Repeat | None, zone: ZoneInfo
) -> list[TaskSlot]:
    """Return the times at which a task or a series that is not stored yet would need someone."""
    if repeat is None:
        return [at(start, minutes)]
    schedule = Schedule.starting(start, repeat, zone)
    near = list(schedule.occurrences(until=schedule.first_day + series.AHEAD))
    turns = islice(schedule.occurrences(), max(len(near), FEWEST_OF_A_SERIES))
    return [at(schedule.start_on(*each), minutes) for each in turns]


def handed_over_with(act: Act, task: Task) -> list[Task]:
    """Return the occurrences that go with this one's series: open, and at its usual time."""
    coming = series.upcoming(act, series.of(act, task))
    return [t for t in coming if t.state == TaskState.OPEN and series.matches_template(act, t)]


def is_busy(calendar: SlotAnswers, task: Task) -> bool:
    return any(calendar[slot].status == "busy" for slot in of([task]) if slot in calendar)


def overall_answer(calendar: SlotAnswers) -> Answer | None:
    """Return one answer for all the slots: busy only if every one is, or None with no slots."""
    answers = list(calendar.values())
    return min(answers, key=lambda answer: answer.status == "busy", default=None)
