"""The table that says which function runs each kind of queued job."""

from functools import partial

from mcp_bridge.common.discovery import modules_in
from mcp_bridge.coordinator import answering, bounces, calendars, series_checks, timer_mail
from mcp_bridge.coordinator.plans import solving
from mcp_bridge.coordinator.services import Services
from mcp_bridge.delivery import outbox, sending
from mcp_bridge.delivery.channels.alexa import wake_skill
from mcp_bridge.household import beta_warnings, timers
from mcp_bridge.household.act import TIMER
from mcp_bridge.household.agreements.asks import ANSWER_DUE
from mcp_bridge.household.care.echo_reminders import WAKE_SKILL
from mcp_bridge.household.plans.agreeing import REPLAN
from mcp_bridge.household.tasks.series import CHECK_CALENDAR
from mcp_bridge.storage.jobs.loop import Handler

CAUGHT_UP_AFTER_RESTORE = (TIMER, ANSWER_DUE)
"""The kinds that a restore runs by itself, before the server starts."""


def job_handlers(services: Services) -> dict[str, Handler]:
    """Return the handlers by kind of job. The server adds two for its own upkeep."""
    # A timer is known by name only once its module has been imported.
    modules_in("mcp_bridge.household")
    modules_in("mcp_bridge.coordinator")
    deliver = partial(sending.deliver, services.settings, services.db, services.key, services.clock)
    timed = partial(timer_mail.run, services, (TIMER, ANSWER_DUE))
    return {
        TIMER: partial(timed, partial(timers.run, services.store)),
        ANSWER_DUE: partial(timed, partial(answering.answer_due, services)),
        CHECK_CALENDAR: partial(series_checks.check, services),
        REPLAN: partial(solving.replan, services),
        **dict.fromkeys(outbox.WORKERS, deliver),
        outbox.BOUNCE_JOB: partial(bounces.report, services.store),
        WAKE_SKILL: lambda job: wake_skill(services.settings, services.key, job.payload),
        calendars.JOB: partial(calendars.run_job, services),
        beta_warnings.JOB: partial(beta_warnings.reach_every_household, services.db),
    }
