import click

from mcp_bridge.cli._operator import find_member, open_services
from mcp_bridge.coordinator import signing_in


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Print a one-use sign-in link for NAME, a unique name, an email address or an ID.

    Its use is recorded, shown to the member, and marked on whatever it approves.
    """
    with open_services() as services:
        click.echo(signing_in.operator_link(services, find_member(services, name)))
