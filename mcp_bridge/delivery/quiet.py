"""Quiet hours, on the wall clock of the person who keeps them."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from mcp_bridge.delivery.models import Message, Preferences

WAITING = "waiting for their quiet hours to end"


def held_until(session: Session, message: Message, now: datetime) -> datetime | None:
    """When the message may go, or None if it may go now."""
    chosen = session.get(Preferences, message.recipient_id) if message.keeps_quiet_hours else None
    if chosen is None or chosen.quiet_from is None or chosen.quiet_until is None:
        return None
    if message.urgent and chosen.urgent_breaks_quiet:
        return None
    return quiet_ends(now, chosen.quiet_from, chosen.quiet_until, ZoneInfo(message.time_zone))


def quiet_ends(now: datetime, start: time, end: time, zone: ZoneInfo) -> datetime | None:
    """The first minute that is not quiet, or None if `now` is not.

    Walking in UTC gives the right answer when `end` is skipped or repeated by a clock change.
    """

    def is_quiet(moment: datetime) -> bool:
        wall = moment.astimezone(zone).time()
        return start <= wall < end if start <= end else wall >= start or wall < end

    if not is_quiet(now):
        return None
    moment = now.astimezone(UTC).replace(second=0, microsecond=0)
    while is_quiet(moment):
        moment += timedelta(minutes=1)
    return moment
