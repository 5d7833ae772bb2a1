"""The step that puts drafts of any kind on the speaker's page, after their yes."""

from mcp_bridge.contract.approvals import ApprovalRequest
from mcp_bridge.skill.dialogs.drafts import AWAITS_APPROVAL
from mcp_bridge.skill.replies import Reply, confirm, say
from mcp_bridge.skill.routing import later, step
from mcp_bridge.skill.turn import Turn


def confirm_draft(proposal_id: str, *read_back: str) -> Reply:
    """Read a draft back. A yes puts its card on the page, and a no discards it."""
    return confirm(*read_back, yes=later(put_up, proposal_ids=[proposal_id]), draft=proposal_id)


@step
def put_up(turn: Turn, *, proposal_ids: list[str]) -> Reply:
    result = turn.write("request_approval", ApprovalRequest, proposal_ids=proposal_ids)
    return say(result.sentence if result.not_waiting else AWAITS_APPROVAL)
