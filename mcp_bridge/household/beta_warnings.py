"""Tells organisers before Amazon ends the skill's beta test, which silences the testers' Echos.

One test serves the whole installation. So one job waits for the warning and one for the end, and
each then starts a timer in every household.
"""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from mcp_bridge.household import members, notices
from mcp_bridge.household.act import TIMER, Act
from mcp_bridge.household.models import Household
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import Database, jobs
from mcp_bridge.storage.models import Fact

JOB = "beta_test"
NOTICE = timedelta(days=14)
_ENDS = "beta_test_ends"


def expected_end(session: Session) -> datetime | None:
    fact = session.get(Fact, _ENDS)
    return datetime.fromisoformat(fact.value) if fact else None


def expect(session: Session, ends: datetime) -> None:
    """Schedule the warnings for a test that ends then, in place of any for another date."""
    if expected_end(session) == ends:
        return
    session.merge(Fact(name=_ENDS, value=ends.isoformat()))
    for name, due in (("beta_test_ending", ends - NOTICE), ("beta_test_ended", ends)):
        rule = {"timer": name, "values": {"ends": ends.isoformat()}}
        jobs.enqueue(session, JOB, {"rule": rule, "due": due.isoformat()}, due=due, key=name)


def reach_every_household(db: Database, job: jobs.Job) -> None:
    rule, due = job.payload["rule"], datetime.fromisoformat(job.payload["due"])
    with db.write() as session:
        if jobs.finish(session, job):
            for household_id in session.scalars(select(Household.id)).all():
                jobs.enqueue(session, TIMER, {"household_id": household_id, **rule}, due=due)


@timer("beta_test_ending")
def warn(act: Act, ends: str) -> None:
    if act.now < datetime.fromisoformat(ends):  # After a long outage, only the end is news.
        _tell_organisers(act, "beta_test_ending", datetime.fromisoformat(ends))


@timer("beta_test_ended")
def say_it_ended(act: Act, ends: str) -> None:
    _tell_organisers(act, "beta_test_ended", datetime.fromisoformat(ends))


def _tell_organisers(act: Act, template: str, ends: datetime) -> None:
    if expected_end(act.session) == ends:  # It may have been renewed meanwhile.
        for organiser in members.organisers(act):
            notices.tell(act, organiser, template, path="/", about=JOB, ends=ends)
