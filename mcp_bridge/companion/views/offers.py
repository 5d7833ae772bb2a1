"""An offer's page, and the button and forms that draft an offer or a swap."""

import secrets
from collections.abc import Callable

from flask import Blueprint, flash, redirect, render_template
from werkzeug import Response
from wtforms import HiddenField, RadioField, TextAreaField
from wtforms.validators import InputRequired

from mcp_bridge.companion import cards, context, presses
from mcp_bridge.companion.fields import ClockField, DayField, LengthField, moment
from mcp_bridge.companion.forms import Form, checked_by
from mcp_bridge.companion.opening import note_opened
from mcp_bridge.contract.offers import OfferDraft, OfferView
from mcp_bridge.household import history, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.handoffs.drafts import checked_note
from mcp_bridge.household.models import Task
from mcp_bridge.household.offers import agreeing, drafts, records, swaps
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks import timing
from mcp_bridge.household.tasks.details import Details

blueprint = Blueprint("offers", __name__)


class OfferForm(Form):
    heading, verb = "Offer to take it", "Check it before sending"
    lede = "Change only what would have to be different. Nothing moves until it is accepted."

    nonce = HiddenField(default=secrets.token_urlsafe)
    scope = RadioField(
        "Which are you offering for?",
        choices={"one": "Just this one", "series": "This and every later one"},
    )
    day = DayField("Day")
    start = ClockField("Time", description="Such as 4pm")
    minutes = LengthField("How long?", may_be_hours=True)
    note = TextAreaField("Any other condition?", [checked_by(checked_note)])

    def details(self) -> Details:
        if self.start.data is None:
            return Details.of(day=self.day.data, minutes=self.minutes.data)
        start = moment(
            self.day.data or context.now().date(), self.start.data, context.zone(), "start"
        )
        return Details.of(start=start, minutes=self.minutes.data)


class SwapForm(Form):
    heading, verb = "Swap this task", "Check it before sending"
    lede = "Both tasks move, or neither does."

    nonce = HiddenField(default=secrets.token_urlsafe)
    other_task_id = RadioField("Swap it for which?", [InputRequired("Choose a task.")])
    note = TextAreaField("Anything they should know?", [checked_by(checked_note)])


@blueprint.app_template_global()
def open_offers(task_id: str) -> list[OfferView]:
    with context.reading() as act:
        return [records.view(act, *each) for each in records.open_for(act, task_id)]


@blueprint.get("/offers/<offer_id>")
def show(offer_id: str) -> str:
    note_opened(offer_id)
    with context.reading() as act:
        agreement, deal = records.get(act, offer_id)
        waiting = (ask for ask in asks.waiting(act) if ask.request_id == offer_id)
        moved = (act.session.get_one(Task, move.task_id) for move in deal.moves)
        return render_template(
            "offers/show.html",
            offer=records.view(act, agreement, deal),
            deal=deal,
            author=act.members[agreement.author_id],
            card=next((cards.for_ask(act, ask).render(act) for ask in waiting), None),
            tasks=[task for task in moved if tasks.can_see(act.me, task)],
            events=history.timeline(act, about=[offer_id]),
            members=act.members,
        )


@blueprint.post("/offers/<offer_id>/withdraw")
def withdraw(offer_id: str) -> Response:
    page = f"/offers/{offer_id}"
    presses.return_on_refusal(page)
    context.change("withdraw_offer", lambda act: agreeing.withdraw(act, offer_id))
    return context.done("Withdrawn.", page)


@blueprint.post("/tasks/<task_id>/take")
def take(task_id: str) -> Response:
    """Answer "I'll take it". Someone who was asked for the task needs only to accept."""
    presses.return_on_refusal(context.previous_page())
    with context.reading() as act:
        ask = drafts.own_ask(act, drafts.requests_for(act, drafts.find(act, task_id), False))
        if ask and asks.is_open(act, ask):
            flash("You were asked for this, so you only need to accept it.", "info")
            return redirect(f"/handoffs/{ask.request_id}", 303)
    return _draft("propose_offer", lambda act: drafts.propose(act, task_id, Details()))


@blueprint.route("/tasks/<task_id>/offer", methods=["GET", "POST"])
def offer(task_id: str) -> Response | str:
    with context.reading() as act:
        task = drafts.find(act, task_id)
        form = OfferForm(
            scope="series" if drafts.is_asked_for_series(act, task) else "one",
            day=timing.day_of(task, act.me.zone),
            start=task.start and task.start.astimezone(act.me.zone).time(),
            minutes=task.minutes,
        )
    if task.series_id is None:
        del form.scope
    if form.validate_on_submit():
        whole_series = "scope" in form and form.scope.data == "series"
        with form.showing_refusals():
            given, note = form.details(), form.note.data
            return _draft(
                "propose_offer",
                lambda act: drafts.propose(
                    act, task_id, given, note=note, whole_series=whole_series
                ),
            )
    return render_template("tasks/question.html", form=form, subject=task, back="/")


@blueprint.route("/tasks/<task_id>/swap", methods=["GET", "POST"])
def swap(task_id: str) -> Response | str:
    form = SwapForm()
    with context.reading() as act:
        task = drafts.find(act, task_id)
        form.other_task_id.choices = {
            each.id: _label(act, each) for each in swaps.possible_with(act, task)
        }
    if form.validate_on_submit():
        with form.showing_refusals():
            other_id, note = form.other_task_id.data, form.note.data
            return _draft("propose_swap", lambda act: swaps.propose(act, task_id, other_id, note))
    return render_template("offers/swap.html", form=form, subject=task, back=tasks.path(task))


def _label(act: Act, task: Task) -> str:
    whose = "Your" if task.owner_id == act.me.id else f"{act.members[task.owner_id].name}’s"
    return f"{whose} “{task.title}”{timing.on_phrase(task, act.me.zone)}"


def _draft(action: str, draft: Callable[[Act], OfferDraft]) -> Response:
    """Make a draft once, put its card up, and go to where it can be approved."""

    def draft_and_submit(act: Act) -> OfferDraft:
        result = draft(act)
        proposals.submit(act, proposals.get(act, result.proposal_id))
        return result

    presses.change_once(action, draft_and_submit, OfferDraft)
    return presses.to_approvals()
