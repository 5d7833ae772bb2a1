"""The viewer's days away: what is still uncovered, and the form that drafts them."""

import secrets
from contextlib import suppress
from datetime import date

from flask import Blueprint, render_template, request
from werkzeug import Response
from wtforms import HiddenField
from wtforms.validators import InputRequired

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context, presses
from mcp_bridge.companion.fields import DayField
from mcp_bridge.companion.forms import CheckboxesField, Form
from mcp_bridge.contract.away import AwayDraft
from mcp_bridge.household import members, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.away import days, drafts
from mcp_bridge.household.care import routine_changes
from mcp_bridge.household.tasks import timing

blueprint = Blueprint("away", __name__, url_prefix=days.PATH)


class DaysForm(Form):
    first_day = DayField("First day away", [InputRequired("Choose your first day away.")])
    last_day = DayField("Last day away", [InputRequired("Choose your last day away.")])


class AwayForm(DaysForm):
    nonce = HiddenField(default=secrets.token_urlsafe)
    recipients = CheckboxesField(
        "Who should be asked to cover?",
        description="With nobody ticked, we share the asking among everyone who could do it.",
    )
    keep = CheckboxesField("Which need no cover?", choices={}, validate_choice=False)

    def offer(self, act: Act) -> None:
        """Offer the other members and, once the days are known, the tasks on them."""
        others = (each for each in members.present(act) if each.has_account and each is not act.me)
        self.recipients.choices = {member.id: member.name for member in others}
        if self.first_day.data and self.last_day.data:
            with suppress(Refusal):  # Sending the form shows it beside its field.
                absence = drafts.checked(act, self.first_day.data, self.last_day.data)
                self.keep.choices = {
                    task.id: task.title + timing.on_phrase(task, act.me.zone)
                    for task in days.own_tasks(act, absence)
                    if not drafts.goes_with_them(task)
                }


class BackForm(Form):
    back_on = DayField("First day back", [InputRequired("Choose your first day back.")])


@blueprint.get("")
def show() -> str:
    with context.reading() as act:
        return render_template("away/show.html", absences=days.listed(act).away)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> Response | str:
    asked = {
        name: request.args.get(name, type=date.fromisoformat) for name in ("first_day", "last_day")
    }
    form = AwayForm(data=asked)
    with context.reading() as act:
        form.offer(act)

    def draft(act: Act) -> AwayDraft:
        assert form.first_day.data
        assert form.last_day.data
        whom, keep = form.recipients.data or (), form.keep.data or ()
        result = drafts.propose(act, form.first_day.data, form.last_day.data, whom, keep)
        drafts.put_up(act, proposals.get(act, result.proposal_id))
        return result

    if form.validate_on_submit():
        with form.showing_refusals():
            presses.change_once("propose_away", draft, AwayDraft)
            return presses.to_approvals()
    return render_template("away/new.html", form=form)


@blueprint.post("/end")
def end() -> Response:
    presses.return_on_refusal(days.PATH)
    if not (back_on := BackForm().back_on.data):
        raise Refusal("invalid_arguments", "Choose your first day back.")
    result = context.change("end_away", lambda act: days.end(act, back_on))
    return context.done(result.sentence, days.PATH)


@blueprint.post("/pause-alerts")
def pause_alerts() -> Response:
    presses.return_on_refusal(days.PATH)
    form = DaysForm()
    if not (last := form.last_day.data):
        raise Refusal("invalid_arguments", "Choose your last day away.")
    first = form.first_day.data
    result = context.change("pause_alerts", lambda act: routine_changes.pause(act, last, first))
    return context.done(result.sentence)
