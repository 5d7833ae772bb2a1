"""Brings a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection

from mcp_bridge.storage.database import Database, wait_to_migrate

FOLDER = Path(__file__).parent


class NewerDatabase(Exception):
    """The database has a migration that this release does not know."""


def migrate(db: Database) -> None:
    """Run every missing migration in one transaction, so that a crash changes nothing."""
    with db.write() as session:
        upgrade(session.connection())


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Run the migrations up to `revision`, inside the caller's transaction."""
    if connection.dialect.name == "postgresql":
        wait_to_migrate(connection)
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
    try:
        command.upgrade(config, revision)
    except CommandError as error:
        raise NewerDatabase(
            "This database was written by a newer Family Relay. Upgrade to open it."
        ) from error
