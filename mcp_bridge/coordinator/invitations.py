"""Tells those who can send another when an invitation to join stops working."""

from sqlalchemy import select

from mcp_bridge.accounts import claims, links
from mcp_bridge.accounts.models import Link, Purpose
from mcp_bridge.common.clock import real_now
from mcp_bridge.coordinator.signing_in import mail_topic
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member
from mcp_bridge.household.timers import timer

WAYS_IN = (Purpose.INVITATION, Purpose.HELP)
EXPIRY_TIMER = "invitation_to_join_expires"


def withdraw(act: Act, invitee: Member) -> None:
    links.void(act.session, invitee.id, *WAYS_IN)
    outbox.cancel(act.session, mail_topic(Purpose.INVITATION, invitee.id))
    notices.call_off(act, invitee.id, "invitation_ended")


def waiting(act: Act) -> list[Link]:
    """Return the household's invitations that would still work."""
    here = select(Link).where(Link.member_id.in_(list(act.members)), Link.purpose.in_(WAYS_IN))
    return list(
        act.session.scalars(here.where(Link.used_at.is_(None), Link.expires_at > real_now()))
    )


def invited_by(act: Act, sender: Member) -> list[Member]:
    invitees = {link.member_id for link in waiting(act) if link.issued_by == sender.id}
    return [member for member in members.present(act) if member.id in invitees]


def end_those_from(act: Act, sender: Member) -> list[Member]:
    """End the invitations of someone who is no longer an organiser. Return who had been invited."""
    invitees = invited_by(act, sender)
    for invitee in invitees:
        withdraw(act, invitee)
        report(act, invitee, sender.id, "its sender is no longer an organiser")
    return invitees


def watch(act: Act, invitee: Member) -> None:
    """Look again when an invitation that is made now will have run out."""
    at = act.now + links.LIFETIMES[Purpose.INVITATION]
    act.schedule(EXPIRY_TIMER, at, key=f"{EXPIRY_TIMER}:{invitee.id}", member_id=invitee.id)


@timer(EXPIRY_TIMER)
def _report_if_unused(act: Act, member_id: str) -> None:
    invitee = act.members[member_id]
    unused = select(Link).filter_by(member_id=member_id, purpose=Purpose.INVITATION, used_at=None)
    newest = act.session.scalars(unused.order_by(Link.expires_at.desc())).first()
    if newest is None or not claims.is_open(act.session, invitee):
        return
    if (left := newest.expires_at - real_now()).total_seconds() > 0:
        act.schedule(
            EXPIRY_TIMER, act.now + left, f"{EXPIRY_TIMER}:{member_id}", member_id=member_id
        )
    else:
        report(act, invitee, newest.issued_by, "it was not used in time")


def report(act: Act, invitee: Member, sender_id: str | None, why: str) -> None:
    """Tell the sender and the organisers that an invitation is no good. `why` is a clause."""
    line = f"{invitee.name}'s invitation no longer works, because {why}."
    history.record(act, "invitation_ended", line, about=invitee.id, shared=True)
    organisers = members.organisers(act)
    for reader in members.present(act):
        if reader in organisers or reader.id == sender_id:
            notices.tell(
                act,
                reader,
                "invitation_ended",
                path="/people",
                about=invitee.id,
                invitee=invitee.name,
                line=line,
            )
