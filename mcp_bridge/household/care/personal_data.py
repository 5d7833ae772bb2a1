"""Exports, erases and prunes a member's check-ins, contacts and sharing."""

from datetime import datetime
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from mcp_bridge.delivery import destinations, outbox, spoken
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import (
    check_ins,
    disclosures,
    echo_reminders,
    routines,
    sharing_warnings,
    standing,
)
from mcp_bridge.household.care.models import (
    Alert,
    CheckIn,
    Contact,
    Disclosure,
    Routine,
    SharingWarning,
    Wishes,
)


def export(act: Act) -> dict[str, Any]:
    """Return the actor's own data, ready for JSON."""
    routine = routines.of(act, act.me)
    own = act.session.scalars(select(Contact).filter_by(author_id=act.me.id, removed=False))
    return {
        "check_ins": [{"at": c.at.isoformat(), "words": c.words} for c in check_ins.own(act)],
        "check_in_by": routine.deadline.isoformat() if routine.deadline else None,
        "contacts": [{"name": c.name, "email": c.email, "consent": c.consent} for c in own],
        "standing_approvals": [
            {"sentence": each.sentence, "words": each.words, "last_day": each.last_day.isoformat()}
            for each in standing.all_of(act, act.me)
        ],
        "shared": [each.model_dump(mode="json") for each in disclosures.own_log(act, None)],
        "messages_received": [
            {"author": act.members[m.author_id].name, "text": m.text, "at": m.at.isoformat()}
            for m in disclosures.addressed_to(act, act.me.id, None)
        ],
        "echo_reminders": [
            {"title": each.title, "start": each.start.isoformat(), "weekdays": each.weekdays}
            for each in echo_reminders.of(act, member_id=act.me.id)
        ],
    }


def forget(act: Act, member_id: str) -> None:
    """Erase a member who leaves or is removed, and tell those who counted on them."""
    member = act.members[member_id]
    disclosures.withdraw_all(act, member)
    for approval in standing.all_of(act, member):
        standing.narrow(act, approval, approval.recipient_ids)
    for other in act.members.values():
        if standing.naming(act, other, member.id):
            sharing_warnings.drop_recipient(
                act, other, member.id, member.name, "left the household"
            )
    act.session.flush()
    own = act.session.scalars(select(Contact.id).filter_by(author_id=member.id)).all()
    act.session.execute(delete(Wishes).where(Wishes.recipient_id.in_([member.id, *own])))
    for contact_id in own:
        outbox.cancel(act.session, contact_id)
        destinations.erase(act.session, contact_id)
    for table in (CheckIn, Contact, Disclosure, Routine, Alert):
        act.session.execute(delete(table).where(table.author_id == member.id))
    act.session.execute(delete(SharingWarning).filter_by(member_id=member.id))
    outbox.forget(act.session, member.id)


def prune(session: Session, now: datetime) -> None:
    """Delete old logs, warnings and alerts. Check-ins stay until their author's account goes."""
    spoken.give_up_on_old(session, now)
    session.execute(delete(Disclosure).where(Disclosure.at < now - outbox.KEPT_FOR))
    session.execute(
        delete(SharingWarning).where(SharingWarning.at < now - sharing_warnings.KEPT_FOR)
    )
    session.execute(delete(Alert).where(Alert.due_at < now - outbox.KEPT_FOR))
