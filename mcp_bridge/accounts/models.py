"""Credentials. Every time here is real time, and every secret is a hash."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, ForeignKey, String, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from mcp_bridge.common.actor import Channel
from mcp_bridge.storage import Base


def member_key() -> Mapped[str]:
    return mapped_column(ForeignKey("members.id", ondelete="CASCADE"), index=True)


def hold_flag() -> Mapped[bool]:
    """Set by a restore from a backup, and cleared by the review that follows: see `holds`."""
    return mapped_column(default=False, server_default=false())


class Account(Base):
    """Exists from a member's first credential on. After that, no organiser can let anyone in."""

    __tablename__ = "accounts"

    member_id: Mapped[str] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True
    )
    claimed_at: Mapped[datetime]
    helped_by: Mapped[str | None]  # the name of whoever sat with them to set it up
    requires_passkey: Mapped[bool] = mapped_column(default=False)
    operator_signed_in_at: Mapped[datetime | None]
    on_hold: Mapped[bool] = hold_flag()


class Purpose(StrEnum):
    SET_UP = "set-up"
    SIGN_IN = "sign-in"
    OPERATOR = "operator"
    INVITATION = "invitation"
    ADDRESS = "address"
    HELP = "help"


class Link(Base):
    """A link that works once, for one purpose."""

    __tablename__ = "links"

    hash: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[str]
    member_id: Mapped[str | None] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), index=True
    )
    email: Mapped[str | None]  # where it was mailed, and so the address that it proves
    browser_hash: Mapped[str | None]  # the browser that asked for it
    issued_by: Mapped[str | None]  # the ID of the member who invited, or offered help
    next_path: Mapped[str | None]
    expires_at: Mapped[datetime]
    used_at: Mapped[datetime | None]


class Method(StrEnum):
    """How a device was signed in."""

    EMAIL = "email"
    PASSKEY = "passkey"
    OPERATOR = "operator"
    SET_UP = "set-up"
    INVITATION = "invitation"
    HELP = "help"
    DEMO = "demo"


class Device(Base):
    """A signed-in browser. Deleting the row signs it out."""

    __tablename__ = "devices"

    id: Mapped[str] = mapped_column(primary_key=True)
    hash: Mapped[str] = mapped_column(unique=True)
    member_id: Mapped[str] = member_key()
    label: Mapped[str]
    method: Mapped[str]
    via_operator: Mapped[bool]
    created_at: Mapped[datetime]
    last_seen_at: Mapped[datetime]
    expires_at: Mapped[datetime]
    on_hold: Mapped[bool] = hold_flag()


class Passkey(Base):
    __tablename__ = "passkeys"

    id: Mapped[str] = mapped_column(primary_key=True)
    credential_id: Mapped[str] = mapped_column(unique=True)  # base64url, like the key
    member_id: Mapped[str] = member_key()
    public_key: Mapped[str]
    sign_count: Mapped[int] = mapped_column(BigInteger)
    label: Mapped[str]
    via_operator: Mapped[bool]  # inherited from the device that added it, and passed on
    created_at: Mapped[datetime]
    last_used_at: Mapped[datetime | None]
    on_hold: Mapped[bool] = hold_flag()


class Challenge(Base):
    """A passkey challenge that has been handed out and not yet answered."""

    __tablename__ = "passkey_challenges"

    hash: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]


class Feed(Base):
    __tablename__ = "feed_addresses"

    member_id: Mapped[str] = mapped_column(
        ForeignKey("members.id", ondelete="CASCADE"), primary_key=True
    )
    hash: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]
    on_hold: Mapped[bool] = hold_flag()


class Client(Base):
    """A program that may ask members for access over OAuth."""

    __tablename__ = "oauth_clients"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    secret_hash: Mapped[str | None]
    redirect_uris: Mapped[list[str]]
    channel: Mapped[Channel] = mapped_column(String)
    preregistered: Mapped[bool]  # by the operator; any other client chose its own name
    created_at: Mapped[datetime]


class Assistant(Base):
    """One member's grant to one assistant. Its ID outlasts its tokens; deleting it ends them."""

    __tablename__ = "assistants"

    id: Mapped[str] = mapped_column(primary_key=True)
    member_id: Mapped[str] = member_key()
    name: Mapped[str]
    channel: Mapped[Channel] = mapped_column(String)
    scopes: Mapped[list[str]]
    audience: Mapped[str | None]  # the one endpoint's path; None is /mcp and the member's own
    client_id: Mapped[str | None] = mapped_column(
        ForeignKey("oauth_clients.id", ondelete="CASCADE"), index=True
    )
    via_operator: Mapped[bool]
    created_at: Mapped[datetime]
    last_used_at: Mapped[datetime | None]
    on_hold: Mapped[bool] = hold_flag()


class TokenKind(StrEnum):
    ACCESS = "access"
    REFRESH = "refresh"


class Token(Base):
    __tablename__ = "tokens"

    hash: Mapped[str] = mapped_column(primary_key=True)
    assistant_id: Mapped[str] = mapped_column(
        ForeignKey("assistants.id", ondelete="CASCADE"), index=True
    )
    kind: Mapped[str]
    scopes: Mapped[list[str]]
    generation: Mapped[int] = mapped_column(default=0)  # how many refreshes led to it
    superseded_at: Mapped[datetime | None]  # when its client first used a later one
    expires_at: Mapped[datetime | None] = mapped_column(index=True)

    assistant: Mapped[Assistant] = relationship(lazy="joined", innerjoin=True)


class Code(Base):
    """A member's consent, on its way to the client that will exchange it for tokens."""

    __tablename__ = "oauth_codes"

    hash: Mapped[str] = mapped_column(primary_key=True)
    client_id: Mapped[str] = mapped_column(ForeignKey("oauth_clients.id", ondelete="CASCADE"))
    member_id: Mapped[str] = member_key()
    redirect_uri: Mapped[str | None]
    scopes: Mapped[list[str]]
    audience: Mapped[str | None]
    code_challenge: Mapped[str]
    via_operator: Mapped[bool]
    expires_at: Mapped[datetime]
    assistant_id: Mapped[str | None]  # what it was exchanged for
