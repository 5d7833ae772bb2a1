"""Free, busy or unknown. Busy anywhere is busy; free needs every calendar to agree."""

from datetime import datetime, tzinfo

from mcp_bridge.contract.personal import Answer, FreeWindows, Window
from mcp_bridge.personal import periods, sources, timetable
from mcp_bridge.personal.ics import Period
from mcp_bridge.personal.stores import Own


def free_windows(own: Own, zone: tzinfo, window: Period, now: datetime) -> FreeWindows:
    """`window` is in UTC, and `zone` is the member's own."""
    typed = timetable.busy_times(own, min(now, window.start))
    hours, calendars = timetable.usual_hours(own), sources.listed(own)

    busy = [Period(each.start, each.end) for each in typed]
    doubtful = [] if typed or calendars or hours is not None else [window]
    if hours is not None:
        busy += periods.outside(window, timetable.usual_periods(hours, zone, window))
    for source in calendars:
        reading = sources.reading(own, source, zone, window, now)
        busy += reading.busy
        doubtful += [span for span, _ in reading.doubts]

    free = periods.outside(window, busy + doubtful)
    return FreeWindows(
        free=_windows(free),
        busy=_windows(periods.within(window, busy)),
        unknown=_windows(periods.outside(window, busy + free)),
        conditions=own.profile.conditions,
    )


def availability(own: Own, zone: tzinfo, window: Period, now: datetime) -> Answer:
    found = free_windows(own, zone, window, now)
    if found.busy:
        return Answer(status="busy")
    return Answer(status="unknown" if found.unknown else "free", conditions=found.conditions)


def _windows(found: list[Period]) -> list[Window]:
    return [Window(start=start, end=end) for start, end in found]
