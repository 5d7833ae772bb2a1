"""The parts of a calendar that a member types: usual hours, busy times and conditions."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, time, timedelta, tzinfo

from sqlalchemy import delete

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.personal.ics import Period
from mcp_bridge.personal.stores import PersonalStore
from mcp_bridge.personal.tables import BusyTime
from mcp_bridge.storage import new_id

MAX_BUSY_TIMES = 500
MAX_CONDITIONS = 5
LONGEST_BUSY_TIME = timedelta(days=366)

Hours = Mapping[int, Sequence[tuple[time, time]]]
"""By weekday, 0 being Monday. A stretch that does not end after it starts runs past midnight."""

ANY_TIME: Hours = {day: [(time(0), time(0))] for day in range(7)}


def usual_hours(own: PersonalStore) -> Hours | None:
    stored = own.profile.usual_hours
    if stored is None:
        return None
    return {
        int(day): [(time.fromisoformat(start), time.fromisoformat(end)) for start, end in stretches]
        for day, stretches in stored.items()
    }


def set_usual_hours(own: PersonalStore, hours: Hours | None) -> None:
    """Store the hours outside which the member is busy. None removes them."""
    if hours is None:
        own.profile.usual_hours = None
        return
    own.profile.usual_hours = {
        str(day): [[f"{start:%H:%M}", f"{end:%H:%M}"] for start, end in stretches]
        for day, stretches in hours.items()
    }


def usual_periods(hours: Hours, zone: tzinfo, window: Period) -> Iterator[Period]:
    """Yield the usual hours near `window`. They follow local time when the clocks change."""
    day = window.start.astimezone(zone).date() - timedelta(days=1)
    while day <= window.end.astimezone(zone).date():
        for start, end in hours.get(day.weekday(), ()):
            last_day = day if end > start else day + timedelta(days=1)
            yield Period(
                datetime.combine(day, start, zone).astimezone(UTC),
                datetime.combine(last_day, end, zone).astimezone(UTC),
            )
        day += timedelta(days=1)


def busy_times(own: PersonalStore, since: datetime) -> list[BusyTime]:
    later = own.select(BusyTime).where(BusyTime.end > since).order_by(BusyTime.start)
    return list(own.session.scalars(later))


def add_busy_time(
    own: PersonalStore, start: datetime, end: datetime, note: str, *, now: datetime
) -> None:
    """Add a busy time, and drop those that are over. Only the member ever sees `note`."""
    start, end = start.astimezone(UTC), end.astimezone(UTC)
    if end <= start:
        raise Refusal("ends_too_soon", "It must end after it starts.", field="end")
    if end <= now:
        raise Refusal("in_the_past", "That is already over. Check the day.", field="day")
    if end - start > LONGEST_BUSY_TIME:
        raise Refusal("too_long", "A busy time can last a year at most.", field="last_day")
    over = delete(BusyTime).filter_by(member_id=own.member_id).where(BusyTime.end <= now)
    own.session.execute(over)
    listed = busy_times(own, now)
    if any((each.start, each.end, each.note) == (start, end, note) for each in listed):
        return  # The form was sent twice, and removing one copy would leave them busy.
    if len(listed) >= MAX_BUSY_TIMES:
        sentence = f"You have {MAX_BUSY_TIMES} busy times. Remove some, or add a calendar instead."
        raise Refusal("too_many", sentence)
    own.session.add(
        BusyTime(member_id=own.member_id, id=new_id("busy"), start=start, end=end, note=note)
    )


def remove_busy_time(own: PersonalStore, busy_time_id: str) -> None:
    own.session.execute(delete(BusyTime).filter_by(member_id=own.member_id, id=busy_time_id))


def publish_conditions(own: PersonalStore, conditions: Sequence[str]) -> None:
    """Store the conditions, which are the only words of a member's that go out with an answer."""
    if len(set(conditions)) > MAX_CONDITIONS:
        sentence = f"Keep it to {MAX_CONDITIONS} conditions, one on each line."
        raise Refusal("too_many", sentence, field="conditions")
    own.profile.conditions = list(dict.fromkeys(conditions))
