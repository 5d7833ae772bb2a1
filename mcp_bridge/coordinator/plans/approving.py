"""What the gate calls to carry out an approved plan."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel

from mcp_bridge.actor import Actor
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal
from mcp_bridge.household.plans import asks
from mcp_bridge.services import Services


def prepare(
    services: Services, actor: Actor, proposal: Proposal, choices: Mapping[str, str]
) -> Callable[[Act, Proposal], BaseModel]:
    """There is nothing to ask first: calendars are asked again when people accept."""
    return asks.carry_out
