"""Says whether a member can get to their page, so that nobody is sent to one in vain."""

from sqlalchemy.orm import Session

from mcp_bridge.accounts import devices, passkeys
from mcp_bridge.accounts.models import Account
from mcp_bridge.household.models import Member


def has_page(session: Session, member: Member) -> bool:
    """Return True if they can sign in by email or passkey, or are signed in somewhere.

    A browser that somebody else signed in for a member who needed help is not the member's own.
    """
    if member.email or passkeys.of(session, member.id):
        return True
    account = session.get(Account, member.id)
    lent = devices.FIXED_LIFETIMES if account and account.helped_by else ()
    return any(device.method not in lent for device in devices.of(session, member.id))
