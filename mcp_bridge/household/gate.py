"""The one place where a proposal becomes approved. Only the companion page can import this."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import history, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal, ProposalState

CarryOut = Callable[[Act, Proposal], BaseModel]


def require_page(act: Act) -> None:
    if act.actor.channel != "page":
        raise Refusal("page_only", "Only you can do that, signed in on the Family Relay page.")


def check(act: Act, proposal_id: str, digest: str) -> Proposal:
    """The actor's own open proposal, if it is still exactly what they were shown."""
    require_page(act)
    proposal = proposals.get(act, proposal_id)
    proposals.require_open(act, proposal)
    if digest != proposal.digest:
        raise Refusal(
            "stale",
            "This changed after the page was shown, so nothing was sent. Please read it again.",
            about=proposal.subject_id,
        )
    return proposal


def approve(
    act: Act,
    proposal_id: str,
    digest: str,
    carry_out: CarryOut,
    passkey: dict[str, Any] | None = None,
) -> Proposal:
    """Approves and carries out in one transaction, so neither happens without the other."""
    proposal = check(act, proposal_id, digest)
    proposal.state, proposal.approved_at = ProposalState.APPROVED, act.now
    proposal.via_operator, proposal.passkey = act.actor.via_operator, passkey
    proposals.stop_reminding(act, proposal)
    how = " with a passkey" if passkey else ""
    line = f"{act.me.name} approved{how}: {proposal.title}."
    history.record(act, "approved", line, about=proposal.subject_id)
    proposal.result = carry_out(act, proposal).model_dump(mode="json")
    return proposal
