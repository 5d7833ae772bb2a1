"""Runs the skill on a request that needs no signature: one from Lambda, or from this process."""

import json
from typing import Any, cast

from ask_sdk_core.skill import CustomSkill
from ask_sdk_model import RequestEnvelope

from mcp_bridge.skill.device.envelope import Envelope, acknowledgement


def invoke(skill: CustomSkill, event: dict[str, Any]) -> dict[str, Any]:
    try:
        envelope = Envelope.model_validate(event)
    except ValueError:
        # Pydantic's own message would copy tokens and private words into the log.
        raise ValueError("The event is not an Alexa request.") from None
    if not envelope.is_for_the_skill:
        return acknowledgement()
    request = skill.serializer.deserialize(json.dumps(envelope.for_sdk()), RequestEnvelope)
    return cast(dict[str, Any], skill.serializer.serialize(skill.invoke(request, context=None)))
