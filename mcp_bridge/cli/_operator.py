"""Gives the operator's commands the installation's settings, services and members."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager

import click
from pydantic import ValidationError
from sqlalchemy import select

from mcp_bridge.common.settings import Settings
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.models import Member
from mcp_bridge.operations import installation, last_server
from mcp_bridge.operations.deploy.findings import describe_invalid_setting


def read_settings() -> Settings:
    """Return the settings, and make every file that this command creates private."""
    os.umask(0o077)
    try:
        return Settings()
    except ValidationError as error:
        raise click.ClickException(describe_invalid_setting(error)) from None
    except UnicodeDecodeError:
        raise click.ClickException(".env cannot be read. Save it as UTF-8.") from None
    except OSError as error:
        raise click.ClickException(f".env cannot be read: {error.strerror}.") from None


def load_settings() -> Settings:
    """Return the settings. If they name no address, use that of the last server started."""
    settings = read_settings()
    if "url" not in settings.model_fields_set and (last := last_server.read(settings)):
        return settings.model_copy(update={"url": last.url})
    return settings


def server_address(settings: Settings) -> str:
    """Return this machine's server's address if it is listening, or else the public address."""
    last = last_server.read(settings)
    return last.local_address if last and last.is_listening() else settings.url


@contextmanager
def open_services() -> Iterator[Services]:
    """Open the existing installation, whether it is the demo or a real one."""
    with reporting_start_errors():
        services = installation.open_existing(load_settings())
    with closing(services):
        yield services


@contextmanager
def reporting_start_errors() -> Iterator[None]:
    try:
        yield
    except installation.CannotStart as error:
        raise click.ClickException(str(error)) from None


def find_member(services: Services, name: str) -> Member:
    """Return the one account holder with this name, email address or ID, in any household."""
    wanted = name.strip().casefold()
    with services.db.read() as session:
        rows = session.execute(select(Member.id, Member.name, Member.email))
        ids = [id for id, name, email in rows if wanted in (name.casefold(), email, id.casefold())]
        matches = [each for id in ids if (each := session.get_one(Member, id)).has_account]
    if not matches:
        raise click.ClickException(f"Nobody with an account is called {name!r}.")
    if len(matches) > 1:
        choices = ", ".join(each.email or each.id for each in matches)
        raise click.ClickException(f"Several people are called {name!r}. Use one of: {choices}")
    return matches[0]
