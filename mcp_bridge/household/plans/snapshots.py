"""Reads, in one transaction, the part of a household that some changes could affect."""

from datetime import datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import select

from mcp_bridge.household import places
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import editing
from mcp_bridge.household.models import Task
from mcp_bridge.household.plans import facts
from mcp_bridge.household.plans.day import Snapshot
from mcp_bridge.household.plans.errands import Errand
from mcp_bridge.household.plans.models import Plan, PlanState
from mcp_bridge.household.plans.outline import Absence, Fact, Placement, PlanRequest
from mcp_bridge.household.tasks import eligibility, records

DAY = timedelta(days=1)
LOOKS_BACK = timedelta(hours=6)


class CalendarRange(NamedTuple):
    member_ids: list[str]
    start: datetime
    end: datetime


def calendar_range(act: Act) -> CalendarRange:
    """Return whose calendars every plan asks, and for what stretch of time.

    The question goes on Privacy Walls while the plan is still a private draft, so it is the
    same whoever asks and whatever has changed.
    """
    everyone = [member.id for member in act.members.values() if member.has_account]
    # The furthest change may last a day, and a task may be put off into the day after that.
    last_day = (act.now + facts.FURTHEST_AHEAD).astimezone(act.zone).date() + 2 * DAY
    return CalendarRange(
        everyone, act.now - LOOKS_BACK, datetime.combine(last_day + DAY, time(), act.zone)
    )


def take(act: Act, request: PlanRequest) -> Snapshot:
    """Return all that the planner needs of the days that a request touches, as its author."""
    named = {fact.task_id for fact in request.facts if fact.task_id}
    tasks = {task.id: task for task in act.session.scalars(select(Task).where(Task.id.in_(named)))}
    first, last = _days_touched(act, request, list(tasks.values()))
    nearby = select(Task).where(
        Task.household_id == act.household.id,
        Task.start.between(first - DAY, last + DAY),
        Task.state.in_(records.LISTED),
    )
    tasks |= {task.id: task for task in act.session.scalars(nearby.order_by(Task.start, Task.id))}
    errands = {
        task.id: _errand(act, task, task.id in named or first <= (task.start or last) < last)
        for task in tasks.values()
    }
    added = [_added(act, fact) for fact in request.facts if fact.kind == "added"]
    everything = (*errands.values(), *added)
    people = {errand.placement.owner_id for errand in everything}
    people.update(*(errand.eligible for errand in everything))
    people.update(fact.restores.owner_id for fact in request.facts if fact.restores)
    travel, home = places.journeys(act), places.home_id(act)
    return Snapshot(
        revision=act.household.revision,
        now=act.now,
        zone=act.me.zone,
        opens=max(first, act.now) - LOOKS_BACK,
        closes=last + DAY,
        names={each.id: each.name for each in act.members.values()}
        | {place.id: place.name for place in places.listed(act)},
        start_places={
            member.id: member.start_place_id or home
            for member in act.members.values()
            if member.id in people
        },
        home_id=home,
        travel=travel,
        errands=errands,
        added={errand.id: errand for errand in added},
        absences=_absences(act, request),
    )


def unsaved_task(act: Act, task_id: str, title: str, owner_id: str) -> Task:
    """Return a task that a plan would add, for the rules that need one to look at."""
    return Task(
        id=task_id,
        household_id=act.household.id,
        title=title,
        owner_id=owner_id,
        version=1,
        created_at=act.now,
        child_id=eligibility.child_collected(act, title),
    )


def _days_touched(act: Act, request: PlanRequest, named: list[Task]) -> tuple[datetime, datetime]:
    moments = [task.start for task in named]
    for fact in request.facts:
        moments += [fact.start, fact.end and fact.end - timedelta(minutes=1)]
        moments.append(fact.restores.start if fact.restores else None)
    days = [max(m, act.now).astimezone(act.zone).date() for m in moments if m]
    days = days or [act.now.astimezone(act.zone).date()]
    return (
        datetime.combine(min(days), time(), act.zone),
        datetime.combine(max(days) + DAY, time(), act.zone),
    )


def _errand(act: Act, task: Task, on_a_touched_day: bool) -> Errand:
    placement = Placement.of(task)
    opens, closes = task.earliest, task.deadline
    if span := placement.span:  # Where it is now is always allowed.
        opens, closes = opens and min(opens, span[0]), closes and max(closes, span[1])
    # A helper's plan may not show them, or disturb, anybody else's tasks.
    movable = on_a_touched_day and records.can_see(act.me, task)
    return Errand(
        id=task.id,
        version=task.version,
        title=task.title,
        placement=placement,
        place_id=task.place_id,
        eligible=_eligible(act, task) if movable else (),
        setup=task.setup_minutes,
        after=tuple(task.after),
        optional=task.optional,
        fixed=task.fixed,
        may_cancel=editing.may_change(act, task),
        movable=movable,
        opens=opens,
        closes=closes,
    )


def _added(act: Act, fact: Fact) -> Errand:
    """Return a new task as the author's errand, so that it goes to someone else only if it must."""
    assert fact.task_id
    assert fact.title
    task = unsaved_task(act, fact.task_id, fact.title, act.me.id)
    task.start = fact.start  # so that nobody who is away that day is eligible
    return Errand(
        id=task.id,
        version=task.version,
        title=task.title,
        placement=Placement(
            owner_id=act.me.id,
            start=fact.start,
            minutes=fact.minutes,
            earliest=fact.start if fact.end else None,
            deadline=fact.end,
        ),
        place_id=fact.place_id,
        eligible=_eligible(act, task),
        closes=fact.end,
        grace=0,
    )


def _eligible(act: Act, task: Task) -> tuple[str, ...]:
    owner = act.members[task.owner_id]
    return tuple(
        each.id for each in (owner, *eligibility.usual_candidates(act, task)) if each.has_account
    )


def _absences(act: Act, request: PlanRequest) -> list[Absence]:
    """Return the lateness and absence that plans in effect have recorded, and are not undone."""
    plans = select(Plan).filter_by(household_id=act.household.id, state=PlanState.IN_EFFECT)
    return [
        absence
        for plan in act.session.scalars(plans.where(Plan.absent_until > act.now))
        if plan.id != request.undoes
        for absence in plan.outline.absences
    ]
