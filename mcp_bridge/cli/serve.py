"""`family-relay serve`: runs the real service."""

from functools import partial

import click

from mcp_bridge.cli._operator import read_settings, reporting_start_errors
from mcp_bridge.cli._serving import open_port, port_option, run
from mcp_bridge.common import logs
from mcp_bridge.coordinator import joining
from mcp_bridge.coordinator.services import Services
from mcp_bridge.operations import installation
from mcp_bridge.server.app import Application


@click.command()
@port_option
def command(port: int | None) -> None:
    """Run the real service."""
    with reporting_start_errors(), open_port(read_settings(), port) as (settings, listener):
        services = installation.open_real(settings)
        logs.configure(settings.log_level)
        run(Application(services), listener, partial(_greet, services))


def _greet(services: Services) -> None:
    click.echo(f"Family Relay is running at {services.settings.url}")
    if link := joining.first_run_link(services):
        click.echo(f"Set up your household with this link, which works once:\n{link}")
    if services.settings.smtp_url is None:
        click.echo("No email will go out until FAMILY_RELAY_SMTP_URL is set.")
