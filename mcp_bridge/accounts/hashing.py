"""Makes secrets, hashes them for storage, and seals tokens that are not stored."""

import hashlib
import hmac
import secrets

from mcp_bridge.storage.keys import InstallationKey


def new_secret(prefix: str = "") -> str:
    return prefix + secrets.token_urlsafe(32)


def hashed(secret: str) -> str:
    """Return the SHA-256 in hex. Every secret is 256 random bits, so no slow hash is needed."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def matches(secret: str | None, stored: str | None) -> bool:
    return bool(secret and stored and hmac.compare_digest(hashed(secret), stored))


def seal(key: InstallationKey, purpose: str, claims: str) -> str:
    """Return an HMAC of `claims` that only this installation can make, for this purpose alone."""
    return hmac.digest(key.derive(purpose), claims.encode(), "sha256").hex()
