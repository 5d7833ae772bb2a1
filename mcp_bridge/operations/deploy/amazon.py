"""Asks Amazon about the deployed skill. No finding holds an address, ID or member's name."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from mcp_bridge.alexa.simulator.models import LOCALES
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.household import beta_warnings
from mcp_bridge.operations.deploy import beta, doctor, project, routing
from mcp_bridge.operations.deploy.ask_cli import AskCli, CallFailed, poll
from mcp_bridge.operations.deploy.findings import Finding, Stuck
from mcp_bridge.operations.deploy.project import Json

# A simulation reaches the real server as the operator's own linked account, and a misrouted
# sentence could check in or raise an alert. Opening the skill has no sentence, and only reads.
OPENING = "open family relay"

_SET_UP = "Run `family-relay setup`."
_RENEW = "Run `family-relay skill beta`."


def examine(settings: Settings, profile: str, locale: str) -> Iterator[Finding]:
    if not (skill_id := settings.skill_id):
        return
    try:
        cli = AskCli.signed_in(profile)
        status = cli.find("get-skill-status", skill_id=skill_id)
        if status is None:
            found = "This developer account has no skill with the ID in FAMILY_RELAY_SKILL_ID."
            yield Finding("Amazon", "problem", found, f"Check --profile. {_SET_UP}")
            return
        models = {each: check_model(status, each) for each in LOCALES}
        yield from models.values()
        yield _check_linking(cli, skill_id, settings.url)
        if (test := cli.find("get-beta-test", skill_id=skill_id)) is not None:
            yield _check_beta_test(test, settings)
        if models[locale].level == "ok":
            yield check_simulation(cli, skill_id, locale)
            yield from routing.examine(cli, skill_id, locale)
    except Stuck as stuck:
        yield Finding("Amazon", "note", f"It could not be asked. {stuck.problem}", stuck.fix)


def check_model(status: Json, locale: str) -> Finding:
    """Judge one locale's build, in Amazon's answer to `get-skill-status`."""
    check = f"Model {locale}"
    build = status.get("interactionModel", {}).get(locale, {}).get("lastUpdateRequest", {})
    remarks = [*build.get("errors", []), *build.get("warnings", [])]
    said = "".join(f" Amazon says: {remark.get('message')}" for remark in remarks)
    match build.get("status"):
        case "SUCCEEDED":
            return Finding(check, "ok", f"Amazon has built it.{said}")
        case "IN_PROGRESS":
            return Finding(check, "note", "Amazon is building it.", "Try again in a few minutes.")
        case "FAILED":
            fix = "Please report it, with the output of `family-relay doctor --report`."
            return Finding(check, "problem", f"Amazon could not build it.{said}", fix)
    return Finding(check, "problem", "Amazon has no model for this language.", _SET_UP)


def links_to(cli: AskCli, skill_id: str, url: str) -> bool:
    """Return True if Amazon's account linking names this server. Amazon never shows the secret."""
    answer = cli.find("get-account-linking-info", skill_id=skill_id) or {}
    # Amazon's specification gives the settings bare, and its reference gives them wrapped.
    held = answer.get("accountLinkingResponse", answer)
    wanted = project.account_linking(url, "alexa", "")["accountLinkingRequest"]
    names = ("type", "authorizationUrl", "accessTokenUrl", "clientId")
    same_scopes = sorted(held.get("scopes", [])) == wanted["scopes"]
    return same_scopes and all(held.get(name) == wanted[name] for name in names)


def _check_linking(cli: AskCli, skill_id: str, url: str) -> Finding:
    if links_to(cli, skill_id, url):
        return Finding("Account linking", "ok", "Amazon sends people to this server to sign in.")
    found = "Amazon does not have this server's settings, so no Echo can link."
    return Finding("Account linking", "problem", found, _SET_UP)


def _check_beta_test(test: Json, settings: Settings) -> Finding:
    if test.get("status") != "RUNNING" or not (ends := beta.end_of(test)):
        found = f"It is {test.get('status')}, so no Echo on another Amazon account works."
        has_ended = test.get("status") == "ENDED"
        return Finding("Beta test", "problem" if has_ended else "note", found, _RENEW)
    found = f"It ends on {ends:%Y-%m-%d}."
    if ends - real_now() <= beta_warnings.NOTICE:
        return Finding("Beta test", "note", found, _RENEW)
    if _expected_end(settings) != ends:
        return Finding("Beta test", "note", f"{found} Nobody will be warned of that.", _RENEW)
    return Finding("Beta test", "ok", f"{found} Organisers are warned two weeks ahead.")


def _expected_end(settings: Settings) -> datetime | None:
    """Return the end of the beta test that organisers will be warned of, if there is one."""
    with suppress(*doctor.UNREADABLE), doctor.open_as_it_is(settings) as (_, session):
        return beta_warnings.expected_end(session)
    return None


def check_simulation(cli: AskCli, skill_id: str, locale: str) -> Finding:
    """Ask Amazon to open the skill as an Echo would. The finding omits what the skill said."""
    check = "Simulation"
    try:
        begun = cli.call(
            "simulate-skill",
            skill_id=skill_id,
            device_locale=locale,
            input_content=OPENING,
            session_mode="FORCE_NEW_SESSION",
        )
    except CallFailed as failure:
        fix = "Enable the skill in the Alexa app, on the developer's own Amazon account."
        return Finding(
            check, "note", failure.problem, fix if failure.status == 400 else failure.fix
        )
    which = {"skill_id": skill_id, "simulation_id": begun["id"]}
    ended = poll(lambda: cli.call("get-skill-simulation", **which), "IN_PROGRESS") or {}
    result = ended.get("result", {})
    calls = result.get("skillExecutionInfo", {}).get("invocations", [])
    if ended.get("status") != "SUCCESSFUL" or not calls:
        said = result.get("error", {}).get("message", "Alexa did not call the skill.")
        fix = "Check that the address answers from outside your home, and read the server's log."
        return Finding(check, "problem", f'"{OPENING}" failed. Amazon says: {said}', fix)
    response = calls[0].get("invocationResponse", {}).get("body", {}).get("response", {})
    if response.get("card", {}).get("type") == "LinkAccount":
        found = "Amazon reaches the skill, but the developer's own Amazon account is not linked."
        return Finding(check, "note", found, "If it has an Echo, link it in the Alexa app.")
    return Finding(check, "ok", "Amazon opened the skill, and took its answer.")
