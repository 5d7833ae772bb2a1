"""Until a member gets their first credential, an organiser can let someone in as that member."""

from sqlalchemy.orm import Session

from mcp_bridge.accounts import links
from mcp_bridge.accounts.models import Account, Purpose
from mcp_bridge.common.clock import real_now
from mcp_bridge.household.models import Member


def claim(session: Session, member_id: str) -> Account:
    """Return the member's account. Creating it cancels every link by which someone could join."""
    if account := session.get(Account, member_id):
        return account
    # Two first credentials at once must not both insert.
    session.get(Member, member_id, with_for_update={"key_share": True})
    if account := session.get(Account, member_id):
        return account
    account = Account(member_id=member_id, claimed_at=real_now())
    session.add(account)
    links.cancel(session, member_id, Purpose.INVITATION, Purpose.HELP)
    session.flush()
    return account


def is_unclaimed(session: Session, member: Member) -> bool:
    """Return True if an organiser may still invite this member, or help them to set up."""
    return member.has_account and not member.email and not session.get(Account, member.id)
