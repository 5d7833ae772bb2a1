"""The Privacy Wall: every question asked about a member, and what was answered."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, func, or_, select

from mcp_bridge.personal.stores import Own
from mcp_bridge.personal.tables import Exchange

KEPT_FOR = timedelta(days=90)
MOST_KEPT = 10_000
_PRUNE_EVERY = 50


def record(
    own: Own,
    asker: str | None,
    tool: str,
    question: dict[str, Any],
    answer: dict[str, Any],
    now: datetime,
) -> None:
    """In the transaction that worked the answer out, so that none leaves unrecorded."""
    last = own.session.scalar(select(func.max(Exchange.number)).filter_by(member_id=own.member_id))
    number = (last or 0) + 1
    own.session.add(
        Exchange(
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
        old = or_(Exchange.at < now - KEPT_FOR, Exchange.number <= number - MOST_KEPT)
        own.session.execute(delete(Exchange).filter_by(member_id=own.member_id).where(old))


def exchanges(own: Own, *, before: int | None = None, limit: int = 50) -> list[Exchange]:
    """The newest first."""
    rows = own.select(Exchange).order_by(Exchange.number.desc()).limit(limit)
    return list(own.session.scalars(rows.where(Exchange.number < before) if before else rows))
