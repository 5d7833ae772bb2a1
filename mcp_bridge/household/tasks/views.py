"""Presents tasks as one member sees them, in that member's time zone."""

from collections.abc import Iterable
from datetime import datetime

from mcp_bridge.common import wording
from mcp_bridge.contract.household import Note, TaskResult, TaskView
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.tasks import about, asked, details, pauses, series, timing


def local(act: Act, moment: datetime | None) -> datetime | None:
    return moment and moment.astimezone(act.me.zone)


def view(act: Act, task: Task) -> TaskView:
    return listed(act, [task])[0]


def listed(act: Act, tasks: Iterable[Task]) -> list[TaskView]:
    tasks = list(tasks)
    notes = asked.notes(act, act.me, tasks)
    return [_view(act, task, notes.get(task.id, [])) for task in tasks]


def _view(act: Act, task: Task, notes: list[Note]) -> TaskView:
    people = about.people(act, task)
    return TaskView(
        id=task.id,
        title=task.title,
        owner=act.members[task.owner_id].name,
        owner_id=task.owner_id,
        asker=act.members[task.asker_id].name if task.asker_id else None,
        start=local(act, task.start),
        day=timing.day_of(task, act.me.zone),
        minutes=task.minutes,
        place=details.place_name(act, task.place_id),
        about=[each.name for each in people],
        about_ids=[each.id for each in people],
        state=TaskState.CANCELLED if task.state == TaskState.PAUSED else task.state,  # type: ignore[arg-type]
        reported_at=local(act, task.reported_at),
        covered=task.state != TaskState.OPEN or not _needs_someone(act, task),
        agreed=task.time_agreed,
        status=_status(act, task),
        repeat=series.repeat_of(act, task),
        series_id=task.series_id,
        pauses=pauses.ahead(act, series.of(act, task)) if task.series_id else [],
        notes=notes,
        version=task.version,
    )


def result(act: Act, task: Task, sentence: str) -> TaskResult:
    return TaskResult(**dict(view(act, task)), sentence=sentence)


def spoken(act: Act, task: Task) -> str:
    return task.title + timing.on_phrase(task, act.me.zone)


def _needs_someone(act: Act, task: Task) -> bool:
    has_left = act.members[task.owner_id].removed_at is not None
    return task.needs_cover or not task.time_agreed or (has_left and not task.stand_in)


def _status(act: Act, task: Task) -> str | None:
    """Return a short phrase for anything about the task that is unsettled, or None."""
    owner = act.members[task.owner_id]
    if task.state == TaskState.REPORTED:
        return f"{owner.name} reported this done"
    if task.state == TaskState.PAUSED:
        pause = pauses.of_task(act, task)
        return f"off: the repeat is paused until {wording.day(pause.until)}" if pause else "paused"
    if task.state != TaskState.OPEN:
        return None
    if owner.removed_at and _needs_someone(act, task):
        return f"needs cover: {owner.name} has left the household"
    if not task.time_agreed:
        return f"{owner.name} has not agreed to {asked.unagreed_change(act, task)}"
    return "needs cover" if task.needs_cover else task.stand_in
