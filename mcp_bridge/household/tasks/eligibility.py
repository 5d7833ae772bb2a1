"""Who may be asked to do a task."""

import re

from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role, Task

_COLLECTING = re.compile(r"\b(get|getting|collect|fetch|pick|take|taking|drop|drive|bring|walk)")


def obstacle(act: Act, member: Member, task: Task) -> str | None:
    """Why a member cannot have a task, from what the household shares. None if they can."""
    if not member.has_account:
        return f"{member.name} has no account, so can't be asked here."
    if task.eligible is not None and member.id not in task.eligible:
        return f"{member.name} is not on the list of people who may do this."
    if task.needs_driver and not member.drives:
        return f"This needs a driver, and {member.name} doesn't drive."
    if (task.needs_nearby or task.child_id) and not member.nearby:
        return f"This needs someone nearby, and {member.name} lives too far away."
    child = act.members[task.child_id] if task.child_id else None
    if child and child.collectors is not None and member.id not in child.collectors:
        return f"{member.name} is not on the list of people who may collect {child.name}."
    return None


def anyone(act: Act, task: Task) -> list[Member]:
    """Who is asked when nobody is named, in the household's order."""
    return [
        member
        for member in members.present(act)
        if member.id != task.owner_id
        and member.takes_tasks
        and (member.nearby or member.id in (task.eligible or ()))
        and obstacle(act, member, task) is None
    ]


def child_collected(act: Act, title: str) -> str | None:
    """The child whom a title such as "get Mia" is about, so that their list of people applies."""
    if not _COLLECTING.search(title.casefold()):
        return None
    for child in members.present(act):
        names = (child.name, child.name.split()[0], *child.nicknames)
        if child.role == Role.CHILD and any(mentions(title, name) for name in names):
            return child.id
    return None


def mentions(title: str, name: str) -> bool:
    """As a whole word, and not as in "Mia's coat"."""
    pattern = rf"(?<!\w){re.escape(name.casefold())}(?![\w'’])"
    return re.search(pattern, title.casefold()) is not None
