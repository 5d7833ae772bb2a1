"""Expands a repeat into days and start times. Nothing else in the household does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import Any, Self, get_args
from zoneinfo import ZoneInfo

from dateutil import rrule

from mcp_bridge.contract.common import Repeat, Weekday
from mcp_bridge.household.models import Series

_FREQUENCIES: dict[str, Any] = {"day": rrule.DAILY, "week": rrule.WEEKLY, "month": rrule.MONTHLY}


@dataclass(frozen=True)
class Schedule:
    """The days and time of a series, pauses aside. To try out a change, make a changed copy."""

    repeat: Repeat
    first_day: date  # The repeat is counted from this day, which need not be one of its days.
    clock: time
    zone: ZoneInfo

    @classmethod
    def of(cls, series: Series) -> Self:
        repeat = Repeat.model_validate(series.rule)
        return cls(repeat, series.first_day, series.local_time, ZoneInfo(series.time_zone))

    @classmethod
    def starting(cls, start: datetime, repeat: Repeat, zone: ZoneInfo) -> Self:
        local = start.astimezone(zone)
        return cls(repeat, local.date(), local.time(), zone)

    def with_repeat(self, **fields: Any) -> Self:
        return replace(self, repeat=self.repeat.model_copy(update=fields))

    def days(self, since: date | None = None, until: date = date.max) -> Iterator[date]:
        """Return the days from `since` to `until`, both included, in order."""
        repeat = self.repeat
        is_monthly = repeat.every == "month"
        rule = rrule.rrule(
            _FREQUENCIES[repeat.every],
            dtstart=datetime.combine(self.first_day, time()),
            until=datetime.combine(min(until, repeat.last_day or date.max), time()),
            interval=repeat.interval,
            byweekday=[getattr(rrule, code) for code in repeat.weekdays] or None,
            # A repeat on the 31st falls on the last day of a shorter month.
            bymonthday=(self.first_day.day, -1) if is_monthly else None,
            bysetpos=1 if is_monthly else None,
        )
        moments = rule.xafter(datetime.combine(since or self.first_day, time()), inc=True)
        return (moment.date() for moment in moments)

    def days_to_come(self, now: datetime, until: date = date.max) -> Iterator[date]:
        """Return the days whose start time has not passed."""
        days = self.days(now.astimezone(self.zone).date(), until)
        return (day for day in days if self.start_on(day) >= now)

    def falls_on(self, day: date) -> bool:
        return day in self.days(day, day)

    def start_on(self, day: date) -> datetime:
        return datetime.combine(day, self.clock, self.zone)

    def repeat_with_weekday(self) -> Repeat:
        """Return the repeat, with "every week" spelt out as, for example, "every Wednesday"."""
        if self.repeat.every != "week" or self.repeat.weekdays:
            return self.repeat
        return self.with_repeat(weekdays=[get_args(Weekday)[self.first_day.weekday()]]).repeat
