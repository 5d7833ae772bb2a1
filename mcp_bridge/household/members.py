"""Creates households and members, checks their names, and finds a member by name."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, Protocol, TypeVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from sqlalchemy import select
from sqlalchemy.orm import Session

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.household import history, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Household, Member, Role
from mcp_bridge.storage import new_id

MOST_MEMBERS = 40
NAME_LIMIT = 60
REMINDER_MINUTES = 15


class HasNames(Protocol):
    """A member or a contact. These are properties so that a frozen class fits too."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def nicknames(self) -> list[str]: ...


Named = TypeVar("Named", bound=HasNames)


def found_household(session: Session, name: str, time_zone: str) -> Household:
    household = Household(
        id=new_id("hh"),
        name=checked_household_name(name),
        time_zone=checked_zone(time_zone),
    )
    session.add(household)
    session.flush()
    return household


def enrol(
    session: Session,
    household: Household,
    name: str,
    *,
    nicknames: Iterable[str] = (),
    time_zone: str | None = None,
    **columns: Any,
) -> Member:
    """Add a member's row. The caller checks the actor's right to do so, and writes the history."""
    others = session.scalars(select(Member).filter_by(household_id=household.id)).all()
    present = [other for other in others if other.removed_at is None]
    if len(present) >= MOST_MEMBERS:
        raise Refusal("too_many", f"A household can have at most {MOST_MEMBERS} people.")
    member = Member(
        id=new_id("mem"),
        household_id=household.id,
        position=len(others),
        name=checked_name(name, present),
        nicknames=checked_nicknames(nicknames),
        time_zone=checked_zone(time_zone or household.time_zone),
        **{"reminder_minutes": REMINDER_MINUTES, **columns},
    )
    session.add(member)
    session.flush()
    return member


def add(act: Act, name: str, **details: Any) -> Member:
    require_organiser(act)
    member = enrol(act.session, act.household, name, **details)
    act.members[member.id] = member
    line = f"{act.me.name} added {member.name} to the household."
    history.record(act, "member_added", line, about=member.id, readers=[member.id], shared=True)
    return member


def checked_household_name(name: str) -> str:
    return text.one_line(name, "household's name", NAME_LIMIT, field="household")


def checked_name(name: str, others: Iterable[Member]) -> str:
    name = text.one_line(name, "name", NAME_LIMIT)
    if any(_as_it_looks(other.name) == _as_it_looks(name) for other in others):
        sentence = f"There is already a {name} here. Add a surname or an initial."
        raise Refusal("name_taken", sentence, field="name")
    return name


def _as_it_looks(name: str) -> str:
    """Return the name without case, invisible or full-width letters, which could disguise it."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(letter for letter in plain if unicodedata.category(letter) != "Cf")


def checked_nicknames(nicknames: Iterable[str]) -> list[str]:
    return [text.one_line(each, "nickname", NAME_LIMIT, field="nicknames") for each in nicknames]


def checked_zone(name: str) -> str:
    try:
        return ZoneInfo(name).key
    except (ZoneInfoNotFoundError, ValueError, OSError):
        sentence = "That is not a time zone. Choose one such as Europe/London."
        raise Refusal("unknown_time_zone", sentence, field="time_zone") from None


def require_organiser(act: Act) -> None:
    if act.me.role != Role.ORGANISER:
        raise Refusal("not_allowed", "Only an organiser can do that.")


def present(act: Act) -> list[Member]:
    """Return the members who have not left or been removed."""
    return [member for member in act.members.values() if member.removed_at is None]


def organisers(act: Act) -> list[Member]:
    return [member for member in present(act) if member.role == Role.ORGANISER]


def matching_name(name: str, people: Sequence[Named]) -> list[Named]:
    """Return those with this ID or name; if none, this nickname; if none, this first name."""
    wanted = name.casefold()
    return (
        [each for each in people if wanted in (each.id.casefold(), each.name.casefold())]
        or [each for each in people if wanted in map(str.casefold, each.nicknames)]
        or [each for each in people if wanted == each.name.casefold().split()[0]]
    )


def find(act: Act, name: str) -> Member:
    """Return the one member with this ID, name or nickname. Only the skill guesses at names."""
    said = text.one_line(name, "name", NAME_LIMIT)
    people = present(act)
    matches = matching_name(said, people)
    if len(matches) == 1:
        return matches[0]
    if matches:
        names = [each.name for each in matches]
        raise Refusal("ambiguous_person", f"Do you mean {listed(names, 'or')}?", choices=names)
    names = [each.name for each in people if each.id != act.actor.member_id]
    raise Refusal("unknown_person", f"I don't know anyone called {said} here.", choices=names)
