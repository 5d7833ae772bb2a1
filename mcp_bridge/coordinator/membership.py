"""Changes to a member that reach beyond the household: their role, and their leaving."""

from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import delete, or_, update

from mcp_bridge.accounts import claims, links, passkeys, upkeep
from mcp_bridge.accounts.models import Account, Link, Purpose
from mcp_bridge.actor import Actor
from mcp_bridge.coordinator import joining
from mcp_bridge.coordinator.signing_in import mail_topic
from mcp_bridge.delivery import outbox
from mcp_bridge.household import departure, history, members, notices, people
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import keeping, routines
from mcp_bridge.household.models import (
    Event,
    Handoff,
    IdempotencyRecord,
    Member,
    Proposal,
    ProposalState,
    Recent,
    Role,
)
from mcp_bridge.refusal import Refusal
from mcp_bridge.services import Services
from mcp_bridge.storage import Base

FORMER_MEMBER = "A former member"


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

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.NOT_INVITED, Stage.INVITED)


def standing(act: Act, member: Member) -> Standing:
    if not member.has_account:
        return Standing(member, Stage.NO_ACCOUNT)
    if not claims.is_open(act.session, member):
        account = act.session.get(Account, member.id)
        helped_by = account.helped_by if account else None
        return Standing(member, Stage.HELPED if helped_by else Stage.JOINED, helped_by)
    invitation = links.waiting(act.session, member.id, Purpose.INVITATION, Purpose.HELP)
    if invitation is None:
        return Standing(member, Stage.NOT_INVITED)
    mails = outbox.states(act.session, mail_topic(Purpose.INVITATION, member.id))
    mail = mails[-1] if mails and invitation.email else None
    return Standing(member, Stage.INVITED, invitation=invitation, mail=mail)


def everyone(act: Act) -> list[Standing]:
    return [standing(act, member) for member in members.present(act)]


def edit(act: Act, member_id: str, details: people.Details) -> None:
    member = members.find(act, member_id)
    was_organiser, earlier_zone = member.role == Role.ORGANISER, member.time_zone
    if member.has_account and details.role in people.WITHOUT_ACCOUNT:
        # Otherwise a change of role and back would reopen their place to an invitation.
        if not claims.is_open(act.session, member):
            sentence = f"{member.name} has an account. Choose a role that has one, or remove them."
            raise Refusal("has_account", sentence, field="role")
        joining.withdraw_invitations(act, member)
    people.edit(act, member, details)
    if member.time_zone != earlier_zone:
        routines.schedule_next(act, member)
    if was_organiser and member.role != Role.ORGANISER:
        act.session.execute(delete(Link).filter_by(issued_by=member.id))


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
    return not is_last(act) and not any(
        standing(act, organiser).stage == Stage.JOINED
        for organiser in members.organisers(act)
        if organiser is not act.me
    )


def delete_account(services: Services, actor: Actor, passkey: str | None) -> None:
    def rule(act: Act) -> list[str]:
        passkeys.confirm(act.session, services.settings, act.me.id, passkey)
        if is_last(act):
            return _erase_household(act)
        if act.me.role == Role.ORGANISER and needs_successor(act):
            sentence = "First make someone who has joined an organiser, on the People page."
            raise Refusal("last_organiser", sentence)
        line = f"{act.me.name} left the household."
        history.record(act, "member_left", line, about=act.me.id, shared=True)
        _let_go(act, act.me)
        act.me.name, act.me.nicknames = FORMER_MEMBER, []
        return [act.me.id]

    for member_id in services.store.change(actor, "delete_account", rule):
        services.personal.delete(member_id)


def _let_go(act: Act, member: Member) -> None:
    """The row stays, for the history and for tasks that need cover. What was private goes."""
    member.removed_at, member.email = act.now, None
    departure.release(act, member)
    keeping.forget(act, member.id)
    upkeep.end_access(act.session, member.id)
    here = act.household.id
    never_public = or_(Proposal.state != ProposalState.APPROVED, Proposal.kind == "message")
    for erasure in (
        delete(Event).filter_by(household_id=here, shared=False, readers=member.id),
        delete(Handoff).filter_by(household_id=here, asker_id=member.id, task_id=None),
        delete(IdempotencyRecord).filter_by(member_id=member.id),
        delete(Recent).filter_by(member_id=member.id),
        update(Proposal)
        .where(Proposal.author_id == member.id, never_public)
        .values(title="", content={}, result=None),
    ):
        act.session.execute(erasure)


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


def _erase_household(act: Act) -> list[str]:
    member_ids = list(act.members)
    for member_id in member_ids:
        keeping.forget(act, member_id)
        upkeep.end_access(act.session, member_id)
    act.session.flush()
    for table in reversed(Base.metadata.sorted_tables):
        if "household_id" in table.columns:
            act.session.execute(delete(table).where(table.c.household_id == act.household.id))
    act.session.delete(act.household)
    return member_ids
