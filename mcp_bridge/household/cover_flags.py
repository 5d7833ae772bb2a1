"""Marks tasks as needing cover, or as having a stand-in. Neither changes a task's owner."""

from collections.abc import Sequence
from datetime import date

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.household import TaskList, TaskResult
from mcp_bridge.household import members, notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs import stages, withdrawing
from mcp_bridge.household.models import Role, Task, TaskState
from mcp_bridge.household.tasks import details, listing, records, reminders, timing, views


def flag_for_cover(
    act: Act, *, task_ids: Sequence[str] = (), day: date | None = None, needs_cover: bool = True
) -> TaskList:
    """Flag or unflag these tasks of the actor's or, with no IDs, all of theirs on `day`."""
    tasks = [records.get(act, task_id) for task_id in dict.fromkeys(task_ids)] or _mine_on(act, day)
    for task in tasks:
        records.require_open(task)
        if task.owner_id != act.me.id:
            raise Refusal("not_allowed", "Only a task's owner can say so.", about=task.id)
    changed = [task for task in tasks if task.needs_cover != needs_cover]
    for task in changed:
        if not needs_cover:
            withdrawing.stop_asking(act, task)
        task.needs_cover, task.could_not = needs_cover, False
        notices.call_off(act, task.id, "cover_needed", "cover_not_needed")
        can = "can't do" if needs_cover else "can do"
        line = f"{act.me.name} {can} {records.describe(act, task)}."
        records.record(act, task, "needs_cover" if needs_cover else "covered", line)
    template = "cover_needed" if needs_cover else "cover_not_needed"
    told = reminders.tell_about_cover(act, act.me, changed, template)
    count = counted(len(tasks), "task")
    sentence = (
        f"{count} marked as needing cover, and still yours until someone accepts."
        if needs_cover
        else f"{count} back on your list as usual."
    )
    if told:
        sentence += f" I'm letting {listed(told)} know."
    return TaskList(tasks=views.listed(act, tasks), sentence=sentence)


def note_stand_in(act: Act, task_id: str, name: str | None) -> TaskResult:
    """Record the actor's word that someone agreed elsewhere. No name removes the note."""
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


def _mine_on(act: Act, day: date | None) -> list[Task]:
    details.check_day(act, day, "day")
    day = timing.midnight(act, day).date()
    found = listing.between(act, day, day, act.me.id)
    # A far occurrence of a repeat is stored only once it is fetched by its ID.
    mine = [records.get(act, task.id) for task in found if task.state == TaskState.OPEN]
    if not mine:
        raise Refusal("nothing_to_do", f"You have no tasks on {wording.day(day)}.")
    return mine
