"""Settles tasks on somebody's word: they were done, could not be done, or no longer matter."""

from collections.abc import Sequence
from typing import get_args

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.household import TaskList
from mcp_bridge.contract.unreported import Outcome
from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, progress, stages
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.models import Member, Role, Task, TaskState
from mcp_bridge.household.tasks import overdue, records, timing, views
from mcp_bridge.household.unreported import telling, watches


def settle(
    act: Act, task_ids: Sequence[str], outcome: Outcome, *, with_earlier: bool = False
) -> TaskList:
    """Settle all of these tasks or none. `with_earlier` adds their repeats' older overdue days."""
    tasks = [records.get(act, task_id) for task_id in dict.fromkeys(task_ids)]
    if not tasks:
        raise Refusal("empty", "Say which task you mean.", field="task_ids")
    for task in tasks:
        records.require_open(task)
        if why := _why_not(act, task, outcome):
            raise Refusal("not_allowed", why, about=task.id)
    count, told = 0, list[Member]()
    for task in tasks:
        if task.state == TaskState.OPEN:  # It may have gone with a later day of its repeat.
            earlier = _earlier(act, task) if with_earlier else []
            told += _settle_pile(act, task, earlier, outcome)
            count += 1 + len(earlier)
    sentence = _in_words(act, tasks, count, outcome)
    if told:
        sentence += f" I'm letting {listed(dict.fromkeys(each.name for each in told))} know."
    return TaskList(tasks=views.listed(act, tasks), sentence=sentence)


def ways(act: Act, task: Task) -> list[Outcome]:
    """Return the outcomes that the actor may give a task."""
    outcomes = get_args(Outcome) if task.state == TaskState.OPEN else ()
    return [each for each in outcomes if not _why_not(act, task, each)]


def _why_not(act: Act, task: Task, outcome: Outcome) -> str | None:
    """Return a sentence that says why the actor may not settle an open task this way, or None."""
    owner, what = act.members[task.owner_id], f"“{task.title}”"
    if outcome == "could_not":
        if owner is not act.me:
            return f"Only {owner.name} can say that they couldn't do {what}."
        if (begins := timing.begins_at(act, task)) and begins > act.now:
            return f"{what} is still to come. If you can't do it, mark it as needing cover."
        return f"You have already said that you couldn't do {what}." if task.could_not else None
    if outcome == "let_go":
        if not (overdue.is_overdue(act, task) or task.could_not):
            return f"{what} is not past its time. If it is not needed, cancel it."
        if not overdue.concerns(act.me, task):
            return f"Only {owner.name}, whoever asked or an organiser can let {what} go."
        if not (task.series_id or _may_call_off(act, task)):
            return f"{what} is for {act.members[task.asker_id or owner.id].name} to let go."
    return None


def _may_call_off(act: Act, task: Task) -> bool:
    """Return True if the actor may drop a task that does not repeat, and may still need doing."""
    is_organiser_on_page = act.me.role == Role.ORGANISER and act.actor.channel == "page"
    return stages.speaks_for(act, task.asker_id or task.owner_id) or is_organiser_on_page


def _earlier(act: Act, task: Task) -> list[Task]:
    end = overdue.ends_at(act, task)
    if not (task.series_id and end):
        return []
    same = select(Task).filter_by(series_id=task.series_id, owner_id=task.owner_id)
    found = act.session.scalars(same.where(overdue.condition(act)))
    return [each for each in found if (overdue.ends_at(act, each) or end) < end]


def _settle_pile(act: Act, task: Task, earlier: list[Task], outcome: Outcome) -> list[Member]:
    """Settle a task with its earlier days, in one line and one mail. Return who is told."""
    live = handoffs.for_task_and_series(act, task, stages.UNSETTLED | stages.TAKEN)
    with_handoff = {handoff.task_id for handoff in live}
    for each in earlier:
        # A pile may be years deep, so only a day that anybody has heard of takes the long way.
        if each.id in with_handoff or each.chased_at:
            _settle_one(act, each, outcome)
        elif outcome == "done":
            progress.mark(act, each, TaskState.REPORTED)
        else:
            each.state, each.could_not = TaskState.CANCELLED, outcome == "could_not"
    _settle_one(act, task, outcome)
    also = f", and {counted(len(earlier), 'earlier one')}" if earlier else ""
    what = records.describe(act, task) + also
    did = {"done": f"reported {what} done", "could_not": f"couldn't do {what}"}
    if earlier or outcome != "done":  # A single report has its line already.
        records.record(act, task, outcome, f"{act.me.name} {did.get(outcome, f'let {what} go')}.")
    if outcome == "done":
        return []
    watch = watches.of(act, task)
    readers = telling.with_earlier_askers(act, task, telling.relying_on(act, task, watch))
    readers += [] if task.series_id else [act.members[task.owner_id]]
    readers = [each for each in readers if each is not act.me and each.has_account]
    for reader in readers:
        news = {"author": act.me, "outcome": outcome, "earlier": also}
        urgent = outcome == "could_not" and not earlier
        telling.tell(act, reader, "unreported_settled", task, watch, urgent=urgent, **news)
    return readers


def _settle_one(act: Act, task: Task, outcome: Outcome) -> None:
    if outcome == "done":
        progress.take(act, "report", task_id=task.id, for_its_owner=True)
        return
    notices.call_off(act, task.id, *telling.CHASING)
    task.chase_over, task.could_not = True, task.could_not or outcome == "could_not"
    act.household.revision += 1
    if outcome == "let_go" or task.series_id:
        task.state = TaskState.CANCELLED
        asking.follow_task(act, task)
    elif task.asker_id:  # It is still wanted, and its owner is no longer expecting to do it.
        task.needs_cover = True


def _in_words(act: Act, tasks: list[Task], count: int, outcome: Outcome) -> str:
    what = f"“{tasks[0].title}”" if count == 1 else counted(count, "task")
    if outcome == "let_go":
        return f"You let {what} go, with no report either way."
    if outcome == "could_not":
        stays = any(task.state == TaskState.OPEN for task in tasks)
        until = " It stays on the list until it is done, moved or let go." if stays else ""
        return f"I've noted that you couldn't do {what}.{until}"
    if all(task.owner_id == act.me.id for task in tasks):
        return f"You reported {what} done."
    return f"You reported {what} done. That is kept as your word, and not theirs."
