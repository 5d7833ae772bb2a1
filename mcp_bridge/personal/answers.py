"""Works out free, busy or unknown. Any one calendar can say busy, but all must agree on free."""

from datetime import datetime, tzinfo

from mcp_bridge.contract.personal import Answer, FreeWindows, Window
from mcp_bridge.personal import periods, sources, timetable
from mcp_bridge.personal.ics import Period
from mcp_bridge.personal.stores import PersonalStore


def free_windows(own: PersonalStore, zone: tzinfo, window: Period, now: datetime) -> FreeWindows:
    """Split a UTC `window` into free, busy and unknown. `zone` is the member's own."""
    typed = timetable.busy_times(own, min(now, window.start))
    hours, calendars = timetable.usual_hours(own), sources.list_all(own)

    busy = [Period(each.start, each.end) for each in typed]
    doubtful = [] if typed or calendars or hours is not None else [window]
    if hours is not None:
        busy += periods.outside(window, timetable.usual_periods(hours, zone, window))
    for source in calendars:
        reading = sources.times_in(own, source, zone, window, now)
        busy += reading.busy
        doubtful += [span for span, _ in reading.doubts]

    free = periods.outside(window, busy + doubtful)
    return FreeWindows(
        free=_windows(free),
        busy=_windows(periods.within(window, busy)),
        unknown=_windows(periods.outside(window, busy + free)),
        conditions=own.profile.conditions,
    )


def availability(own: PersonalStore, zone: tzinfo, window: Period, now: datetime) -> Answer:
    found = free_windows(own, zone, window, now)
    if found.busy:
        return Answer(status="busy")
    return Answer(status="unknown" if found.unknown else "free", conditions=found.conditions)


def _windows(found: list[Period]) -> list[Window]:
    return [Window(start=start, end=end) for start, end in found]
