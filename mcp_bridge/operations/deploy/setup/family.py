"""Guides the two steps that only a person can take: creating a household and linking an Echo."""

from collections.abc import Callable

import click
from sqlalchemy import Exists, exists, select

from mcp_bridge.accounts import clients
from mcp_bridge.accounts.models import Assistant
from mcp_bridge.coordinator import joining
from mcp_bridge.household.models import Household
from mcp_bridge.operations.deploy import amazon
from mcp_bridge.operations.deploy.setup import mail
from mcp_bridge.operations.deploy.setup.run import SetupRun

EMERGENCY_CONTACT = (
    "Last, choose an emergency contact in the Alexa app, on the Amazon account of each Echo.\n"
    '"Alexa, call for help" rings only that person, and never the emergency services.\n'
    "Family Relay cannot ring anyone, and cannot check that you have chosen one."
)
_LINK_ECHO = "In the Alexa app, open Skills, Your Skills, Dev, Family Relay, and link your account."
_INVITATION = "Open this link to create your household. It works once, for a day."


def create_household(run: SetupRun) -> None:
    with run.services() as services:
        link = joining.first_run_link(services)
    if link:
        # Whoever has the link becomes the organiser, so it is mailed and never printed.
        assert run.answers.email
        mail.send(run.settings, run.answers.email, "Set up your household", _INVITATION, link)
        task = f"Open the link that was mailed to {run.answers.email}, and create your household."
        if not _wait_for_operator(run, task, lambda: _exists(run, exists(Household.id))):
            return
    run.say("Your household is there.")


def link_echo(run: SetupRun) -> None:
    linked = exists().where(Assistant.client_id == clients.ALEXA)
    if _exists(run, linked) or _wait_for_operator(run, _LINK_ECHO, lambda: _exists(run, linked)):
        run.say('An Echo is linked. Say "Alexa, open Family Relay".')
        _test_from_amazon(run)
    run.say("For an Echo on another Amazon account: family-relay skill beta THAT@ACCOUNT")


def _test_from_amazon(run: SetupRun) -> None:
    """Ask Amazon to open the skill, which shows that the address works from outside the home."""
    assert run.settings.skill_id
    finding = amazon.check_simulation(run.cli, run.settings.skill_id, "en-US")
    run.say(finding.found)
    if finding.level == "problem":
        run.left_to_do.append(finding.fix)


def _exists(run: SetupRun, rows: Exists) -> bool:
    with run.services() as services, services.db.read() as session:
        return bool(session.scalar(select(rows)))


def _wait_for_operator(run: SetupRun, task: str, is_done: Callable[[], bool]) -> bool:
    """Return True once the operator has done a task elsewhere. Otherwise list it for the end."""
    run.say(task)
    can_wait = run.interactive and not run.left_to_do  # Each task needs those before it.
    while can_wait and click.confirm("  Is that done? Answer no to leave it for later", True):
        if is_done():
            return True
        run.say("This server has not seen it yet. docs/troubleshooting.md may help.")
    run.left_to_do.append(task)
    return False
