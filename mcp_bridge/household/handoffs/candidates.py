"""Choosing whom a request will ask, and in what order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, func, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked, Kind
from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.handoffs import outcomes, records
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Member, Task, TaskState
from mcp_bridge.household.tasks import eligibility

LATELY = timedelta(days=30)


@dataclass(frozen=True)
class Whom:
    """The people to ask, by name or ID and in order. With none, everyone eligible is asked."""

    recipients: Sequence[str] = ()
    all_at_once: bool | None = None
    ask_next: bool | None = None
    anyone: bool = False  # in an edit, no names means everyone eligible, and not the same people


def choose(
    act: Act, task: Task, whom: Whom, *, at_once: bool, edited: Task | None = None
) -> dict[str, Any]:
    """Return the terms that say who is asked. They must be eligible for `edited` as well."""

    def obstacle(member: Member) -> str | None:
        why = eligibility.why_not(act, member, task)
        return why or (eligibility.why_not(act, member, edited) if edited else None)

    people = _named(act, task, whom.recipients)
    if why := next(filter(None, map(obstacle, people)), None):
        raise Refusal("not_eligible", why, field="recipients")
    people = people or [each for each in _anyone(act, task) if not obstacle(each)]
    if not people:
        sentence = "There is nobody left who could be asked. Another arrangement is needed."
        if task.owner_id != act.me.id and not obstacle(act.me):
            sentence = (
                "Nobody else could be asked. "
                "To do it yourself, open the task on your Family Relay page."
            )
        raise Refusal("nobody_to_ask", sentence, about=task.id, field="recipients")
    several = len(people) > 1
    all_at_once = several and (at_once if whom.all_at_once is None else whom.all_at_once)
    # Naming an order is asking for it to be followed.
    ask_next = (
        (bool(whom.recipients) or act.me.asks_next) if whom.ask_next is None else whom.ask_next
    )
    return {
        "candidates": [each.id for each in people],
        "all_at_once": all_at_once,
        "ask_next": several and ask_next and not all_at_once,
    }


def still_to_ask(act: Act, handoff: Handoff, is_another_job: bool = False) -> list[str]:
    """Return whom an edit that names nobody goes on asking: not those who left or declined.

    If all of them declined, they are kept only when it is no longer the job that they declined.
    """
    present = [each for each in Terms.of(handoff).candidates if act.members[each].has_account]
    declined = _declined(handoff) if handoff.approved_at else set()  # An edit chose them since.
    willing = [each for each in present if each not in declined]
    return willing or (present if is_another_job else [])


def _named(act: Act, task: Task, names: Sequence[str]) -> list[Member]:
    people = list({each.id: each for each in (members.find(act, name) for name in names)}.values())
    for member in people:
        if member.id == task.owner_id:
            whose = "yours" if member is act.me else f"{member.name}'s"
            raise Refusal("already_owner", f"That is already {whose}.", field="recipients")
    return people


def _anyone(act: Act, task: Task) -> list[Member]:
    """Return the usual candidates, without those who declined the task as it stands.

    Whoever has done least lately comes first, and then whoever has least still to do for others.
    Anyone who said no to an earlier version of the task comes after those, and anyone whom no
    message can reach comes last.
    """
    earlier = records.for_task(act, task) if task.id else []
    as_it_stands = (each for each in earlier if Terms.of(each).task_version == task.version)
    skipped = {act.me.id}.union(*map(_declined, as_it_stands))
    people = [each for each in eligibility.usual_candidates(act, task) if each.id not in skipped]
    done = _count_by_owner(act, Task.reported_at >= act.now - LATELY)
    promised = _count_by_owner(act, (Task.state == TaskState.OPEN) & Task.asker_id.is_not(None))
    people.sort(key=lambda each: (done[each.id], promised[each.id]))
    return sorted(
        people, key=lambda each: (asks.is_out_of_reach(act, each), _has_said_no(each.id, earlier))
    )


def _count_by_owner(act: Act, which: ColumnElement[bool]) -> Counter[str]:
    rows = select(Task.owner_id, func.count().label("tasks"))
    rows = rows.where(Task.household_id == act.household.id, which)
    counts = act.session.execute(rows.group_by(Task.owner_id))
    return Counter({row.owner_id: row.tasks for row in counts})


def _declined(handoff: Handoff) -> set[str]:
    """Return the IDs of those who declined, and have not been asked again since."""
    return {each.member_id for each in outcomes.latest(handoff) if each.state == Asked.DECLINED}


def _has_said_no(member_id: str, earlier: list[Handoff]) -> bool:
    """Return True if they declined the task before, or found cover for it themselves."""
    return any(
        (handoff.kind == Kind.COVER and handoff.recipient_id and handoff.owner_id == member_id)
        or member_id in _declined(handoff)
        for handoff in earlier
    )
