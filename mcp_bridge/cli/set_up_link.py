import click

from mcp_bridge.cli._operator import open_services
from mcp_bridge.coordinator import joining


@click.command()
def command() -> None:
    """Print a one-use link that creates a new household on this server."""
    with open_services() as services:
        click.echo(joining.set_up_link(services))
