"""Packs and unpacks a backup: a zipped data folder, in SQLite form whatever the database."""

import re
import shutil
import zipfile
import zlib
from contextlib import closing
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, ValidationError

from mcp_bridge.common.settings import sqlite_url
from mcp_bridge.personal.backends import FOLDER
from mcp_bridge.storage import Database
from mcp_bridge.storage.files import put_in_place
from mcp_bridge.storage.keys import KEY_FILE

DATABASE = "relay.sqlite3"
MANIFEST = "backup.json"
ANSWERS_FILE = "setup.json"  # the operator's answers to `setup`

_PERSONAL = re.compile(rf"{FOLDER}/[\w-]+\.sqlite3", re.ASCII)


class BackupError(Exception):
    """A backup or restore was refused before it changed anything. The message says why."""


class Manifest(BaseModel):
    format: Literal["family-relay/backup/1"] = "family-relay/backup/1"
    release: str
    taken_at: AwareDatetime
    households: int
    personal_stores: int


def database_in(folder: Path) -> closing[Database]:
    """Open the main database of a backup that is being made or has been unpacked."""
    return closing(Database(sqlite_url(folder / DATABASE)))


def pack(folder: Path, manifest: Manifest, target: Path) -> None:
    """Zip `folder` to `target`, which appears whole or not at all. Both must be on one disk."""
    draft = folder / "draft.zip"
    draft.touch(mode=0o600)
    files = [folder / DATABASE, folder / KEY_FILE, *sorted(folder.glob(f"{FOLDER}/*.sqlite3"))]
    files += folder.glob(ANSWERS_FILE)
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, manifest.model_dump_json(indent=2))
        for file in files:
            file.chmod(0o600)
            archive.write(file, file.relative_to(folder).as_posix())
    put_in_place(draft, target)


def unpack(source: Path, folder: Path) -> Manifest:
    """Unzip only the names that a backup can hold, so that no entry can escape `folder`."""
    (folder / FOLDER).mkdir(mode=0o700)
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = _read_manifest(archive, source)
            stores = set(filter(_PERSONAL.fullmatch, archive.namelist()))
            if len(stores) != manifest.personal_stores:
                raise zipfile.BadZipFile("some personal stores are missing")
            optional = {ANSWERS_FILE}.intersection(archive.namelist())
            for name in (DATABASE, KEY_FILE, *stores, *optional):
                (folder / name).touch(mode=0o600)
                with archive.open(name) as packed, (folder / name).open("wb") as unpacked:
                    shutil.copyfileobj(packed, unpacked)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError) as error:
        raise BackupError(f"{source} is damaged, or is not a backup: {error}.") from None
    return manifest


def _read_manifest(archive: zipfile.ZipFile, source: Path) -> Manifest:
    if MANIFEST not in archive.namelist():
        raise BackupError(f"{source} is not a Family Relay backup: it has no {MANIFEST}.")
    try:
        with archive.open(MANIFEST) as file:
            return Manifest.model_validate_json(file.read(64 * 1024))
    except ValidationError:
        raise BackupError(f"{source} is damaged, or was made by a newer Family Relay.") from None
