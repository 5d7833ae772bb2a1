"""Deletes credentials that can no longer be used."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from mcp_bridge.accounts.devices import SIGNED_OUT
from mcp_bridge.accounts.models import (
    Account,
    Assistant,
    Challenge,
    Client,
    Code,
    Device,
    Feed,
    Link,
    Passkey,
    Purpose,
    Token,
)
from mcp_bridge.household.models import Member
from mcp_bridge.storage import signals

# Long enough that a late reader is told "expired" or "used" rather than "unknown".
LINKS_KEPT = timedelta(days=7)
IDLE_ASSISTANTS_KEPT = timedelta(days=30)
UNUSED_CLIENTS_KEPT = timedelta(days=30)


def prune(session: Session, now: datetime) -> None:
    """Delete what has expired or lain idle by `now`, which is real time."""
    for table in (Token, Code, Device, Challenge):
        session.execute(delete(table).where(table.expires_at < now))
    # For a member with no confirmed address, this link is the only record of where to mail them.
    is_only_address = (Link.purpose == Purpose.ADDRESS) & Link.member_id.in_(
        select(Member.id).filter_by(email=None)
    )
    session.execute(delete(Link).where(Link.expires_at < now - LINKS_KEPT, ~is_only_address))
    session.execute(
        delete(Assistant).where(
            Assistant.id.not_in(select(Token.assistant_id)),
            Assistant.last_used_at < now - IDLE_ASSISTANTS_KEPT,
        )
    )
    session.execute(
        delete(Client).where(
            ~Client.preregistered,
            Client.created_at < now - UNUSED_CLIENTS_KEPT,
            ~select(Assistant.id).where(Assistant.client_id == Client.id).exists(),
            Client.id.not_in(select(Code.client_id)),
        )
    )


def end_access(session: Session, member_id: str) -> None:
    """Delete every credential of someone who is leaving, and the invitations that they sent."""
    for table in (Device, Passkey, Assistant, Code, Feed, Link, Account):
        session.execute(delete(table).where(table.member_id == member_id))
    session.execute(delete(Link).filter_by(issued_by=member_id))
    signals.publish(session, SIGNED_OUT)
