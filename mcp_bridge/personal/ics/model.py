"""A calendar cut down to its timing."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

# Far enough inside what `datetime` holds that no shift by a zone or a margin overflows.
DAWN = datetime(1000, 1, 1, tzinfo=UTC)
DUSK = datetime(9000, 1, 1, tzinfo=UTC)
DAY = timedelta(days=1)


class Unreadable(Exception):
    """Part or all of a calendar cannot be read. The message says why, and quotes no title."""


class OutOfTime(Unreadable):
    pass


class Period(NamedTuple):
    start: datetime
    end: datetime


class WrittenTime(NamedTuple):
    """A time as it was written. With no zone, it is local to wherever the owner is."""

    clock: datetime  # naive
    zone: str | None = None
    all_day: bool = False


class RepeatRule(NamedTuple):
    pattern: str  # an RRULE less its UNTIL, which is often written in the wrong form
    until: WrittenTime | None = None


@dataclass(frozen=True)
class CalendarEvent:
    start: WrittenTime
    end: WrittenTime | timedelta
    busy: bool = True
    rules: tuple[RepeatRule, ...] = ()
    added: tuple[tuple[WrittenTime, WrittenTime | timedelta | None], ...] = ()
    removed: tuple[WrittenTime, ...] = ()
    replaces: WrittenTime | None = None
    and_later: bool = False
    sequence: int = 0


@dataclass(frozen=True)
class Entry:
    """One event or series, or a `doubt`: why some time is unknown. It affects only `span`."""

    span: Period
    events: tuple[CalendarEvent, ...] = ()
    doubt: str | None = None


@dataclass(frozen=True)
class Observance:
    """Part of a zone that the file defines: from each onset, clocks are `after` ahead of UTC."""

    onsets: tuple[datetime, ...]
    rules: tuple[RepeatRule, ...]
    before: timedelta
    after: timedelta


DefinedZones = dict[str, tuple[Observance, ...]]


@dataclass(frozen=True)
class Calendar:
    entries: list[Entry]
    zones: DefinedZones


@dataclass
class Reading:
    """A calendar's busy and doubtful periods. Time that is in neither list is free."""

    busy: list[Period] = field(default_factory=list)
    doubts: list[tuple[Period, str]] = field(default_factory=list)
    ran_out_of_time: bool = False
