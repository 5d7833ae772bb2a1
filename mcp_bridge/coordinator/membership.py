"""Changing and removing a member, with the effects on their account, invitations and mail."""

from dataclasses import dataclass
from typing import Any

from mcp_bridge.accounts import claims, links, passkeys
from mcp_bridge.accounts.models import Account, Link, Purpose
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import erasing, invitations
from mcp_bridge.coordinator.services import Services
from mcp_bridge.coordinator.signing_in import mail_topic
from mcp_bridge.delivery import outbox
from mcp_bridge.household import departure, history, holdings, members, notices, people
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import echo_reminders, routines
from mcp_bridge.household.models import Member, Role

NEEDS_SUCCESSOR = "Make someone who has joined an organiser first, on the People page."


@dataclass(frozen=True)
class JoiningStatus:
    """How far one person has got in joining. A child or neighbour has only the defaults."""

    member: Member
    is_unclaimed: bool = False
    invitation: Link | None = None
    mail: outbox.Message | None = None  # the invitation's, if it was mailed
    helped_by: str | None = None
    is_on_hold: bool = False

    @property
    def invitation_version(self) -> str:
        """Return text that tells one invitation from the next, and gives neither secret away."""
        return self.invitation.expires_at.isoformat() if self.invitation else ""


def joining_status(act: Act, member: Member) -> JoiningStatus:
    if claims.is_unclaimed(act.session, member):
        invitation = links.newest_working(act.session, member.id, *invitations.PURPOSES)
        mails = outbox.states(act.session, mail_topic(Purpose.INVITATION, member.id))
        mail = mails[-1] if mails and invitation and invitation.email else None
        return JoiningStatus(member, is_unclaimed=True, invitation=invitation, mail=mail)
    if account := act.session.get(Account, member.id):
        # With an address of their own, they can sign in like anyone else.
        helped_by = None if member.email else account.helped_by
        return JoiningStatus(member, helped_by=helped_by, is_on_hold=account.on_hold)
    return JoiningStatus(member)


def everyone(act: Act) -> list[JoiningStatus]:
    return [joining_status(act, member) for member in members.present(act)]


def edit(act: Act, member_id: str, details: people.MemberDetails) -> list[Member]:
    """Save a member's details. If they stop being an organiser, return whose invitations ended."""
    member = members.find(act, member_id)
    earlier_name, earlier_role, earlier_zone = member.name, member.role, member.time_zone
    if member.has_account and details.role in people.WITHOUT_ACCOUNT:
        # Otherwise a change of role and back would reopen their place to an invitation.
        if not claims.is_unclaimed(act.session, member):
            sentence = f"{member.name} has an account. Choose a role that has one, or remove them."
            raise Refusal("has_account", sentence, field="role")
        invitations.withdraw(act, member)
    people.edit(act, member, details)
    if member.name != earlier_name and not may_rename(act, member):
        sentence = f"Only {earlier_name} can change their name. You can add a nickname."
        raise Refusal("own_name", sentence, field="name")
    if not people.has_no_collector(act, member):
        notices.call_off(act, member.id, "no_collector")
    if member.time_zone != earlier_zone:
        routines.schedule_next(act, member)
    if member.role != earlier_role and member is not act.me:
        _tell_of_new_role(act, member, earlier_role)
    if earlier_role == Role.ORGANISER and member.role != Role.ORGANISER:
        if member is act.me and not _has_successor(act):
            raise Refusal("last_organiser", NEEDS_SUCCESSOR, field="role")
        return invitations.end_those_from(act, member)
    return []


def _tell_of_new_role(act: Act, member: Member, earlier_role: str) -> None:
    if claims.is_unclaimed(act.session, member):  # They never had the old role.
        return
    notices.call_off(act, member.id, "role_changed")
    notices.tell(
        act,
        member,
        "role_changed",
        path="/",
        about=member.id,
        organiser=act.me.name,
        household=act.household.name,
        earlier_role=earlier_role,
    )


def may_rename(act: Act, member: Member) -> bool:
    """Return False for another member who has joined: swapping names would divert messages."""
    return member is act.me or not _has_joined(act, member)


def _has_joined(act: Act, member: Member) -> bool:
    return member.has_account and not claims.is_unclaimed(act.session, member)


def remove(services: Services, actor: Actor, member_id: str) -> str:
    """End someone's access at once, and mark their tasks as needing cover. Return their name."""

    def rule(act: Act) -> Member:
        members.require_organiser(act)
        member = members.find(act, member_id)
        if member is act.me:
            raise Refusal("not_allowed", "To leave, delete your account on your account page.")
        leaver = outbox.Recipient(member.id, member.name, member.email, member.time_zone)
        line = f"{act.me.name} removed {member.name} from the household."
        history.record(act, "member_removed", line, about=member.id, shared=True)
        _end_membership(act, member)
        if leaver.email:  # It was copied above, because leaving erases their address.
            names: dict[str, Any] = {"organiser": act.me.name, "household": act.household.name}
            notices.tell(act, leaver, "member_removed", path=None, about="", **names)
        return member

    member = services.store.change(actor, "remove_member", rule)
    services.personal.delete(member.id)
    return member.name


def is_last(act: Act) -> bool:
    """Return True if nobody else has joined, so that the household would go with the actor."""
    return not any(_has_joined(act, each) for each in members.present(act) if each is not act.me)


def needs_successor(act: Act) -> bool:
    """Return True if the actor's leaving would leave the others with no organiser."""
    return act.me.role == Role.ORGANISER and not is_last(act) and not _has_successor(act)


def _has_successor(act: Act) -> bool:
    """Return True if another organiser can sign in. One who cannot could invite nobody."""
    others = (joining_status(act, each) for each in members.organisers(act) if each is not act.me)
    return any(not (each.is_unclaimed or each.helped_by or each.is_on_hold) for each in others)


def delete_account(services: Services, actor: Actor, passkey: str | None) -> None:
    def rule(act: Act) -> list[str]:
        passkeys.confirm(act, passkey)
        if is_last(act):
            return erasing.household(act)
        if needs_successor(act):
            raise Refusal("last_organiser", NEEDS_SUCCESSOR)
        line = f"{act.me.name} left the household."
        history.record(act, "member_left", line, about=act.me.id, shared=True)
        _end_membership(act, act.me)
        act.me.nicknames = []
        return [act.me.id]

    for member_id in services.store.change(actor, "delete_account", rule):
        services.personal.delete(member_id)


def _end_membership(act: Act, member: Member) -> None:
    """Erase the member's private data. Their row stays, for the history and for their tasks."""
    leaver = outbox.Recipient(member.id, member.name, member.email, member.time_zone)
    has_reminders = bool(echo_reminders.of(act, member_id=member.id))
    member.removed_at, member.email = act.now, None
    invitations.withdraw(act, member)
    invitations.end_those_from(act, member)
    _report_children_with_no_collector(act, member)
    departure.release(act, member)
    erasing.member(act, member)
    if has_reminders:  # Only now, because erasing drops all that waits to go to the leaver.
        for reader in [leaver] if leaver.email else members.organisers(act):
            notices.tell(act, reader, "reminders_left", path=None, about="", leaver=leaver)


def _report_children_with_no_collector(act: Act, leaver: Member) -> None:
    for child in holdings.collected_only_by(act, leaver):
        line = f"{leaver.name} has left, so nobody may collect {child.name} for now."
        history.record(act, "no_collector", line, about=child.id, shared=True)
        for organiser in members.organisers(act):
            notices.tell(
                act,
                organiser,
                "no_collector",
                path=f"/people/{child.id}",
                about=child.id,
                child=child.name,
                leaver=leaver.name,
            )
