"""Signs requests as Amazon does, with a certificate that only the demo and the tests trust."""

import base64
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache

from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec, padding, rsa
from cryptography.hazmat.primitives.asymmetric.types import CertificatePublicKeyTypes
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID
from cryptography.x509.verification import Store

from mcp_bridge.alexa.verifier import CHAIN_HOST, SIGNER_NAME, Unverified, Verifier
from mcp_bridge.common.clock import real_now

SKILL_ID = "amzn1.ask.skill.00000000-0000-4000-8000-000000000000"
CHAIN_URL = f"https://{CHAIN_HOST}/echo.api/family-relay-simulator.pem"

_AUTHORITY = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Family Relay simulator")])
_SIGNS_CERTIFICATES = x509.KeyUsage(
    digital_signature=False,
    content_commitment=False,
    key_encipherment=False,
    data_encipherment=False,
    key_agreement=False,
    key_cert_sign=True,
    crl_sign=False,
    encipher_only=False,
    decipher_only=False,
)


class Signer:
    """A stand-in for Amazon's certificate. Its keys are never stored, so none can leak or ship."""

    def __init__(self, name: str = SIGNER_NAME) -> None:
        authority = ec.generate_private_key(ec.SECP256R1())
        self._key = rsa.generate_private_key(65537, 2048)
        root = (
            _certificate(_AUTHORITY, authority.public_key())
            .add_extension(x509.BasicConstraints(ca=True, path_length=0), critical=True)
            .add_extension(_SIGNS_CERTIFICATES, critical=True)
            .sign(authority, SHA256())
        )
        issued_by = x509.AuthorityKeyIdentifier.from_issuer_public_key(authority.public_key())
        subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, name)])
        leaf = (
            _certificate(subject, self._key.public_key())
            .add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), critical=False)
            .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
            .add_extension(issued_by, critical=False)
            .sign(authority, SHA256())
        )
        self.roots = Store([root])
        self.chain = leaf.public_bytes(Encoding.PEM)

    def headers(self, body: bytes) -> dict[str, str]:
        signature = self._key.sign(body, padding.PKCS1v15(), SHA256())
        return {
            "Content-Type": "application/json",
            "SignatureCertChainUrl": CHAIN_URL,
            "Signature-256": base64.b64encode(signature).decode(),
        }

    def verifier(self, now: Callable[[], datetime] = real_now) -> Verifier:
        """Return a verifier that makes every check, trusts only this signer and fetches nothing."""
        return Verifier(SKILL_ID, roots=lambda: self.roots, fetch=self.fetch, now=now)

    def fetch(self, url: str) -> bytes:
        if url != CHAIN_URL:
            raise Unverified("The demo trusts only its own simulator.")
        return self.chain


@cache
def shared_signer() -> Signer:
    """Return the process's one signer, because an RSA key takes a moment to make."""
    return Signer()


def _certificate(subject: x509.Name, key: CertificatePublicKeyTypes) -> x509.CertificateBuilder:
    return (
        x509.CertificateBuilder()
        .subject_name(subject)
        .issuer_name(_AUTHORITY)
        .public_key(key)
        .serial_number(x509.random_serial_number())
        .not_valid_before(real_now() - timedelta(days=1))
        .not_valid_after(real_now() + timedelta(days=365))
        .add_extension(x509.SubjectKeyIdentifier.from_public_key(key), critical=False)
    )
