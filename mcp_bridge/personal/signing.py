"""Signs an acceptance with the member's own key. Only the companion page may reach this."""

from datetime import datetime

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mcp_bridge.personal.receipts import Acceptance, PasskeyProof, Receipt, encode
from mcp_bridge.personal.stores import PersonalStores


def sign(
    stores: PersonalStores,
    member_id: str,
    acceptance: Acceptance,
    *,
    now: datetime,
    passkey: PasskeyProof | None = None,
    via_operator: bool = False,
) -> Receipt:
    if acceptance.recipient_id != member_id:
        raise ValueError("Nobody signs an acceptance for someone else.")
    with stores.write(member_id) as own:
        profile = own.profile
    key = Ed25519PrivateKey.from_private_bytes(stores.key.decrypt(profile.sealed_signing_key))
    unsigned = Receipt(
        format=acceptance.format,
        acceptance=acceptance,
        signed_at=now,
        via_operator=via_operator,
        passkey=passkey,
        public_key=profile.public_key,
        signature="",
    )
    return unsigned.model_copy(update={"signature": encode(key.sign(unsigned.signed_bytes))})
