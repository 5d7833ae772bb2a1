"""Reports, acknowledges and disputes that a task is done. A report is only somebody's word."""

from dataclasses import dataclass

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Kind, Stage
from mcp_bridge.contract.household import Progress
from mcp_bridge.household import notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, stages
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.handoffs.views import judge_id, replacement, tracks_progress
from mcp_bridge.household.models import Handoff, Member, Task, TaskState
from mcp_bridge.household.tasks import records, reminders, views
from mcp_bridge.household.unreported import telling, watches

REASON_LIMIT = 500


@dataclass(frozen=True)
class ProgressStep:
    by_owner: bool  # or else by whoever asked
    sources: tuple[TaskState, ...]
    target: TaskState
    did: str  # what the actor did, with {} for the title


STEPS = {
    "report": ProgressStep(True, (TaskState.OPEN,), TaskState.REPORTED, "reported {} done"),
    "undo_report": ProgressStep(
        True, (TaskState.REPORTED,), TaskState.OPEN, "took back the report on {}"
    ),
    "acknowledge": ProgressStep(
        False, (TaskState.REPORTED,), TaskState.DONE, "acknowledged {} as done"
    ),
    "dispute": ProgressStep(
        False, (TaskState.REPORTED, TaskState.DONE), TaskState.OPEN, "disputed the report on {}"
    ),
}
_STATE_IN_WORDS = {
    TaskState.OPEN: "has not been reported done",
    TaskState.REPORTED: "has already been reported done",
    TaskState.DONE: "has already been acknowledged",
    TaskState.CANCELLED: "was cancelled",
    TaskState.PAUSED: "is paused",
}


def open_steps(act: Act, task: Task) -> list[str]:
    """Return the names of the steps that the actor may take now."""
    is_reporter = act.me.id in (task.owner_id, task.reported_by_id)
    return [
        name
        for name, step in STEPS.items()
        if task.state in step.sources
        and (is_reporter if step.by_owner else stages.speaks_for(act, task.asker_id))
    ]


def take(
    act: Act,
    name: str,
    *,
    handoff_id: str | None = None,
    task_id: str | None = None,
    reason: str | None = None,
    for_its_owner: bool = False,
) -> Progress:
    """Take one of `STEPS`. A dispute's `reason` is free text, so only the page may give one.

    With `for_its_owner`, anyone who can see the task may report it, as their own word.
    """
    step, (task, handoff) = STEPS[name], _task_and_handoff(act, name, handoff_id, task_id)
    reason = text.optional_paragraphs(reason, "reason", REASON_LIMIT)
    if reason and act.actor.channel != "page":
        raise Refusal("page_only", "A reason is added on the Family Relay page.", about=task.id)
    _require(act, task, name, for_its_owner)
    if handoff and step.by_owner and act.me.id != task.owner_id:
        handoff.stage, handoff.updated_at = stages.MOVES[name].target, act.now
    elif handoff:
        stages.move(act, handoff, name)
        if name == "dispute":
            handoff.dispute_reason = reason
    mark(act, task, step.target)
    act.household.revision += 1
    reminders.call_off(act, task)
    asking.follow_task(act, task)
    _announce(act, task, handoff, name, reason)
    return Progress(
        id=handoff.id if handoff else task.id,
        stage=handoff.stage if handoff else task.state,
        task=views.view(act, task),
        sentence=f"You {step.did.format(f'“{task.title}”')}.",
    )


def mark(act: Act, task: Task, state: TaskState) -> None:
    """Set a task's state, with when it was reported and whose word that is."""
    task.state = state
    if state == TaskState.OPEN:
        task.reported_at = task.reported_by_id = None
    elif state == TaskState.REPORTED:
        task.reported_at, task.could_not = act.now, False
        task.reported_by_id = None if act.me.id == task.owner_id else act.me.id


def explain_dispute(act: Act, handoff_id: str, reason: str) -> Handoff:
    """Add, on the page, the reason that a spoken dispute left out."""
    handoff = handoffs.get(act, handoff_id)
    is_disputed = handoff.stage == Stage.DISPUTED
    if not (is_disputed and judge_id(act, handoff) == act.me.id and act.actor.channel == "page"):
        raise Refusal("not_allowed", "Only whoever disputed it can say why.", about=handoff.id)
    handoff.dispute_reason = text.paragraphs(reason, "reason", REASON_LIMIT)
    _announce(act, handoffs.task_of(act, handoff), handoff, "dispute", handoff.dispute_reason)
    return handoff


def _task_and_handoff(
    act: Act, name: str, handoff_id: str | None, task_id: str | None
) -> tuple[Task, Handoff | None]:
    if handoff_id:
        handoff = handoffs.get(act, handoff_id)
        is_continued = handoff.kind == Kind.HAND_BACK or replacement(act, handoff) == "changed"
        if is_continued and not Terms.of(handoff).whole_series:
            return _task_and_handoff(act, name, None, handoff.task_id)
        if not tracks_progress(handoff):
            sentence = "Say which task you mean: that request has no report of its own."
            raise Refusal("needs_task", sentence, about=handoff.id)
        stages.require(act, handoff, name)
        return handoffs.task_of(act, handoff), handoff
    if not task_id:
        raise Refusal("invalid_arguments", "Say which task or handoff you mean.")
    task = records.get(act, task_id)
    held = handoffs.for_task(act, task, stages.TAKEN | stages.REPORTED | stages.SETTLED)
    mine = [each for each in held if each.recipient_id == task.owner_id and tracks_progress(each)]
    return task, mine[-1] if mine else None


def _require(act: Act, task: Task, name: str, for_its_owner: bool) -> None:
    step = STEPS[name]
    if task.state not in step.sources:
        sentence = f"That task {_STATE_IN_WORDS[TaskState(task.state)]}, so nothing has changed."
        raise Refusal("wrong_stage", sentence, about=task.id)
    is_on_their_word = for_its_owner or (name == "report" and records.is_shown(act.me, task))
    if not is_on_their_word and name not in open_steps(act, task):
        who = act.members[task.owner_id].name if step.by_owner else "the person who asked"
        raise Refusal("not_allowed", f"Only {who} can do that.", about=task.id)


def _announce(act: Act, task: Task, handoff: Handoff | None, name: str, reason: str | None) -> None:
    step = STEPS[name]
    line = f"{act.me.name} {step.did.format(f'“{task.title}”')}."
    if name == "report" and task.reported_by_id:
        line = f"{act.me.name} says that “{task.title}” was done."
    line += f" The reason given: {reason}" if reason else ""
    if handoff:
        handoffs.record(act, handoff, name, line)
    else:
        records.record(act, task, name, line)
    notices.call_off(act, task.id, *(f"task_{each}" for each in STEPS))
    # Routine tasks rest at "reported done": only a dispute is worth a message.
    if handoff or name == "dispute":
        reader_id = task.asker_id if step.by_owner else task.owner_id
        _tell(act, task, handoff, name, act.me, reader_id, reason)
    if name == "report":
        _set_minds_at_rest(act, task, handoff)


def _set_minds_at_rest(act: Act, task: Task, handoff: Handoff | None) -> None:
    """Pass a report on to those who heard that none had come, and to an owner spoken for."""
    watch, owner = watches.of(act, task), act.members[task.owner_id]
    readers = [owner] if task.reported_by_id and not task.series_id else []
    if task.chased_at:
        for reader in watches.readers(act, watch, task) if task.chase_over and not handoff else ():
            is_unsent = notices.call_off(act, task.id, *telling.CHASING, member=reader)
            readers += [] if is_unsent or reader is act.me else [reader]
        notices.call_off(act, task.id, *telling.CHASING)
    for reader in readers:
        news = {"author": act.me, "outcome": "done", "earlier": ""}
        telling.tell(act, reader, "unreported_settled", task, watch, urgent=bool(watch), **news)


def pass_report_on(act: Act, handoff: Handoff) -> None:
    """Send a report to the organisers, when its asker has left without acknowledging it."""
    task, handoff.updated_at = handoffs.task_of(act, handoff), act.now
    author = act.members[task.reported_by_id or task.owner_id]
    _tell(act, task, handoff, "report", author, task.asker_id)


def _tell(
    act: Act,
    task: Task,
    handoff: Handoff | None,
    name: str,
    author: Member,
    reader_id: str | None,
    reason: str | None = None,
) -> None:
    readers = handoffs.with_stand_ins(act, reader_id) if STEPS[name].by_owner else [reader_id]
    for reader in (act.members[each] for each in readers if each and each != author.id):
        notices.tell(
            act,
            reader,
            f"task_{name}",
            path=handoffs.path(handoff) if handoff else records.path(task),
            about=task.id,
            author=author,
            task=task,
            reason=reason,
        )
