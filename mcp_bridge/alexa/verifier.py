"""Checks that a request is Amazon's, by its rules for a skill that is hosted as a web service."""

import base64
import posixpath
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import certifi
import httpx2
from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.utils import CryptographyDeprecationWarning
from cryptography.x509.verification import PolicyBuilder, Store, VerificationError

from mcp_bridge.common.clock import real_now
from mcp_bridge.skill.device.envelope import Envelope

SIGNER_NAME = "echo-api.amazon.com"
CHAIN_HOST = "s3.amazonaws.com"
OLDEST_REQUEST = timedelta(seconds=150)
OLDEST_EVENT = timedelta(hours=1)  # Amazon retries a skill event for that long
LARGEST_CHAIN = 32 * 1024
FETCH_SECONDS = 3


class Unverified(Exception):
    """The request is not shown to be Amazon's. The message says why, and quotes none of it."""


@cache
def public_roots() -> Store:
    blocks = re.findall(
        rb"-----BEGIN CERTIFICATE-----.+?-----END CERTIFICATE-----",
        Path(certifi.where()).read_bytes(),
        re.DOTALL,
    )
    roots = []
    for block in blocks:
        # A few old roots have the serial number 0, which cryptography means to stop loading.
        with warnings.catch_warnings(action="ignore", category=CryptographyDeprecationWarning):
            try:
                roots.append(x509.load_pem_x509_certificate(block))
            except ValueError:
                continue
    return Store(roots)


def download(url: str) -> bytes:
    """Return a certificate chain. Follow no redirect, which could lead out of Amazon's bucket."""
    chain = b""
    try:
        with httpx2.stream("GET", url, timeout=FETCH_SECONDS) as answer:
            for piece in answer.raise_for_status().iter_bytes():
                chain += piece
                if len(chain) > LARGEST_CHAIN:
                    raise Unverified("The signing certificate is too large.")
    except httpx2.HTTPError as error:
        raise Unverified("The signing certificate could not be fetched.") from error
    return chain


def chain_address(url: str) -> str:
    """Return the normal form of an address under Amazon's folder. No other form is fetched."""
    try:
        parts = urlsplit(url)
        origin = (parts.scheme, parts.hostname, parts.port or 443, parts.username)
    except ValueError as error:
        raise Unverified("The signing certificate's address is not Amazon's.") from error
    path = posixpath.normpath(parts.path)
    if origin != ("https", CHAIN_HOST, 443, None) or not re.fullmatch(
        r"/echo\.api/[\w./-]{1,200}", path, re.ASCII
    ):
        raise Unverified("The signing certificate's address is not Amazon's.")
    return f"https://{CHAIN_HOST}{path}"


@dataclass(frozen=True)
class _TrustedKey:
    key: rsa.RSAPublicKey
    until: datetime


class Verifier:
    def __init__(
        self,
        skill_id: str | None,
        *,
        roots: Callable[[], Store] = public_roots,
        fetch: Callable[[str], bytes] = download,
        now: Callable[[], datetime] = real_now,
    ) -> None:
        self._skill_id, self._roots, self._fetch, self._now = skill_id, roots, fetch, now
        self._trusted: dict[str, _TrustedKey] = {}

    def verify(self, body: bytes, chain_url: str | None, signature: str | None) -> Envelope:
        """Return the request, or raise `Unverified`. Cheap checks go first, before any download."""
        if not chain_url or not signature:
            raise Unverified("The request is not signed.")
        try:
            envelope = Envelope.model_validate_json(body)
        except ValueError as error:
            raise Unverified("The body is not an Alexa request.") from error
        self._check_skill(envelope)
        self._check_age(envelope)
        key = self.signing_key(chain_url)
        try:
            key.verify(base64.b64decode(signature), body, padding.PKCS1v15(), SHA256())
        except (InvalidSignature, ValueError) as error:
            raise Unverified("The signature does not match the request.") from error
        return envelope

    def signing_key(self, chain_url: str) -> rsa.RSAPublicKey:
        address = chain_address(chain_url)
        trusted = self._trusted.get(address)
        if trusted is None or trusted.until < self._now():
            trusted = self._trusted[address] = self._trust(self._fetch(address))
        return trusted.key

    def _trust(self, pem: bytes) -> _TrustedKey:
        policy = PolicyBuilder().store(self._roots()).time(self._now())
        try:
            with warnings.catch_warnings(action="ignore", category=CryptographyDeprecationWarning):
                leaf, *issuers = x509.load_pem_x509_certificates(pem)
            chain = policy.build_server_verifier(x509.DNSName(SIGNER_NAME)).verify(leaf, issuers)
            key = leaf.public_key()
        except (VerificationError, UnsupportedAlgorithm, ValueError) as error:
            raise Unverified("The signing certificate is not a valid one of Amazon's.") from error
        if not isinstance(key, rsa.RSAPublicKey):
            raise Unverified("The signing certificate has no RSA key.")
        return _TrustedKey(key, min(certificate.not_valid_after_utc for certificate in chain))

    def _check_skill(self, envelope: Envelope) -> None:
        # Amazon signs for every skill with the same key, so a signature alone proves too little.
        if not self._skill_id:
            raise Unverified("This server has no skill yet: set FAMILY_RELAY_SKILL_ID.")
        if envelope.system.application.application_id != self._skill_id:
            raise Unverified("The request is for another skill.")

    def _check_age(self, envelope: Envelope) -> None:
        is_event = envelope.request.type.startswith("AlexaSkillEvent.")
        age = self._now() - envelope.request.timestamp
        if age > (OLDEST_EVENT if is_event else OLDEST_REQUEST):
            raise Unverified("The request is too old. Is this server's clock right?")
        if -age > OLDEST_REQUEST:
            raise Unverified("The request is dated in the future. Is this server's clock right?")
