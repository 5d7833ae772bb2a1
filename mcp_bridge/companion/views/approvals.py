"""All that waits for the signed-in person, and the presses that nothing else can make."""

from collections.abc import Sequence

from flask import Blueprint, flash, redirect, render_template, request
from werkzeug import Response

from mcp_bridge.companion import cards, context, presses, together
from mcp_bridge.companion.opening import note_opened
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.coordinator import accepting, answering, approving
from mcp_bridge.household import overview, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements.kind import kind_of
from mcp_bridge.household.models import Agreement, AgreementState

HERE = "/approvals"

blueprint = Blueprint("approvals", __name__)


@blueprint.get(HERE)
def show() -> str:
    note_opened()
    return _page()


@blueprint.post(HERE)
def answer_several() -> str:
    """Approve or accept all the cards that the form names, and show how each one went."""
    presses.return_on_refusal(HERE)
    return _page(together.press(request.form))


def _page(outcomes: Sequence[together.Outcome] = ()) -> str:
    with context.reading() as act:
        waiting = cards.waiting(act)
        return render_template(
            "approvals.html",
            cards=[card.render(act) for card in waiting],
            groups=together.groups(act, waiting),
            outcomes=outcomes,
        )


@blueprint.post("/approvals/<proposal_id>/approve")
def approve(proposal_id: str) -> Response:
    presses.return_on_refusal(HERE)
    proposal = approving.approve(
        context.services(), current_actor(), proposal_id, _digest(), request.form
    )
    own_page = proposals.kind_of(proposal).page
    page = _next_page(own_page(proposal)) if own_page else HERE
    # A page of its own says where it stands, and keeps that up to date.
    outcome = (proposal.result or {}).get("sentence", "") if page == HERE else ""
    return context.done(f"Approved. {outcome}", page)


@blueprint.post("/approvals/<proposal_id>/reject")
def reject(proposal_id: str) -> Response:
    presses.return_on_refusal(HERE)
    context.change("reject", lambda act: proposals.reject(act, proposals.get(act, proposal_id)))
    return context.done("Rejected. Nothing was sent.", HERE)


# A plan's card that was left open in a browser under 0.1.0 posts to /plans/asks.
@blueprint.post("/handoffs/<request_id>/accept")
@blueprint.post("/plans/asks/<request_id>/accept")
def accept(request_id: str) -> Response:
    presses.return_on_refusal(HERE)
    agreement, sentence = accepting.accept(
        context.services(),
        current_actor(),
        request_id,
        _digest(),
        request.form.get("passkey"),
        note=request.form.get("note"),
    )
    page = kind_of(agreement).path(agreement)
    if agreement.state == AgreementState.STALE:
        flash(sentence, "problem")
        return redirect(page, 303)
    return context.done(f"Accepted. {sentence}", _next_page(page))


@blueprint.post("/handoffs/<request_id>/decline")
@blueprint.post("/plans/asks/<request_id>/decline")
def decline(request_id: str) -> Response:
    presses.return_on_refusal(HERE)
    sentence = answering.decline(
        context.services(),
        current_actor(),
        "decline_handoff",
        lambda _: request_id,
        _after_declining,
        note=request.form.get("note"),
    )
    return context.done(f"Declined. {sentence}", HERE)


def _after_declining(act: Act, agreement: Agreement) -> str:
    kind = kind_of(agreement)
    if kind.needs_everyone:
        return f"The {kind.noun} is off, and no task has changed."
    return f"We are letting {act.members[agreement.author_id].name} know."


def _digest() -> str:
    """Return the digest of the content that the card showed."""
    return request.form.get("digest", "")


def _next_page(otherwise: str) -> str:
    """Return the path of the approvals page while something else waits there."""
    with context.reading() as act:
        return HERE if overview.waiting(act) else otherwise
