"""Restores a backup into an empty installation, on either database. It overwrites nothing."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import inspect, make_url

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.household.models import Member
from mcp_bridge.operations import after_restore, archive, copying
from mcp_bridge.operations.archive import ANSWERS_FILE, BackupError
from mcp_bridge.personal.backends import FOLDER, SCHEMA, FileEach, migrate_schema
from mcp_bridge.storage import Database
from mcp_bridge.storage.files import put_in_place
from mcp_bridge.storage.keys import KEY_FILE
from mcp_bridge.storage.migrations import migrate, upgrade

LONGEST_MOVE = timedelta(days=1)
# Marks a folder's SQLite database as no longer the one in use.
_MOVED = "relay.sqlite3.moved"


def restore(
    settings: Settings, source: Path, *, is_move: bool = False
) -> tuple[archive.Manifest, list[Member]]:
    """Restore a backup. Return its manifest, and the organisers who can review access.

    Access is put on hold for that review, except in a move: nothing has happened since that backup.
    """
    data = settings.data.resolve()
    data.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".restore-", dir=data) as name:
        folder = Path(name)
        manifest = archive.unpack(source, folder)
        is_fresh = real_now() - manifest.taken_at <= LONGEST_MOVE
        if is_move and not is_fresh:
            raise BackupError("That backup is over a day old. Take a new one, or leave out --move.")
        is_move = is_move or (is_fresh and _matches_database_in_use(data, folder))
        _migrate_unpacked(folder)
        organisers = (
            []
            if is_move
            else after_restore.prepare_restored_data(settings, folder, manifest.taken_at)
        )
        if settings.database.startswith("sqlite"):
            _restore_to_sqlite(settings, folder)
        else:
            _restore_to_postgresql(settings, folder)
        # Without its answers, the next `setup` would move the server to the default port.
        if (folder / ANSWERS_FILE).exists() and not (data / ANSWERS_FILE).exists():
            put_in_place(folder / ANSWERS_FILE, data / ANSWERS_FILE)
    return manifest, organisers


def _matches_database_in_use(data: Path, unpacked: Path) -> bool:
    """Return True if `data` still has the SQLite database in use, and it equals the backup's."""
    if (data / _MOVED).exists() or not (data / archive.DATABASE).is_file():
        return False
    try:
        with (
            closing(sqlite3.connect(data / archive.DATABASE)) as live,
            closing(sqlite3.connect(unpacked / archive.DATABASE)) as saved,
        ):
            return all(a == b for a, b in zip_longest(live.iterdump(), saved.iterdump()))
    except sqlite3.DatabaseError:
        return False


def _migrate_unpacked(folder: Path) -> None:
    """Migrate the unpacked copy, so that an older release's backup restores too."""
    with archive.database_in(folder) as db:
        migrate(db)
    with closing(FileEach(folder / FOLDER)) as stores:
        for member_id in stores.member_ids():
            with stores.connect(member_id, writing=False):
                pass  # Opening a personal store migrates it.


def _restore_to_sqlite(settings: Settings, folder: Path) -> None:
    database = Path(make_url(settings.database).database or "")
    stores = settings.data / FOLDER
    # A log left by an earlier database would be replayed into this one.
    log = database.with_name(f"{database.name}-wal")
    if present := next(filter(Path.exists, (database, log, *stores.glob("*"))), None):
        raise BackupError(
            f"{present} already exists. Stop the server and move {settings.data} aside, "
            "or set FAMILY_RELAY_DATA to a new folder."
        )
    _restore_key(settings, folder)
    put_in_place(folder / FOLDER, stores)
    # The database goes last, since its presence is what makes this an installation.
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = database.with_name(f"{database.name}.restoring")
    shutil.move(folder / archive.DATABASE, draft)  # It may belong on another disk.
    put_in_place(draft, database)


def _restore_to_postgresql(settings: Settings, folder: Path) -> None:
    """Make and fill the tables in one transaction, so that a failure leaves none."""
    with (
        archive.database_in(folder) as saved,
        closing(FileEach(folder / FOLDER)) as stores,
        closing(Database(settings.database)) as db,
        db.engine.begin() as target,
    ):
        if inspect(target).get_table_names() or inspect(target).get_table_names(SCHEMA):
            raise BackupError(
                "That database already has tables. Create an empty one, and name it in "
                "FAMILY_RELAY_DATABASE_URL."
            )
        _restore_key(settings, folder)
        upgrade(target)
        migrate_schema(target)
        with saved.engine.connect() as source:
            copying.copy_coordinator(source, target)
        for member_id in stores.member_ids():
            with stores.connect(member_id, writing=False) as store:
                copying.copy_personal(member_id, store, target)
    if (settings.data / archive.DATABASE).exists():
        note = "A backup was restored to PostgreSQL from this folder.\n"
        (settings.data / _MOVED).write_text(note)


def _restore_key(settings: Settings, folder: Path) -> None:
    """Put the backup's key in place. Refuse another key, which could decrypt nothing in it."""
    saved, path = (folder / KEY_FILE).read_text().strip(), settings.data / KEY_FILE
    if settings.secret_key:
        if settings.secret_key.get_secret_value() != saved:
            raise BackupError(
                "FAMILY_RELAY_SECRET_KEY is not this backup's key. Unset it, and the backup's "
                f"own is restored to {path}."
            )
    elif not path.exists():
        put_in_place(folder / KEY_FILE, path)
    elif path.read_text().strip() != saved:
        raise BackupError(f"{path} is another installation's key. Restore into a new data folder.")
