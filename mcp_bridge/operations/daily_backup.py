"""Takes a backup each day while the server runs, and keeps the newest few."""

import logging
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import select

from mcp_bridge.common.clock import real_now
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Household
from mcp_bridge.operations.backup import DRAFT_PREFIX, back_up
from mcp_bridge.storage import jobs, limits

log = logging.getLogger(__name__)

JOB = "backup"
LONGEST_SECONDS = 60 * 60
OVERDUE_AFTER = timedelta(days=2)
TOLD_ONCE_IN = timedelta(days=7)


def run(services: Services, job: jobs.Job) -> None:
    """Take today's backup unless there is one. A failure waits for the next hour's job."""
    folder = services.settings.backup_folder
    with services.db.read() as session:
        household_ids = session.scalars(select(Household.id)).all()
    # A server that has lost its data must not push the good backups out with empty ones.
    if folder is None or services.demo or not household_ids:
        return
    try:
        _back_up_and_prune(services, folder)
    except Exception:
        log.exception("The daily backup failed")
        for household_id in household_ids:
            services.store.change_by_clock(household_id, _tell_organisers)


def saved_in(folder: Path) -> list[Path]:
    """Return the daily backups there, oldest first. Those that the operator took are left out."""
    return sorted(folder.glob("family-relay-daily-????-??-??.zip"))


def age(file: Path) -> timedelta:
    return real_now() - datetime.fromtimestamp(file.stat().st_mtime, UTC)


def _back_up_and_prune(services: Services, folder: Path) -> None:
    todays = folder / f"family-relay-daily-{real_now():%Y-%m-%d}.zip"
    if todays.exists():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    for abandoned in folder.glob(f"{DRAFT_PREFIX}*"):
        if age(abandoned) > timedelta(days=1):
            shutil.rmtree(abandoned)
    back_up(services, todays)
    for old in saved_in(folder)[: -services.settings.backups_kept]:
        old.unlink()


def _tell_organisers(act: Act) -> None:
    if limits.spend(act.session, f"backup failed:{act.household.id}", 1, TOLD_ONCE_IN):
        for organiser in members.organisers(act):
            notices.tell(act, organiser, "backup_failed", path="/", about=JOB)
