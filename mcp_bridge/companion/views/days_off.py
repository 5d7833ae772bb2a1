"""Pauses children's school runs for some days, after one page that lists them."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context, presses
from mcp_bridge.companion.agenda_forms import DaysOffForm
from mcp_bridge.household import days_off

blueprint = Blueprint("days_off", __name__)


@blueprint.get("/days-off")
def choose() -> str:
    with context.reading() as act:
        form, runs = DaysOffForm(act), None
        if request.args and form.validate():
            with form.showing_refusals():
                runs = days_off.preview(act, form.children.data, *form.days())
    return render_template("agenda/days_off.html", form=form, runs=runs)


@blueprint.post("/days-off")
def pause() -> Response:
    """Pause what is ticked. The children and days are those in the address of the list."""
    presses.return_on_refusal(request.full_path)
    with context.reading() as act:
        form = DaysOffForm(act)
    if not form.validate() or not (ticked := request.form.getlist("task_ids")):
        raise Refusal("empty", "Nothing is paused. Tick what should be off.")
    first, last = form.days()
    result = context.change(
        "pause_runs", lambda act: days_off.pause(act, form.children.data, first, last, ticked)
    )
    if result.waiting:
        return presses.to_approvals(result.sentence)
    if not result.paused:
        raise Refusal("not_allowed", result.sentence)
    return context.done(result.sentence, f"/week?day={max(first, context.now().date())}")
