from contextlib import ExitStack

import click
from pydantic import SecretStr

from mcp_bridge.cli._operator import read_settings, reporting_start_errors
from mcp_bridge.cli._serving import open_port, port_option, run
from mcp_bridge.common import logs
from mcp_bridge.demo import examples
from mcp_bridge.demo.mailbox import Mailbox
from mcp_bridge.operations import installation
from mcp_bridge.server.app import Application


@click.command()
@port_option
def command(port: int | None) -> None:
    """Serve two example households on this machine, with a simulated Echo and mailbox."""
    settings = read_settings().model_copy(update={"host": "127.0.0.1"})
    logs.configure(settings.log_level if "log_level" in settings.model_fields_set else "warning")
    with ExitStack() as stack, reporting_start_errors():
        mailbox = None if settings.smtp_url else stack.enter_context(Mailbox())
        if mailbox:
            settings = settings.model_copy(update={"smtp_url": SecretStr(mailbox.url)})
        settings, listener = stack.enter_context(open_port(settings, port))
        services = installation.open_demo(settings)
        application = Application(services, demo=True, mailbox=mailbox)
        examples.seed_once(services)
        greeting = f"The Family Relay demo is running at {settings.url} (Ctrl+C stops it)"
        run(application, listener, lambda: click.echo(greeting))
