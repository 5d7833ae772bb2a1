"""Works out whom a task is about, such as the child who is collected or has the appointment."""

import re
from collections.abc import Iterable
from functools import lru_cache

from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role, Task

_ALL_CHILDREN = (" kids ", " the children ")


def people(act: Act, task: Task) -> list[Member]:
    """Return those who were chosen or, if nobody chose, those whom the title names."""
    title = _words(task.title)

    def is_about(member: Member) -> bool:
        if member.id == task.child_id:
            return True
        if task.about_ids is not None:
            return member.id in task.about_ids
        if member.role == Role.CHILD and any(words in title for words in _ALL_CHILDREN):
            return True
        names = (member.name, member.name.split()[0], *member.nicknames)
        return any(_words(name) in title for name in names)

    return list(filter(is_about, members.present(act)))


def ids_of(act: Act, names: Iterable[str]) -> list[str]:
    """Return the IDs of the members with these names or IDs, in the household's order."""
    named = {members.find(act, name).id for name in names}
    return [member_id for member_id in act.members if member_id in named]


@lru_cache(maxsize=1024)
def _words(text: str) -> str:
    """Return the words with a space around each, so that "Leo" is in "Leo's" but not "Leon"."""
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "
