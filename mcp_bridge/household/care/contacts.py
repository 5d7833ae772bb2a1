"""Contacts outside the household. They agree before anything is sent, and can leave at any time."""

from datetime import timedelta

from sqlalchemy import delete, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import ContactList, ContactView
from mcp_bridge.delivery import destinations, outbox
from mcp_bridge.household import addresses, history, members, notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book, disclosures, sharing_warnings, standing
from mcp_bridge.household.care.models import Consent, Contact, Wishes
from mcp_bridge.storage import limits, new_id

MOST_CONTACTS = 20
INVITATIONS_A_DAY = 20


def list_all(act: Act) -> ContactList:
    """Return the actor's address book, with the fixed sentences that each person may get."""
    approvals = [each for each in standing.all_of(act, act.me) if not each.on_hold]
    people = address_book.of(act, act.me)
    contacts = [
        ContactView(
            id=person.id,
            name=person.name,
            nicknames=person.nicknames,
            is_member=person.is_member,
            consent=person.consent,
            standing=[each.sentence for each in approvals if person.id in each.recipient_ids],
        )
        for person in people
    ]
    ready = [person.name for person in people if person.reachable]
    invited = [person.name for person in people if person.consent == "invited"]
    sentence = (
        f"You can send messages to {listed(ready)}."
        if ready
        else "You have no contacts yet. You can add them on the Family Relay page."
    )
    if invited:
        sentence += f" I'm waiting for {listed(invited)} to agree."
    if on_hold := [person.name for person in people if person.consent == "on_hold"]:
        sentence += f" {listed(on_hold)} must be confirmed on your page, after a restore."
    return ContactList(sentence=sentence, contacts=contacts)


def add(act: Act, name: str, email: str, time_zone: str) -> Contact:
    """Add a contact, and mail their invitation."""
    name = text.one_line(name, "name", members.NAME_LIMIT)
    email = addresses.checked(email)
    people = address_book.of(act, act.me)
    taken = [*address_book.names(people), *(member.name for member in members.present(act))]
    if name.casefold() in map(str.casefold, taken):
        sentence = f"There is already a {name} here. Add a surname or an initial."
        raise Refusal("name_taken", sentence, field="name")
    if known := act.session.scalar(select(Contact).filter_by(author_id=act.me.id, email=email)):
        sentence = f"That is the address of {known.name}, who is already a contact."
        if known.removed:
            sentence = "That address has unsubscribed. The link in any earlier email can undo that."
        raise Refusal("address_taken", sentence, field="email")
    if sum(not person.is_member for person in people) >= MOST_CONTACTS:
        raise Refusal("too_many", f"You can have at most {MOST_CONTACTS} contacts of your own.")
    if not limits.spend(act.session, f"contacts:{act.me.id}", INVITATIONS_A_DAY, timedelta(days=1)):
        raise Refusal("rate_limited", "That is enough invitations for one day. Try tomorrow.")
    contact = Contact(
        id=new_id("con"),
        author_id=act.me.id,
        name=name,
        email=email,
        time_zone=members.checked_zone(time_zone),
        consent=Consent.INVITED,
    )
    act.session.add(contact)
    invitee = address_book.reader(contact)
    notices.tell(act, invitee, "care_invitation", path=None, about=contact.id, sender=act.me)
    history.record(act, "contact_added", f"{act.me.name} invited {name} as a contact.")
    return contact


def _get_own(act: Act, contact_id: str) -> Contact:
    contact = act.session.get(Contact, contact_id)
    if contact is None or contact.author_id != act.me.id or contact.removed:
        raise Refusal("not_found", "I can't find that contact.")
    return contact


def confirm(act: Act, contact_id: str) -> None:
    """Take a contact off the hold that a restore put them on."""
    contact = _get_own(act, contact_id)
    if contact.consent == Consent.ON_HOLD:
        contact.consent = Consent.AGREED
        line = f"{act.me.name} confirmed that {contact.name} is still a contact."
        history.record(act, "contact_confirmed", line)


def remove(act: Act, contact_id: str) -> None:
    contact = _get_own(act, contact_id)
    outbox.cancel(act.session, contact.id)
    standing.stop_telling(act, [contact.id])
    history.record(act, "contact_removed", f"{act.me.name} removed the contact {contact.name}.")
    destinations.erase(act.session, contact.id)
    if contact.consent == Consent.UNSUBSCRIBED:
        contact.removed = True
    else:
        act.session.execute(delete(Wishes).filter_by(recipient_id=contact.id))
        act.session.delete(contact)


def agree(act: Act, contact: Contact) -> None:
    if contact.removed:
        # Its author has let them go, so all that can be undone is the bar on a new invitation.
        act.session.delete(contact)
    elif contact.consent in (Consent.INVITED, Consent.UNSUBSCRIBED):
        contact.consent = Consent.AGREED
        line = f"{contact.name} agreed to get your messages."
        history.record(act, "contact_agreed", line, readers=[contact.author_id])


def unsubscribe(act: Act, contact: Contact) -> None:
    if contact.consent == Consent.UNSUBSCRIBED:
        return
    author, contact.consent = act.members[contact.author_id], Consent.UNSUBSCRIBED
    disclosures.withdraw(act, author, contact.id)
    outbox.cancel_all_for(act.session, contact.id)
    line = f"{contact.name} unsubscribed, and gets nothing more."
    history.record(act, "contact_unsubscribed", line, readers=[author.id])
    sharing_warnings.drop_recipient(act, author, contact.id, contact.name, "unsubscribed")
