"""Links that work once. Opening one changes nothing: only pressing its button uses it up."""

from datetime import timedelta
from hmac import compare_digest
from typing import Any

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Link, Purpose
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import addresses
from mcp_bridge.household.models import Member

LIFETIMES = {
    Purpose.SET_UP: timedelta(days=1),
    Purpose.SIGN_IN: timedelta(minutes=30),
    Purpose.OPERATOR: timedelta(minutes=30),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.ADDRESS: timedelta(days=1),
    Purpose.HELP: timedelta(days=1),
    Purpose.TABLET: timedelta(minutes=30),
}
PAGES = {
    Purpose.SET_UP: "/set-up",
    Purpose.SIGN_IN: "/sign-in",
    Purpose.OPERATOR: "/sign-in",
    Purpose.INVITATION: "/join",
    Purpose.ADDRESS: "/confirm-address",
    Purpose.HELP: "/helped",
    Purpose.TABLET: "/tablet",
}
UNKNOWN = "link_unknown", "This link is incomplete, or has been replaced or cancelled."
USED = "link_used", "This link has already been used."


class DeadLink(Refusal):
    """The refusal of a link that is unknown, used or out of date."""


def issue(session: Session, purpose: Purpose, member_id: str | None = None, **columns: Any) -> str:
    """Store a new link and return its path. Only the hash of the secret in the path is kept."""
    secret = new_secret()
    columns.setdefault("expires_at", real_now() + LIFETIMES[purpose])
    session.add(Link(hash=hashed(secret), purpose=purpose, member_id=member_id, **columns))
    return f"{PAGES[purpose]}/{secret}"


def look_up(session: Session, secret: str, *purposes: Purpose) -> Link:
    """Return the link with its member loaded, or raise `DeadLink` with the reason."""
    link = session.get(Link, hashed(secret))
    if link is None or link.purpose not in purposes:
        raise DeadLink(*UNKNOWN)
    if link.used_at:
        raise DeadLink(*USED)
    if link.expires_at <= real_now():
        raise DeadLink("link_expired", "This link has expired.")
    if link.purpose != Purpose.SET_UP and not (link.member and link.member.has_account):
        raise DeadLink(*UNKNOWN)
    return link


def works(session: Session, secret: str) -> bool:
    link = session.get(Link, hashed(secret))
    return bool(link and not link.used_at and link.expires_at > real_now())


def needs_address(link: Link, browser_hash: str) -> bool:
    """Return True if the link was mailed, and this is not the browser that asked for it.

    Mail scanners open links and press buttons, so such a reader must also type the address.
    """
    return link.email is not None and not compare_digest(link.browser_hash or "", browser_hash)


def check_reader(link: Link, browser_hash: str, typed_address: str) -> None:
    is_right = addresses.normalise(typed_address) == addresses.normalise(link.email or "")
    if needs_address(link, browser_hash) and not is_right:
        sentence = "Enter the email address that this link was sent to."
        raise Refusal("address_needed", sentence, field="email")


def use(session: Session, link: Link) -> None:
    """Mark the link as used. Of two presses at once, one is refused."""
    unused = update(Link).filter_by(hash=link.hash, used_at=None).values(used_at=real_now())
    if not session.scalar(unused.returning(Link.hash)):
        raise DeadLink(*USED)


def newest_working(session: Session, member_id: str, *purposes: Purpose) -> Link | None:
    """Return the member's newest link for those purposes that is unused and in date."""
    theirs = select(Link).filter_by(member_id=member_id, used_at=None)
    live = theirs.where(Link.purpose.in_(purposes), Link.expires_at > real_now())
    return session.scalars(live.order_by(Link.expires_at.desc())).first()


def sent_to_unconfirmed(session: Session, address: str) -> Link | None:
    """Return the invitation or confirmation link mailed there for a member with no address yet."""
    unproven = select(Link).filter_by(email=address, used_at=None).join(Member)
    is_invited = (Link.purpose == Purpose.INVITATION) & (Link.expires_at > real_now())
    wanted = unproven.where(Member.email.is_(None), is_invited | (Link.purpose == Purpose.ADDRESS))
    return session.scalars(wanted.order_by(Link.expires_at.desc())).first()


def cancel(session: Session, member_id: str | None, *purposes: Purpose) -> None:
    unused = delete(Link).filter_by(member_id=member_id, used_at=None)
    session.execute(unused.where(Link.purpose.in_(purposes)))
