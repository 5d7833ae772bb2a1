"""Decides who may be asked to do a task."""

import re

from mcp_bridge.household import members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role, Task
from mcp_bridge.household.tasks import absences

_COLLECTING = re.compile(r"\b(get|getting|collect|fetch|pick|take|taking|drop|drive|bring|walk)")


def why_not(act: Act, member: Member, task: Task) -> str | None:
    """Return a sentence on why the member cannot have the task, or None if they can."""
    if not member.has_account:
        return f"{member.name} has no account, so can't be asked here."
    if absences.is_away_for(member, task):
        is_me = member.id == act.actor.member_id
        return "You are away then." if is_me else f"{member.name} is not available then."
    if task.eligible is not None and member.id not in task.eligible:
        return f"{member.name} is not on the list of people who may do this."
    if task.needs_driver and not member.drives:
        return f"This needs a driver, and {member.name} doesn't drive."
    if (task.needs_nearby or task.child_id) and not member.nearby:
        return f"This needs someone nearby, and {member.name} lives too far away."
    children = [task.child_id, *_children_collected(act, task.title)] if task.child_id else []
    for child in (act.members[child_id] for child_id in children):
        if child.collectors is not None and member.id not in child.collectors:
            if all(act.members[each].removed_at for each in child.collectors):
                return (
                    f"Everyone who may collect {child.name} has left. "
                    "An organiser can choose someone else on the People page."
                )
            return f"{member.name} is not on the list of people who may collect {child.name}."
    return None


def usual_candidates(act: Act, task: Task) -> list[Member]:
    """Return the members who are asked when nobody is named, in the household's order.

    Nobody is asked for what is done for them, such as "give Gran her tablets".
    """
    return [
        member
        for member in members.present(act)
        if member.id != task.owner_id
        and member.takes_tasks
        and not _is_named(member, task.title)
        and (member.nearby or member.id in (task.eligible or ()))
        and why_not(act, member, task) is None
    ]


def child_collected(act: Act, title: str) -> str | None:
    """Return the ID of the child whom a title such as "get Mia" is about, if any."""
    return next(iter(_children_collected(act, title)), None)


def _children_collected(act: Act, title: str) -> list[str]:
    if not _COLLECTING.search(title.casefold()):
        return []
    children = (each for each in members.present(act) if each.role == Role.CHILD)
    return [each.id for each in children if _is_named(each, title)]


def _is_named(member: Member, title: str) -> bool:
    names = (member.name, member.name.split()[0], *member.nicknames)
    return any(text.mentions(title, name) for name in names)
