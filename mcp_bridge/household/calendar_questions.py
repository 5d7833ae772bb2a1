"""The questions that a rule needs put to members' calendars, and their answers.

Calendars are asked over the network, so the coordinator asks before it locks the household.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from mcp_bridge.contract.personal import Answer, Window
from mcp_bridge.household.tasks import calendar_slots


class FreedTime(NamedTuple):
    """Recognises, between `start` and `end`, the calendar entries of tasks that a member loses."""

    start: datetime
    end: datetime
    covers: Callable[[Window], bool]


class Gain(NamedTuple):
    """A task that a member would gain, and the times at which it needs them."""

    member_id: str
    task_id: str
    times: Sequence[calendar_slots.TaskSlot]
    freed: FreedTime | None = None


@dataclass(frozen=True)
class CalendarQuestions:
    candidates: Sequence[str] = ()  # members who may be invited, unless they are busy at `times`
    times: Sequence[calendar_slots.TaskSlot] = ()
    gains: Sequence[Gain] = ()
    parts: Sequence["CalendarQuestions"] = ()  # for each of several requests under one approval


@dataclass(frozen=True)
class CalendarAnswers:
    """What calendars have just said. Anything that is missing counts as unknown."""

    candidates: Mapping[str, Answer] = field(default_factory=dict)  # by member ID
    gains: Mapping[str, calendar_slots.SlotAnswers] = field(default_factory=dict)  # by task ID
    parts: Sequence["CalendarAnswers"] = ()  # in the order of the questions' parts
