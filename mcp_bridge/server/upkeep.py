"""The hourly job that deletes expired rows, and queues the daily backup's check."""

from datetime import timedelta

from sqlalchemy.orm import Session

from mcp_bridge.accounts import upkeep as accounts
from mcp_bridge.alexa.simulator import conversations
from mcp_bridge.common.clock import real_now
from mcp_bridge.coordinator.services import Services
from mcp_bridge.delivery import outbox
from mcp_bridge.household import upkeep as household
from mcp_bridge.household.care import personal_data
from mcp_bridge.operations import daily_backup
from mcp_bridge.storage import jobs, limits

JOB = "upkeep"


def schedule(session: Session, after: timedelta = timedelta(minutes=10)) -> None:
    jobs.enqueue(session, JOB, {}, key=JOB, after=after)


def run(services: Services, job: jobs.Job) -> None:
    """Prune each kind of row in its own transaction, so that no turn waits for all of them."""
    for now, prunes in (
        (services.clock.now(), (household.prune, personal_data.prune, outbox.prune)),
        (real_now(), (accounts.prune, limits.prune)),
    ):
        for prune in prunes:
            with services.db.write() as session:
                prune(session, now)
    with services.db.write() as session:
        conversations.prune(session)
        jobs.enqueue(session, daily_backup.JOB, {}, key=daily_backup.JOB)
        schedule(session, after=timedelta(hours=1))
