"""One database, and the two kinds of transaction on it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.orm import Session

from mcp_bridge.storage.signals import Signals

LOCK_WAIT_SECONDS = 10


class _Session(Session):
    """Holds on to what it loads, so that `get` for the same row again costs no query."""


@event.listens_for(_Session, "loaded_as_persistent")
@event.listens_for(_Session, "pending_to_persistent")
def _hold(session: Session, row: object) -> None:
    session.info.setdefault("held", []).append(row)


class Database:
    def __init__(self, url: str) -> None:
        address = make_url(url)
        if address.get_backend_name() not in ("sqlite", "postgresql", "postgres"):
            raise ArgumentError("Only SQLite and PostgreSQL are supported.")
        self.is_sqlite = address.get_backend_name() == "sqlite"
        self.engine = _sqlite_engine(address) if self.is_sqlite else _postgresql_engine(address)
        self.signals = Signals(self.engine)
        self._writer = self.engine.execution_options(writing=True)
        # Queueing on a mutex is far fairer than SQLite's own sleep and retry.
        self._turn: AbstractContextManager[Any] = (
            threading.Lock() if self.is_sqlite else nullcontext()
        )
        self._thread = threading.local()

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A session that commits nothing. Its objects stay readable afterwards."""
        with _Session(self.engine, expire_on_commit=False) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that is durable when the block ends, and rolls back on an exception.

        SQLite has one writer at a time. On PostgreSQL, lock the row that you mean to change.
        """
        if getattr(self._thread, "writing", False):
            raise RuntimeError("Writes do not nest: pass the open session instead.")
        self._thread.writing = True
        try:
            with self._turn, _Session(self._writer, expire_on_commit=False) as session:
                yield session
                session.commit()
        finally:
            self._thread.writing = False
        self.signals.committed(session)

    def close(self) -> None:
        self.signals.close()
        self.engine.dispose()


def _sqlite_engine(url: URL) -> Engine:
    if url.database:
        path = Path(url.database)
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing any descriptor of an open database drops the process's locks on it.
        if not path.exists():
            path.touch(mode=0o600)
    engine = create_engine(
        url,
        connect_args={"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
        pool_size=16,
        max_overflow=-1,
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer that takes its lock only at the first write has already read stale rows.
        writing = connection.get_execution_options().get("writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


def _postgresql_engine(url: URL) -> Engine:
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"connect_timeout": 3},
        pool_size=10,
        max_overflow=20,
        pool_timeout=LOCK_WAIT_SECONDS,
        pool_pre_ping=True,
        pool_use_lifo=True,
        hide_parameters=True,
    )
