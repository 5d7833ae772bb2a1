"""Whom a member can tell things: the other members, and contacts of their own."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, cast
from zoneinfo import ZoneInfo

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.delivery.outbox import Recipient
from mcp_bridge.household import members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care.models import Contact
from mcp_bridge.household.models import Member, Role

Agreement = Literal["member", "invited", "agreed", "on_hold", "unsubscribed"]

_WHY_NOT = {
    "invited": "{name} has not agreed to messages from Family Relay, so none can be sent.",
    "unsubscribed": "{name} has stopped messages from Family Relay, so none can be sent.",
    "on_hold": "Family Relay was restored from a backup. "
    "First confirm on your page that {name} is still a contact.",
}


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    nicknames: list[str]
    email: str | None
    time_zone: str
    consent: Agreement

    @property
    def is_member(self) -> bool:
        return self.consent == "member"

    @property
    def reachable(self) -> bool:
        return self.consent in ("member", "agreed")

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def recipient(self) -> Recipient:
        return Recipient(self.id, self.name, self.email, self.time_zone, not self.is_member)


def from_member(member: Member) -> Person:
    return Person(
        member.id, member.name, member.nicknames, member.email, member.time_zone, "member"
    )


def from_contact(contact: Contact) -> Person:
    consent = cast(Agreement, str(contact.consent))
    return Person(contact.id, contact.name, [], contact.email, contact.time_zone, consent)


def of(act: Act, author: Member) -> list[Person]:
    others = [each for each in act.members.values() if each.has_account and each is not author]
    own = select(Contact).filter_by(author_id=author.id, removed=False).order_by(Contact.name)
    return [*map(from_member, others), *map(from_contact, act.session.scalars(own))]


def reachable(act: Act, author: Member, ids: Iterable[str]) -> list[Person]:
    """Those of `ids` who can still be told things, in that order."""
    known = {person.id: person for person in of(act, author) if person.reachable}
    return [known[each] for each in ids if each in known]


def family(act: Act) -> list[Person]:
    """What "everyone" means: it leaves out paid helpers."""
    helpers = {each.id for each in act.members.values() if each.role == Role.HELPER}
    return [each for each in of(act, act.me) if each.reachable and each.id not in helpers]


def find(act: Act, name: str) -> Person:
    """The actor's contact with exactly this ID, name, nickname or first name."""
    said = text.one_line(name, "name", members.NAME_LIMIT)
    wanted, people = said.casefold(), of(act, act.me)
    matches = members.called(said, people)
    if len(matches) == 1:
        return matches[0]
    if matches:
        choices = names(matches)
        sentence = f"Do you mean {listed(choices, 'or')}?"
        raise Refusal("ambiguous_person", sentence, field="recipients", choices=choices)
    if wanted in map(str.casefold, (act.me.name, *act.me.nicknames)):
        raise Refusal("self", f"You are {said}. Say who else to tell.", field="recipients")
    sentence = f"You have no contact called {said}. You can add one on the Family Relay page."
    raise Refusal("unknown_person", sentence, field="recipients", choices=names(people))


def chosen(act: Act, wanted: Iterable[str]) -> list[Person]:
    """At least one person, each once, and each willing."""
    people = list({person.id: person for person in (find(act, each) for each in wanted)}.values())
    if not people:
        raise Refusal("no_recipient", "Choose who should be told.", field="recipients")
    for person in people:
        if not person.reachable:
            sentence = _WHY_NOT[person.consent].format(name=person.name)
            raise Refusal("no_consent", sentence, field="recipients")
    return people


def names(people: Iterable[Person]) -> list[str]:
    return [person.name for person in people]
