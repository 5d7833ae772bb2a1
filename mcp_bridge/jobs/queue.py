"""Putting jobs on the queue and taking them off, inside the caller's transaction."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, bindparam, delete, exists, func, or_, select, update
from sqlalchemy.orm import Session

from mcp_bridge.clock import real_now
from mcp_bridge.jobs.models import Job
from mcp_bridge.storage import signals

LEASE = timedelta(seconds=15)
LONGEST_BACKOFF = timedelta(minutes=5)


def topic(kind: str) -> str:
    return f"jobs:{kind}"


def enqueue(
    session: Session,
    kind: str,
    payload: dict[str, Any],
    due: datetime | None = None,
    key: str | None = None,
    *,
    after: timedelta = timedelta(0),
) -> None:
    """Adds a job for `due` on the household clock, or else `after` a stretch of real time.

    It replaces any job with the same `key`.
    """
    if key:
        cancel(session, key)
    session.add(
        Job(
            kind=kind,
            payload=payload,
            key=key,
            due_at=due or real_now() + after,
            on_household_clock=due is not None,
        )
    )
    if due is None and not after:
        signals.publish(session, topic(kind))


def cancel(session: Session, key: str) -> None:
    session.execute(delete(Job).where(Job.key == key))


def finish(session: Session, job: Job) -> bool:
    """Takes a job off the queue. False if it was cancelled, or another worker got there first.

    A handler that calls this in the transaction of its own change runs exactly once.
    """
    return session.scalar(delete(Job).where(Job.id == job.id).returning(Job.id)) is not None


# Built once: every worker runs it each second.
_ANY_DUE = select(
    or_(
        *(
            exists().where(
                Job.kind == bindparam("kind"),
                Job.on_household_clock == (clock == "household_now"),
                Job.due_at <= bindparam(clock),
            )
            for clock in ("household_now", "real_now")
        )
    )
)


def any_due(connection: Connection, kind: str, household_now: datetime) -> bool:
    moment = {"kind": kind, "household_now": household_now, "real_now": real_now()}
    return bool(connection.scalar(_ANY_DUE, moment))


def next_on_household_clock(session: Session) -> datetime | None:
    return session.scalar(select(func.min(Job.due_at)).where(Job.on_household_clock))


def claim(session: Session, kind: str, household_now: datetime) -> Job | None:
    """Leases the longest-due job of a kind, the household's timers first."""
    for on_household_clock, now in ((True, household_now), (False, real_now())):
        job = session.scalar(
            select(Job)
            .filter_by(kind=kind, on_household_clock=on_household_clock)
            .where(Job.due_at <= now)
            .order_by(Job.due_at, Job.id)
            .limit(1)
            .with_for_update(skip_locked=True)
        )
        if job:
            job.due_at, job.on_household_clock = real_now() + LEASE, False
            job.attempts += 1
            return job
    return None


def put_off(session: Session, job_ids: Collection[int], delay: timedelta) -> None:
    session.execute(update(Job).where(Job.id.in_(job_ids)).values(due_at=real_now() + delay))


def backoff(attempts: int) -> timedelta:
    """1, 2, 4… seconds, then steady. Only a handler gives up on its job."""
    return min(timedelta(seconds=2 ** min(attempts - 1, 16)), LONGEST_BACKOFF)
