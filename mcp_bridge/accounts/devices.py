"""Signed-in browsers. The cookie holds only a random secret, which identifies a `Device` row."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from mcp_bridge.accounts.claims import claim
from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Account, Device, Method
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.household.models import Member
from mcp_bridge.storage import Database, new_id, signals

SIGNED_OUT = "sign-ins"  # the signal that tells open live pages to check their device
IDLE_LIFETIME = timedelta(days=90)
# Somebody other than the member may hold these devices, so using one does not prolong it.
FIXED_LIFETIMES: dict[str, timedelta] = {
    Method.HELP: timedelta(hours=1),
    Method.OPERATOR: timedelta(days=7),
}
NOTE_USE_EVERY = timedelta(hours=1)

# In the order to try them: most browsers also claim to be the ones below.
BROWSERS = {
    "Edg": "Edge",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


@dataclass(frozen=True)
class SignedIn:
    device: Device
    member: Member
    account: Account

    @property
    def helped_by(self) -> str | None:
        """Return the name of the person at the keyboard, if this is a helped set-up."""
        return self.account.helped_by if self.device.method == Method.HELP else None

    @property
    def is_reopened(self) -> bool:
        """Return True for a helped set-up after the first. It must add no credential."""
        return self.device.method == Method.HELP and self.account.reopening_id is not None

    @property
    def actor(self) -> Actor:
        return Actor(
            self.member.id,
            self.member.household_id,
            "page",
            via_operator=self.device.via_operator,
            helped_by=self.helped_by,
        )


def cookie_name(settings: Settings) -> str:
    """Return the cookie's name. On HTTPS, `__Host-` stops another subdomain from setting it."""
    return "__Host-relay-device" if settings.url.startswith("https:") else "relay-device"


def start(
    session: Session,
    member_id: str,
    method: Method,
    user_agent: str = "",
    *,
    via_operator: bool = False,
) -> str:
    """Sign a browser in, and return the secret for its cookie."""
    account, secret, now = claim(session, member_id), new_secret(), real_now()
    if method == Method.OPERATOR:
        account.operator_signed_in_at = now
    device = Device(
        id=new_id("dev"),
        hash=hashed(secret),
        member_id=member_id,
        label=describe(user_agent),
        method=method,
        via_operator=via_operator or method == Method.OPERATOR,
        last_seen_at=now,
        expires_at=now + FIXED_LIFETIMES.get(method, IDLE_LIFETIME),
    )
    session.add(device)
    return secret


def identify(db: Database, secret: str | None) -> SignedIn | None:
    """Return who holds this cookie. Nothing is cached, so signing out works at once."""
    if not secret:
        return None
    now = real_now()
    with db.read() as session:
        row = session.execute(
            select(Device, Member, Account)
            .join(Member, Member.id == Device.member_id)
            .join(Account, Account.member_id == Device.member_id)
            .where(Device.hash == hashed(secret), Device.expires_at > now, ~Device.on_hold)
        ).first()
    if row is None:
        return None
    device, member, account = row
    if not member.has_account:
        return None
    if now - device.last_seen_at > NOTE_USE_EVERY:
        until = device.expires_at if device.method in FIXED_LIFETIMES else now + IDLE_LIFETIME
        # A full disk must not stop a read.
        with suppress(SQLAlchemyError), db.write() as session:
            seen = update(Device).filter_by(id=device.id)
            session.execute(seen.values(last_seen_at=now, expires_at=until))
    return SignedIn(device, member, account)


def of(session: Session, member_id: str) -> list[Device]:
    theirs = select(Device).where(Device.member_id == member_id, Device.expires_at > real_now())
    return list(session.scalars(theirs.order_by(Device.last_seen_at.desc())))


def revoke(session: Session, member_id: str, device_id: str) -> str | None:
    """Sign a device out and return its label, or return None if it is not this member's."""
    signals.publish(session, SIGNED_OUT)
    theirs = delete(Device).filter_by(id=device_id, member_id=member_id)
    return session.scalar(theirs.returning(Device.label))


def describe(user_agent: str) -> str:
    """Return a label such as "Safari on iPhone", by which someone knows their own device."""
    browser = next((name for mark, name in BROWSERS.items() if mark in user_agent), "A browser")
    system = next((name for mark, name in SYSTEMS.items() if mark in user_agent), None)
    return f"{browser} on {system}" if system else browser
