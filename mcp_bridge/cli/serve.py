from functools import partial
from typing import TYPE_CHECKING

import click

from mcp_bridge.cli import _serving
from mcp_bridge.cli._operator import read_settings, reporting_start_errors

if TYPE_CHECKING:
    from mcp_bridge.coordinator.services import Services


@click.command()
@_serving.port_option
def command(port: int | None) -> None:
    """Run the real service."""
    from mcp_bridge.common import logs
    from mcp_bridge.operations import installation
    from mcp_bridge.server.app import Application

    settings = read_settings()
    with reporting_start_errors(), _serving.bound(settings, port) as (settings, listener):
        services = installation.open_real(settings)
        logs.configure(settings.log_level)
        _serving.run(Application(services), listener, partial(_greet, services))


def _greet(services: "Services") -> None:
    from mcp_bridge.coordinator import joining

    click.echo(f"Family Relay is running at {services.settings.url}")
    if link := joining.first_run_link(services):
        click.echo(f"Set up your household with this link, which works once:\n{link}")
    if services.settings.smtp_url is None:
        click.echo("No email will go out until FAMILY_RELAY_SMTP_URL is set.")
