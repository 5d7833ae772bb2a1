"""`family-relay restore`: fills an empty installation from a backup."""

from pathlib import Path

import click

from mcp_bridge.cli._operator import read_settings
from mcp_bridge.cli._storage import described, reporting_failure
from mcp_bridge.operations.restore import restore


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Restore a backup into an empty data folder or database.

    A backup from SQLite restores to PostgreSQL, and the other way round.
    """
    settings = read_settings()
    with reporting_failure("Nothing was restored."):
        manifest = restore(settings, file)
    click.echo(f"Restored {described(manifest)}, as of {manifest.taken_at:%Y-%m-%d %H:%M} UTC.")
