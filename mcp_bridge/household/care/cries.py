"""Old names, until their users have moved."""

from mcp_bridge.household.care import emergency

guidance_if_needed = emergency.guidance_if_needed
refuse_emergency = emergency.refuse_cry
unanswered_sentence = emergency.unanswered_sentence
