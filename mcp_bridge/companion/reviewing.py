"""Shows one card on a page of its own, because a helped set-up may not open /approvals."""

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from mcp_bridge.companion import cards, context, presses
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.coordinator import approving
from mcp_bridge.household import proposals


def show_or_answer(proposal_id: str, kind: str, back: str) -> ResponseReturnValue:
    """Show a proposal of this kind or, on a press, approve or reject it and go `back`."""
    presses.return_on_refusal(back)
    with context.reading() as act:
        proposal = proposals.get(act, proposal_id)
        if proposal.kind != kind:
            abort(404)
        if request.method == "GET":
            proposals.require_open(act, proposal)
            return render_template("review.html", **cards.for_proposal(act, proposal).values)
    if "reject" in request.form:
        context.change("reject", lambda act: proposals.reject(act, proposals.get(act, proposal_id)))
        return context.done("Nothing has changed.", back)
    digest = request.form.get("digest", "")
    approving.approve(context.services(), current_actor(), proposal_id, digest, request.form)
    return context.done("That is in place. You can end it at any time.", back)
