"""Checks an installation. Each check says what it found and the fix, and changes nothing."""

import os
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import httpx2
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.channels import email
from mcp_bridge.household.models import Member
from mcp_bridge.operations import daily_backup
from mcp_bridge.operations.deploy import package
from mcp_bridge.operations.deploy.answers import Answers
from mcp_bridge.operations.deploy.findings import Finding
from mcp_bridge.operations.deploy.project import why_amazon_cannot_reach
from mcp_bridge.operations.deploy.spelling import ignored_settings
from mcp_bridge.storage import Database, migrations
from mcp_bridge.storage.jobs import uptime
from mcp_bridge.storage.keys import KEY_FILE, InstallationKey, WrongKey

WAIT_SECONDS = 5
RENEW_WITHIN = timedelta(days=14)
UNREADABLE = (SQLAlchemyError, OSError, ValueError)
START = "Start `family-relay serve` with these settings."


def examine(settings: Settings) -> Iterator[Finding]:
    yield from ignored_settings()
    yield check_address(settings.url)
    yield check_https(settings.url)
    yield check_smtp(settings, choose_test_recipient(settings))
    yield from check_database(settings)
    yield check_backups(settings)
    yield check_skill_package(settings, package.find())


@contextmanager
def open_as_it_is(settings: Settings) -> Iterator[tuple[Database, Session]]:
    """Open the database for reading, and neither create nor migrate it. May raise `UNREADABLE`."""
    if (file := settings.database_file) and not file.is_file():
        raise FileNotFoundError(f"There is no database at {file}.")
    with closing(Database(settings.database)) as db, db.read() as session:
        yield db, session


def check_address(url: str) -> Finding:
    try:
        answer = httpx2.post(f"{url}/alexa", json={}, timeout=WAIT_SECONDS)
    except httpx2.HTTPError as error:
        fix = f"{START} If it runs, check FAMILY_RELAY_URL, its DNS and your proxy or tunnel."
        return Finding("Address", "problem", f"Nothing answers at {url} ({error}).", fix)
    if answer.status_code == 400 and "not signed" in answer.text:
        return Finding("Address", "ok", f"Family Relay answers at {url}.")
    return Finding(
        "Address",
        "problem",
        f"{url}/alexa answered {answer.status_code}, and not as Family Relay does.",
        "Have your proxy pass every path to the server with its Host header, and with no sign-in "
        "of its own. The server's FAMILY_RELAY_URL must be this one.",
    )


def check_https(url: str) -> Finding:
    fix = "Put the server behind HTTPS on port 443, and set FAMILY_RELAY_URL to that name."
    parts = urlsplit(url)
    if parts.scheme != "https":
        if parts.hostname in ("localhost", "127.0.0.1", "::1"):
            return Finding("HTTPS", "note", f"{url} serves this machine, and no Echo.", fix)
        return Finding("HTTPS", "problem", f"{url} sends sign-ins unencrypted.", fix)
    try:
        certificate = _fetch_certificate(url)
    except (OSError, ValueError) as error:
        return Finding(
            "HTTPS",
            "problem",
            f"No trusted connection could be made ({getattr(error, 'verify_message', error)}).",
            "Serve a certificate for this name from a public authority, with its whole chain.",
        )
    ends = datetime.fromtimestamp(ssl.cert_time_to_seconds(certificate["notAfter"]), UTC)
    if ends - real_now() < RENEW_WITHIN:
        return Finding("HTTPS", "note", f"The certificate ends on {ends:%Y-%m-%d}.", "Renew it.")
    if reason := why_amazon_cannot_reach(url):
        return Finding("HTTPS", "note", f"The certificate is good, but {reason}.", fix)
    is_wildcard = _is_wildcard(certificate, url)
    kind = " It is a wildcard, so `skill configure` needs --wildcard." if is_wildcard else ""
    return Finding("HTTPS", "ok", f"The certificate is good until {ends:%Y-%m-%d}.{kind}")


def has_wildcard_certificate(url: str) -> bool:
    """Return True for a wildcard certificate. Raise `OSError` if there is no trusted one."""
    return _is_wildcard(_fetch_certificate(url), url)


def _is_wildcard(certificate: Any, url: str) -> bool:
    return ("DNS", urlsplit(url).hostname) not in certificate["subjectAltName"]


def _fetch_certificate(url: str) -> Any:
    host, port = urlsplit(url).hostname or "", urlsplit(url).port or 443
    with (
        socket.create_connection((host, port), WAIT_SECONDS) as plain,
        ssl.create_default_context().wrap_socket(plain, server_hostname=host) as secure,
    ):
        return secure.getpeercert()


def check_smtp(settings: Settings, to: str | None = None) -> Finding:
    """Offer the mail server our sender and one recipient, and leave without sending."""
    if settings.smtp_url is None:
        return Finding(
            "SMTP",
            "problem",
            "No mail server is set, so `serve` cannot mail requests or sign-in links.",
            "Set FAMILY_RELAY_SMTP_URL, such as smtp+starttls://user:password@host:587.",
        )
    if obstacle := email.obstacle(settings, to):
        return Finding("SMTP", "problem", obstacle.problem, obstacle.fix)
    found = f"The mail server would take mail from {email.sender(settings).addr_spec}."
    if to is None:
        found += " Nobody has an address yet, so mail to another domain was not tried."
    return Finding("SMTP", "ok", found)


def choose_test_recipient(settings: Settings) -> str | None:
    """Return a known address, preferring one outside the sender's domain to test relaying."""
    known = [Answers.load(settings).email]
    # `check_database` reports a database that cannot be read.
    with suppress(*UNREADABLE), open_as_it_is(settings) as (_, session):
        present = select(Member.email).filter_by(removed_at=None).order_by(Member.position)
        known += session.scalars(present.where(Member.email.is_not(None)).limit(100))
    ours = parseaddr(settings.mail_from or "")[1].rpartition("@")[2].lower()
    return min(filter(None, known), key=lambda each: each.endswith(f"@{ours}"), default=None)


def check_database(settings: Settings) -> list[Finding]:
    unchecked = Finding("Jobs loop", "problem", "Unknown without the database.", "Fix that first.")
    try:
        with open_as_it_is(settings) as (db, session):
            schema = _check_schema(session)
            if schema.level != "ok":
                return [schema, unchecked]
            return [_find_key_problem(settings, db) or schema, _check_jobs_loop(session)]
    except FileNotFoundError as error:
        fix = f"{START} If it has run before, set FAMILY_RELAY_DATA to its folder."
        return [Finding("Database", "problem", str(error), fix), unchecked]
    except UNREADABLE as error:
        # The driver's words name the cause. SQLAlchemy's own may repeat the address's password.
        cause = str(getattr(error, "orig", None) or type(error).__name__).splitlines()[0]
        fix = "Check FAMILY_RELAY_DATABASE_URL, or the data folder's permissions and free space."
        return [Finding("Database", "problem", f"It cannot be opened ({cause}).", fix), unchecked]


def _check_schema(session: Session) -> Finding:
    scripts = ScriptDirectory(str(migrations.FOLDER))
    current = MigrationContext.configure(session.connection()).get_current_revision()
    if current == scripts.get_current_head():
        return Finding("Database", "ok", f"{session.get_bind().dialect.name}, and up to date.")
    if current is None or current in {script.revision for script in scripts.walk_revisions()}:
        return Finding("Database", "problem", "Its tables are not up to date.", START)
    return Finding("Database", "problem", "A newer release wrote it.", "Upgrade Family Relay.")


def _find_key_problem(settings: Settings, db: Database) -> Finding | None:
    path = settings.data.resolve() / KEY_FILE
    secret = settings.secret_key
    try:
        key = InstallationKey(secret.get_secret_value() if secret else path.read_text().strip())
        key.require_match(db)
    except OSError as error:
        found = f"Its key cannot be read from {path} ({error.strerror})."
        fix = "Run this as the server's user, with its FAMILY_RELAY_DATA or _SECRET_KEY."
        return Finding("Database", "problem", found, fix)
    except WrongKey as error:
        return Finding("Database", "problem", "The key does not open it.", str(error))
    return None


def _check_jobs_loop(session: Session) -> Finding:
    if uptime.is_running(session):
        return Finding("Jobs loop", "ok", "It ran within the last minute.")
    found = "It has not run in the last minute, so mail and reminders are waiting."
    return Finding("Jobs loop", "problem", found, f"{START} If it runs, read its log.")


def check_backups(settings: Settings) -> Finding:
    check, folder = "Backups", settings.backup_folder
    if folder is None:
        fix = "Set FAMILY_RELAY_BACKUPS to a folder, and FAMILY_RELAY_BACKUPS_KEPT to 1 or more."
        return Finding(check, "note", "The server takes no daily backup.", fix)
    fix = "Check FAMILY_RELAY_BACKUPS, and that folder's permissions and free space."
    nearest = folder if folder.exists() else folder.parent
    is_usable = nearest.is_dir() and os.access(nearest, os.W_OK)
    if settings.backups and not is_usable:
        return Finding(check, "problem", "The daily backups' folder cannot be written to.", fix)
    if not (saved := daily_backup.saved_in(folder)):
        found = "There is no daily backup yet. One is taken within an hour of the first household."
        return Finding(check, "note", found, "If none comes, the server's log says why.")
    if (age := daily_backup.age(saved[-1])) > daily_backup.OVERDUE_AFTER:
        return Finding(check, "problem", f"The newest daily backup is {age.days} days old.", fix)
    return Finding(check, "ok", "The newest daily backup is under two days old.")


def check_skill_package(settings: Settings, folder: Path) -> Finding:
    check = "Skill package"
    if faults := package.faults(folder):
        return Finding(check, "problem", faults[0], "`family-relay skill check` lists every fault.")
    if (named := package.server_address(folder)) != settings.url:
        fix = "Run `family-relay setup`, or `family-relay skill configure` and then `ask deploy`."
        return Finding(check, "note", f"It is in order, but points at {named}.", fix)
    if not settings.skill_id:
        fix = "Run `family-relay setup`, or set FAMILY_RELAY_SKILL_ID yourself and restart."
        return Finding(check, "note", "No skill ID is set, so /alexa refuses everything.", fix)
    return Finding(check, "ok", "It is in order, and points at this server.")
