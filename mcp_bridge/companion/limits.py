"""Rate limits on signing in and on tokens, counted in the database that every process shares."""

import time
from datetime import timedelta
from math import ceil

from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from limits.storage import Storage
from sqlalchemy import delete
from sqlalchemy.exc import SQLAlchemyError

from mcp_bridge.accounts.hashing import hashed
from mcp_bridge.common.clock import real_now
from mcp_bridge.companion.context import services
from mcp_bridge.storage.limits import count
from mcp_bridge.storage.models import RateWindow

SIGN_IN_MAILS = "20 per 10 minutes"
ATTEMPTS = "60 per minute"
TOKEN_REQUESTS = "120 per minute"
EXPORTS = "20 per hour"
REGISTRATIONS = "30 per hour"


class DatabaseStorage(Storage):
    """Lets flask-limiter keep its fixed windows in the current app's database."""

    STORAGE_SCHEME = ["relay-database"]

    @property
    def base_exceptions(self) -> type[Exception]:
        return SQLAlchemyError

    def incr(self, key: str, expiry: int, amount: int = 1) -> int:
        with services().db.write() as session:
            return count(session, _name(key), timedelta(seconds=expiry), amount)[0]

    def get(self, key: str) -> int:
        window = self._window(key)
        return window.used if window else 0

    def get_expiry(self, key: str) -> float:
        window = self._window(key)
        return window.ends_at.timestamp() if window else time.time()

    def check(self) -> bool:
        return True

    def clear(self, key: str) -> None:
        with services().db.write() as session:
            session.execute(delete(RateWindow).filter_by(name=_name(key)))

    def reset(self) -> None:
        with services().db.write() as session:
            session.execute(delete(RateWindow).where(RateWindow.name.startswith("page:")))

    def _window(self, key: str) -> RateWindow | None:
        with services().db.read() as session:
            window = session.get(RateWindow, _name(key))
        return window if window and window.ends_at > real_now() else None


# The edge has already put a trusted proxy's client in the request's remote address.
limiter = Limiter(get_remote_address, storage_uri="relay-database://", strategy="fixed-window")


def seconds_to_wait() -> int:
    """Return how long it is until the limit that was just passed allows another request."""
    passed = limiter.current_limit
    return max(1, ceil(passed.reset_at - time.time())) if passed else 60


def _name(key: str) -> str:
    """Return the window's stored name. It is a hash, because the key holds an IP address."""
    return f"page:{hashed(key)}"
