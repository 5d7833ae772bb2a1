"""Works out when events fall, from their repeats, exceptions and changed occurrences."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta, tzinfo

from mcp_bridge.personal.ics import rules
from mcp_bridge.personal.ics.model import (
    DAY,
    Calendar,
    CalendarEvent,
    OutOfTime,
    Period,
    Reading,
    Unreadable,
    WrittenTime,
)
from mcp_bridge.personal.ics.zones import Clocks

# An appointment that was saved with no length still takes some of its owner's time.
SHORTEST = timedelta(minutes=1)

OccurrenceKey = date | datetime
"""Identifies one occurrence: by its day in an all-day series, otherwise by its instant."""


def between(calendar: Calendar, home: tzinfo, window: Period) -> Reading:
    """Return the busy and doubtful times in `window`. Times with no zone are local to `home`."""
    reading, budget = Reading(), rules.Budget()
    clocks = Clocks(calendar.zones, home, budget)
    for entry in calendar.entries:
        if not _overlap(entry.span, window):
            continue
        if entry.doubt:
            reading.doubts.append((entry.span, entry.doubt))
            continue
        try:
            series = _Series(entry.events, clocks, budget)
            for event, start in series.occurrences(window):
                period = series.period(event, start)
                if series.runs_backwards(event):
                    if _overlap(span := _widest_reading(period), window):
                        reading.doubts.append((span, _describe_backwards(start)))
                elif _overlap(period, window):
                    reading.busy.append(period)
        except Unreadable as problem:
            reading.doubts.append((entry.span, f"An event {problem}."))
            reading.ran_out_of_time |= isinstance(problem, OutOfTime)
        except OverflowError:
            reading.doubts.append((entry.span, "An event lasts for thousands of years."))
    return reading


def _overlap(one: Period, other: Period) -> bool:
    return one.start < other.end and other.start < one.end


def _widest_reading(period: Period) -> Period:
    """Cover both readings of 21:00 to 06:00 on one date: a night shift, or two swapped times."""
    written_end, start = period
    return Period(written_end, written_end + ((start - written_end) // DAY + 1) * DAY)


def _describe_backwards(start: WrittenTime) -> str:
    return f"An event on {start.clock.day} {start.clock:%B %Y} ends before it starts."


class _Series:
    """The events that share a UID: an original, and changes to some of its occurrences."""

    def __init__(
        self, events: Sequence[CalendarEvent], clocks: Clocks, budget: rules.Budget
    ) -> None:
        self._clocks, self._budget = clocks, budget
        originals = [event for event in events if event.replaces is None]
        # Some programs give unrelated events one UID, so only a later revision displaces another.
        newest = max((event.sequence for event in originals), default=0)
        self._originals = [event for event in originals if event.sequence == newest]
        self._changes = sorted(
            ((event.replaces, event) for event in events if event.replaces),
            key=lambda change: change[1].sequence,
        )

    def occurrences(self, window: Period) -> Iterator[tuple[CalendarEvent, WrittenTime]]:
        """Yield each busy occurrence near the window, as its event and its own start."""
        for original in self._originals:
            self._budget.check()
            yield from self._occurrences_of(original, window)
        if not self._originals:  # An invitation to single occurrences of somebody else's series.
            for change in dict(self._changes).values():
                if change.busy:
                    yield change, change.start

    def _occurrences_of(
        self, original: CalendarEvent, window: Period
    ) -> Iterator[tuple[CalendarEvent, WrittenTime]]:
        first = original.start
        changes = {self._key(replaced, first): change for replaced, change in self._changes}
        removed = {self._key(moment, first) for moment in original.removed}
        removed_days = {moment.clock.date() for moment in original.removed if moment.all_day}
        for key, change in changes.items():
            if change.busy and key not in removed and not self._is_left_over(change, original):
                yield change, change.start

        onwards = sorted((key for key in changes if changes[key].and_later), reverse=True)
        shifts = {key: self._shift(changes[key]) for key in onwards}
        reach = max(self._length(event) for event in (original, *changes.values()))
        reach += max(map(abs, shifts.values()), default=timedelta())
        for start, own_end in self._starts(original, window, reach):
            self._budget.check()
            key = self._key(start, first)
            if key in removed or key in changes or start.clock.date() in removed_days:
                continue
            since = next((earlier for earlier in onwards if earlier < key), None)
            event = changes[since] if since else original
            if since:
                start = start._replace(clock=start.clock + shifts[since])
            if event.busy:
                yield CalendarEvent(start, own_end) if own_end else event, start

    def _is_left_over(self, change: CalendarEvent, original: CalendarEvent) -> bool:
        """Return True for an old copy of an occurrence, left after its series was cut short."""
        if not (change.rules and original.rules and change.sequence < original.sequence):
            return False
        replaced = change.replaces or change.start
        return not any(self._is_not_after(replaced, rule.until) for rule in original.rules)

    def _starts(
        self, event: CalendarEvent, window: Period, reach: timedelta
    ) -> Iterator[tuple[WrittenTime, WrittenTime | timedelta | None]]:
        first = event.start
        if not event.rules or any(self._is_not_after(first, rule.until) for rule in event.rules):
            yield first, None
        for start, end in event.added:
            if start.all_day and not first.all_day:  # A date with no time may mean any time.
                yield start, end or DAY
            else:
                yield self._completed_from(start, first), end
        since = window.start.replace(tzinfo=None) - 2 * DAY
        since -= min(reach, max(since - first.clock, timedelta()))
        until = window.end.replace(tzinfo=None) + 2 * DAY
        until += reach if any(change.and_later for _, change in self._changes) else timedelta()
        for rule in event.rules:
            last = min(until, rule.until.clock + 2 * DAY) if rule.until else until
            for clock in rules.expand(rule.pattern, first.clock, since, last, self._budget):
                if self._is_not_after(start := first._replace(clock=clock), rule.until):
                    yield start, None

    def _is_not_after(self, start: WrittenTime, until: WrittenTime | None) -> bool:
        if until is None:
            return True
        if (start.all_day or until.all_day) and start.clock.date() <= until.clock.date():
            return True
        if until.zone is None:
            return start.clock <= until.clock
        return self._clocks.instant(start) <= self._clocks.instant(until)

    @staticmethod
    def _completed_from(moment: WrittenTime, first: WrittenTime) -> WrittenTime:
        """Give an exception the series' zone or time of day, if it has none of its own."""
        if moment.all_day and not first.all_day:
            return first._replace(clock=datetime.combine(moment.clock, first.clock.time()))
        return moment if moment.zone else moment._replace(zone=first.zone)

    def _key(self, moment: WrittenTime, first: WrittenTime) -> OccurrenceKey:
        if not first.all_day:
            return self._clocks.instant(self._completed_from(moment, first))
        # A local midnight written in UTC falls up to half a day to either side.
        return (moment.clock + DAY / 2 if moment.zone == "UTC" else moment.clock).date()

    def _shift(self, change: CalendarEvent) -> timedelta:
        replaced = self._completed_from(change.replaces or change.start, change.start)
        if replaced.zone == change.start.zone:
            return change.start.clock - replaced.clock
        return self._clocks.instant(change.start) - self._clocks.instant(replaced)

    @staticmethod
    def _length(event: CalendarEvent) -> timedelta:
        end = event.end
        return abs(end.clock - event.start.clock if isinstance(end, WrittenTime) else end)

    def runs_backwards(self, event: CalendarEvent) -> bool:
        start, end = event.start, event.end
        if isinstance(end, timedelta):
            return end < timedelta()
        if end.zone in (start.zone, None):
            return end.clock < start.clock
        return self._clocks.instant(end) < self._clocks.instant(start)

    def period(self, event: CalendarEvent, start: WrittenTime) -> Period:
        """Return the period of `event` if moved to `start`. Only whole days follow the clock."""
        instant, end = self._clocks.instant, event.end
        if isinstance(end, timedelta):
            days = timedelta(days=end.days)
            ends = instant(start._replace(clock=start.clock + days)) + (end - days)
        elif end.zone in (event.start.zone, None):
            ends = instant(start._replace(clock=start.clock + (end.clock - event.start.clock)))
        else:
            ends = instant(start) + (instant(end) - instant(event.start))
        begins, ends = sorted((instant(start), ends))
        if begins == ends and start.all_day:
            ends = instant(start._replace(clock=start.clock + DAY))
        return Period(begins, ends if ends > begins else begins + SHORTEST)
