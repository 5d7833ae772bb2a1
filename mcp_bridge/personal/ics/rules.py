"""Repeat rules, expanded by dateutil within limits that a hostile rule cannot escape."""

import math
import time
from collections.abc import Iterator
from datetime import MAXYEAR, datetime, timedelta

from dateutil.rrule import rrulestr

from mcp_bridge.personal.ics.model import OutOfTime, RepeatRule, Unreadable, WrittenTime
from mcp_bridge.personal.ics.syntax import stamp

MAX_A_DAY = 96
CPU_SECONDS = 2.0

_STEPS = {
    "SECONDLY": timedelta(seconds=1),
    "MINUTELY": timedelta(minutes=1),
    "HOURLY": timedelta(hours=1),
    "DAILY": timedelta(days=1),
    "WEEKLY": timedelta(weeks=1),
    "MONTHLY": None,
    "YEARLY": None,
}
_TIMES = ("BYHOUR", "BYMINUTE", "BYSECOND")
_RANGES = {
    "INTERVAL": (1, 100_000),
    "COUNT": (1, 10**9),
    "BYHOUR": (0, 23),
    "BYMINUTE": (0, 59),
    "BYSECOND": (0, 59),
    "BYMONTH": (1, 12),
    "BYMONTHDAY": (-31, 31),
    "BYYEARDAY": (-366, 366),
    "BYWEEKNO": (-53, 53),
    "BYSETPOS": (-366, 366),
}
_NOT_UNDERSTOOD = "has a repeat rule that cannot be read"


class Budget:
    """A limit on one question's processor time, so that slow rules cannot add up to a hang."""

    def __init__(self) -> None:
        self._until = time.thread_time() + CPU_SECONDS

    def check(self) -> None:
        if time.thread_time() > self._until:
            raise OutOfTime("has repeats that take too long to work out")


def parse(text: str) -> RepeatRule:
    parts = _parts("".join(text.split()).replace("\\", ""))
    until = None
    if written := parts.pop("UNTIL", None):
        clock, in_utc, all_day = stamp(written)
        until = WrittenTime(clock, "UTC" if in_utc else None, all_day)
    if parts.get("COUNT", "").startswith(("-", "0")):  # Some programs' way to say "no count".
        del parts["COUNT"]
    if parts.get("RSCALE") == "GREGORIAN" and parts.get("SKIP", "OMIT") == "OMIT":
        parts = {name: value for name, value in parts.items() if name not in ("RSCALE", "SKIP")}
    _require_understood(parts)
    _require_affordable(parts)
    return RepeatRule(";".join(f"{name}={value}" for name, value in parts.items()), until)


def _parts(text: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in text.split(";") if part)
    return {name: value.strip(",") for name, _, value in pairs if not name.startswith("X-")}


def _require_understood(parts: dict[str, str]) -> None:
    known = {"FREQ", "BYDAY", "WKST", *_RANGES}
    if parts.get("FREQ") not in _STEPS or parts.keys() - known:
        raise Unreadable(_NOT_UNDERSTOOD)
    for name in parts.keys() & _RANGES.keys():
        low, high = _RANGES[name]
        try:
            numbers = [int(number) for number in parts[name].split(",")]
        except ValueError:
            raise Unreadable(_NOT_UNDERSTOOD) from None
        single = name in ("INTERVAL", "COUNT")
        if (single and len(numbers) > 1) or not all(low <= n <= high for n in numbers):
            raise Unreadable(_NOT_UNDERSTOOD)


def _require_affordable(parts: dict[str, str]) -> None:
    """Refuse a rule that would fire or search far more than a real one, without expanding it."""
    step = _STEPS[parts["FREQ"]] or timedelta(days=1)
    a_day = max(1.0, timedelta(days=1) / (step * int(parts.get("INTERVAL", 1))))
    a_day *= math.prod(parts[name].count(",") + 1 for name in _TIMES if name in parts)
    if a_day > MAX_A_DAY and not (
        parts["FREQ"] == "HOURLY" and parts.keys().isdisjoint(_TIMES[1:])
    ):
        raise Unreadable(f"repeats more than {MAX_A_DAY} times a day")
    filtered = any(name.startswith("BY") for name in parts)
    if (
        (step < timedelta(hours=1) and filtered)
        or (step == timedelta(hours=1) and "BYSETPOS" in parts)
        or parts.get("BYSETPOS", "").count(",") >= 8
        or parts.get("BYDAY", "").count(",") >= 35
    ):
        raise Unreadable("has a repeat rule that is too intricate")


def expand(
    pattern: str, first: datetime, since: datetime, until: datetime, budget: Budget
) -> Iterator[datetime]:
    """Yield the clock times from `since` to `until` of a rule that began at `first`."""
    if first > until:
        return
    budget.check()
    parts = _parts(pattern)
    step = _STEPS[parts["FREQ"]]
    if step and "COUNT" not in parts:
        step *= int(parts.get("INTERVAL", 1))
        first += max(0, (since - first) // step - 1) * step
    # dateutil looks for a next time until the year 9999, even for 30 February. The calendar
    # repeats every 400 years, so starting in its last cycle ends that search twenty times sooner.
    shift = (MAXYEAR - 1 - until.year) // 400 * 400
    try:
        for shifted in rrulestr(pattern, dtstart=first.replace(year=first.year + shift)):
            budget.check()
            clock = shifted.replace(year=shifted.year - shift)
            if clock > until:
                return
            if clock >= since:
                yield clock
    except (ValueError, IndexError, TypeError, OverflowError):
        raise Unreadable(_NOT_UNDERSTOOD) from None
