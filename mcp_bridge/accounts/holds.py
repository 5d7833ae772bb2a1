"""Suspends access after a restore, because a backup cannot know what was ended after it was made.

A hold on an account stops its member from signing in. A hold on a credential stops just that one.
"""

from collections.abc import Collection

from sqlalchemy import delete, exists, or_, select, update
from sqlalchemy.orm import Session

from mcp_bridge.accounts.claims import claim, is_unclaimed
from mcp_bridge.accounts.models import (
    Account,
    Assistant,
    Challenge,
    Code,
    Credential,
    Device,
    Feed,
    Link,
    Passkey,
)
from mcp_bridge.household.models import Member

_CREDENTIALS: tuple[type[Credential], ...] = (Assistant, Passkey, Feed, Device)


def delete_one_use_secrets(session: Session) -> None:
    """Delete every one-use link, code and challenge, since any may have been used or cancelled."""
    for table in (Link, Code, Challenge):
        session.execute(delete(table))


def hold(session: Session, member: Member) -> None:
    """Put a member who has joined on hold, with every credential of theirs."""
    if not member.has_account or is_unclaimed(session, member):
        return
    claim(session, member.id).on_hold = True
    if member.email:
        # Signing in again is easy for them, and this also ends notifications to a lost phone.
        session.execute(delete(Device).filter_by(member_id=member.id))
    for table in _CREDENTIALS:
        session.execute(update(table).filter_by(member_id=member.id).values(on_hold=True))


def lift_all(session: Session) -> None:
    """End every hold with no review. This is for the demo, whose people are examples."""
    session.execute(update(Account).values(on_hold=False))
    for table in _CREDENTIALS:
        session.execute(update(table).values(on_hold=False))


def is_on_hold(session: Session, member_id: str) -> bool:
    account = session.get(Account, member_id)
    return bool(account and account.on_hold)


def any_on_hold(session: Session, accounts_of: Collection[str], credentials_of: str) -> bool:
    """Return True if any of those members' accounts, or that member's credentials, is on hold."""
    held = [exists().where(Account.member_id.in_(accounts_of), Account.on_hold)]
    held += [
        exists().where(each.member_id == credentials_of, each.on_hold) for each in _CREDENTIALS
    ]
    return bool(session.scalar(select(or_(*held))))


def credentials_on_hold(session: Session, member_id: str) -> list[Credential]:
    held: list[Credential] = []
    for table in _CREDENTIALS:
        held += session.scalars(select(table).filter_by(member_id=member_id, on_hold=True))
    return held
