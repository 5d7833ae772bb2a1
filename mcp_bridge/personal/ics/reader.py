"""Turns a file into entries, each with the span of time outside which it can be ignored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from mcp_bridge.personal.ics import rules, syntax
from mcp_bridge.personal.ics.model import (
    DAWN,
    DAY,
    DUSK,
    Calendar,
    CalendarEvent,
    DefinedZones,
    Entry,
    Period,
    Unreadable,
    WrittenTime,
)
from mcp_bridge.personal.ics.syntax import Component, Property
from mcp_bridge.personal.ics.zones import ZoneNames

MAX_BYTES = 20 * 2**20
MAX_EVENTS = 50_000
ALWAYS = Period(DAWN, DUSK)

When = TypeVar("When", WrittenTime, WrittenTime | timedelta)


def read(data: bytes, owner: Iterable[str] = ()) -> Calendar:
    """Parse a file. Raise `Unreadable` only if it is no calendar at all, or is over a limit.

    `owner` is their email addresses, by which an invitation that they declined is known.
    """
    if len(data) > MAX_BYTES:
        raise Unreadable(f"It is larger than {MAX_BYTES // 2**20} MB.")
    found = list(syntax.calendars(data, owner, max_components=MAX_EVENTS))
    if not found:
        raise Unreadable(_why_not_a_calendar(data))
    entries: list[Entry] = []
    zones: DefinedZones = {}
    for calendar in found:
        names = ZoneNames(calendar)
        entries += _entries(calendar, names)
        if any(zones.setdefault(key, zone) != zone for key, zone in names.defined.items()):
            raise Unreadable("It defines one time zone in two ways. Add each calendar by itself.")
    if len(entries) > MAX_EVENTS:
        raise Unreadable(f"It has more than {MAX_EVENTS:,} events.")
    return Calendar(entries, zones)


def _why_not_a_calendar(data: bytes) -> str:
    if not data.strip():
        return "It is empty."
    if data.startswith(b"PK"):
        return "It is a zip file. Unzip it, and use the .ics file inside."
    if data.lstrip().startswith(b"<"):
        return "It is a web page, not a calendar. Look for an iCal or ICS address."
    return "It is not an iCalendar (.ics) file: it has no BEGIN:VCALENDAR line."


def _entries(calendar: Component, names: ZoneNames) -> Iterator[Entry]:
    if not calendar.closed:
        yield Entry(ALWAYS, doubt="The calendar is cut short: its last line is missing.")
    elif calendar.all("DTSTART") or any(map(_is_damaged, calendar.children)):
        yield Entry(
            ALWAYS, doubt="The calendar is damaged: its BEGIN and END lines do not pair up."
        )
    series: dict[str | int, list[CalendarEvent]] = defaultdict(list)
    for position, component in enumerate(calendar.children):
        try:
            if component.name == "VEVENT":
                event = _event(component, names)
                series[component.text("UID") or position].append(event)
            elif component.name == "VFREEBUSY":
                yield from _published_busy_times(component, names)
            elif component.name == "VAVAILABILITY":
                raise Unreadable("states working hours, which are not read from a file")
        except Unreadable as problem:
            if _is_busy(component):
                yield _doubt(component, problem)
    for events in series.values():
        if any(event.busy for event in events):
            yield Entry(_span(events), tuple(events))
    yield from _doubts_outside_published_dates(calendar)


def _is_damaged(component: Component) -> bool:
    unclosed = not component.closed and component.name not in ("VTODO", "VJOURNAL")
    return unclosed or len(component.all("DTSTART")) > 1


def _is_busy(event: Component) -> bool:
    # The last parameter runs on into the "MAILTO" of the value.
    answers = {
        owner.parameters.get("PARTSTAT", "").partition(":")[0] for owner in event.all("ATTENDEE")
    }
    return not (
        event.text("TRANSP") == "TRANSPARENT"
        or event.text("X-MICROSOFT-CDO-BUSYSTATUS") == "FREE"
        or event.text("STATUS") == "CANCELLED"
        or answers == {"DECLINED"}
    )


def _event(component: Component, names: ZoneNames) -> CalendarEvent:
    def first(name: str) -> WrittenTime | None:
        return next((_moment(found, found.value, names) for found in component.all(name)), None)

    def listed(name: str) -> Iterator[tuple[Property, str]]:
        values = (
            (found, value) for found in component.all(name) for value in found.value.split(",")
        )
        return ((found, value) for found, value in values if value.strip())

    replaces = first("RECURRENCE-ID")
    start = first("DTSTART") or replaces
    if start is None:
        raise Unreadable("has no start")
    length = component.text("DURATION")
    sequence = component.text("SEQUENCE")[:9]
    repeats = tuple(rules.parse(found.value) for found in component.all("RRULE") if found.value)
    end = first("DTEND") or (syntax.duration(length) if length else timedelta())
    if repeats and names.default:
        start, end = _in_default_zone(start, names.default), _in_default_zone(end, names.default)
    return CalendarEvent(
        start=start,
        end=end,
        busy=_is_busy(component),
        rules=repeats,
        added=tuple(_period(found, value, names) for found, value in listed("RDATE")),
        removed=tuple(_moment(found, value, names) for found, value in listed("EXDATE")),
        replaces=replaces,
        and_later=any(
            found.parameters.get("RANGE") == "THISANDFUTURE"
            for found in component.all("RECURRENCE-ID")
        ),
        sequence=int(sequence) if sequence.isdecimal() else 0,
    )


def _moment(found: Property, text: str, names: ZoneNames) -> WrittenTime:
    clock, in_utc, all_day = syntax.stamp(text)
    if all_day:
        return WrittenTime(clock, None, all_day=True)
    if in_utc:
        return WrittenTime(clock, "UTC")
    name = found.parameters.get("TZID")
    return WrittenTime(clock, names.key(name) if name else names.default)


def _in_default_zone(when: When, zone: str) -> When:
    """Move a UTC time to `zone`. Google writes repeats in UTC that follow the calendar's zone."""
    if isinstance(when, WrittenTime) and when.zone == "UTC":
        local = when.clock.replace(tzinfo=UTC).astimezone(ZoneInfo(zone))
        return WrittenTime(local.replace(tzinfo=None), zone)
    return when


def _period(
    found: Property, text: str, names: ZoneNames
) -> tuple[WrittenTime, WrittenTime | timedelta | None]:
    begins, _, ends = text.partition("/")
    start = _moment(found, begins, names)
    if not ends:
        return start, None
    return start, syntax.duration(ends) if "P" in ends else _moment(found, ends, names)


def _published_busy_times(component: Component, names: ZoneNames) -> Iterator[Entry]:
    for found in component.all("FREEBUSY"):
        if found.parameters.get("FBTYPE") != "FREE":
            for text in found.value.split(","):
                start, end = _period(found, text, names)
                if end is None:
                    raise Unreadable("has a busy time with no end")
                event = CalendarEvent(start, end)
                yield Entry(_span([event]), (event,))


def _doubts_outside_published_dates(calendar: Component) -> Iterator[Entry]:
    """For a file with only VFREEBUSY parts, yield doubts for the dates that it does not cover."""
    parts = [part for part in calendar.children if part.name in ("VEVENT", "VFREEBUSY")]
    if not parts or any(part.name == "VEVENT" for part in parts):
        return
    try:
        covered = sorted(
            Period(_taken_as_utc(part.text("DTSTART")), _taken_as_utc(part.text("DTEND")))
            for part in parts
        )
    except Unreadable:
        return
    known_until = DAWN
    for start, end in [*covered, Period(DUSK, DUSK)]:
        if start > known_until:
            doubt = "The calendar lists busy times only between certain dates."
            yield Entry(Period(known_until, start), doubt=doubt)
        known_until = max(known_until, end)


def _taken_as_utc(text: str) -> datetime:
    return syntax.stamp(text)[0].replace(tzinfo=UTC)


def _doubt(component: Component, problem: Unreadable) -> Entry:
    """Return a doubt for an unreadable event, as narrow as its readable parts allow."""
    try:
        start = _taken_as_utc(component.text("DTSTART"))
    except Unreadable:
        return Entry(ALWAYS, doubt=f"An event {problem}.")
    doubt = f"An event that starts on {start.day} {start:%B %Y} {problem}."
    if component.all("RDATE") or component.name != "VEVENT":
        return Entry(ALWAYS, doubt=doubt)
    try:
        if component.all("DTEND"):
            length = abs(_taken_as_utc(component.text("DTEND")) - start)
        else:
            length = abs(syntax.duration(component.text("DURATION") or "P1D"))
        untils = [found.value.partition("UNTIL=")[2] for found in component.all("RRULE")]
        last = max([start, *(_taken_as_utc(until.partition(";")[0]) + DAY for until in untils)])
        end = last + min(length, DUSK - last) + DAY
    except Unreadable:
        end = DUSK
    endless = any(found.parameters.get("RANGE") for found in component.all("RECURRENCE-ID"))
    return Entry(Period(start - DAY, DUSK if endless else end), doubt=doubt)


def _span(events: list[CalendarEvent]) -> Period:
    """Return a span that holds all the events, with margins wider than any zone's offset."""
    if any(event.and_later for event in events):
        return ALWAYS
    clocks, latest = [], DUSK.replace(tzinfo=None)
    for event in events:
        ends = _end_clock(event.start, event.end)
        length = abs(ends - event.start.clock)
        clocks += [event.start.clock, ends]
        lasts = [rule.until.clock if rule.until else latest for rule in event.rules]
        for start, end in event.added:
            clocks += [start.clock, _end_clock(start, end or timedelta())]
            lasts.append(start.clock)
        clocks += [last + min(length, latest - last) for last in lasts]
    return Period(min(clocks).replace(tzinfo=UTC) - DAY, max(clocks).replace(tzinfo=UTC) + 2 * DAY)


def _end_clock(start: WrittenTime, end: WrittenTime | timedelta) -> datetime:
    return end.clock if isinstance(end, WrittenTime) else start.clock + end
