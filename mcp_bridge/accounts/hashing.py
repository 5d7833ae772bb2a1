"""Making secrets, and the form in which they are stored."""

import hashlib
import hmac
import secrets


def new_secret(prefix: str = "") -> str:
    return prefix + secrets.token_urlsafe(32)


def hashed(secret: str) -> str:
    """A plain hash is enough: every secret is 256 random bits, so none can be guessed."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str | None, stored: str | None) -> bool:
    return bool(secret and stored and hmac.compare_digest(hashed(secret), stored))
