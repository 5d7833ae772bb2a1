"""Works out who relies on a task, and mails them about it with no words that are unapproved."""

from typing import Any

from sqlalchemy import select

from mcp_bridge.contract.handoffs import Stage
from mcp_bridge.household import members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Handoff, Member, Task
from mcp_bridge.household.tasks import records, series, timing
from mcp_bridge.household.unreported import watches
from mcp_bridge.household.unreported.models import Watch

CHASING = ("unreported_question", "unreported_news")  # Settling a task makes these untrue.


def relying_on(act: Act, task: Task, watch: Watch | None) -> list[Member]:
    """Return whoever asked for a task, and those whom its owner chose.

    The organisers stand in for an asker who has left, and for an owner who has.
    """
    people = [act.members[task.asker_id]] if task.asker_id else []
    if people and people[0].removed_at:
        people = members.organisers(act)
    people += watches.readers(act, watch, task)
    if act.members[task.owner_id].removed_at and not people:
        people = members.organisers(act)
    return [each for each in dict.fromkeys(people) if each.id != task.owner_id]


def with_earlier_askers(act: Act, task: Task, readers: list[Member]) -> list[Member]:
    """Add whoever asked for a task before it was covered or swapped, since they still want it."""
    if not task.asker_id:
        return readers
    passed_on = select(Handoff.asker_id).filter_by(task_id=task.id, stage=Stage.SUPERSEDED)
    ids = act.session.scalars(passed_on.where(Handoff.recipient_id.is_not(None)))
    first = series.of(act, task).asker_id if task.series_id else None
    askers = [act.members[each] for each in (*ids, first) if each and each != task.owner_id]
    askers = [each for each in askers if each.has_account and records.can_see(each, task)]
    return list(dict.fromkeys([*readers, *askers]))


def tell(
    act: Act, reader: Member, template: str, task: Task, watch: Watch | None, **values: Any
) -> None:
    """Mail a member about a task. A task that nobody asked for may have an unapproved title."""
    is_known = task.asker_id or reader.id == task.owner_id
    title = task.title if is_known else watch and reader.id in watch.reader_ids and watch.title
    notices.tell(
        act,
        reader,
        template,
        path=records.path(task),
        about=task.id,
        owner=act.members[task.owner_id],
        task=task,
        what=f"“{title}”" if title else "a task",
        on=timing.on_phrase(task, reader.zone),
        **values,
    )
