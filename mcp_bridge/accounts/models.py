"""The tables of credentials. Every time here is real time, and every secret is a hash."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import BigInteger, ForeignKey, String, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from mcp_bridge.common.actor import Channel
from mcp_bridge.common.clock import real_now
from mcp_bridge.household.models import Member
from mcp_bridge.storage import Base


def member_key() -> ForeignKey:
    return ForeignKey("members.id", ondelete="CASCADE")


class Credential(Base):
    """A lasting way to act as a member. A restore from a backup puts it on hold: see `holds`."""

    __abstract__ = True

    member_id: Mapped[str] = mapped_column(member_key(), index=True)
    created_at: Mapped[datetime] = mapped_column(default=real_now)
    on_hold: Mapped[bool] = mapped_column(default=False, server_default=false())


class Account(Base):
    """Created with a member's first credential. After that, nobody can be invited in their name."""

    __tablename__ = "accounts"

    member_id: Mapped[str] = mapped_column(member_key(), primary_key=True)
    claimed_at: Mapped[datetime]
    helped_by: Mapped[str | None]  # the name of whoever sat with them to set it up
    helper_id: Mapped[str | None]  # that person's ID
    code_seal: Mapped[str | None]  # of the code that lets them reopen the set-up
    code_expires_at: Mapped[datetime | None]
    reopening_id: Mapped[str | None]  # the history's line, while a reopened set-up lasts
    requires_passkey: Mapped[bool] = mapped_column(default=False)
    operator_signed_in_at: Mapped[datetime | None]
    on_hold: Mapped[bool] = mapped_column(default=False, server_default=false())


class Purpose(StrEnum):
    SET_UP = "set-up"
    SIGN_IN = "sign-in"
    OPERATOR = "operator"
    INVITATION = "invitation"
    ADDRESS = "address"
    HELP = "help"
    TABLET = "tablet"  # made in a helped set-up, for the member's own device


class Link(Base):
    """A link that works once, for one purpose."""

    __tablename__ = "links"

    hash: Mapped[str] = mapped_column(primary_key=True)
    purpose: Mapped[str]
    member_id: Mapped[str | None] = mapped_column(member_key(), index=True)
    email: Mapped[str | None]  # where it was mailed, and so the address that it proves
    browser_hash: Mapped[str | None]  # the browser that asked for it
    issued_by: Mapped[str | None]  # the ID of the member who invited, or offered help
    next_path: Mapped[str | None]
    expires_at: Mapped[datetime]
    used_at: Mapped[datetime | None]

    member: Mapped[Member] = relationship(viewonly=True)  # Only a set-up link has none.


class Method(StrEnum):
    """The way in which a device was signed in."""

    EMAIL = "email"
    PASSKEY = "passkey"
    OPERATOR = "operator"
    SET_UP = "set-up"
    INVITATION = "invitation"
    HELP = "help"
    TABLET = "tablet"
    DEMO = "demo"


class Device(Credential):
    """A signed-in browser. Deleting the row signs it out."""

    __tablename__ = "devices"

    id: Mapped[str] = mapped_column(primary_key=True)
    hash: Mapped[str] = mapped_column(unique=True)
    label: Mapped[str]
    method: Mapped[str]
    via_operator: Mapped[bool]
    last_seen_at: Mapped[datetime]
    expires_at: Mapped[datetime]


class Passkey(Credential):
    __tablename__ = "passkeys"

    id: Mapped[str] = mapped_column(primary_key=True)
    credential_id: Mapped[str] = mapped_column(unique=True)  # base64url, like the key
    public_key: Mapped[str]
    sign_count: Mapped[int] = mapped_column(BigInteger)
    label: Mapped[str]
    via_operator: Mapped[bool]  # inherited from the device that added it, and passed on
    last_used_at: Mapped[datetime | None]


class Challenge(Base):
    """A passkey challenge that has been handed out and not yet answered."""

    __tablename__ = "passkey_challenges"

    hash: Mapped[str] = mapped_column(primary_key=True)
    expires_at: Mapped[datetime]


class Feed(Credential):
    __tablename__ = "feed_addresses"

    member_id: Mapped[str] = mapped_column(member_key(), primary_key=True)
    hash: Mapped[str] = mapped_column(unique=True)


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


class Assistant(Credential):
    """One member's grant to one assistant. Deleting the row ends all of its tokens."""

    __tablename__ = "assistants"

    id: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str]
    channel: Mapped[Channel] = mapped_column(String)
    scopes: Mapped[list[str]]
    audience: Mapped[str | None]  # the one endpoint's path; None is /mcp and the member's own
    client_id: Mapped[str | None] = mapped_column(
        ForeignKey("oauth_clients.id", ondelete="CASCADE"), index=True
    )
    via_operator: Mapped[bool]
    last_used_at: Mapped[datetime | None]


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
    member_id: Mapped[str] = mapped_column(member_key(), index=True)
    redirect_uri: Mapped[str | None]
    scopes: Mapped[list[str]]
    audience: Mapped[str | None]
    code_challenge: Mapped[str]
    via_operator: Mapped[bool]
    expires_at: Mapped[datetime]
    assistant_id: Mapped[str | None]  # set once the code has been exchanged
