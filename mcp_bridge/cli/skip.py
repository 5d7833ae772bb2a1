import click
import httpx2

from mcp_bridge.cli._operator import open_services, server_address
from mcp_bridge.demo.clock import is_demo
from mcp_bridge.demo.controls import SKIP_PATH, operator_secret


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("minutes", type=click.IntRange(min=0))
def command(minutes: int) -> None:
    """Move the demo's clock on by MINUTES, and wait for all that falls due."""
    with open_services() as services:
        if not is_demo(services.db):
            raise click.ClickException("Only the demo's clock can be moved.")
        address, secret = server_address(services.settings), operator_secret(services.key)
    try:
        answer = httpx2.post(
            f"{address}{SKIP_PATH}/{minutes}",
            headers={"Authorization": f"Bearer {secret}"},
            timeout=600,
            trust_env=False,
        )
    except httpx2.TransportError:
        raise click.ClickException(f"The demo is not running at {address}.") from None
    if answer.is_error:
        raise click.ClickException(answer.text)
    click.echo(answer.text)
