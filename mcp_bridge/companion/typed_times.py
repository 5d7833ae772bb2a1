"""Works out the am or pm that people leave out, from the times that they typed beside it.

Each function returns the readings that make sense. More than one means that the form must ask.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import time
from itertools import pairwise, product, starmap

from mcp_bridge.language.times import parse_clock

MIDNIGHT = time(0)
_DAY = 24 * 60
_HALF_DAY = _DAY // 2
_LONGEST_NIGHT = 16 * 60
_ON_24_HOUR_CLOCK = re.compile(r"(0\d|1[3-9]|2[0-4])([:.]?\d\d)?")

Reading = tuple[time, ...]


@dataclass(frozen=True)
class TypedTime:
    possible: tuple[time, ...]
    """One time, or the same time in the morning and in the afternoon."""
    likely: tuple[time, ...]
    """The usual meaning. Seven and eight o'clock may well be either."""
    on_24_hour_clock: bool = False

    @property
    def alone(self) -> tuple[time, ...]:
        """The meanings with no other time beside it. From five to eight, both are common."""
        return self.possible if 5 <= self.possible[0].hour <= 8 else self.likely

    @property
    def as_24_hour_time(self) -> time:
        return self.possible[-1] if self.possible[0].hour == 0 else self.possible[0]


def read(typed: str) -> TypedTime | None:
    words = typed.strip()[:40]
    usual = MIDNIGHT if words in ("24:00", "24.00") else parse_clock(words)
    if usual is None:
        return None
    if _ON_24_HOUR_CLOCK.fullmatch(words):
        return TypedTime((usual,), (usual,), on_24_hour_clock=True)
    am, pm = parse_clock(f"{words} am"), parse_clock(f"{words} pm")
    if am is None or pm is None or am == pm:
        return TypedTime((usual,), (usual,))
    if ":" in words:  # "7:30" is the morning on either clock, but nobody means the night by "3:30".
        return TypedTime((am, pm), (pm if am.hour < 6 else am,))
    return TypedTime((am, pm), (am, pm) if am.hour in (7, 8) else (usual,))


def in_order(times: Sequence[TypedTime], *, has_length: bool = True) -> list[Reading]:
    """Read times that follow one another: 9 to 5 is by day, and 7 to 9 pm is all in the evening.

    With `has_length` the last comes later than the first, so 9 to 9 is twelve hours.
    """

    def minutes(reading: Reading) -> int:
        return sum(starmap(minutes_between, pairwise(reading))) or (_DAY if has_length else 0)

    def ends_that_day(reading: Reading) -> bool:
        return _since_midnight(reading[0]) + minutes(reading) <= _DAY

    readings = list(product(*(each.possible for each in times)))
    if any(each.on_24_hour_clock for each in times):
        literal = tuple(each.as_24_hour_time for each in times)
        readings = _preferring(readings, lambda each: each == literal and ends_that_day(each))
    readings = _preferring(readings, lambda each: minutes(each) <= _HALF_DAY)
    readings = _preferring(readings, ends_that_day)
    return _preferring(readings, lambda each: each[0] in times[0].likely)


def overnight(start: TypedTime, end: TypedTime) -> list[Reading]:
    """Read the hours in which someone sleeps: 10 to 7 is from the evening to the morning."""
    readings: list[Reading] = list(product(start.possible, end.possible))
    nights = [
        (begins, ends)
        for begins, ends in readings
        if (begins >= time(18) or begins <= time(3)) and time(3) < ends <= time(12)
    ]
    if nights:
        return [*nights]
    return readings if len(readings) == 4 else in_order([start, end])


def ends_next_day(start: time, end: time) -> bool:
    """Return True for an end at midnight, or a night after its start. 11 am to 10 am is a slip."""
    return end == MIDNIGHT or (end < start and minutes_between(start, end) <= _LONGEST_NIGHT)


def minutes_between(start: time, end: time) -> int:
    """Return the minutes until the clock next shows `end`, which may be on the next day."""
    return (_since_midnight(end) - _since_midnight(start)) % _DAY


def _preferring(readings: list[Reading], is_better: Callable[[Reading], bool]) -> list[Reading]:
    return [each for each in readings if is_better(each)] or readings


def _since_midnight(clock: time) -> int:
    return clock.hour * 60 + clock.minute
