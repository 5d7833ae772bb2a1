"""Reads the session and the accounts from a request that `envelope.py` has validated."""

import hashlib
from typing import Any, cast

from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_model.interfaces.system import SystemState


def system_of(handler_input: HandlerInput) -> SystemState:
    context = handler_input.request_envelope.context
    assert context is not None
    return cast(SystemState, context.system)


def session_of(handler_input: HandlerInput) -> dict[str, Any]:
    """Return the session's attributes, which Alexa hands back with the next request."""
    return cast(dict[str, Any], handler_input.attributes_manager.session_attributes)


def recognised_person_id(handler_input: HandlerInput) -> str:
    """Return the ID of the voice that Alexa recognised if it has its own linked account, or ""."""
    person = system_of(handler_input).person
    return (person.person_id or "") if person and person.access_token else ""


def unlinked_voice(handler_input: HandlerInput) -> str:
    """Return a digest of the voice that Alexa recognised if it has no linked account, or ""."""
    person = system_of(handler_input).person
    if person is None or person.access_token or not person.person_id:
        return ""
    return hashlib.sha256(person.person_id.encode()).hexdigest()[:16]


def guest_token(handler_input: HandlerInput) -> str | None:
    """Return the recognised person's token, if theirs is not the Echo's own account."""
    person = system_of(handler_input).person
    token = person.access_token if person else None
    return None if token == _echo_token(handler_input) else token


def access_token(handler_input: HandlerInput) -> str | None:
    """Return the recognised person's token, or else that of the Echo's account."""
    return guest_token(handler_input) or _echo_token(handler_input)


def _echo_token(handler_input: HandlerInput) -> str | None:
    user = system_of(handler_input).user
    return user.access_token if user else None
