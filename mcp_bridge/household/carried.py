"""Lists what each member has carried over some days. It adds nothing up, and ranks nobody."""

from dataclasses import dataclass, field
from datetime import date, timedelta

from sqlalchemy import select

from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Role, Task, TaskState
from mcp_bridge.household.tasks import listing, timing, views


@dataclass
class Job:
    """One member's tasks that have the same title, by the days on which they fall."""

    title: str
    task_id: str
    reported: set[date] = field(default_factory=set)
    unreported: set[date] = field(default_factory=set)
    to_come: set[date] = field(default_factory=set)


def between(act: Act, first: date, last: date) -> dict[str, list[Job]]:
    """Return each member's jobs under their name, in alphabetical order. A helper sees only theirs.

    A task that needs cover, or that a stand-in is said to be doing, is on nobody's list.
    """
    rows = [*listing.between(act, first, last), *_undated_but_reported(act, first, last)]
    jobs: dict[str, dict[str, Job]] = {}
    for row, task in zip(rows, views.listed(act, rows), strict=True):
        is_elsewhere = task.state == "open" and (row.stand_in or not task.expected)
        day = task.day or (task.reported_at and task.reported_at.date())
        if day is None or is_elsewhere or task.could_not:
            continue
        theirs = jobs.setdefault(task.owner_id, {})
        job = theirs.setdefault(task.title.casefold(), Job(task.title, task.id))
        if task.state != "open":
            job.reported.add(day)
        elif task.overdue:
            job.unreported.add(day)
        else:
            job.to_come.add(day)
    people = [act.me] if act.me.role == Role.HELPER else members.present(act)
    return {
        member.name: list(jobs.get(member.id, {}).values())
        for member in sorted(people, key=lambda member: member.name.casefold())
        if member.id in jobs
    }


def _undated_but_reported(act: Act, first: date, last: date) -> list[Task]:
    since, until = timing.midnight(act, first), timing.midnight(act, last + timedelta(days=1))
    rows = (
        select(Task)
        .filter_by(household_id=act.household.id)
        .where(timing.UNDATED, Task.reported_at >= since, Task.reported_at < until)
        .where(Task.state.in_((TaskState.REPORTED, TaskState.DONE)))
    )
    return list(act.session.scalars(rows.order_by(Task.reported_at)))
