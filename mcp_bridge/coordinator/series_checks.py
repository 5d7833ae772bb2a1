"""The job that asks an owner's calendar about a series' coming occurrences."""

from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Household
from mcp_bridge.household.store import system
from mcp_bridge.household.tasks import calendar_checks, calendar_slots
from mcp_bridge.storage import jobs


def check(services: Services, job: jobs.Job) -> None:
    household_id, series_id = job.payload["household_id"], job.payload["series_id"]
    new_ids = job.payload["task_ids"]
    with services.db.read() as session:
        if session.get(Household, household_id) is None:
            return
    with services.store.reading(system(household_id)) as act:
        due = calendar_checks.due(act, series_id, new_ids)
        if not due:
            return
        owner_id, to_compare = due[0].owner_id, calendar_checks.to_compare(act, due[0])
    calendar = services.availability.check_slots(owner_id, calendar_slots.of(due))
    if not any(calendar_slots.is_busy(calendar, task) for task in due):
        return
    others = [slot for slot in to_compare if slot not in calendar]
    calendar |= services.availability.check_slots(owner_id, others)

    def report(act: Act) -> None:
        if jobs.finish(act.session, job):
            calendar_checks.report(act, series_id, owner_id, new_ids, calendar)

    services.store.change_by_clock(household_id, report)
