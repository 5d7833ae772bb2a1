"""Making and finding tasks, and the one reminder of each."""

from datetime import date, datetime, time, timedelta
from typing import Any

from sqlalchemy import and_, or_, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import history, notices, places, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role, Task, TaskState
from mcp_bridge.household.tasks import asked, details, eligibility, relying
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs, new_id

ASSUMED_MINUTES = 30
LAST_MINUTE_REMINDER_LASTS = timedelta(minutes=5)
# How long before a leaver's task others are reminded: the first that is still to come.
# Half a day means that quiet hours cannot hold the reminder until it is too late.
LEADS_AFTER_LEAVING = (timedelta(hours=12), timedelta(hours=2), timedelta(minutes=15))
LISTED = (TaskState.OPEN, TaskState.REPORTED, TaskState.DONE)


def create(act: Act, owner_id: str, **columns: Any) -> Task:
    act.household.revision += 1
    return insert(act, owner_id, **columns)


def insert(act: Act, owner_id: str, **columns: Any) -> Task:
    """Like `create`, but leave the household's revision alone, so that no plan goes stale."""
    task = Task(
        id=new_id("task"),
        household_id=act.household.id,
        owner_id=owner_id,
        created_at=act.now,
        **columns,
    )
    act.session.add(task)
    act.session.flush()
    schedule_reminder(act, task)
    return task


def from_details(act: Act, given: details.Details) -> Task:
    """A task of the actor's own. The place and the child are read from the title if not given."""
    columns = details.columns(act, given)
    if not columns.get("child_id"):
        columns["child_id"] = eligibility.child_collected(act, given.title)
    if not columns.get("place_id"):
        named = [
            each for each in places.listed(act) if eligibility.mentions(given.title, each.name)
        ]
        columns["place_id"] = named[0].id if len(named) == 1 else None
    return create(act, act.me.id, **columns)


def touch(act: Act, task: Task) -> None:
    """Call after changing what a task is or whose: it voids what was signed for the old one."""
    task.version += 1
    act.household.revision += 1
    was_on_its_way = call_off_reminder(act, task)
    if not schedule_reminder(act, task) and was_on_its_way:
        _remind(act, task.id)


def can_see(member: Member, task: Task) -> bool:
    return member.role != Role.HELPER or member.id in (task.owner_id, task.asker_id)


def get(act: Act, task_id: str) -> Task:
    task = act.session.get(Task, task_id)
    if task is None or task.household_id != act.household.id or not can_see(act.me, task):
        raise Refusal("not_found", "I can't find that task.")
    return task


def require_open(task: Task) -> None:
    if task.state != TaskState.OPEN:
        state = "reported done" if task.state == TaskState.REPORTED else task.state
        raise Refusal("wrong_stage", f"That task is already {state}.", about=task.id)


def midnight(act: Act, day: date | None = None) -> datetime:
    """The start of a day, today by default, where the actor lives."""
    zone = act.me.zone
    return datetime.combine(day or act.now.astimezone(zone).date(), time(), zone)


def between(act: Act, start: datetime, end: datetime, *, untimed: bool = False) -> list[Task]:
    """The tasks that the actor may see, soonest first; then, if asked, those with no time.

    An untimed task drops off the day after it was reported done.
    """
    ours = Task.household_id == act.household.id
    wanted = [and_(ours, Task.start >= start, Task.start < end)]
    if untimed:
        recently = act.now - timedelta(days=1)
        wanted += [
            and_(ours, Task.start.is_(None), Task.reported_at.is_(None)),
            and_(ours, Task.start.is_(None), Task.reported_at >= recently),
        ]
    rows = select(Task).where(or_(*wanted), Task.state.in_(LISTED))
    ordered = rows.order_by(Task.start.nulls_last(), Task.created_at, Task.title)
    return [task for task in act.session.scalars(ordered) if can_see(act.me, task)]


def window(start: datetime, minutes: int | None) -> tuple[datetime, datetime]:
    """The stretch that a calendar is asked about."""
    return start, start + timedelta(minutes=minutes or ASSUMED_MINUTES)


def set_out(act: Act, task: Task, start: datetime) -> datetime:
    """When the owner must leave, by the household's travel times."""
    minutes = task.setup_minutes
    if task.place_id:
        origin = act.members[task.owner_id].start_place_id or places.home_id(act)
        minutes += places.journeys(act)[origin][task.place_id]
    return start - timedelta(minutes=minutes)


def describe(act: Act, task: Task) -> str:
    """For the history, which everyone reads in the household's own time zone."""
    at = f" on {text.when(task.start, act.zone)}" if task.start else ""
    return f"“{task.title}”{at}"


def record(act: Act, task: Task, kind: str, line: str, *also: str | None) -> None:
    readers = [task.owner_id, task.asker_id, *also]
    history.record(act, kind, line, about=task.id, readers=readers, shared=True)


def path(task: Task) -> str:
    return f"/tasks/{task.id}"


def schedule_reminder(act: Act, task: Task) -> bool:
    """Books the task's reminder, in place of any other. Returns False if none is still to come."""
    key, at = f"remind:{task.id}", _reminder_time(act, task)
    if at and at > act.now:
        act.schedule("task_reminder", at, key=key, task_id=task.id)
        return True
    if task.version > 1:
        jobs.cancel(act.session, key)
    return False


def call_off_reminder(act: Act, task: Task) -> bool:
    """Stops a reminder that is written but not yet sent. Returns True if there was one."""
    return notices.call_off(act, task.id, "task_reminder", "cover_still_needed") > 0


def _reminder_time(act: Act, task: Task) -> datetime | None:
    owner = act.members[task.owner_id]
    if task.start and owner.removed_at:
        times = [set_out(act, task, task.start) - lead for lead in LEADS_AFTER_LEAVING]
        return next((at for at in times if at > act.now), times[-1])
    if task.start is None or owner.reminder_minutes is None:
        return None
    return set_out(act, task, task.start) - timedelta(minutes=owner.reminder_minutes)


@timer("task_reminder")
def _remind(act: Act, task_id: str) -> None:
    task = act.session.get(Task, task_id)
    at = task and _reminder_time(act, task)
    if not (task and task.start and at) or task.state != TaskState.OPEN:
        return
    true_until = max(task.start, at + LAST_MINUTE_REMINDER_LASTS)
    if act.now >= true_until:
        return
    owner = act.members[task.owner_id]
    if owner.removed_at:
        if task.needs_cover or not task.stand_in:
            relying.tell(act, owner, [task], "cover_still_needed", true_until=true_until)
    else:
        notices.tell(
            act,
            owner,
            "task_reminder",
            path=path(task),
            about=task.id,
            quiet_hours=False,  # Held until morning, it would come after the task.
            true_until=true_until,
            task=task,
            set_out=set_out(act, task, task.start),
            notes=asked.notes(act, owner, [task]).get(task.id, []),
        )
