"""Rate limits counted in the database, so that they hold across processes and restarts."""

import threading
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, text
from sqlalchemy.orm import Session

from mcp_bridge.common.clock import real_now
from mcp_bridge.storage.base import UtcDateTime
from mcp_bridge.storage.database import Database
from mcp_bridge.storage.models import RateWindow

# Both databases spell this alike, and SQLAlchemy would compile its own upsert afresh each time.
_COUNT = (
    text("""
        INSERT INTO rate_windows AS w (name, used, ends_at) VALUES (:window, :amount, :later)
        ON CONFLICT (name) DO UPDATE SET
            used = CASE WHEN w.ends_at <= :now THEN :amount ELSE w.used + :amount END,
            ends_at = CASE WHEN w.ends_at <= :now THEN :later ELSE w.ends_at END
        RETURNING used, ends_at
    """)
    .bindparams(bindparam("now", type_=UtcDateTime), bindparam("later", type_=UtcDateTime))
    .columns(RateWindow.used, RateWindow.ends_at)
)


def count(session: Session, name: str, per: timedelta, amount: int = 1) -> tuple[int, datetime]:
    """Count uses in a window that began at its first use. Return its total and its end."""
    connection, now = session.connection(), real_now()
    use = {"window": name, "amount": amount, "now": now, "later": now + per}
    used, ends_at = connection.execute(_COUNT, use).one()
    return used, ends_at


def spend(session: Session, name: str, limit: int, per: timedelta) -> bool:
    """Count one use, and return True if it was within the limit."""
    return count(session, name, per)[0] <= limit


def prune(session: Session, now: datetime) -> None:
    session.execute(delete(RateWindow).where(RateWindow.ends_at < now))


class Allowance:
    """A rate limit that reserves uses in blocks, so that most uses need no database write."""

    BLOCK = 25
    REMEMBERED = 4096

    def __init__(self, db: Database, limit: int, per: timedelta) -> None:
        self._db, self._limit, self._per = db, limit, per
        self._reserved: dict[str, tuple[int, datetime]] = {}
        self._lock = threading.Lock()

    def spend(self, name: str) -> bool:
        if self._take(name):
            return True
        with self._db.write() as session:
            used, ends_at = count(session, name, self._per, self.BLOCK)
        granted = min(self.BLOCK, self._limit - (used - self.BLOCK))
        if granted <= 0:
            return self._take(name)
        with self._lock:
            if len(self._reserved) >= self.REMEMBERED:
                self._reserved.clear()
            left, until = self._reserved.get(name, (0, ends_at))
            self._reserved[name] = ((left if until == ends_at else 0) + granted - 1, ends_at)
        return True

    def _take(self, name: str) -> bool:
        with self._lock:
            now = real_now()
            left, until = self._reserved.get(name, (0, now))
            if not left or until <= now:
                return False
            self._reserved[name] = (left - 1, until)
            return True
