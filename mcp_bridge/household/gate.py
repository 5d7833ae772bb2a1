"""The one place where approving and accepting happen. Only the companion page can import this."""

from collections.abc import Sequence
from typing import Any

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import history, ownership, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import engine
from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.household.consent import Approval, Consent
from mcp_bridge.household.models import Proposal, ProposalState
from mcp_bridge.personal.receipts import Receipt


class _Approval(Approval):
    pass


class _Consent(Consent):
    pass


def require_page(act: Act) -> None:
    if act.actor.channel != "page":
        raise Refusal("page_only", "Only you can do that, signed in on the Family Relay page.")


def check(act: Act, proposal_id: str, digest: str) -> Proposal:
    """Return the actor's own open proposal, if it is still exactly what they were shown."""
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
    receipts: Sequence[Receipt],
    calendars: CalendarAnswers,
    passkey: dict[str, Any] | None = None,
) -> Proposal:
    """Approve and carry out in one transaction, so that neither happens without the other."""
    proposal = check(act, proposal_id, digest)
    proposal.state, proposal.approved_at = ProposalState.APPROVED, act.now
    proposal.via_operator, proposal.passkey = act.actor.via_operator, passkey
    proposals.stop_reminding(act, proposal)
    how = " with a passkey" if passkey else ""
    line = f"{act.me.name} approved{how}: {proposal.title}."
    history.record(act, "approved", line, about=proposal.subject_id)
    for receipt in receipts:
        ownership.pin_key(act, receipt.public_key)
    result = proposals.kind_of(proposal).carry_out(act, _Approval(proposal, receipts, calendars))
    proposal.result = result.model_dump(mode="json")
    return proposal


def accept(
    act: Act,
    request_id: str,
    digest: str,
    receipts: Sequence[Receipt],
    calendars: CalendarAnswers,
    note: str | None = None,
) -> engine.AcceptResult:
    """Accept everything that a request asks of the actor. `digest` is of what the card showed."""
    require_page(act)
    return engine.accept(act, _Consent(request_id, digest, receipts, calendars, note))
