"""Words the results and failures of `backup` and `restore`."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

import click
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError

from mcp_bridge.common.settings import BAD_DATABASE_URL
from mcp_bridge.common.wording import counted
from mcp_bridge.operations.archive import BackupError, Manifest
from mcp_bridge.storage.migrations import NewerDatabase


def describe_contents(manifest: Manifest) -> str:
    households = counted(manifest.households, "household")
    return f"{households} and {counted(manifest.personal_stores, 'personal store')}"


@contextmanager
def reporting_failure(outcome: str) -> Iterator[None]:
    """Turn a failure into an error message that ends with the sentence `outcome`."""
    try:
        yield
    except (BackupError, NewerDatabase) as error:
        raise click.ClickException(f"{error} {outcome}") from None
    except ArgumentError:
        raise click.ClickException(f"{BAD_DATABASE_URL} {outcome}") from None
    except (OSError, sqlite3.Error, SQLAlchemyError) as error:
        # Only the first line: the rest may quote a row.
        cause = str(error.orig if isinstance(error, DBAPIError) else error).partition("\n")[0]
        raise click.ClickException(f"{cause.rstrip('.')}. {outcome}") from None
