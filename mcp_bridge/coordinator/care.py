"""Check-ins and messages, where they meet the gate or a language model."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel

from mcp_bridge.actor import Actor
from mcp_bridge.contract.care import Summary
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import granting, messages
from mcp_bridge.household.models import Proposal
from mcp_bridge.services import Services

CarryOut = Callable[[Act, Proposal], BaseModel]


def prepare_message(
    services: Services, actor: Actor, proposal: Proposal, choices: Mapping[str, str]
) -> CarryOut:
    return messages.carry_out


def prepare_standing(
    services: Services, actor: Actor, proposal: Proposal, choices: Mapping[str, str]
) -> CarryOut:
    return granting.carry_out


def with_ai_wording(services: Services, actor: Actor, week: Summary, facts: list[str]) -> Summary:
    """Call it outside any transaction. If the model fails, the computed sentence stands alone."""
    if facts and services.settings.model_url:
        from mcp_bridge.assistant.wording import reword  # Slow to import, and optional.

        week.ai_wording = reword(services, actor.member_id, facts)
    return week
