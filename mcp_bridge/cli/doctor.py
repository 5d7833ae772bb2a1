"""`family-relay doctor`: checks an installation, and says how to fix what it finds."""

import click

from mcp_bridge.cli._operator import load_settings
from mcp_bridge.deploy.doctor import examine

COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command("doctor")
@click.option("--strict", is_flag=True, help="Exit with 1 if there is a problem.")
def command(strict: bool) -> None:
    """Check the address, HTTPS, SMTP, database and key, jobs loop and skill package."""
    problems = 0
    for finding in examine(load_settings()):
        problems += finding.level == "problem"
        level = click.style(f"{finding.level:<8}", fg=COLOURS[finding.level])
        click.echo(f"{level} {finding.check}: {finding.found}")
        if finding.fix:
            click.echo(f"{'':<8} Fix: {finding.fix}")
    if strict and problems:
        raise click.exceptions.Exit(1)
