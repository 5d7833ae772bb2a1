"""Lets the messages of a household's timers that fall due together go out together."""

from collections.abc import Collection

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from mcp_bridge.coordinator.services import Services
from mcp_bridge.delivery import outbox
from mcp_bridge.storage import jobs
from mcp_bridge.storage.jobs import Job
from mcp_bridge.storage.jobs.loop import Handler


def run(services: Services, kinds: Collection[str], handler: Handler, job: Job) -> None:
    """Run a job, and hold its messages until the household has no other of `kinds` to run now."""
    household_id = job.payload["household_id"]
    bundle = f"timers:{household_id}"
    with outbox.gathering(bundle):
        handler(job)

    def release_if_last(session: Session) -> None:
        jobs.finish(session, job)
        is_due = Job.on_household_clock & (Job.due_at <= services.clock.now())
        is_running = ~Job.on_household_clock & (Job.attempts == 1)
        others = select(Job.id).where(
            Job.kind.in_(kinds),
            or_(is_due, is_running),
            Job.payload["household_id"].as_string() == household_id,
        )
        if session.scalar(others.limit(1)) is None:
            outbox.release(session, bundle)

    services.db.transact(release_if_last)
