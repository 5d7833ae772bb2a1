"""Named values about the installation as a whole."""

from contextlib import suppress

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError

from mcp_bridge.storage.database import Database
from mcp_bridge.storage.models import Fact


def read(db: Database, name: str) -> str | None:
    with db.engine.connect() as connection:
        return connection.scalar(select(Fact.value).filter_by(name=name))


def set_if_missing(db: Database, name: str, value: str) -> str | None:
    """Set a fact unless it is already set, and return the stored value."""
    if read(db, name) is None:
        with suppress(IntegrityError), db.write() as session:
            session.add(Fact(name=name, value=value))
    return read(db, name)
