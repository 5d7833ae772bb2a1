"""All that waits for the signed-in person, and the presses that nothing else can make."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from mcp_bridge.companion import cards, context, presses
from mcp_bridge.companion.opening import note_opened
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.coordinator import accepting, approving, cover
from mcp_bridge.household import overview, proposals
from mcp_bridge.household.handoffs.records import PROPOSAL_KIND as HANDOFF

HERE = "/approvals"

blueprint = Blueprint("approvals", __name__)


@blueprint.get(HERE)
def show() -> str:
    note_opened()
    with context.reading() as act:
        shown = [card.render() for card in cards.waiting(act)]
    return render_template("approvals.html", cards=shown)


@blueprint.post("/approvals/<proposal_id>/approve")
def approve(proposal_id: str) -> Response:
    def press() -> Response:
        proposal = approving.approve(
            context.services(), current_actor(), proposal_id, _digest(), request.form
        )
        page = _next_page(proposal.subject_id) if proposal.kind == HANDOFF else HERE
        # A handoff's own page says where it stands, and keeps that up to date.
        outcome = (proposal.result or {}).get("sentence", "") if page == HERE else ""
        return context.done(f"Approved. {outcome}", page)

    return presses.answer(press, HERE)


@blueprint.post("/approvals/<proposal_id>/reject")
def reject(proposal_id: str) -> Response:
    def press() -> Response:
        context.change("reject", lambda act: proposals.reject(act, proposals.get(act, proposal_id)))
        return context.done("Rejected. Nothing was sent.", HERE)

    return presses.answer(press, HERE)


@blueprint.post("/handoffs/<handoff_id>/accept")
def accept(handoff_id: str) -> Response:
    def press() -> Response:
        handoff = accepting.accept(
            context.services(), current_actor(), handoff_id, _digest(), request.form.get("passkey")
        )
        return context.done(f"Accepted. {handoff.sentence}", _next_page(handoff_id))

    return presses.answer(press, HERE)


@blueprint.post("/handoffs/<handoff_id>/decline")
def decline(handoff_id: str) -> Response:
    def press() -> Response:
        handoff = cover.decline(context.services(), current_actor(), handoff_id)
        return context.done(f"Declined. We are letting {handoff.asker} know.", HERE)

    return presses.answer(press, HERE)


def _digest() -> str:
    """Of the content that the card showed."""
    return request.form.get("digest", "")


def _next_page(handoff_id: str) -> str:
    """Follows the handoff, unless something else still waits."""
    with context.reading() as act:
        return HERE if overview.waiting(act) else f"/handoffs/{handoff_id}"
