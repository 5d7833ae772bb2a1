"""Reading from a task's handoffs: the askers' notes, and any change that is not yet agreed."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, or_, select

from mcp_bridge.contract.handoffs import Kind, Stage
from mcp_bridge.contract.household import Note
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Ask, Handoff, Member, Proposal, Role, Task

_OF_TIME = {"start", "minutes", "earliest", "deadline"}


def notes(act: Act, reader: Member, tasks: Sequence[Task]) -> dict[str, list[Note]]:
    """Return, by task ID, the newest note of each person who has asked someone to do it.

    A helper gets only the notes of requests that they had a part in.
    """
    asked_for = [task for task in tasks if task.asker_id or task.needs_cover or task.stand_in]
    if not asked_for:
        return {}
    # A request closes when its asker leaves, but the job is still to do.
    left = [each.id for each in act.members.values() if each.removed_at]
    stands = (Handoff.stage != Stage.WITHDRAWN) | Handoff.asker_id.in_(left)
    wanted = [Handoff.terms["note"].as_string().is_not(None), stands]
    if reader.role == Role.HELPER:
        was_asked = Handoff.has_ask(Ask.member_id == reader.id, Ask.invited_at.is_not(None))
        is_party = (Handoff.asker_id == reader.id) | (Handoff.owner_id == reader.id)
        wanted.append(is_party | was_asked)
    return {
        task_id: [
            Note(author=act.members[asker_id].name, text=text)
            for asker_id, text in {each.asker_id: each.terms["note"] for each in sent}.items()
        ]
        for task_id, sent in _sent(act, asked_for, *wanted).items()
    }


def last_change(act: Act, task: Task) -> Handoff | None:
    """Return the latest request to agree to a change, to the task or to its whole series."""
    return next(reversed(_sent(act, [task], Handoff.kind == Kind.CHANGE)[task.id]), None)


def unagreed_change(act: Act, task: Task) -> str:
    """Return what the owner was last asked to agree to, such as "the new time"."""
    if handoff := last_change(act, task):
        change = act.session.get_one(Proposal, handoff.proposal_id).content["change"]
        changed = set(change.get("details", {}))
        if changed == {"title"}:
            return "the new name"
        if "start" in changed and changed <= _OF_TIME:
            return "the new time"
    return "the change"


def _sent(
    act: Act, tasks: Sequence[Task], *wanted: ColumnElement[bool]
) -> dict[str, list[Handoff]]:
    """Return, by task ID, the approved handoffs of each task or its whole series, oldest first."""
    ours = or_(
        Task.id.in_([task.id for task in tasks]),
        Task.series_id.in_({task.series_id for task in tasks if task.series_id}),
    )
    rows = select(Handoff, Task.series_id).join(Task).where(ours, Handoff.approved_at.is_not(None))
    in_order = rows.order_by(Handoff.approved_at, Handoff.terms["task_version"].as_integer())
    found = act.session.execute(in_order.where(*wanted)).all()
    return {
        task.id: [
            handoff
            for handoff, series_id in found
            if handoff.task_id == task.id
            or (handoff.terms["repeat"] and series_id == task.series_id)
        ]
        for task in tasks
    }
