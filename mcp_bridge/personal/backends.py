"""The two homes for personal stores: a SQLite file each, or one PostgreSQL schema."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine, delete, func, select, text

from mcp_bridge.personal import migrations
from mcp_bridge.personal.tables import Profile
from mcp_bridge.storage.database import LOCK_WAIT_SECONDS, Database, wait_to_migrate

FOLDER = "personal"
SCHEMA = "personal"

_opening: ContextVar[Path] = ContextVar("opening")


class FileEach:
    """A SQLite file for each member. None is kept open, so idle members cost nothing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._engine = create_engine(
            "sqlite://", creator=_open_file, poolclass=NullPool, hide_parameters=True
        )

    def path(self, member_id: str) -> Path:
        if not re.fullmatch(r"[\w-]+", member_id, re.ASCII):
            raise ValueError("A member's ID must be safe as a file name.")
        return self.folder / f"{member_id}.sqlite3"

    def member_ids(self) -> list[str]:
        return sorted(path.stem for path in self.folder.glob("*.sqlite3"))

    def may_hold(self, member_id: str) -> bool:
        return self.path(member_id).exists()

    @contextmanager
    def connect(self, member_id: str, *, writing: bool) -> Iterator[Connection]:
        path = self.path(member_id)
        if writing and not path.exists():
            self.folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            # Unlike `touch`, this opens no descriptor, whose closing would drop SQLite's locks.
            sqlite3.connect(path).close()
            path.chmod(0o600)
        _opening.set(path)
        with self._engine.connect() as connection:
            if _version(connection) != len(migrations.STEPS):
                connection.exec_driver_sql("BEGIN IMMEDIATE")
                version = migrations.upgrade(connection, _version(connection))
                connection.exec_driver_sql(f"PRAGMA user_version={version}")
                connection.commit()
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection

    def delete(self, member_id: str) -> None:
        path = self.path(member_id)
        path.unlink(missing_ok=True)
        path.with_name(f"{path.name}-journal").unlink(missing_ok=True)

    def close(self) -> None:
        self._engine.dispose()


def _open_file() -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{_opening.get().as_uri()}?mode=rw",
        uri=True,
        timeout=LOCK_WAIT_SECONDS,
        isolation_level=None,
    )
    # A rollback journal, since a write-ahead log pays off only on a file that stays open.
    for pragma in ("journal_mode=TRUNCATE", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


class SharedSchema:
    """One schema for all, on its own connections so that no join reaches the household's tables."""

    def __init__(self, url: str) -> None:
        self._db = Database(url)
        self.engine = self._db.engine.execution_options(schema_translate_map={None: SCHEMA})
        with self._db.engine.begin() as connection:
            migrate_schema(connection)

    def member_ids(self) -> list[str]:
        with self.engine.connect() as connection:
            return sorted(connection.scalars(select(Profile.member_id)))

    def may_hold(self, member_id: str) -> bool:
        return True

    @contextmanager
    def connect(self, member_id: str, *, writing: bool) -> Iterator[Connection]:
        with self.engine.connect() as connection:
            if not writing:  # An answer must not mix a calendar's old rows with its new ones.
                connection.execution_options(isolation_level="REPEATABLE READ")
            connection.begin()
            yield connection

    def delete(self, member_id: str) -> None:
        with self.engine.begin() as connection:
            connection.execute(delete(Profile).where(Profile.member_id == member_id))

    def close(self) -> None:
        self._db.close()


def migrate_schema(connection: Connection) -> None:
    wait_to_migrate(connection)
    if connection.scalar(select(func.to_regnamespace(SCHEMA))) is None:
        connection.execute(text(f"CREATE SCHEMA {SCHEMA}"))
    connection.execute(text(f"CREATE TABLE IF NOT EXISTS {SCHEMA}.version (step integer NOT NULL)"))
    before = connection.scalar(text(f"SELECT max(step) FROM {SCHEMA}.version")) or 0
    after = migrations.upgrade(connection, before, SCHEMA)
    if after != before:
        connection.execute(text(f"INSERT INTO {SCHEMA}.version VALUES (:step)"), {"step": after})
