"""The link in a contact's mail that lets them agree, choose and unsubscribe without an account."""

import hmac

from mcp_bridge.storage.keys import InstallationKey


def preferences_path(key: InstallationKey, recipient_id: str) -> str:
    return f"/updates/{recipient_id}.{_seal(key, recipient_id)}"


def recipient_of(key: InstallationKey, token: str) -> str | None:
    recipient_id, _, seal = token.partition(".")
    genuine = hmac.compare_digest(seal.encode(), _seal(key, recipient_id).encode())
    return recipient_id if genuine else None


def _seal(key: InstallationKey, recipient_id: str) -> str:
    return hmac.digest(key.derive("contact links"), recipient_id.encode(), "sha256").hex()[:32]
