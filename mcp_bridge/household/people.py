"""Changes the details of a member or of the household, and records each change."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import history, members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Event, Member, Role, Task, TaskState
from mcp_bridge.household.tasks import reminders

WITHOUT_ACCOUNT = (Role.CHILD, Role.NEIGHBOUR)
MOST_NICKNAMES = 10
LONGEST_REMINDER = 24 * 60
_CONTACT_CHOSEN = "emergency_contact_chosen"
# How the history names each detail that changed.
DETAIL_NAMES = {
    "name": "name",
    "nicknames": "nicknames",
    "time_zone": "time zone",
    "role": "role",
    "takes_tasks": "whether they are asked",
    "drives": "whether they drive",
    "nearby": "whether they live nearby",
    "collectors": "who may collect them",
}


@dataclass(frozen=True)
class MemberDetails:
    name: str
    nicknames: Sequence[str]
    time_zone: str
    role: Role
    takes_tasks: bool
    drives: bool
    nearby: bool
    collectors: Sequence[str] | None = None


def add(act: Act, details: MemberDetails) -> Member:
    members.require_organiser(act)
    return members.add(act, **asdict(_checked(act, details, None)))


def may_edit(act: Act, member: Member) -> bool:
    return member is act.me or act.me.role == Role.ORGANISER


def edit(act: Act, member: Member, details: MemberDetails) -> None:
    """Save the details. Only an organiser may change someone else's, or anyone's role."""
    if member is not act.me or details.role != member.role:
        members.require_organiser(act)
    changes = {
        column: value
        for column, value in asdict(_checked(act, details, member)).items()
        if value != getattr(member, column)
    }
    if not changes:
        return
    what = [
        DETAIL_NAMES[column] + (f" (now {value})" if isinstance(value, str) else "")
        for column, value in changes.items()
    ]
    line = f"{act.me.name} changed {member.name}'s details: {wording.listed(what)}."
    history.record(act, "member_changed", line, about=member.id, readers=[member.id], shared=True)
    for column, value in changes.items():
        setattr(member, column, value)


def has_no_collector(act: Act, child: Member) -> bool:
    """Return True if everyone on the list of who may collect this child has left."""
    listed = [act.members[member_id] for member_id in child.collectors or ()]
    return bool(listed) and all(each.removed_at for each in listed)


def edit_household(act: Act, name: str, time_zone: str, emergency_number: str) -> None:
    members.require_organiser(act)
    household = act.household
    household.name = members.checked_household_name(name)
    household.time_zone = members.checked_zone(time_zone)
    household.emergency_number = checked_emergency_number(emergency_number)
    line = (
        f"{act.me.name} saved the household's details: {household.name}, {household.time_zone}, "
        f"emergency number {household.emergency_number or 'not set'}."
    )
    history.record(act, "household_changed", line, shared=True)


def set_reminder(act: Act, minutes: int | None) -> None:
    if minutes is not None and not 0 <= minutes <= LONGEST_REMINDER:
        raise Refusal("out_of_range", "A reminder can be up to a day before.", field="minutes")
    act.me.reminder_minutes = minutes
    theirs = select(Task).filter_by(
        household_id=act.household.id, owner_id=act.me.id, state=TaskState.OPEN
    )
    for task in act.session.scalars(theirs.where(Task.start > act.now)).all():
        reminders.schedule(act, task)
    choice = "no reminders" if minutes is None else f"reminders {minutes} minutes ahead"
    history.record(act, "reminders_changed", f"{act.me.name} chose {choice}.")


def note_emergency_contact(act: Act) -> None:
    """Record that the actor says they chose an emergency contact. Alexa does not tell a skill."""
    line = f"{act.me.name} said that they have chosen an emergency contact in the Alexa app."
    history.record(act, _CONTACT_CHOSEN, line, about=act.me.id)


def has_noted_emergency_contact(act: Act) -> bool:
    said = select(Event.id).filter_by(about=act.me.id, kind=_CONTACT_CHOSEN)
    return act.session.scalar(said.limit(1)) is not None


def checked_emergency_number(typed: str) -> str | None:
    """Return an emergency number in the ASCII digits that Alexa reads out, or None if empty."""
    number = "".join(str(unicodedata.decimal(c, c)) for c in re.sub(r"[\s()-]", "", typed[:100]))
    if number and not re.fullmatch(r"\+?[0-9]{2,15}", number):
        sentence = "Enter the emergency number in digits, such as 999, 911 or 112."
        raise Refusal("bad_number", sentence, field="emergency_number")
    return number or None


def _checked(act: Act, details: MemberDetails, member: Member | None) -> MemberDetails:
    others = [other for other in members.present(act) if other is not member]
    nicknames = list(dict.fromkeys(members.checked_nicknames(details.nicknames)))
    if len(nicknames) > MOST_NICKNAMES:
        raise Refusal("too_many", f"Keep to {MOST_NICKNAMES} nicknames.", field="nicknames")
    steps_down = member and member.role == Role.ORGANISER and details.role != Role.ORGANISER
    if steps_down and not any(other.role == Role.ORGANISER for other in others):
        raise Refusal("last_organiser", "Make someone else an organiser first.", field="role")
    collectors = details.collectors if details.role == Role.CHILD else None
    if not set(collectors or ()) <= set(act.members):
        raise Refusal("unknown_person", "Tick only people in this household.", field="collectors")
    return MemberDetails(
        name=members.checked_name(details.name, others),
        nicknames=nicknames,
        time_zone=members.checked_zone(details.time_zone),
        role=details.role,
        takes_tasks=details.takes_tasks and details.role not in WITHOUT_ACCOUNT,
        drives=details.drives and details.role != Role.CHILD,
        nearby=details.nearby,
        # Someone who has left stays on the list, so that their leaving does not lift the limit.
        collectors=[each for each in act.members if each in (collectors or ())] or None,
    )
