"""Brings a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection

from mcp_bridge.storage.database import Database, wait_to_migrate


class NewerDatabase(Exception):
    pass


def migrate(db: Database) -> None:
    with db.write() as session:
        upgrade(session.connection())


def upgrade(connection: Connection) -> None:
    """Part of the caller's transaction."""
    if connection.dialect.name == "postgresql":
        wait_to_migrate(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    try:
        command.upgrade(config, "head")
    except CommandError as error:
        raise NewerDatabase(
            "This database was written by a newer Family Relay. Upgrade to open it."
        ) from error
