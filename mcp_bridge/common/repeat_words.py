"""Words a repeat in full, for speech, pages and mail alike."""

import calendar
from collections.abc import Callable, Sequence
from datetime import date, time
from typing import Protocol

from mcp_bridge.common import wording
from mcp_bridge.common.wording import counted, listed

_DAYS = {name[:2].upper(): name for name in calendar.day_name}
_NTH = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", -1: "last"}
_TIMES = {1: "once", 2: "twice", 3: "three times", 4: "four times"}


class Repeat(Protocol):
    """The contract's Repeat, which this package may not import."""

    interval: int
    last_day: date | None
    nth: list[int]
    month_days: list[int]
    times: list[time]
    times_on_last_day: int | None
    days_on: int | None
    days_off: int | None

    @property
    def every(self) -> str: ...
    @property
    def weekdays(self) -> Sequence[str]: ...


def describe(
    repeat: Repeat, first_day: date | None = None, clock: Callable[[time], str] = wording.clock
) -> str:
    """Return words such as "every 2 weeks on Friday, until Friday 2 April 2027"."""
    return how_often(repeat, first_day, clock) + until(repeat)


def until(repeat: Repeat) -> str:
    """Return ", until Friday 2 April 2027", or "" for a repeat with no last day."""
    last = repeat.last_day
    return f", until {wording.day(last)} {last.year}{short_last_day(repeat)}" if last else ""


def short_last_day(repeat: Repeat) -> str:
    """Return ", only once that day" for a repeat that ends partway through a day, or else ""."""
    count = repeat.times_on_last_day
    return f", only {_so_many_times(count)} that day" if count else ""


def _so_many_times(count: int) -> str:
    return _TIMES.get(count, f"{count} times")


def how_often(
    repeat: Repeat, first_day: date | None = None, clock: Callable[[time], str] = wording.clock
) -> str:
    """Return the repeat without its last day. `first_day` supplies what it leaves unsaid."""
    words = _days(repeat, first_day)
    if repeat.times:
        count = len(repeat.times)
        if words == "every day" and count > 1:
            words = f"{_so_many_times(count)} a day"
        words += f" at {listed(map(clock, repeat.times))}"
    if repeat.days_on and repeat.days_off:
        in_weeks = repeat.days_on % 7 == repeat.days_off % 7 == 0
        unit, days = ("week", 7) if in_weeks else ("day", 1)
        on, off = (counted(length // days, unit) for length in (repeat.days_on, repeat.days_off))
        words += f", {on} on and {off} off"
    return words


def _days(repeat: Repeat, first_day: date | None) -> str:
    period = repeat.every if repeat.interval == 1 else counted(repeat.interval, repeat.every)
    names = [_DAYS[code] for code in repeat.weekdays]
    weekdays = "weekday" if names == list(_DAYS.values())[:5] else listed(names)
    if repeat.every == "week" and names:
        if repeat.interval == 1:
            return f"every {weekdays}"
        return f"every {period} on {'weekdays' if weekdays == 'weekday' else weekdays}"
    if repeat.nth:
        which = f"the {listed(_NTH[each] for each in repeat.nth)} {weekdays}"
    elif repeat.month_days:
        which = f"the {listed(map(_day_of_month, repeat.month_days))}"
    elif first_day and repeat.every in ("month", "year"):
        which = f"the {_day_of_month(first_day.day)}"
    else:
        return f"every {period}"
    if repeat.every == "year":
        return f"every {period} on {which} of {f'{first_day:%B}' if first_day else 'that month'}"
    words = f"on {which} of every month" if repeat.interval == 1 else f"every {period} on {which}"
    latest = max(repeat.month_days or [first_day.day if first_day and not repeat.nth else 0])
    return f"{words}, or the last day of a shorter month" if latest > 28 else words


def _day_of_month(number: int) -> str:
    if number == -1:
        return "last day"
    suffix = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
