"""Reminds owners of their tasks, and tells those who rely on a task when it needs cover."""

from datetime import datetime, timedelta
from typing import Any

from mcp_bridge.household import members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role, Task, TaskState
from mcp_bridge.household.tasks import asked, timing
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs

LAST_MINUTE_REMINDER_LASTS = timedelta(minutes=5)
# If a task's owner has left, others are reminded at the first of these that is still to come.
# Half a day means that quiet hours cannot hold the reminder until it is too late.
LEADS_AFTER_LEAVING = (timedelta(hours=12), timedelta(hours=2), timedelta(minutes=15))


def schedule(act: Act, task: Task) -> bool:
    """Book the task's reminder, in place of any other. Return False if its time has passed."""
    at = _reminder_time(act, task)
    if at and at > act.now:
        act.schedule("task_reminder", at, key=_key(task), task_id=task.id)
        return True
    if task.version > 1:
        cancel(act, task)
    return False


def cancel(act: Act, task: Task) -> None:
    """Drop the task's booked reminder. Any change to the task books it again."""
    jobs.cancel(act.session, _key(task))


def _key(task: Task) -> str:
    return f"remind:{task.id}"


def call_off(act: Act, task: Task) -> bool:
    """Stop a reminder that is written but not yet sent. Return True if there was one."""
    return notices.call_off(act, task.id, "task_reminder", "cover_still_needed") > 0


def reschedule(act: Act, task: Task) -> None:
    """Book a changed task's reminder. One that was about to go out is written again."""
    was_on_its_way = call_off(act, task)
    if not schedule(act, task) and was_on_its_way:
        _remind(act, task.id)


def tell_about_cover(
    act: Act, owner: Member, tasks: list[Task], template: str, **values: Any
) -> list[str]:
    """Mail the organisers and whoever asked for the tasks, and return their names."""
    told = []
    for reader in members.present(act):
        theirs = [
            task for task in tasks if reader.role == Role.ORGANISER or reader.id == task.asker_id
        ]
        if theirs and reader.has_account and reader.id not in (owner.id, act.actor.member_id):
            notices.tell(
                act,
                reader,
                template,
                path="/week" if theirs[1:] else f"/tasks/{theirs[0].id}",
                # A list stays true when one of its tasks is covered, so it is not called off then.
                about=owner.id if theirs[1:] else theirs[0].id,
                urgent=template != "cover_not_needed",
                owner=owner,
                tasks=theirs,
                **values,
            )
            told.append(reader.name)
    return told


def _reminder_time(act: Act, task: Task) -> datetime | None:
    owner = act.members[task.owner_id]
    if task.start and owner.removed_at:
        times = [timing.time_to_leave(act, task, task.start) - lead for lead in LEADS_AFTER_LEAVING]
        return next((at for at in times if at > act.now), times[-1])
    if task.start is None or owner.reminder_minutes is None:
        return None
    return timing.time_to_leave(act, task, task.start) - timedelta(minutes=owner.reminder_minutes)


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
    if not owner.removed_at:
        notices.tell(
            act,
            owner,
            "task_reminder",
            path=f"/tasks/{task.id}",
            about=task.id,
            quiet_hours=False,  # Held until morning, it would come after the task.
            true_until=true_until,
            task=task,
            set_out=timing.time_to_leave(act, task, task.start),
            notes=asked.notes(act, owner, [task]).get(task.id, []),
        )
    elif task.needs_cover or not task.stand_in:
        tell_about_cover(act, owner, [task], "cover_still_needed", true_until=true_until)
