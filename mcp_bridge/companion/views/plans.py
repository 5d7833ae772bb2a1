"""Plans: say what changed, see the day before and after, withdraw a plan or undo one."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug import Response

from mcp_bridge.companion import cards, context, presses, timelines
from mcp_bridge.companion.plan_forms import QUESTIONS, ChangeForm
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.coordinator.plans import solving
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.plans import agreeing, drafts, records, views
from mcp_bridge.household.plans.cards import drawing
from mcp_bridge.household.plans.outline import PlanRequest

blueprint = Blueprint("plans", __name__, url_prefix="/plans")


@blueprint.get("")
def index() -> str:
    with context.reading() as act:
        listed = [
            (views.view(act, plan), views.describe_causes(act, plan), plan.created_at)
            for plan in records.listed(act)
        ]
        can_undo = drafts.last_in_effect(act) is not None
    return render_template("plans/index.html", plans=listed, questions=QUESTIONS, can_undo=can_undo)


@blueprint.route("/new/<kind>", methods=["GET", "POST"])
def new(kind: str) -> str | Response:
    question = QUESTIONS.get(kind) or abort(404)
    with context.reading() as act:
        form = ChangeForm(act, question)
    if form.validate_on_submit():
        with form.showing_refusals():
            change = form.change()
            return _propose("propose_change", lambda act: drafts.request_for(act, [change]))
    return render_template("plans/new.html", form=form, question=question)


@blueprint.get("/<plan_id>")
def show(plan_id: str) -> str:
    with context.reading() as act:
        plan = records.get(act, plan_id)
        card = None
        if plan.proposal_id and views.status(act, plan) in ("proposed", "waiting"):
            card = cards.for_proposal(act, proposals.get(act, plan.proposal_id)).render(act)
        unanswered = {ask.member_id for ask in plan.asks if ask.state == Asked.INVITED}
        return render_template(
            "plans/show.html",
            **drawing(act, plan),
            draw_charts=partial(timelines.charts, act),
            card=card,
            explanation=plan.outline.explanation,
            is_mine=plan.author_id == act.me.id,
            asks_me=views.status(act, plan) == "asking" and act.me.id in unanswered,
            can_undo=drafts.last_in_effect(act) is plan,
            receipts={
                ask.transfer.task_id: ask.request_id for ask in plan.asks if plan.made_revision
            },
        )


@blueprint.post("/<plan_id>/again")
def again(plan_id: str) -> Response:
    presses.return_on_refusal(f"/plans/{plan_id}")
    offer = request.form.get("offer", type=int)
    return _propose("propose_change", lambda act: drafts.request_again(act, plan_id, offer))


@blueprint.post("/undo")
def undo() -> Response:
    presses.return_on_refusal("/plans")
    return _propose("undo_last_plan", drafts.request_to_undo)


@blueprint.post("/<plan_id>/withdraw")
def withdraw(plan_id: str) -> Response:
    presses.return_on_refusal(f"/plans/{plan_id}")
    plan = context.change("withdraw_plan", lambda act: agreeing.withdraw(act, plan_id))
    return context.done("Withdrawn. No task has changed.", records.path(plan))


def _propose(action: str, ask: Callable[[Act], PlanRequest]) -> Response:
    outline = solving.work_out(context.services(), current_actor(), action, ask)
    plan = context.change(action, lambda act: drafts.store_and_submit(act, outline))
    return redirect(records.path(plan), 303)
