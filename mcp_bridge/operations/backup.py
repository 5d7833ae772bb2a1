"""Takes a backup while the server runs, without stopping its writers."""

import shutil
import sqlite3
from contextlib import closing, suppress
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from mcp_bridge.common.clock import real_now
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.models import Household, Member
from mcp_bridge.operations import archive, copying
from mcp_bridge.personal.backends import FOLDER, FileEach
from mcp_bridge.personal.tables import Profile
from mcp_bridge.storage import Database
from mcp_bridge.storage.database import LOCK_WAIT_SECONDS
from mcp_bridge.storage.keys import KEY_FILE
from mcp_bridge.storage.migrations import migrate

DRAFT_PREFIX = ".backup-"


def back_up(services: Services, target: Path) -> tuple[archive.Manifest, int]:
    """Save a backup. Return its manifest, and how many members' signing keys were missing."""
    _refuse_file_in_use(services, target)
    taken_at = real_now()
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=target.parent) as name:
        folder = Path(name).resolve()
        (folder / FOLDER).mkdir()
        (folder / KEY_FILE).write_text(services.key.secret + "\n")
        with suppress(FileNotFoundError):
            shutil.copy(services.settings.data / archive.ANSWERS_FILE, folder)
        with closing(FileEach(folder / FOLDER)) as stores:
            if isinstance(services.personal.backend, FileEach):
                _copy_from_sqlite(services.db, services.personal.backend, folder, stores)
            else:
                _copy_from_postgresql(services.db, folder, stores)
            saved = set(stores.member_ids())
        with archive.database_in(folder) as db, db.read() as copy:
            households = copy.scalars(select(func.count(Household.id))).one()
            pinned = select(Member.id).filter_by(removed_at=None).where(Member.public_key != "")
            keyless = set(copy.scalars(pinned)) - saved
        manifest = archive.Manifest(
            release=version("family-relay"),
            taken_at=taken_at,
            households=households,
            personal_stores=len(saved),
        )
        archive.pack(folder, manifest, target)
    return manifest, len(keyless)


def _refuse_file_in_use(services: Services, target: Path) -> None:
    data, path = services.settings.data, target.resolve()
    in_use = [data / KEY_FILE, *(data / FOLDER).glob("*.sqlite3")]
    if services.db.is_sqlite:
        in_use.append(Path(services.db.engine.url.database or ""))
    if path.exists() and path in map(Path.resolve, in_use):
        raise archive.BackupError(f"{target} is part of the installation. Choose another name.")


def _copy_from_sqlite(db: Database, live: FileEach, folder: Path, stores: FileEach) -> None:
    """Copy the main database first, so that every key that it names is in the later copies."""
    _copy_sqlite_file(Path(db.engine.url.database or ""), folder / archive.DATABASE)
    for member_id in live.member_ids():
        try:
            _copy_sqlite_file(live.path(member_id), stores.path(member_id))
        except sqlite3.OperationalError:
            if live.may_hold(member_id):  # Otherwise its member has just left.
                raise


def _copy_sqlite_file(source: Path, target: Path) -> None:
    address = f"{source.resolve().as_uri()}?mode=rw"
    with (
        closing(sqlite3.connect(address, uri=True, timeout=LOCK_WAIT_SECONDS)) as live,
        closing(sqlite3.connect(target)) as copy,
    ):
        copy.execute("PRAGMA synchronous=OFF")  # Only the finished archive need be durable.
        live.backup(copy)
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise archive.BackupError(f"{source} is damaged, so a backup of it would not restore.")


def _copy_from_postgresql(db: Database, folder: Path, stores: FileEach) -> None:
    """Copy the main tables and every personal store from one snapshot."""
    with (
        db.engine.connect().execution_options(isolation_level="REPEATABLE READ") as live,
        archive.database_in(folder) as copy,
    ):
        migrate(copy)
        with copy.write() as session:
            copying.copy_coordinator(live, session.connection())
        everyone = copying.in_personal_schema(live, select(Profile.member_id))
        for member_id in live.scalars(everyone).all():
            with stores.connect(member_id, writing=True) as store:
                copying.copy_personal(member_id, live, store)
                store.commit()
