"""Sorts tasks into the groups that the board and the week show. Times are the viewer's own."""

from datetime import date, timedelta
from zoneinfo import ZoneInfo

from mcp_bridge.contract.handoffs import HandoffView, Stage
from mcp_bridge.contract.household import HouseholdView, TaskView
from mcp_bridge.household.handoffs.stages import STALLED
from mcp_bridge.household.tasks import timing


def by_day(household: HouseholdView) -> dict[date | None, list[TaskView]]:
    """Return the household's tasks by day, soonest first. Those with no day are under None."""
    days: dict[date | None, list[TaskView]] = {}
    for task in timing.soonest_first(household.tasks):
        days.setdefault(timing.day_of(task, ZoneInfo(household.time_zone)), []).append(task)
    return days


def not_covered(household: HouseholdView, every_day_until: date) -> list[TaskView]:
    """Return the tasks that need someone. After the given day, a series is listed only once."""
    listed: list[TaskView] = []
    series_ahead: set[str] = set()
    for task in timing.soonest_first([*household.tasks, *household.also_uncovered]):
        day = timing.day_of(task, ZoneInfo(household.time_zone)) or household.now.date()
        if task.covered or (day > every_day_until and task.series_id in series_ahead):
            continue
        listed.append(task)
        if task.series_id and day >= household.now.date():
            series_ahead.add(task.series_id)
    return listed


def under_way(household: HouseholdView) -> list[HandoffView]:
    """Return the handoffs in which somebody has the next move."""
    uncovered = {task.id for task in household.tasks if not task.covered}
    return [
        handoff
        for handoff in household.handoffs
        if handoff.proposal_id
        or handoff.stage in (Stage.INVITED, Stage.DISPUTED)
        or "acknowledge" in handoff.actions
        or (handoff.stage in STALLED and handoff.task_id in uncovered)
    ]


def week(first_day: date, household: HouseholdView) -> dict[date, list[TaskView]]:
    tasks, days = by_day(household), (first_day + timedelta(days=offset) for offset in range(7))
    return {day: tasks.get(day, []) for day in days}
