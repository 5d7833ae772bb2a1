"""The receipts that a household keeps, and who may see each."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import or_, select
from sqlalchemy.orm import selectinload

from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import records
from mcp_bridge.household.models import TAKE_BACK, Handoff, Proposal
from mcp_bridge.personal.receipts import SEVERAL_APPROVED, ApprovalReceipt, Receipt

TAKEN_BACK = "-back"


@dataclass(frozen=True)
class StoredReceipt:
    id: str
    receipt: Receipt


def of(handoff: Handoff) -> list[StoredReceipt]:
    """Return the receipt of a handoff's recipient, and then that of whoever took it back."""
    signed = {
        handoff.id + (TAKEN_BACK if transfer.agreement.kind == TAKE_BACK else ""): ask.receipt
        for transfer in handoff.transfers
        if (ask := transfer.accepted)
    }
    return [StoredReceipt(id, Receipt.model_validate(signed[id])) for id in sorted(signed)]


def acceptances(act: Act, limit: int | None = None) -> list[StoredReceipt]:
    """Return the receipts of the latest handoffs that the actor had a part in, newest first."""
    parts = (Handoff.asker_id, Handoff.owner_id, Handoff.recipient_id)
    mine = (
        select(Handoff)
        .filter_by(household_id=act.household.id)
        .where(Handoff.recipient_id.is_not(None), or_(*(part == act.me.id for part in parts)))
        .order_by(Handoff.created_at.desc(), Handoff.id)
        .options(selectinload(Handoff.transfers))
    )
    return [kept for each in act.session.scalars(mine.limit(limit)) for kept in reversed(of(each))]


def approvals(act: Act, limit: int) -> list[Proposal]:
    """Return the actor's approvals that a passkey signed, newest first."""
    signed = select(Proposal).filter_by(author_id=act.me.id).where(Proposal.passkey.is_not(None))
    return list(act.session.scalars(signed.order_by(Proposal.approved_at.desc()).limit(limit)))


def find(act: Act, receipt_id: str) -> Receipt | ApprovalReceipt | None:
    """Return a receipt by its ID, or None if there is none that the actor may see."""
    handoff = act.session.get(Handoff, receipt_id.removesuffix(TAKEN_BACK))
    if handoff and handoff.household_id == act.household.id and records.can_see(act, handoff):
        return next((kept.receipt for kept in of(handoff) if kept.id == receipt_id), None)
    proposal = act.session.get(Proposal, receipt_id)
    if proposal and proposal.passkey and proposal.author_id == act.me.id:
        proof = dict(proposal.passkey)
        signed: dict[str, Any] = {"content": proposals.digested_fields(proposal), "passkey": proof}
        if digests := proof.pop("digests", None):
            signed |= {"format": SEVERAL_APPROVED, "digests": digests}
        return ApprovalReceipt.model_validate(signed)
    return None
