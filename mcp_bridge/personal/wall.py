"""The Privacy Wall: every question asked about a member, and what was answered."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, func, or_, select

from mcp_bridge.personal.stores import PersonalStore
from mcp_bridge.personal.tables import WallEntry

KEPT_FOR = timedelta(days=90)
MOST_KEPT = 10_000
_PRUNE_EVERY = 50


def record(
    own: PersonalStore,
    asker: str | None,
    tool: str,
    question: dict[str, Any],
    answer: dict[str, Any],
    now: datetime,
) -> None:
    """Record a question and its answer. Call this in the transaction that worked the answer out."""
    last = own.session.scalar(select(func.max(WallEntry.number)).filter_by(member_id=own.member_id))
    number = (last or 0) + 1
    own.session.add(
        WallEntry(
            member_id=own.member_id,
            number=number,
            at=now,
            asker=asker,
            tool=tool,
            question=question,
            answer=answer,
        )
    )
    if number % _PRUNE_EVERY == 0:
        old = or_(WallEntry.at < now - KEPT_FOR, WallEntry.number <= number - MOST_KEPT)
        own.session.execute(delete(WallEntry).filter_by(member_id=own.member_id).where(old))


def exchanges(own: PersonalStore, *, before: int | None = None, limit: int = 50) -> list[WallEntry]:
    """Return a page of the wall, newest first."""
    rows = own.select(WallEntry).order_by(WallEntry.number.desc()).limit(limit)
    return list(own.session.scalars(rows.where(WallEntry.number < before) if before else rows))
