import click

from mcp_bridge.cli import _serving
from mcp_bridge.cli._operator import read_settings, reporting_start_errors


@click.command()
@_serving.port_option
def command(port: int | None) -> None:
    """Run the real service."""
    from mcp_bridge import installation, logs
    from mcp_bridge.app import Application
    from mcp_bridge.coordinator import joining

    settings = read_settings()
    logs.configure(settings.log_level)
    with reporting_start_errors():
        settings, listener = _serving.bind(settings, port)
        services = installation.open_real(settings)
    set_up_link = joining.first_run_link(services)

    def greet() -> None:
        click.echo(f"Family Relay is running at {settings.url}")
        if set_up_link:
            click.echo(f"Set up your household with this link, which works once:\n{set_up_link}")
        if settings.smtp_url is None:
            click.echo("No email will go out until FAMILY_RELAY_SMTP_URL is set.")

    _serving.run(Application(services), listener, greet)
