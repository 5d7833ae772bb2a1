"""`family-relay restore`: fills an empty installation from a backup."""

import shlex
from pathlib import Path

import click

from mcp_bridge.cli._operator import load_settings, reporting_start_errors
from mcp_bridge.cli._storage import describe_contents, reporting_failure
from mcp_bridge.operations.restore import restore


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--move",
    is_flag=True,
    help="The server has been stopped since before the backup, so put nothing on hold.",
)
def command(file: Path, move: bool) -> None:
    """Restore a backup into an empty data folder or database.

    A backup from SQLite restores to PostgreSQL, and the other way round.
    """
    settings = load_settings()
    with reporting_failure("Nothing was restored."), reporting_start_errors():
        manifest, organisers = restore(settings, file, is_move=move)
    contents = describe_contents(manifest)
    click.echo(f"Restored {contents}, as of {manifest.taken_at:%Y-%m-%d %H:%M} UTC.")
    if organisers:
        click.echo(
            "Everyone's access and sharing are on hold, in case any was ended after that.\n"
            "Start the server. Then give a sign-in link to one person who is still an organiser\n"
            "of each household, and they can let the others back in:"
        )
    for organiser in organisers:
        click.echo(f"  family-relay sign-in-link {shlex.quote(organiser.email or organiser.name)}")
