import click

from mcp_bridge.cli._operator import find_member, open_services
from mcp_bridge.coordinator import signing_in


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Print an assistant token for NAME, a unique name or an email address.

    It can read and draft, never approve. The member sees it on their account page.
    """
    with open_services() as services:
        click.echo(signing_in.operator_token(services, find_member(services, name)))
