"""`family-relay doctor`: checks an installation, and says how to fix what it finds."""

from itertools import chain

import click

from mcp_bridge.alexa.simulator.models import LOCALES
from mcp_bridge.cli._operator import load_settings
from mcp_bridge.operations.deploy import amazon, doctor, report
from mcp_bridge.operations.deploy.answers import Answers

COLOURS = {"ok": "green", "note": "yellow", "problem": "red"}


@click.command("doctor")
@click.option("--strict", is_flag=True, help="Exit with 1 if there is a problem.")
@click.option("--report", "as_report", is_flag=True, help="Hide hosts and paths, for a bug report.")
@click.option(
    "--amazon/--no-amazon",
    "ask_amazon",
    default=True,
    show_default=True,
    help="If there is a skill, ask Amazon about it, which takes about a minute.",
)
@click.option("--profile", help="The ASK CLI profile. [default: the one that set-up used]")
@click.option("--locale", type=click.Choice(LOCALES), default="en-US", show_default=True)
def command(
    strict: bool, as_report: bool, ask_amazon: bool, profile: str | None, locale: str
) -> None:
    """Check the settings, address, mail, database and skill, and how Amazon hears it."""
    settings = load_settings()
    findings = doctor.examine(settings)
    if ask_amazon:
        profile = profile or Answers.load(settings).profile
        findings = chain(findings, amazon.examine(settings, profile, locale))
    mask = report.masker(settings) if as_report else str
    if as_report:
        click.echo(report.heading(locale))

    problems = 0
    for finding in findings:
        problems += finding.level == "problem"
        level = click.style(f"{finding.level:<8}", fg=COLOURS[finding.level])
        click.echo(f"{level} {finding.check}: {mask(finding.found)}")
        if finding.fix:
            click.echo(f"{'':<8} Fix: {mask(finding.fix)}")
    if strict and problems:
        raise click.exceptions.Exit(1)
