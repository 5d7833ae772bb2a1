"""Parts of a request that the SDK calls optional, and that `envelope.py` has made sure of."""

from typing import Any, cast

from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_model.interfaces.system import SystemState


def system_of(handler_input: HandlerInput) -> SystemState:
    context = handler_input.request_envelope.context
    assert context is not None
    return cast(SystemState, context.system)


def session_of(handler_input: HandlerInput) -> dict[str, Any]:
    """The session's attributes, which Alexa hands back with the next request."""
    return cast(dict[str, Any], handler_input.attributes_manager.session_attributes)
