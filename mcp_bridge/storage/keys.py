"""The installation's one secret, from which every other key is derived."""

import base64
import secrets
from pathlib import Path

from cryptography.fernet import Fernet
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from mcp_bridge.storage import facts, files
from mcp_bridge.storage.database import Database

KEY_FILE = "installation.key"

_FINGERPRINT = "key_fingerprint"


class WrongKey(Exception):
    pass


class InstallationKey:
    def __init__(self, secret: str) -> None:
        self.secret = secret
        self._fernet = Fernet(base64.urlsafe_b64encode(self.derive("secrets at rest")))

    @classmethod
    def load(cls, data: Path) -> "InstallationKey":
        """Read the key in the data folder, creating it on the first run."""
        path = data / KEY_FILE
        if not path.exists():
            _create(path)
        return cls(path.read_text().strip())

    def require_match(self, db: Database) -> None:
        """Raise `WrongKey` if the database's secrets were encrypted with another key."""
        fingerprint = self.derive("fingerprint").hex()
        if facts.set_if_missing(db, _FINGERPRINT, fingerprint) != fingerprint:
            raise WrongKey(
                f"This database was set up with a different key. Put back its {KEY_FILE}, "
                "or set FAMILY_RELAY_SECRET_KEY to that file's contents."
            )

    def derive(self, purpose: str) -> bytes:
        """Return a 32-byte key for this purpose alone."""
        return HKDF(hashes.SHA256(), 32, None, purpose.encode()).derive(self.secret.encode())

    def encrypt(self, plain: bytes) -> str:
        return self._fernet.encrypt(plain).decode()

    def decrypt(self, sealed: str) -> bytes:
        """Raise `cryptography.fernet.InvalidToken` if another installation encrypted this."""
        return self._fernet.decrypt(sealed)


def require_not_lost(data: Path, db: Database) -> None:
    """Raise `WrongKey` if the key file is gone. A new one could not open this database."""
    if facts.read(db, _FINGERPRINT) and not (data / KEY_FILE).exists():
        raise WrongKey(
            f"This database was set up with a different key: there is no {KEY_FILE} in "
            f"{data.resolve()}. Set FAMILY_RELAY_DATA to the folder that holds it, or "
            "FAMILY_RELAY_SECRET_KEY to its contents."
        )


def _create(path: Path) -> None:
    """Write a new key and link it into place, so that two processes starting together agree."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    draft = path.with_suffix(f".{secrets.token_hex(4)}")
    draft.touch(mode=0o600)
    try:
        draft.write_text(secrets.token_urlsafe(32) + "\n")
        files.flush(draft)
        path.hardlink_to(draft)
    except FileExistsError:
        pass
    finally:
        draft.unlink()
    files.flush(path.parent)  # The database is about to depend on this key.
