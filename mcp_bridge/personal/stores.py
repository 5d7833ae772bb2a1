"""Opens one member's store at a time. A store is made by the first write to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from pydantic_core import to_jsonable_python
from sqlalchemy import Select, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Session

from mcp_bridge.common.settings import Settings
from mcp_bridge.personal.backends import FOLDER, FileEach, SharedSchema
from mcp_bridge.personal.receipts import encode
from mcp_bridge.personal.tables import BusyTime, Profile, Source, WallEntry
from mcp_bridge.storage.keys import InstallationKey

Row = TypeVar("Row", BusyTime, Source, WallEntry)


@dataclass(frozen=True)
class PersonalStore:
    """One member's open store."""

    session: Session
    profile: Profile

    @property
    def member_id(self) -> str:
        return self.profile.member_id

    def select(self, table: type[Row]) -> Select[Row]:
        return select(table).filter_by(member_id=self.member_id)


class PersonalStores:
    def __init__(self, settings: Settings, key: InstallationKey) -> None:
        self.key = key
        self.backend = (
            FileEach(settings.data.resolve() / FOLDER)
            if settings.database.startswith("sqlite")
            else SharedSchema(settings.database)
        )

    @contextmanager
    def read(self, member_id: str) -> Iterator[PersonalStore | None]:
        """Open a member's store for reading. Yield None if they have none yet."""
        if not self.backend.may_hold(member_id):
            yield None
            return
        with self.backend.connect(member_id, writing=False) as connection, Session(connection) as s:
            profile = s.get(Profile, member_id)
            yield PersonalStore(s, profile) if profile else None

    @contextmanager
    def write(self, member_id: str) -> Iterator[PersonalStore]:
        """Open and lock a member's store, creating it if need be. Commit when the block ends."""
        with self.backend.connect(member_id, writing=True) as connection, Session(connection) as s:
            profile = s.get(Profile, member_id, with_for_update=True)
            yield PersonalStore(s, profile or self._create(s, member_id))
            s.flush()
            connection.commit()

    def _create(self, session: Session, member_id: str) -> Profile:
        signing_key = Ed25519PrivateKey.generate()
        insert = sqlite.insert if isinstance(self.backend, FileEach) else postgresql.insert
        session.execute(
            insert(Profile)
            .values(
                member_id=member_id,
                public_key=encode(signing_key.public_key().public_bytes_raw()),
                sealed_signing_key=self.key.encrypt(signing_key.private_bytes_raw()),
            )
            .on_conflict_do_nothing()
        )
        return session.get_one(Profile, member_id, with_for_update=True)

    def public_key(self, member_id: str) -> str:
        """Return the member's public key, creating their store if need be. It never changes."""
        with self.read(member_id) as own:
            if own:
                return own.profile.public_key
        with self.write(member_id) as own:
            return own.profile.public_key

    def export(self, member_id: str) -> dict[str, Any]:
        """Return a store's contents for JSON, without the signing key and feed addresses."""
        with self.read(member_id) as own:
            if own is None:
                return {}
            return {
                "public_key": own.profile.public_key,
                "usual_hours": own.profile.usual_hours,
                "conditions": own.profile.conditions,
                "busy_times": _export_rows(own, BusyTime, "start", "end", "note"),
                "calendars": _export_rows(own, Source, "name", "read_at", "problem", "doubt"),
                "privacy_wall": _export_rows(
                    own, WallEntry, "at", "asker", "tool", "question", "answer"
                ),
            }

    def delete(self, member_id: str) -> None:
        self.backend.delete(member_id)

    def close(self) -> None:
        self.backend.close()


def _export_rows(own: PersonalStore, table: type[Row], *columns: str) -> list[dict[str, Any]]:
    return [
        {column: to_jsonable_python(getattr(row, column)) for column in columns}
        for row in own.session.scalars(own.select(table))
    ]
