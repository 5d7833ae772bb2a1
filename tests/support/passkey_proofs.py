"""A WebAuthn assertion made in software, for tests that need no browser."""

import hashlib
import json

import cbor2
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mcp_bridge.personal import receipts
from mcp_bridge.personal.receipts import PasskeyProof


def passkey_signing(digest: str) -> PasskeyProof:
    key, origin = Ed25519PrivateKey.generate(), "https://relay.example.org"
    challenge = receipts.encode(bytes.fromhex(digest))
    client = json.dumps({"type": "webauthn.get", "challenge": challenge, "origin": origin}).encode()
    authenticator = hashlib.sha256(b"relay.example.org").digest() + b"\x05\0\0\0\x01"
    cose = cbor2.dumps({1: 1, 3: -8, -1: 6, -2: key.public_key().public_bytes_raw()})
    return PasskeyProof(
        rp_id="relay.example.org",
        origin=origin,
        public_key=receipts.encode(cose),
        authenticator_data=receipts.encode(authenticator),
        client_data_json=receipts.encode(client),
        signature=receipts.encode(key.sign(authenticator + hashlib.sha256(client).digest())),
    )
