"""The tool that puts drafts on their author's page. There is none to approve them."""

from typing import Annotated

from pydantic import Field

from mcp_bridge.contract.approvals import ApprovalRequest
from mcp_bridge.household import proposals
from mcp_bridge.tools.arguments import Id
from mcp_bridge.tools.toolbox import Toolbox, ToolContext


def request_approval(
    call: ToolContext,
    proposal_ids: Annotated[
        list[Id],
        Field(
            min_length=1,
            max_length=proposals.MOST_TOGETHER,
            description="The proposal_id that each drafting tool returned.",
        ),
    ],
) -> ApprovalRequest:
    """Put drafts of any kind on the member's page together, with one notification.

    Draft everything first, then call this once and give the member its approval_url. It approves
    nothing. Their approval sends the drafts, so no further call is needed.
    """
    return call.change(lambda act: proposals.request_together(act, proposal_ids))


def register(tools: Toolbox) -> None:
    tools.writes(request_approval)
