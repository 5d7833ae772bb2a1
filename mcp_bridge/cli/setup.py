"""`family-relay setup`: takes an operator from an empty folder to a linked Echo."""

import sys
from textwrap import indent
from typing import Any, NoReturn

import click

from mcp_bridge.cli._operator import read_settings
from mcp_bridge.common.settings import variable
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.project import ProjectError
from mcp_bridge.operations.deploy.setup import STEPS
from mcp_bridge.operations.deploy.setup.family import EMERGENCY_CONTACT
from mcp_bridge.operations.deploy.setup.run import Flags, SetupRun

_REMEMBERED = ("port", "profile", "service", "address_check")


@click.command("setup")
@click.option("--url", envvar=variable("url"), help="This machine's public HTTPS address.")
@click.option("--tailscale", is_flag=True, help="With no domain: get one from Tailscale Funnel.")
@click.option("--email", help="Your own address, for the test message and the household's link.")
@click.option(
    "--smtp-url",
    envvar=variable("smtp_url"),
    help=f"The mail server. Set {variable('smtp_url')} to keep a password off the command line.",
)
@click.option("--mail-from", envvar=variable("mail_from"), help="The address that mail comes from.")
@click.option("--port", type=click.IntRange(1, 65535), help="The server's port. [default: 8000]")
@click.option("--profile", help="The ASK CLI profile. [default: default]")
@click.option("--skill-id", envvar=variable("skill_id"), help="Take over a skill that exists.")
@click.option("--new-skill", is_flag=True, help="Make a skill if yours is gone, or is elsewhere.")
@click.option("--service/--no-service", default=None, help="Have systemd start it at boot.")
@click.option(
    "--address-check/--no-address-check",
    default=None,
    help="Call the public address from this machine.",
)
@click.option(
    "--input/--no-input",
    "interactive",
    default=None,
    help="Ask questions. [default: at a terminal]",
)
def command(interactive: bool | None, **given: Any) -> None:
    """Set up the address, mail, service, skill and linking, in this folder.

    It is safe to stop, and to run again: that also repairs and upgrades an installation.
    """
    read_settings()
    interactive = sys.stdin.isatty() if interactive is None else interactive
    remembered = {name: value for name in _REMEMBERED if (value := given.pop(name)) is not None}
    try:
        run = SetupRun(Flags(**given), remembered, interactive=interactive)
        for number, (title, step) in enumerate(STEPS.items(), 1):
            click.secho(f"{number} of {len(STEPS)}: {title}", bold=True)
            step(run)
    except Stuck as stuck:
        _stop(stuck.problem, stuck.fix)
    except (ProjectError, OSError) as error:
        _stop(str(error), "Check that file, and this folder's permissions and free space.")

    if run.left_to_do:
        click.secho("\nStill to do", bold=True)
        for task in (*run.left_to_do, "Run `family-relay setup` again, which checks it all."):
            click.echo(f"  - {task}")
    click.echo(f"\n{EMERGENCY_CONTACT}")


def _stop(problem: str, fix: str) -> NoReturn:
    click.secho(indent(problem, "  "), fg="red", err=True)
    click.echo(f"  Fix: {fix}", err=True)
    click.echo("\nWhat worked is kept. Run `family-relay setup` again to carry on.", err=True)
    raise click.exceptions.Exit(1)
