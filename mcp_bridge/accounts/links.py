"""Links that work once. Looking at one uses nothing up: only a deliberate press does."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from mcp_bridge.accounts import addresses
from mcp_bridge.accounts.hashing import hashed, matches, new_secret
from mcp_bridge.accounts.models import Link, Purpose
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household.models import Member

LIFETIMES = {
    Purpose.SET_UP: timedelta(days=1),
    Purpose.SIGN_IN: timedelta(minutes=30),
    Purpose.OPERATOR: timedelta(minutes=30),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.ADDRESS: timedelta(days=1),
    Purpose.HELP: timedelta(days=1),
}
PAGES = {
    Purpose.SET_UP: "/set-up",
    Purpose.SIGN_IN: "/sign-in",
    Purpose.OPERATOR: "/sign-in",
    Purpose.INVITATION: "/join",
    Purpose.ADDRESS: "/confirm-address",
    Purpose.HELP: "/helped",
}


class DeadLink(Refusal):
    """A link that is unknown, used or out of date."""


def issue(
    session: Session,
    purpose: Purpose,
    member_id: str | None = None,
    *,
    email: str | None = None,
    browser: str | None = None,
    issued_by: str | None = None,
    next_path: str | None = None,
    until: datetime | None = None,
) -> str:
    """Returns the link's path, which holds its secret and cannot be had again."""
    secret = new_secret()
    link = Link(
        hash=hashed(secret),
        purpose=purpose,
        member_id=member_id,
        email=email,
        browser_hash=hashed(browser) if browser else None,
        issued_by=issued_by,
        next_path=next_path,
        expires_at=until or real_now() + LIFETIMES[purpose],
    )
    session.add(link)
    return f"{PAGES[purpose]}/{secret}"


def look_up(session: Session, secret: str, *purposes: Purpose) -> Link:
    link = session.get(Link, hashed(secret))
    if link is None or link.purpose not in purposes:
        raise _unknown()
    if link.used_at:
        raise _used()
    if link.expires_at <= real_now():
        raise DeadLink("link_expired", "This link has expired.")
    return link


def works(session: Session, secret: str) -> bool:
    link = session.get(Link, hashed(secret))
    return bool(link and not link.used_at and link.expires_at > real_now())


def member_of(session: Session, link: Link) -> Member:
    member = session.get(Member, link.member_id)
    if member is None or not member.has_account:
        raise _unknown()
    return member


def needs_address(link: Link, browser: str | None) -> bool:
    """Mail scanners open links and press buttons, so a mailed link wants more than a press.

    Either this is the browser that asked for it, or its reader types the address it went to.
    """
    return link.email is not None and not matches(browser, link.browser_hash)


def check_reader(link: Link, browser: str | None, address: str) -> None:
    if needs_address(link, browser) and addresses.tidy(address) != addresses.tidy(link.email or ""):
        raise Refusal(
            "address_needed", "Enter the email address that this link was sent to.", field="email"
        )


def use(session: Session, link: Link) -> None:
    """Uses the link up. Of two presses at once, one is refused."""
    unused = update(Link).filter_by(hash=link.hash, used_at=None).values(used_at=real_now())
    if not session.scalar(unused.returning(Link.hash)):
        raise _used()


def waiting(session: Session, member_id: str, *purposes: Purpose) -> Link | None:
    """The member's newest link of those kinds that would still work."""
    theirs = select(Link).filter_by(member_id=member_id, used_at=None)
    live = theirs.where(Link.purpose.in_(purposes), Link.expires_at > real_now())
    return session.scalars(live.order_by(Link.expires_at.desc())).first()


def awaiting_proof(session: Session, address: str) -> Link | None:
    """Return the link by which someone with no address yet was to confirm this one, or join."""
    unproven = select(Link).filter_by(email=address, used_at=None).join(Member)
    is_invited = (Link.purpose == Purpose.INVITATION) & (Link.expires_at > real_now())
    wanted = unproven.where(Member.email.is_(None), is_invited | (Link.purpose == Purpose.ADDRESS))
    return session.scalars(wanted.order_by(Link.expires_at.desc())).first()


def void(session: Session, member_id: str | None, *purposes: Purpose) -> None:
    unused = delete(Link).filter_by(member_id=member_id, used_at=None)
    session.execute(unused.where(Link.purpose.in_(purposes)))


def _unknown() -> DeadLink:
    return DeadLink("link_unknown", "This link is incomplete, or has been replaced or cancelled.")


def _used() -> DeadLink:
    return DeadLink("link_used", "This link has already been used.")
