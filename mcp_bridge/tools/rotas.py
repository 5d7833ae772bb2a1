"""The tool for taking turns."""

from typing import Annotated

from pydantic import Field

from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.rotas import RotaDraft
from mcp_bridge.household import rotas
from mcp_bridge.household.members import MOST_MEMBERS
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.tools.arguments import Day, Minutes, PlaceName, StartOrDay, Title
from mcp_bridge.tools.toolbox import Toolbox, ToolContext


def propose_rota(
    call: ToolContext,
    title: Title,
    recipients: Annotated[
        list[str],
        Field(max_length=MOST_MEMBERS, description="Names, in order. The member may be one."),
    ],
    repeat: Annotated[Repeat, Field(description="How often the job is done, by anybody.")],
    start: StartOrDay = None,
    day: Day = None,
    minutes: Minutes = None,
    place: PlaceName = None,
) -> RotaDraft:
    """Draft a rota: people take turns at a repeating job, and each accepts their turns once.

    A turn is one day, week or month of the repeat. Nobody hears of it yet: call request_approval.
    """
    given = Details.of(title=title, start=start, day=day, minutes=minutes, place=place)
    return call.change(lambda act: rotas.propose(act, given, repeat, recipients))


def register(tools: Toolbox) -> None:
    tools.writes(propose_rota)
