"""A member's place is open until their first credential, and theirs alone from then on."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from mcp_bridge.accounts.models import Account, Link, Purpose
from mcp_bridge.clock import real_now
from mcp_bridge.household.models import Member


def claim(session: Session, member_id: str) -> Account:
    """The member's account. Making it voids every way in that an organiser could be holding."""
    if account := session.get(Account, member_id):
        return account
    # Two first credentials at once must not both insert.
    session.get(Member, member_id, with_for_update={"key_share": True})
    if account := session.get(Account, member_id):
        return account
    account = Account(member_id=member_id, claimed_at=real_now())
    session.add(account)
    session.execute(
        delete(Link).where(
            Link.member_id == member_id,
            Link.purpose.in_([Purpose.INVITATION, Purpose.HELP]),
            Link.email.is_(None),
            Link.used_at.is_(None),
        )
    )
    session.flush()
    return account


def is_open(session: Session, member: Member) -> bool:
    """Whether an organiser may still invite this member, or help them to set up."""
    return member.has_account and not member.email and not session.get(Account, member.id)
