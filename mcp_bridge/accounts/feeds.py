"""The secret address of a member's calendar feed. No other endpoint accepts the secret."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from mcp_bridge.accounts.claims import claim
from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Feed
from mcp_bridge.common.actor import READ, Actor
from mcp_bridge.common.clock import real_now
from mcp_bridge.household.models import Member
from mcp_bridge.storage import Database


def issue(session: Session, member_id: str) -> str:
    """Return a new secret for the member's feed. Any earlier one stops working."""
    claim(session, member_id)
    secret = new_secret()
    feed = Feed(member_id=member_id, hash=hashed(secret), created_at=real_now(), on_hold=False)
    session.merge(feed)
    return secret


def of(session: Session, member_id: str) -> Feed | None:
    return session.get(Feed, member_id)


def verify(db: Database, secret: str) -> Actor | None:
    with db.read() as session:
        theirs = select(Member).join(Feed).where(Feed.hash == hashed(secret), ~Feed.on_hold)
        member = session.scalar(theirs)
    if member is None or not member.has_account:
        return None
    return Actor(member.id, member.household_id, "mcp", scopes=frozenset({READ}))


def revoke(session: Session, member_id: str) -> None:
    session.execute(delete(Feed).filter_by(member_id=member_id))
