"""The signed formats of receipts, and how to check one with no server."""

import base64
import hashlib
import json
from collections.abc import Iterable
from datetime import UTC, date, datetime
from operator import not_
from typing import Annotated, Any, Literal, Self

import rfc8785
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    TypeAdapter,
    ValidationError,
    model_validator,
)

MAX_BYTES = 256 * 1024

Format = Literal["family-relay/acceptance/1", "family-relay/acceptance/2"]
ApprovalFormat = Literal["family-relay/approval/1", "family-relay/approval/2"]
SEVERAL_APPROVED = "family-relay/approval/2"

_WRONG_FIELDS = "Its fields are not those of its format, so it has been altered."


class InvalidReceipt(Exception):
    """The receipt does not hold. The message tells a person why."""


def _in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC)
    except OverflowError as error:
        raise ValueError("is out of range") from error


UtcTime = Annotated[AwareDatetime, AfterValidator(_in_utc)]


class _Exact(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Acceptance(_Exact):
    """The terms shown to the recipient, fixed before they press so that a passkey can sign them."""

    request_id: str
    request_digest: str
    task_id: str
    task_version: int
    title: str
    start: UtcTime | None = None
    day: date | None = Field(default=None, exclude_if=not_)  # Format 1 has no such field.
    minutes: int | None = None
    recipient_id: str
    recipient_name: str
    original_owner_id: str
    original_owner_name: str
    expires_at: UtcTime
    decision: Literal["accept"] = "accept"

    @property
    def digest(self) -> str:
        return digest(self.model_dump(mode="json"))

    @property
    def format(self) -> Format:
        """The format of its receipt. Only a task with a day and no time needs the second."""
        return "family-relay/acceptance/2" if self.day else "family-relay/acceptance/1"


class PasskeyProof(_Exact):
    """A WebAuthn assertion whose challenge is the 32 bytes of a digest. Bytes are base64url."""

    rp_id: str
    origin: str
    public_key: str  # COSE
    authenticator_data: str
    client_data_json: str
    signature: str


class Receipt(_Exact):
    """A signed acceptance. `signature` covers the canonical JSON of every other field."""

    format: Format = "family-relay/acceptance/1"
    acceptance: Acceptance
    signed_at: UtcTime
    via_operator: bool = False
    passkey: PasskeyProof | None = None
    public_key: str
    signature: str

    @model_validator(mode="after")
    def _has_the_fields_of_its_format(self) -> Self:
        if self.format != self.acceptance.format:
            raise InvalidReceipt(_WRONG_FIELDS)
        return self

    @property
    def signed_bytes(self) -> bytes:
        return canonical(self.model_dump(mode="json", exclude={"signature"}))


class ApprovalReceipt(_Exact):
    """An approval that a passkey signed, alone or, in format 2, as one of several."""

    format: ApprovalFormat = "family-relay/approval/1"
    content: dict[str, Any]
    digests: list[str] = Field(default=[], exclude_if=not_)  # of all that the one press approved
    passkey: PasskeyProof

    @model_validator(mode="after")
    def _has_the_fields_of_its_format(self) -> Self:
        if bool(self.digests) != (self.format == SEVERAL_APPROVED):
            raise InvalidReceipt(_WRONG_FIELDS)
        return self

    @property
    def challenge(self) -> str:
        """The digest that its passkey must have signed."""
        return joint_digest(self.digests) if self.digests else digest(self.content)


_ANY_RECEIPT: TypeAdapter[Receipt | ApprovalReceipt] = TypeAdapter(
    Annotated[Receipt | ApprovalReceipt, Field(discriminator="format")]
)


def canonical(value: Any) -> bytes:
    return rfc8785.dumps(value)


def digest(value: Any) -> str:
    """Return the SHA-256 of a value's canonical JSON (RFC 8785), in hexadecimal."""
    return hashlib.sha256(canonical(value)).hexdigest()


def joint_digest(digests: Iterable[str]) -> str:
    """Return what a passkey signs to approve several proposals with one press."""
    return digest({"digests": list(digests)})


def encode(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def decode(text: str) -> bytes:
    """Decode base64url only as `encode` writes it, so that no two spellings give the same bytes."""
    raw = base64.urlsafe_b64decode(text + "==")
    if encode(raw) != text:
        raise ValueError("not base64url")
    return raw


def dumps(receipt: Receipt | ApprovalReceipt) -> str:
    return receipt.model_dump_json(indent=2) + "\n"


def parse(data: bytes | str) -> Receipt | ApprovalReceipt:
    """Read a saved receipt. Its layout and encoding may have changed, but no value may have."""
    if len(data) > MAX_BYTES:
        raise InvalidReceipt(f"This is too long to be a receipt (over {MAX_BYTES // 1024} KB).")
    if not data.strip():
        raise InvalidReceipt("This is empty, so it is not a receipt.")
    try:
        document = json.loads(data, object_pairs_hook=_refuse_repeated_fields)
        written = canonical(document)
        receipt = _ANY_RECEIPT.validate_python(document)
    except ValidationError as error:
        problem = error.errors()[0]
        if field := ".".join(map(str, problem["loc"][1:])):
            raise InvalidReceipt(f"Its field “{field}” is missing, or has been altered.") from error
        raise InvalidReceipt("This is not a Family Relay receipt.") from error
    except (ValueError, RecursionError) as error:
        raise InvalidReceipt("This is not a receipt, or it has been damaged.") from error
    if canonical(receipt.model_dump(mode="json")) != written:
        raise InvalidReceipt("A field is missing, or is not written as it was signed.")
    return receipt


def _refuse_repeated_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Refuse a repeated field: a person would read the first value, and the parser the last."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise InvalidReceipt("A field appears twice.")
    return fields


def verify(receipt: Receipt | ApprovalReceipt, public_key: str | None = None) -> None:
    """Raise `InvalidReceipt` unless every signature holds.

    Without the signer's `public_key`, this shows only that the receipt agrees with itself.
    """
    if public_key is not None and public_key not in keys_of(receipt):
        raise InvalidReceipt("It was signed with a different key from the one expected.")
    if isinstance(receipt, ApprovalReceipt):
        if receipt.digests and digest(receipt.content) not in receipt.digests:
            raise InvalidReceipt("The passkey did not sign this content.")
        verify_passkey(receipt.passkey, receipt.challenge)
        return
    try:
        key = Ed25519PublicKey.from_public_bytes(decode(receipt.public_key))
        key.verify(decode(receipt.signature), receipt.signed_bytes)
    except (InvalidSignature, ValueError) as error:
        raise InvalidReceipt("The signature does not match: something was altered.") from error
    if receipt.passkey:
        verify_passkey(receipt.passkey, receipt.acceptance.digest)


def keys_of(receipt: Receipt | ApprovalReceipt) -> list[str]:
    keys = [receipt.public_key] if isinstance(receipt, Receipt) else []
    return [*keys, receipt.passkey.public_key] if receipt.passkey else keys


def verify_passkey(proof: PasskeyProof, signed_digest: str) -> None:
    """Check a passkey's signature. This does not show whose passkey it is."""
    import webauthn  # Slow to import, and most receipts have no passkey.

    try:
        decode(proof.authenticator_data), decode(proof.client_data_json), decode(proof.signature)
        webauthn.verify_authentication_response(
            credential={
                "id": "AA",  # Only a look-up key: an assertion does not sign it.
                "rawId": "AA",
                "type": "public-key",
                "response": {
                    "authenticatorData": proof.authenticator_data,
                    "clientDataJSON": proof.client_data_json,
                    "signature": proof.signature,
                },
            },
            expected_challenge=bytes.fromhex(signed_digest),
            expected_rp_id=proof.rp_id,
            expected_origin=proof.origin,
            credential_public_key=decode(proof.public_key),
            credential_current_sign_count=0,
        )
    except Exception as error:  # A malformed COSE key raises nearly anything.
        raise InvalidReceipt("The passkey did not sign this content.") from error
