"""Makes, cancels and expires the links by which an organiser lets someone join.

They are only for a member whose place is unclaimed. Once a member has any credential, nothing
here gives anyone else a way to become them. `joining` handles the person who follows the link.
"""

from datetime import timedelta

from sqlalchemy import select

from mcp_bridge.accounts import claims, links
from mcp_bridge.accounts.models import Link, Purpose
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import signing_in
from mcp_bridge.coordinator.services import Services
from mcp_bridge.delivery import outbox
from mcp_bridge.household import addresses, history, members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role
from mcp_bridge.household.timers import timer

PURPOSES = (Purpose.INVITATION, Purpose.HELP)
EXPIRY_TIMER = "invitation_to_join_expires"


def invite_by_mail(services: Services, act: Act, member_id: str, address: str) -> None:
    invitee = _invitable(act, member_id)
    address = addresses.checked(address)
    if not signing_in.can_mail(services):
        sentence = "This server cannot send email yet. Use a link or QR code instead."
        raise Refusal("no_mail", sentence, field="email")
    _require_unused(act, invitee, address)
    mail(act, invitee, address, _invite(act, invitee, address), act.me.name)


def invite_by_link(act: Act, member_id: str) -> str:
    """Return an invitation for the organiser to pass on."""
    return act.link(_invite(act, _invitable(act, member_id), None))


def offer_help(act: Act, member_id: str) -> str:
    """Return a link for setting up someone who has no phone or email, while sitting with them."""
    member = _invitable(act, member_id)
    withdraw(act, member)
    line = f"{act.me.name} made a link to help {member.name} set up."
    history.record(act, "help_offered", line, about=member.id, readers=[member.id], shared=True)
    return act.link(links.issue(act.session, Purpose.HELP, member.id, issued_by=act.me.id))


def cancel(act: Act, member_id: str) -> None:
    member = _invitable(act, member_id)
    withdraw(act, member)
    line = f"{act.me.name} cancelled {member.name}'s invitation."
    history.record(act, "invitation_cancelled", line, about=member.id, shared=True)


def withdraw(act: Act, invitee: Member) -> None:
    """Cancel the member's invitations, and any unsent mail about them, without recording it."""
    links.cancel(act.session, invitee.id, *PURPOSES)
    outbox.cancel(act.session, signing_in.mail_topic(Purpose.INVITATION, invitee.id))
    notices.call_off(act, invitee.id, "invitation_ended")


def invited_by(act: Act, sender: Member) -> list[Member]:
    invitees = {link.member_id for link in _working(act) if link.issued_by == sender.id}
    return [member for member in members.present(act) if member.id in invitees]


def end_those_from(act: Act, sender: Member) -> list[Member]:
    """End the invitations of someone who is no longer an organiser. Return who had been invited."""
    invitees = invited_by(act, sender)
    for invitee in invitees:
        withdraw(act, invitee)
        report_ended(act, invitee, sender.id, "its sender is no longer an organiser")
    return invitees


def report_ended(act: Act, invitee: Member, sender_id: str | None, why: str) -> None:
    """Tell the sender and the organisers that an invitation no longer works. `why` is a clause."""
    line = f"{invitee.name}'s invitation no longer works, because {why}."
    history.record(act, "invitation_ended", line, about=invitee.id, shared=True)
    for reader in members.present(act):
        if reader.role == Role.ORGANISER or reader.id == sender_id:
            notices.tell(
                act,
                reader,
                "invitation_ended",
                path="/people",
                about=invitee.id,
                invitee=invitee.name,
                line=line,
            )


def mail(act: Act, invitee: Member, address: str, path: str, inviter: str) -> None:
    signing_in.count_mail_to(act.session, address)
    names = {"inviter": inviter, "household": act.household.name}
    signing_in.mail_link(
        act.session, act.now, invitee, address, Purpose.INVITATION, path, "link_invitation", **names
    )


def require_unclaimed(act: Act, member: Member) -> None:
    if not member.has_account:
        sentence = f"A {member.role} has no account, so cannot be invited."
        raise Refusal("no_account", sentence, field="email")
    if not claims.is_unclaimed(act.session, member):
        sentence = f"{member.name} has joined, so nobody else can let anyone in as them."
        raise Refusal("already_joined", sentence)


def _invitable(act: Act, member_id: str) -> Member:
    members.require_organiser(act)
    member = members.find(act, member_id)
    require_unclaimed(act, member)
    return member


def _invite(act: Act, invitee: Member, address: str | None) -> str:
    """Replace any earlier invitation with a new one, and return its path."""
    withdraw(act, invitee)
    _check_expiry_in(act, invitee.id, links.LIFETIMES[Purpose.INVITATION])
    line = f"{act.me.name} invited {invitee.name} by {'email' if address else 'link'}."
    history.record(act, "member_invited", line, about=invitee.id, readers=[invitee.id], shared=True)
    return links.issue(
        act.session, Purpose.INVITATION, invitee.id, email=address, issued_by=act.me.id
    )


def _working(act: Act) -> list[Link]:
    """Return the household's invitations that are unused and in date."""
    here = select(Link).where(Link.member_id.in_(list(act.members)), Link.purpose.in_(PURPOSES))
    working = here.where(Link.used_at.is_(None), Link.expires_at > real_now())
    return list(act.session.scalars(working))


def _require_unused(act: Act, invitee: Member, address: str) -> None:
    """Look only in this household, because an organiser may not learn who else uses the server."""
    invited = {link.member_id for link in _working(act) if link.email == address}
    holder = addresses.holder(act.session, address)
    for other in members.present(act):
        if other is not invitee and (other is holder or other.id in invited):
            sentence = (
                f"{other.name} already has that address, and each member needs their own. "
                "With many providers, name+family@example.com reaches the same inbox."
            )
            raise Refusal("address_taken", sentence, field="email")


def _check_expiry_in(act: Act, member_id: str, wait: timedelta) -> None:
    act.schedule(EXPIRY_TIMER, act.now + wait, f"{EXPIRY_TIMER}:{member_id}", member_id=member_id)


@timer(EXPIRY_TIMER)
def _report_if_unused(act: Act, member_id: str) -> None:
    invitee = act.members[member_id]
    unused = select(Link).filter_by(member_id=member_id, purpose=Purpose.INVITATION, used_at=None)
    newest = act.session.scalars(unused.order_by(Link.expires_at.desc())).first()
    if newest is None or not claims.is_unclaimed(act.session, invitee):
        return
    if (left := newest.expires_at - real_now()).total_seconds() > 0:
        _check_expiry_in(act, member_id, left)
    else:
        report_ended(act, invitee, newest.issued_by, "it was not used in time")
