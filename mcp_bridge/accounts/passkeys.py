"""Passkeys: signing in, and signing the digest of what one approves. Wraps `webauthn`."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

import webauthn
from sqlalchemy import delete, select
from sqlalchemy.orm import Session
from webauthn import helpers
from webauthn.helpers import structs
from webauthn.helpers.exceptions import WebAuthnException

from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Account, Challenge, Passkey
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.settings import Settings
from mcp_bridge.household.models import Member
from mcp_bridge.storage import new_id

CHALLENGE_LIFETIME = timedelta(minutes=10)
MOST_PASSKEYS = 10


def relying_party(settings: Settings) -> str:
    return urlsplit(settings.url).hostname or ""


def of(session: Session, member_id: str) -> list[Passkey]:
    theirs = select(Passkey).filter_by(member_id=member_id).order_by(Passkey.created_at)
    return list(session.scalars(theirs))


def is_required(session: Session, member_id: str) -> bool:
    account = session.get(Account, member_id)
    return bool(account and account.requires_passkey)


def new_challenge(session: Session, purpose: str) -> bytes:
    """A random challenge that can be answered once, and only for this purpose."""
    challenge = new_secret().encode()
    expires_at = real_now() + CHALLENGE_LIFETIME
    session.add(Challenge(hash=_challenge_hash(challenge, purpose), expires_at=expires_at))
    return challenge


def creation_options(session: Session, settings: Settings, member: Member) -> str:
    """The JSON that a browser needs in order to make the member a passkey."""
    options = webauthn.generate_registration_options(
        rp_id=relying_party(settings),
        rp_name="Family Relay",
        user_id=member.id.encode(),
        user_name=member.email or member.name,
        user_display_name=member.name,
        challenge=new_challenge(session, f"add {member.id}"),
        authenticator_selection=structs.AuthenticatorSelectionCriteria(
            resident_key=structs.ResidentKeyRequirement.REQUIRED,
            user_verification=structs.UserVerificationRequirement.REQUIRED,
        ),
        exclude_credentials=[
            structs.PublicKeyCredentialDescriptor(webauthn.base64url_to_bytes(key.credential_id))
            for key in of(session, member.id)
        ],
    )
    return webauthn.options_to_json(options)


def add(
    session: Session,
    settings: Settings,
    member_id: str,
    answer: str,
    *,
    label: str,
    via_operator: bool,
) -> Passkey:
    if len(of(session, member_id)) >= MOST_PASSKEYS:
        raise Refusal("too_many", f"You can have {MOST_PASSKEYS} passkeys. Remove one first.")
    with _checking():
        credential = helpers.parse_registration_credential_json(answer)
        challenge = _take_challenge(
            session, credential.response.client_data_json, f"add {member_id}"
        )
        verified = webauthn.verify_registration_response(
            credential=credential,
            expected_challenge=challenge,
            expected_rp_id=relying_party(settings),
            expected_origin=settings.url,
            require_user_verification=True,
        )
    credential_id = helpers.bytes_to_base64url(verified.credential_id)
    if session.scalar(select(Passkey.id).filter_by(credential_id=credential_id)):
        raise Refusal("passkey_known", "That passkey has already been added.")
    passkey = Passkey(
        id=new_id("key"),
        credential_id=credential_id,
        member_id=member_id,
        public_key=helpers.bytes_to_base64url(verified.credential_public_key),
        sign_count=verified.sign_count,
        label=label,
        via_operator=via_operator,
        created_at=real_now(),
    )
    session.add(passkey)
    return passkey


def identify(session: Session, settings: Settings, answer: str, purpose: str) -> Passkey:
    """The passkey that answered a challenge from `new_challenge`."""
    with _checking():
        credential = helpers.parse_authentication_credential_json(answer)
        challenge = _take_challenge(session, credential.response.client_data_json, purpose)
        return _verify(session, settings, credential, challenge)


def confirm(
    session: Session, settings: Settings, member_id: str, answer: str | None
) -> Passkey | None:
    """Makes a member who requires a passkey show one, before a change that has no digest."""
    if not is_required(session, member_id):
        return None
    passkey = identify(session, settings, _given(answer), confirming(member_id))
    _require_own(passkey, member_id)
    return passkey


def confirming(member_id: str) -> str:
    """The purpose of a challenge for `confirm`."""
    return f"confirm {member_id}"


def check(
    session: Session, settings: Settings, member_id: str, digest: str, answer: str | None
) -> dict[str, Any] | None:
    """Evidence that the member's passkey signed `digest`, a SHA-256 in hex.

    None if they do not require one. The evidence is a `receipts.PasskeyProof`.
    """
    if not is_required(session, member_id):
        return None
    with _checking():
        credential = helpers.parse_authentication_credential_json(_given(answer))
        passkey = _verify(session, settings, credential, bytes.fromhex(digest))
    _require_own(passkey, member_id)
    signed = credential.response
    return {
        "public_key": passkey.public_key,
        "rp_id": relying_party(settings),
        "origin": settings.url,
        "authenticator_data": helpers.bytes_to_base64url(signed.authenticator_data),
        "client_data_json": helpers.bytes_to_base64url(signed.client_data_json),
        "signature": helpers.bytes_to_base64url(signed.signature),
    }


def _given(answer: str | None) -> str:
    if not answer:
        raise Refusal(
            "passkey_required",
            "You chose to confirm this with your passkey, so nothing has been done. "
            "Try again on a device that has it, with JavaScript on.",
        )
    return answer


def _require_own(passkey: Passkey, member_id: str) -> None:
    if passkey.member_id != member_id:
        raise Refusal("passkey_refused", "That passkey is somebody else's.")


def _verify(
    session: Session,
    settings: Settings,
    credential: structs.AuthenticationCredential,
    challenge: bytes,
) -> Passkey:
    credential_id = helpers.bytes_to_base64url(credential.raw_id)
    passkey = session.scalar(select(Passkey).filter_by(credential_id=credential_id))
    if passkey is None:
        raise Refusal("passkey_unknown", "That passkey is not known here, or has been removed.")
    verified = webauthn.verify_authentication_response(
        credential=credential,
        expected_challenge=challenge,
        expected_rp_id=relying_party(settings),
        expected_origin=settings.url,
        credential_public_key=webauthn.base64url_to_bytes(passkey.public_key),
        credential_current_sign_count=passkey.sign_count,
        require_user_verification=True,
    )
    passkey.sign_count, passkey.last_used_at = verified.new_sign_count, real_now()
    return passkey


def _take_challenge(session: Session, client_data: bytes, purpose: str) -> bytes:
    challenge = webauthn.base64url_to_bytes(json.loads(client_data)["challenge"])
    unanswered = delete(Challenge).where(
        Challenge.hash == _challenge_hash(challenge, purpose), Challenge.expires_at > real_now()
    )
    if not session.scalar(unanswered.returning(Challenge.hash)):
        raise Refusal("passkey_expired", "That took too long. Try your passkey again.")
    return challenge


def _challenge_hash(challenge: bytes, purpose: str) -> str:
    return hashed(f"{purpose} {challenge.hex()}")


@contextmanager
def _checking() -> Iterator[None]:
    """The library lets the built-in errors through when an answer is malformed."""
    try:
        yield
    except (WebAuthnException, ValueError, LookupError, TypeError, RecursionError) as error:
        raise Refusal(
            "passkey_refused", "Your passkey could not be checked, so nothing has been done."
        ) from error
