"""Expands a repeat into days and start times. Nothing else in the household does."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby, islice
from typing import Any, NamedTuple, Self, get_args
from zoneinfo import ZoneInfo

from dateutil import rrule
from dateutil.relativedelta import relativedelta

from mcp_bridge.contract.common import Repeat, Weekday
from mcp_bridge.household.models import Series

# For each unit: its rrule frequency, one step of it, and the longest that a step can be.
_UNITS: dict[str, tuple[Any, relativedelta, timedelta]] = {
    "hour": (rrule.HOURLY, relativedelta(hours=1), timedelta(hours=1)),
    "day": (rrule.DAILY, relativedelta(days=1), timedelta(days=1)),
    "week": (rrule.WEEKLY, relativedelta(weeks=1), timedelta(weeks=1)),
    "month": (rrule.MONTHLY, relativedelta(months=1), timedelta(days=31)),
    "year": (rrule.YEARLY, relativedelta(years=1), timedelta(days=366)),
}


class Occurrence(NamedTuple):
    """One turn of a series, as its schedule gives it, wherever its task has since been moved."""

    day: date
    clock: time | None


@dataclass(frozen=True)
class Schedule:
    """The days and times of a series, pauses aside. To try out a change, make a changed copy."""

    repeat: Repeat
    first_day: date  # The repeat is counted from this day, which need not be one of its days.
    clock: time | None  # If the repeat gives the times, none on the first day is before this.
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

    def occurrences(
        self, since: date | None = None, until: date = date.max
    ) -> Iterator[Occurrence]:
        """Return the occurrences from `since` to `until`, both included, in order."""
        for day, turns in groupby(self._on_whole_days(since, until), lambda each: each.day):
            is_last = day == self.repeat.last_day
            yield from islice(turns, self.repeat.times_on_last_day if is_last else None)

    def _on_whole_days(self, since: date | None, until: date) -> Iterator[Occurrence]:
        repeat, since = self.repeat, max(since or self.first_day, self.first_day)
        moments = self._rules(since, min(until, repeat.last_day or date.max))
        for moment in moments.xafter(datetime.combine(since, time()), inc=True):
            day = moment.date()
            if repeat.every == "hour":
                if not self._is_skipped_by_clocks(moment):
                    yield Occurrence(day, moment.time())
            elif self._is_on_in_cycle(day):
                earliest = (day == self.first_day and self.clock) or time()
                clocks = [each for each in repeat.times if each >= earliest]
                yield from (
                    Occurrence(day, at) for at in (clocks if repeat.times else [self.clock])
                )

    def to_come(self, now: datetime, until: date = date.max) -> Iterator[Occurrence]:
        """Return the occurrences whose start time, or whose day if they have none, is not past."""
        found = self.occurrences(now.astimezone(self.zone).date(), until)
        return (each for each in found if self.start_on(*each) >= now)

    def days(self, since: date | None = None, until: date = date.max) -> Iterator[date]:
        return (day for day, _ in groupby(each.day for each in self.occurrences(since, until)))

    def days_to_come(self, now: datetime, until: date = date.max) -> Iterator[date]:
        return (day for day, _ in groupby(each.day for each in self.to_come(now, until)))

    def falls_on(self, day: date) -> bool:
        return day in self.days(day, day)

    def has(self, occurrence: Occurrence) -> bool:
        return occurrence in self.occurrences(occurrence.day, occurrence.day)

    def start_on(self, day: date, clock: time | None = None) -> datetime:
        """Return when an occurrence starts. With no time, it can start until its day is over."""
        return datetime.combine(day, clock or self.clock or time.max, self.zone)

    def repeat_with_weekday(self) -> Repeat:
        """Return the repeat, with "every week" spelt out as, for example, "every Wednesday"."""
        if self.repeat.every != "week" or self.repeat.weekdays:
            return self.repeat
        return self.with_repeat(weekdays=[get_args(Weekday)[self.first_day.weekday()]]).repeat

    def _rules(self, since: date, until: date) -> rrule.rruleset:
        """Return rules in local time that begin just before `since`, however old the series is."""
        repeat = self.repeat
        frequency, step, longest = _UNITS[repeat.every]
        periods = (since - self.first_day) // (longest * repeat.interval)
        clock = (repeat.every == "hour" and self.clock) or time()
        if repeat.every == "hour":
            periods = max(0, periods - 24)  # The first day's earlier hours were not counted.
        rules = rrule.rruleset()
        for days in self._days_in_period():
            rule = rrule.rrule(
                frequency,
                dtstart=datetime.combine(self.first_day, clock) + step * repeat.interval * periods,
                until=datetime.combine(until, time.max),
                interval=repeat.interval,
                bymonth=self.first_day.month if repeat.every == "year" else None,
                **days,
            )
            rules.rrule(rule)
        return rules

    def _days_in_period(self) -> list[dict[str, Any]]:
        """Return the arguments of each rrule that picks days out of a week, month or year."""
        repeat = self.repeat
        weekdays = [getattr(rrule, code) for code in repeat.weekdays]
        if repeat.nth and repeat.is_monday_to_friday:
            return [{"byweekday": weekdays, "bysetpos": repeat.nth}]
        if repeat.nth:
            return [{"byweekday": [day(nth) for day in weekdays for nth in repeat.nth]}]
        if repeat.every in ("month", "year"):
            # A repeat on the 31st falls on the last day of a shorter month.
            numbers = repeat.month_days or [self.first_day.day]
            return [{"bymonthday": (number, -1), "bysetpos": 1} for number in numbers]
        return [{"byweekday": weekdays or None}]

    def _is_on_in_cycle(self, day: date) -> bool:
        on, off = self.repeat.days_on, self.repeat.days_off
        return not (on and off) or (day - self.first_day).days % (on + off) < on

    def _is_skipped_by_clocks(self, moment: datetime) -> bool:
        """Return True for the hour that spring leaves out, if the next one is due anyway."""
        shown = moment.replace(tzinfo=self.zone).astimezone(UTC).astimezone(self.zone)
        return self.repeat.interval == 1 and shown.hour != moment.hour
