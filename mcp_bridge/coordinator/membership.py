"""Changes to a member that reach beyond the household: their role, and their leaving."""

from dataclasses import dataclass
from enum import StrEnum

from mcp_bridge.accounts import claims, holds, links, passkeys
from mcp_bridge.accounts.models import Account, Link, Purpose
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator import erasing, invitations
from mcp_bridge.coordinator.services import Services
from mcp_bridge.coordinator.signing_in import mail_topic
from mcp_bridge.delivery import outbox
from mcp_bridge.household import departure, history, holdings, members, notices, people
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import routines
from mcp_bridge.household.models import Member, Role

NEEDS_SUCCESSOR = "Make someone who has joined an organiser first, on the People page."


class Stage(StrEnum):
    NO_ACCOUNT = "no account"
    NOT_INVITED = "not invited"
    INVITED = "invited"
    HELPED = "helped"
    JOINED = "joined"


@dataclass(frozen=True)
class Standing:
    """How far someone is in joining."""

    member: Member
    stage: Stage
    helped_by: str | None = None
    invitation: Link | None = None
    mail: outbox.Message | None = None
    is_on_hold: bool = False
    has_no_collector: bool = False

    @property
    def invitation_mark(self) -> str:
        """Tells one invitation from the next, without giving either away."""
        return self.invitation.expires_at.isoformat() if self.invitation else ""

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.NOT_INVITED, Stage.INVITED)


def standing(act: Act, member: Member) -> Standing:
    if not member.has_account:
        return Standing(
            member, Stage.NO_ACCOUNT, has_no_collector=people.has_no_collector(act, member)
        )
    if not claims.is_open(act.session, member):
        account = act.session.get(Account, member.id)
        # With an address of their own, they can sign in like anyone else.
        helped_by = account.helped_by if account and not member.email else None
        stage = Stage.HELPED if helped_by else Stage.JOINED
        return Standing(
            member, stage, helped_by, is_on_hold=holds.is_on_hold(act.session, member.id)
        )
    invitation = links.waiting(act.session, member.id, Purpose.INVITATION, Purpose.HELP)
    if invitation is None:
        return Standing(member, Stage.NOT_INVITED)
    mails = outbox.states(act.session, mail_topic(Purpose.INVITATION, member.id))
    mail = mails[-1] if mails and invitation.email else None
    return Standing(member, Stage.INVITED, invitation=invitation, mail=mail)


def everyone(act: Act) -> list[Standing]:
    return [standing(act, member) for member in members.present(act)]


def edit(act: Act, member_id: str, details: people.Details) -> list[Member]:
    """Return those whose invitations ended because their sender is no longer an organiser."""
    member = members.find(act, member_id)
    earlier_name, earlier_role, earlier_zone = member.name, member.role, member.time_zone
    if member.has_account and details.role in people.WITHOUT_ACCOUNT:
        # Otherwise a change of role and back would reopen their place to an invitation.
        if not claims.is_open(act.session, member):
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
    if claims.is_open(act.session, member):  # They have not joined, so they never had the old one.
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
    """Messages go by name, so an organiser who could swap two names could read another's."""
    return member is act.me or not member.has_account or claims.is_open(act.session, member)


def remove(services: Services, actor: Actor, member_id: str) -> str:
    """Ends someone's access at once, and flags their tasks. Returns their name."""

    def rule(act: Act) -> Member:
        members.require_organiser(act)
        member = members.find(act, member_id)
        if member is act.me:
            raise Refusal("not_allowed", "To leave, delete your account on your account page.")
        address = member.email
        line = f"{act.me.name} removed {member.name} from the household."
        history.record(act, "member_removed", line, about=member.id, shared=True)
        _let_go(act, member)
        if address:
            _say_goodbye(act, member, address)
        return member

    member = services.store.change(actor, "remove_member", rule)
    services.personal.delete(member.id)
    return member.name


def is_last(act: Act) -> bool:
    """Whether nobody else has joined, so that the household goes with the actor's account."""
    others = (each for each in everyone(act) if each.member is not act.me)
    return not any(each.stage in (Stage.JOINED, Stage.HELPED) for each in others)


def needs_successor(act: Act) -> bool:
    """Whether the actor's leaving would leave the others with no organiser."""
    return act.me.role == Role.ORGANISER and not is_last(act) and not _has_successor(act)


def _has_successor(act: Act) -> bool:
    """An organiser who cannot sign in can invite nobody, themselves included."""
    return any(
        standing(act, organiser).stage == Stage.JOINED
        and not holds.is_on_hold(act.session, organiser.id)
        for organiser in members.organisers(act)
        if organiser is not act.me
    )


def delete_account(services: Services, actor: Actor, passkey: str | None) -> None:
    def rule(act: Act) -> list[str]:
        passkeys.confirm(act.session, services.settings, act.me.id, passkey)
        if is_last(act):
            return erasing.household(act)
        if needs_successor(act):
            raise Refusal("last_organiser", NEEDS_SUCCESSOR)
        line = f"{act.me.name} left the household."
        history.record(act, "member_left", line, about=act.me.id, shared=True)
        _let_go(act, act.me)
        act.me.nicknames = []
        return [act.me.id]

    for member_id in services.store.change(actor, "delete_account", rule):
        services.personal.delete(member_id)


def _let_go(act: Act, member: Member) -> None:
    """The row stays, for the history and for tasks that need cover. What was private goes."""
    member.removed_at, member.email = act.now, None
    invitations.withdraw(act, member)
    invitations.end_those_from(act, member)
    _report_children_with_no_collector(act, member)
    departure.release(act, member)
    erasing.member(act, member)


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


def _say_goodbye(act: Act, member: Member, address: str) -> None:
    subject, body = notices.render(
        "member_removed", reader=member, organiser=act.me.name, household=act.household.name
    )
    outbox.post(
        act.session,
        to=outbox.Recipient(member.id, member.name, address, member.time_zone),
        subject=subject,
        body=body,
        household_id=act.household.id,
        now=act.now,
    )
