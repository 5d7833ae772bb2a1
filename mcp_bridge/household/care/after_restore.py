"""After a restore from a backup, nothing about a member is shared until they confirm it.

The backup cannot know what they stopped sharing after it was taken.
"""

from collections.abc import Iterable

from sqlalchemy import select

from mcp_bridge.delivery import destinations, outbox
from mcp_bridge.household import history, members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import (
    address_book,
    alerts,
    disclosures,
    echo_reminders,
    end_dates,
    routines,
    sharing_warnings,
    standing,
)
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.models import Consent, Contact, Saying
from mcp_bridge.household.models import Member
from mcp_bridge.storage import new_id

MAY_HAVE_BEEN_REMOVED = "it was stopped when the server was restored from a backup"


def stop_other_services(act: Act) -> None:
    """Stop the chats and services of everyone who has email. Strangers may read one by now."""
    for member in members.present(act):
        contacts = [each for each in address_book.of(act, member) if not each.is_member]
        for person in (address_book.reader(member), *contacts):
            if person.email:
                destinations.stop_services(act.session, person.id, MAY_HAVE_BEEN_REMOVED)


def hold_sharing(act: Act) -> None:
    """Put every member's sharing on hold, and tell them and those who relied on it."""
    for author in members.present(act):
        _hold(act, author)
    echo_reminders.distrust_all(act)


def remind_recipients(act: Act, author: Member, unconfirmed: Iterable[Member]) -> None:
    """Say again that `author`'s alerts are on hold, but not to members who may no longer belong."""
    left_out = {each.id for each in unconfirmed}
    named = dict.fromkeys(
        recipient_id
        for each in standing.all_of(act, author)
        if each.on_hold and standing.awaited_event(each, author)
        for recipient_id in each.recipient_ids
        if recipient_id not in left_out
    )
    _say_it_is_on_hold(act, author, address_book.reachable(act, author, named))


def _say_it_is_on_hold(act: Act, author: Member, people: list[Reader]) -> None:
    words = on_hold_sentence(author.name)
    disclosures.tell(act, author, people, Saying.ON_HOLD, words, about=new_id("hold"))


def _hold(act: Act, author: Member) -> None:
    # Left to its timer, an end after the backup would be silent, though it may have been renewed.
    end_dates.end_overdue(act, author)
    approvals = standing.all_of(act, author)
    contacts = act.session.scalars(select(Contact).filter_by(author_id=author.id)).all()
    agreed = [each for each in contacts if each.consent == Consent.AGREED]

    stopped = disclosures.withdraw_all(act, author)
    stopped += sum(outbox.cancel(act.session, contact.id) for contact in contacts)
    for alert in alerts.still_open(act, author):
        if alert.recipient_ids:
            alert.closed_at = act.now
    routine = routines.of(act, author)
    model_could_read, routine.model_may_read_messages = routine.model_may_read_messages, False

    named = {each for approval in approvals for each in approval.recipient_ids}
    # Also a contact who is on hold from an earlier restore, and may have been confirmed since.
    relying = [person for person in address_book.of(act, author) if person.id in named]
    _say_it_is_on_hold(act, author, relying)
    for approval in approvals:
        approval.on_hold = True
    for contact in agreed:
        contact.consent = Consent.ON_HOLD

    if approvals or agreed or stopped or model_could_read:
        line = f"After a restore from a backup, what {author.name} shares was put on hold."
        history.record(act, "sharing_held", line, readers=[author.id], private=True)
        notices.tell(
            act,
            author,
            "care_on_hold",
            path="/sharing",
            about=author.id,
            urgent=True,
            told=address_book.names(relying),
            how=sharing_warnings.how_to(act, author, "do that"),
            stopped=stopped,
            model_could_read=model_could_read,
        )


def on_hold_sentence(name: str) -> str:
    return f"Alerts and updates about {name} are on hold until {name} confirms them."
