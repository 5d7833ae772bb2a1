"""Has the operator's language model word a weekly summary."""

from mcp_bridge.common.actor import Actor
from mcp_bridge.contract.care import Summary
from mcp_bridge.coordinator.services import Services


def with_ai_wording(services: Services, actor: Actor, week: Summary, facts: list[str]) -> Summary:
    """Call it outside any transaction. If the model fails, the computed sentence stands alone."""
    if facts and services.settings.model_url:
        from mcp_bridge.assistant.wording import reword  # Slow to import, and optional.

        week.ai_wording = reword(services, actor.member_id, facts)
    return week
