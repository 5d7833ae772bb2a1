"""Creates the skill in the operator's developer account, or updates the one that is there."""

import os
import shutil
import sys
from pathlib import Path

from mcp_bridge.alexa.simulator.models import LOCALES
from mcp_bridge.operations.deploy import amazon, ask_cli, beta, package, programs, project
from mcp_bridge.operations.deploy.ask_cli import AskCli
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.setup import service
from mcp_bridge.operations.deploy.setup.run import SetupRun

NAME = "Family Relay"
INSTALL_SECONDS = 20 * 60
_HERE = Path()


def deploy(run: SetupRun) -> None:
    _sign_in(run)
    _prepare_package(run)
    profile = run.answers.profile
    project.set_deploy_target(_HERE, profile, _find_skill(run))
    run.say("Sending the skill to Amazon, which takes a few minutes to build it.")
    run.cli.deploy()
    skill_id = project.deployed_skill_id(_HERE, profile)
    if skill_id is None:
        raise Stuck("`ask deploy` made no skill.", "Run `ask deploy` here, and read what it says.")
    if skill_id != run.settings.skill_id:
        run.save(skill_id=skill_id)
        service.restart(run)

    status = run.cli.call("get-skill-status", skill_id=skill_id)
    for model in (amazon.check_model(status, locale) for locale in LOCALES):
        if model.level != "ok":
            raise Stuck(f"{model.check}: {model.found}", model.fix)
    run.say(f"Amazon has built the skill, whose ID is {skill_id}.")
    with run.services() as services:
        if ends := beta.schedule_warnings(services, run.cli, skill_id):
            run.say(f"Its beta test ends on {ends:%Y-%m-%d}. Organisers are warned beforehand.")


def _sign_in(run: SetupRun) -> None:
    if not ask_cli.find_program():
        _install_cli(run)
    program = ask_cli.find_program()
    if program and run.interactive and not ask_cli.vendor_id(run.answers.profile):
        run.say("Sign in with your Amazon developer account. Say no when it asks about AWS.")
        has_browser = sys.platform != "linux" or bool(os.environ.get("DISPLAY"))
        ask_cli.sign_in(program, run.answers.profile, has_browser=has_browser)


def _install_cli(run: SetupRun) -> None:
    if not shutil.which("npm"):
        raise Stuck("Amazon's ASK CLI needs Node.js and npm.", "Install them both.")
    run.say("Installing Amazon's ASK CLI in this folder.")
    command = ("npm", "install", "--prefix", str(ask_cli.OWN_COPY), ask_cli.PACKAGE)
    finished = programs.run(*command, seconds=INSTALL_SECONDS)
    if finished.returncode:
        why = f"npm could not install the ASK CLI:\n{programs.last_lines(finished)}"
        raise Stuck(why, "Check this machine's connection to the internet, and its free space.")


def _prepare_package(run: SetupRun) -> None:
    profile, manifest = run.answers.profile, Path("skill_package", "skill.json")
    was_wildcard = manifest.exists() and '"Wildcard"' in manifest.read_text()
    project.unpack(_HERE)
    project.configure(
        _HERE,
        run.settings.url,
        profile=profile,
        wildcard=was_wildcard if run.is_wildcard is None else run.is_wildcard,
        lambda_region=project.lambda_region(_HERE, profile),
    )
    if faults := package.faults(manifest.parent):
        raise Stuck(faults[0], "`family-relay skill check` lists every fault.")


def _find_skill(run: SetupRun) -> str | None:
    """Return the ID of the skill to update, or None if a new one should be made."""
    cli, flags = run.cli, run.flags
    known = flags.skill_id or run.settings.skill_id or project.deployed_skill_id(_HERE, cli.profile)
    if known and cli.find("get-skill-status", skill_id=known) is not None:
        return known
    if known and not flags.new_skill:
        raise Stuck(
            f"The developer account of the profile {cli.profile!r} has no skill {known}.",
            "Check --profile and --skill-id. If the skill was deleted, use --new-skill, and "
            "every Echo will have to link again.",
        )
    return _find_half_made_skill(cli) or _find_skill_by_name(run)


def _find_half_made_skill(cli: AskCli) -> str | None:
    """Return a skill whose first build failed or was interrupted, which the ASK CLI forgets."""
    import_id = project.last_import_id(_HERE, cli.profile)
    if import_id is None:
        return None
    upload = ask_cli.poll(lambda: cli.find("get-import-status", import_id=import_id), "IN_PROGRESS")
    skill_id: str | None = (upload or {}).get("skill", {}).get("skillId")
    is_there = skill_id and cli.find("get-skill-status", skill_id=skill_id) is not None
    return skill_id if is_there else None


def _find_skill_by_name(run: SetupRun) -> str | None:
    """Return a skill that points here already, as after a move to another machine."""
    listed = run.cli.list_all("skills", "list-skills-for-vendor")
    named = [each for each in listed if NAME in each.get("nameByLocale", {}).values()]
    skill_ids: list[str] = list(dict.fromkeys(each["skillId"] for each in named))
    for skill_id in skill_ids:
        manifest = run.cli.call("get-skill-manifest", skill_id=skill_id)["manifest"]
        if manifest.get("events", {}).get("endpoint", {}).get("uri") == f"{run.settings.url}/alexa":
            return skill_id
    if skill_ids and not run.flags.new_skill:
        raise Stuck(
            f"Your developer account already has a {NAME} skill, for another address.",
            f"To move it here, use --skill-id {skill_ids[0]}. To keep both, use --new-skill.",
        )
    return None
