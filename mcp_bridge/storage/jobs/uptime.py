"""Records when the service was down, so that an outage is not taken for a member's silence."""

from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from mcp_bridge.common.clock import real_now
from mcp_bridge.storage.jobs.models import Heartbeat, Outage

STALLED_AFTER = timedelta(seconds=60)


def beat(session: Session, household_now: datetime) -> None:
    last = session.get(Heartbeat, 1, with_for_update=True)
    if last is None:
        # There is no row to lock yet, so another process that is starting may get there first.
        with suppress(IntegrityError), session.begin_nested():
            session.add(Heartbeat(id=1, at=real_now(), household_at=household_now))
        return
    if real_now() - last.at > STALLED_AFTER and last.household_at < household_now:
        session.add(Outage(start=last.household_at, end=household_now))
    last.at, last.household_at = real_now(), household_now


def is_running(session: Session) -> bool:
    last = session.get(Heartbeat, 1)
    return last is not None and real_now() - last.at <= STALLED_AFTER


def outages(session: Session, start: datetime, end: datetime) -> list[Outage]:
    """Return the outages that overlap a stretch of household time."""
    overlapping = select(Outage).where(Outage.end >= start, Outage.start <= end)
    return list(session.scalars(overlapping.order_by(Outage.start)))
