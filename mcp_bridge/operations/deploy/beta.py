"""Starts and renews the beta test that lets an Echo on another Amazon account use the skill.

Amazon ends a test after 90 days and cannot extend one. Renewing is ending it, starting another
and inviting the same people. Each stage is safe to repeat, so a renewal that was cut short is
finished by running it again.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from mcp_bridge.coordinator.services import Services
from mcp_bridge.household import beta_warnings
from mcp_bridge.operations.deploy.answers import Answers
from mcp_bridge.operations.deploy.ask_cli import AskCli, CallFailed, poll
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.project import Json

TERM = timedelta(days=90)


@dataclass(frozen=True)
class BetaTest:
    ends: datetime
    testers: dict[str, bool]
    """Each tester's address, and whether they have accepted."""


def end_of(test: Json) -> datetime | None:
    """Return when a test ends, given Amazon's description of it."""
    if not test.get("expiryDate"):
        return None
    ends = datetime.fromisoformat(test["expiryDate"])
    return ends if ends.tzinfo else ends.replace(tzinfo=UTC)


def schedule_warnings(services: Services, cli: AskCli, skill_id: str) -> datetime | None:
    """If a test is running, schedule the warnings of its end and return that time."""
    test = cli.find("get-beta-test", skill_id=skill_id)
    ends = end_of(test) if test and test.get("status") == "RUNNING" else None
    if ends:
        with services.db.write() as session:
            beta_warnings.expect(session, ends)
    return ends


def keep_running(
    services: Services,
    cli: AskCli,
    skill_id: str,
    newcomers: Sequence[str],
    *,
    renew_now: bool,
    say: Callable[[str], None],
) -> BetaTest:
    """Start a test, or renew one that has ended or soon will, and invite any newcomers."""

    def fetch_test() -> Json | None:
        return poll(lambda: cli.find("get-beta-test", skill_id=skill_id), "STARTING", "STOPPING")

    answers, now, test = Answers.load(services.settings), services.clock.now(), fetch_test()
    status = test["status"] if test else None
    # Amazon may forget the testers with the old test, so they are on disk before it ends.
    known = _list_testers(cli, skill_id, may_be_gone=status == "ENDED") if test else {}
    remembered = answers.testers if status != "RUNNING" else []
    answers.testers = list(dict.fromkeys([*known, *remembered, *newcomers]))
    if not answers.testers:
        fix = "Give the address of the Amazon account that each Echo uses."
        raise Stuck("There is nobody to invite.", fix)
    answers.save(services.settings)

    ends = end_of(test) if test else None
    if status == "RUNNING" and (renew_now or (ends and ends - now <= beta_warnings.NOTICE)):
        say("Ending the old beta test.")
        cli.call("end-beta-test", skill_id=skill_id)
        status = (fetch_test() or {}).get("status")
    if status in (None, "ENDED"):
        cli.call("create-beta-test", skill_id=skill_id, feedback_email=answers.email)
        known = _list_testers(cli, skill_id)
    if missing := [address for address in answers.testers if address not in known]:
        cli.call("add-testers-to-beta-test", skill_id=skill_id, testers_emails=",".join(missing))
    if status != "RUNNING":
        say("Starting a beta test.")
        cli.call("start-beta-test", skill_id=skill_id)
        test = fetch_test()
    if not test or test["status"] != "RUNNING":
        fix = "Open the skill's Distribution page in the developer console, which says why."
        raise Stuck("Amazon did not start the beta test.", fix)

    ends = end_of(test) or now + TERM
    with services.db.write() as session:
        beta_warnings.expect(session, ends)
    return BetaTest(ends, {each: known.get(each, False) for each in answers.testers})


def _list_testers(cli: AskCli, skill_id: str, *, may_be_gone: bool = False) -> dict[str, bool]:
    """Return each tester's address, and whether they have accepted."""
    try:
        listed = list(cli.list_all("testers", "get-list-of-testers", skill_id=skill_id))
    except CallFailed as failure:
        if may_be_gone and failure.status in (400, 404, 409):
            return {}
        raise
    return {each["emailId"].lower(): each.get("invitationStatus") == "ACCEPTED" for each in listed}
