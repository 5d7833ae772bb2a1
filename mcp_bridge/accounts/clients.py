"""OAuth clients: those that the operator registers, and those that register themselves."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from sqlalchemy.orm import Session

from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Client
from mcp_bridge.common.actor import Channel
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import text
from mcp_bridge.storage import new_id

ALEXA = "alexa"
ALEXA_HOSTS = ("pitangui.amazon.com", "layla.amazon.com", "alexa.amazon.co.jp")
ALEXA_REDIRECTS = tuple(f"https://{host}/api/skill/link/" for host in ALEXA_HOSTS)
VENDOR_ID = re.compile(r"[A-Za-z0-9]{1,64}")

LOOPBACK = ("localhost", "127.0.0.1", "::1")
# Anything else that is not the web is taken for a native app's own scheme.
UNSAFE_SCHEMES = {"about", "blob", "data", "file", "ftp", "javascript", "vbscript", "ws", "wss"}
MOST_REDIRECTS, LONGEST_REDIRECT, LONGEST_NAME = 10, 500, 60


def register(
    session: Session,
    name: str,
    redirect_uris: Sequence[str],
    *,
    secret: str | None,
    client_id: str | None = None,
    channel: Channel = "mcp",
    preregistered: bool = False,
) -> Client:
    """Add a client, or replace the one with this ID while keeping its members' links."""
    if not 1 <= len(redirect_uris) <= MOST_REDIRECTS:
        raise Refusal("invalid_redirect_uri", f"Give from 1 to {MOST_REDIRECTS} redirect URIs.")
    if not all(map(_is_safe, redirect_uris)):
        raise Refusal(
            "invalid_redirect_uri",
            "A redirect URI must be https, http on loopback, or an app's own scheme, "
            f"with no fragment and at most {LONGEST_REDIRECT} characters.",
        )
    client = Client(
        id=client_id or new_id("client"),
        name=text.one_line(name, "client's name", LONGEST_NAME),
        secret_hash=hashed(secret) if secret else None,
        redirect_uris=list(redirect_uris),
        channel=channel,
        preregistered=preregistered,
        created_at=real_now(),
    )
    return session.merge(client)


def preregister(session: Session, name: str, redirect_uris: Sequence[str]) -> tuple[str, str]:
    """Register a client that the operator vouches for. Return its ID and a new secret."""
    client_id, secret = f"client_{hashed(name.casefold())[:16]}", new_secret()
    register(session, name, redirect_uris, secret=secret, client_id=client_id, preregistered=True)
    return client_id, secret


def register_alexa(
    session: Session, vendor_id: str | None = None, *, secret: str | None = None
) -> tuple[str, str]:
    """Return the client ID and secret for account linking. Any other secret stops working.

    With no vendor ID, a code may go to any vendor's address at Amazon, though only the holder
    of the secret can exchange it.
    """
    if vendor_id is not None and not VENDOR_ID.fullmatch(vendor_id):
        raise Refusal("bad_vendor_id", "A vendor ID is letters and digits, such as M2AAAAAAAAAAAA.")
    secret = secret or new_secret()
    redirects = [start + (vendor_id or "") for start in ALEXA_REDIRECTS]
    register(
        session,
        "Alexa",
        redirects,
        secret=secret,
        client_id=ALEXA,
        channel="voice",
        preregistered=True,
    )
    return ALEXA, secret


def may_redirect(client: Client, uri: str) -> bool:
    """Return True for a registered URI. A loopback port (RFC 8252) and Alexa's vendor may vary."""
    if not _is_safe(uri):
        return False
    start, _, last = uri.rpartition("/")
    if client.id == ALEXA and f"{start}/" in client.redirect_uris:
        return bool(VENDOR_ID.fullmatch(last))
    return _without_loopback_port(uri) in map(_without_loopback_port, client.redirect_uris)


def _without_loopback_port(uri: str) -> str:
    return re.sub(r"^(http://(?:localhost|127\.0\.0\.1|\[::1\])):\d+", r"\1", uri)


def _is_safe(uri: str) -> bool:
    if len(uri) > LONGEST_REDIRECT or not re.fullmatch(r"[!-~]+", uri) or re.search(r"[#\\]", uri):
        return False
    try:
        parts = urlsplit(uri)
        if parts.port == 0 or "@" in parts.netloc:
            return False
    except ValueError:
        return False
    if parts.scheme == "http":
        return parts.hostname in LOOPBACK
    if parts.scheme == "https":
        return bool(parts.hostname)
    return bool(parts.scheme) and parts.scheme not in UNSAFE_SCHEMES
