"""A member's tasks, requests and children, shown to whoever is about to remove that member."""

from dataclasses import dataclass

from sqlalchemy import select

from mcp_bridge.contract.handoffs import Asked, Stage
from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Ask, Handoff, Member, Task, TaskState
from mcp_bridge.household.tasks import timing


@dataclass(frozen=True)
class Holdings:
    tasks: list[Task]
    """However early or late they are. A repeat appears once, as its next day or else its last."""
    past: list[Task]
    """Those of the tasks that have started, or whose day is over."""
    asking: list[Handoff]
    asked: list[Handoff]
    children: list[Member]
    """Those whom nobody else may collect."""


def of(act: Act, member: Member) -> Holdings:
    under_way = select(Handoff).filter_by(household_id=act.household.id, stage=Stage.INVITED)
    invited = Handoff.has_ask(Ask.member_id == member.id, Ask.state == Asked.INVITED)
    tasks = _undone_tasks(act, member)
    return Holdings(
        tasks=tasks,
        past=[task for task in tasks if timing.is_past(act, task)],
        asking=list(act.session.scalars(under_way.filter_by(asker_id=member.id))),
        asked=list(act.session.scalars(under_way.where(invited))),
        children=collected_only_by(act, member),
    )


def collected_only_by(act: Act, member: Member) -> list[Member]:
    """Return the children whom nobody but this member may collect."""
    others = {each.id for each in members.present(act) if each is not member}
    return [
        child
        for child in members.present(act)
        if child.collectors
        and member.id in child.collectors
        and others.isdisjoint(child.collectors)
    ]


def _undone_tasks(act: Act, member: Member) -> list[Task]:
    theirs = select(Task).filter_by(owner_id=member.id)
    undone = theirs.where(Task.state.in_((TaskState.OPEN, TaskState.PAUSED)))
    listed: dict[str, Task] = {}
    oldest_first = act.session.scalars(undone.order_by(Task.created_at))
    for task in timing.soonest_first(oldest_first, act.zone):
        earlier = listed.get(task.series_id or task.id)
        if earlier is None or timing.is_past(act, earlier):
            listed[task.series_id or task.id] = task
    return list(listed.values())
