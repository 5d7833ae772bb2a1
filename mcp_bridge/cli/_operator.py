"""What the operator's commands share: the installation's settings, its store and its people."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click
from pydantic import ValidationError

from mcp_bridge.common.settings import Settings
from mcp_bridge.operations import running

if TYPE_CHECKING:
    from mcp_bridge.coordinator.services import Services
    from mcp_bridge.household.models import Member


def read_settings() -> Settings:
    os.umask(0o077)
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"FAMILY_RELAY_{str(problem['loc'][0]).upper()}"
        cause = problem["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"{name}: {cause}.") from None
    except UnicodeDecodeError:
        raise click.ClickException(".env cannot be read. Save it as UTF-8.") from None
    except OSError as error:
        raise click.ClickException(f".env cannot be read: {error.strerror}.") from None


def load_settings() -> Settings:
    """The settings, with the address of the last server started on them if none is set."""
    settings = read_settings()
    if "url" not in settings.model_fields_set and (last := running.read(settings)):
        return settings.model_copy(update={"url": last.url})
    return settings


def server_address(settings: Settings) -> str:
    """The last server started on this machine. If that has stopped, another may still serve."""
    last = running.read(settings)
    return last.local_address if last and last.is_listening() else settings.url


@contextmanager
def open_services() -> Iterator["Services"]:
    """The installation that already exists, demo or not."""
    from mcp_bridge.operations import installation

    with reporting_start_errors():
        services = installation.open_existing(load_settings())
    try:
        yield services
    finally:
        services.close()


@contextmanager
def reporting_start_errors() -> Iterator[None]:
    from mcp_bridge.operations.installation import CannotStart

    try:
        yield
    except CannotStart as error:
        raise click.ClickException(str(error)) from None


def find_member(services: "Services", name: str) -> "Member":
    """The one person with an account who has this name, address or ID, in any household."""
    from sqlalchemy import select

    from mcp_bridge.household.models import Member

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
