"""Wakes listeners after a commit, in every process. A signal is a hint, and carries no data."""

import logging
import threading
from collections.abc import Callable
from typing import Any

from sqlalchemy import Engine, func, select
from sqlalchemy.orm import Session

log = logging.getLogger(__name__)

ANYTHING = "*"
"""Sent after a gap in listening: any topic may have been missed."""

CONNECTING: dict[str, Any] = {"connect_timeout": 3, "keepalives_idle": 10, "keepalives_interval": 5}
"""Connection options with which even an idle listener notices that PostgreSQL has vanished."""

_CHANNEL = "family_relay"
Listener = Callable[[str], None]


def publish(session: Session, topic: str) -> None:
    """Signal `topic` to every listener if, and when, this session commits."""
    topics: set[str] = session.info.setdefault("topics", set())
    if topic not in topics and session.get_bind().dialect.name == "postgresql":
        session.execute(select(func.pg_notify(_CHANNEL, topic)))
    topics.add(topic)


class Signals:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._shared = engine.dialect.name == "postgresql"
        self._listeners: tuple[Listener, ...] = ()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Call `listener(topic)` on another thread. Return a function that unsubscribes."""
        self._listeners += (listener,)
        if self._shared and self._thread is None:
            self._thread = threading.Thread(target=self._listen, name="signals", daemon=True)
            self._thread.start()

        def unsubscribe() -> None:
            self._listeners = tuple(other for other in self._listeners if other is not listener)

        return unsubscribe

    def committed(self, session: Session) -> None:
        if not self._shared:
            for topic in session.info.get("topics", ()):
                self._deliver(topic)

    def close(self) -> None:
        self._closed.set()
        if self._thread:
            self._thread.join()

    def _deliver(self, topic: str) -> None:
        for listener in self._listeners:
            try:
                listener(topic)
            except Exception:
                log.exception("A signal's listener failed")

    def _listen(self) -> None:
        import psycopg  # Slow to import, and of no use with SQLite.

        _, options = self._engine.dialect.create_connect_args(self._engine.url)
        while not self._closed.is_set():
            try:
                with psycopg.connect(**(dict(options) | CONNECTING), autocommit=True) as connection:
                    connection.execute(f"LISTEN {_CHANNEL}")
                    self._deliver(ANYTHING)
                    while not self._closed.is_set():
                        for notice in connection.notifies(timeout=0.1):
                            self._deliver(notice.payload)
            except psycopg.Error:
                log.warning("Lost the database's notifications; reconnecting")
                self._closed.wait(1)
