"""`family-relay backup`: saves everything to one file, while the server runs."""

import os
from pathlib import Path

import click

from mcp_bridge.cli._operator import open_services
from mcp_bridge.cli._storage import describe_contents, reporting_failure
from mcp_bridge.common.clock import real_now
from mcp_bridge.operations.backup import back_up


@click.command()
@click.argument("name", metavar="[FILE]", type=click.Path(), default=".")
@click.option("--overwrite", is_flag=True, help="Replace FILE once the new backup is complete.")
def command(name: str, overwrite: bool) -> None:
    """Save the households, personal stores and keys to FILE.

    Given a folder, or nothing, it makes a file there that is named for the time.
    """
    file = Path(name)
    if file.is_dir() or name.endswith(os.sep):
        file /= f"family-relay-{real_now():%Y%m%d-%H%M%S}.zip"
    if not file.parent.is_dir():
        raise click.ClickException(f"There is no folder {file.parent} to save into.")
    if file.exists() and not (overwrite and file.is_file()):
        raise click.ClickException(f"{file} already exists. Choose a new name, or add --overwrite.")
    with open_services() as services, reporting_failure("No backup was made."):
        manifest, keyless = back_up(services, file)
    click.echo(f"Saved {describe_contents(manifest)} to {file}.")
    click.echo("It holds the installation's key and everyone's private data. Keep it private.")
    if keyless:
        click.echo(
            f"Warning: {keyless} of the members had no personal store to save. Unless they left "
            "while this ran, their signing keys are missing from the data folder.",
            err=True,
        )
