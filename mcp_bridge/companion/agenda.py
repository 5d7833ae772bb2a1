"""Sorts tasks into the groups that the board, week and month show. Times are the viewer's own."""

from calendar import monthrange
from collections.abc import Iterable
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from mcp_bridge.contract.handoffs import HandoffView, Stage
from mcp_bridge.contract.household import HouseholdView, TaskView
from mcp_bridge.household.handoffs.stages import STALLED
from mcp_bridge.household.tasks import timing

ROUTINE_IN_A_MONTH = 4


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
    need_someone = {task.id for task in household.tasks if not task.expected}
    return [
        handoff
        for handoff in household.handoffs
        if handoff.proposal_id
        or handoff.stage in (Stage.INVITED, Stage.DISPUTED)
        or "acknowledge" in handoff.actions
        or (handoff.stage in STALLED and handoff.task_id in need_someone)
    ]


def each_day(first: date, last: date, tasks: Iterable[TaskView]) -> dict[date, list[TaskView]]:
    """Return every day from `first` to `last`, each with its tasks in the order given."""
    days: dict[date, list[TaskView]] = {
        first + timedelta(days=offset): [] for offset in range((last - first).days + 1)
    }
    for task in tasks:
        if task.day in days:
            days[task.day].append(task)
    return days


def month_of(day: date) -> tuple[date, date]:
    """Return the first and last days of the month."""
    return day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1])


def concerning(member_id: str | None, tasks: Iterable[TaskView]) -> list[TaskView]:
    """Return the tasks that the member owns or that are about them or, with no member, all."""
    return [task for task in tasks if member_id in (None, task.owner_id, *task.about_ids)]


def apart_from_routines(days: dict[date, list[TaskView]]) -> tuple[list[TaskView], list[TaskView]]:
    """Return a month's tasks that deserve a line each, and one task of each frequent series."""
    alike: dict[object, list[TaskView]] = {}
    tasks = [task for on_day in days.values() for task in on_day]
    for task in tasks:
        # An occurrence that was moved, handed over or left uncovered is not the usual one.
        clock = task.start and task.repeat and not task.repeat.has_times and task.start.time()
        usual = (task.series_id, task.owner_id, clock, task.covered or task.id)
        alike.setdefault(usual if task.series_id else task.id, []).append(task)
    routines = [group for group in alike.values() if len(group) >= ROUTINE_IN_A_MONTH]
    in_routines = {task.id for group in routines for task in group}
    return [task for task in tasks if task.id not in in_routines], [group[-1] for group in routines]
