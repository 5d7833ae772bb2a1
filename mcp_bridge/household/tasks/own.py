"""What members do with their own tasks, needing nobody's approval."""

from collections.abc import Sequence
from datetime import date, timedelta

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.household import TaskList, TaskResult
from mcp_bridge.household import members, notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs import stages, withdrawing
from mcp_bridge.household.models import Role, Task, TaskState
from mcp_bridge.household.tasks import details, records, relying, series, views


def add(act: Act, given: details.Details, repeat: Repeat | None = None) -> TaskResult:
    given = details.checked(act, given)
    if repeat:
        given = _on_first_day(act, given, repeat)
    task = records.from_details(act, given)
    if repeat:
        series.begin(act, task, repeat)
    again = f", {text.repeating(repeat)}" if repeat else ""
    line = f"{act.me.name} added {records.describe(act, task)}{again}."
    records.record(act, task, "task_added", line)
    return views.result(act, task, f"Added to your tasks: {views.spoken(act, task)}{again}.")


def _on_first_day(act: Act, given: details.Details, repeat: Repeat) -> details.Details:
    """Moves the start, and any window around it, to the first day that the repeat has."""
    first = series.first_start(act, given.start, repeat)
    assert given.start
    later = first.date() - given.start.astimezone(act.me.zone).date()
    window = {name: at + later for name in series.WINDOW if (at := getattr(given, name))}
    return given.model_copy(update={"start": first, **window})


def flag_for_cover(
    act: Act, *, task_ids: Sequence[str] = (), day: date | None = None, needs_cover: bool = True
) -> TaskList:
    """Marks the actor's tasks, and tells whoever relies on them. They stay the actor's."""
    tasks = [records.get(act, task_id) for task_id in dict.fromkeys(task_ids)] or _on_day(act, day)
    for task in tasks:
        records.require_open(task)
        if task.owner_id != act.me.id:
            raise Refusal("not_allowed", "Only a task's owner can say so.", about=task.id)
    changed = [task for task in tasks if task.needs_cover != needs_cover]
    for task in changed:
        if not needs_cover:
            withdrawing.stop_asking(act, task)
        task.needs_cover = needs_cover
        notices.call_off(act, task.id, "cover_needed", "cover_not_needed")
        can = "can't do" if needs_cover else "can do"
        line = f"{act.me.name} {can} {records.describe(act, task)}."
        records.record(act, task, "needs_cover" if needs_cover else "covered", line)
    told = relying.tell(act, act.me, changed, "cover_needed" if needs_cover else "cover_not_needed")
    count = counted(len(tasks), "task")
    sentence = (
        f"{count} marked as needing cover, and still yours until someone accepts."
        if needs_cover
        else f"{count} back on your list as usual."
    )
    if told:
        sentence += f" I'm letting {listed(told)} know."
    return TaskList(tasks=[views.view(act, task) for task in tasks], sentence=sentence)


def note_stand_in(act: Act, task_id: str, name: str | None) -> TaskResult:
    """Records that someone agreed elsewhere. That is hearsay, so the owner does not change."""
    task = records.get(act, task_id)
    records.require_open(task)
    if task.owner_id != act.me.id and act.me.role != Role.ORGANISER:
        raise Refusal("not_allowed", "Only its owner or an organiser can say so.", about=task.id)
    name = text.optional_line(name, "name", members.NAME_LIMIT)
    if not (name or task.stand_in):
        raise Refusal("empty", "Say who agreed.", field="name")
    task.needs_cover = not name
    task.stand_in = name and f"{act.me.name} says {name} agreed"
    if name:
        notices.call_off(act, task.id, "cover_needed", "cover_still_needed")
        for handoff in handoffs.in_scope(act, task, False, stages.STALLED):
            handoffs.call_off_news(act, handoff)
    said = task.stand_in or f"{act.me.name} removed the note of a stand-in"
    sentence = f"{said}. {act.members[task.owner_id].name} is still the owner."
    records.record(act, task, "stand_in", f"{records.describe(act, task)}: {sentence}")
    return views.result(act, task, sentence)


def _on_day(act: Act, day: date | None) -> list[Task]:
    details.check_day(act, day, "day")
    start = records.midnight(act, day)
    tasks = records.between(act, start, start + timedelta(days=1))
    mine = [task for task in tasks if task.owner_id == act.me.id and task.state == TaskState.OPEN]
    if not mine:
        raise Refusal("nothing_to_do", f"You have no tasks on {wording.day(start)}.")
    return mine
