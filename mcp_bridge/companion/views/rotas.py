"""The form that drafts a rota."""

from flask import Blueprint, render_template
from werkzeug import Response

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context, presses
from mcp_bridge.companion.forms import CheckboxesField
from mcp_bridge.companion.task_forms import JobForm
from mcp_bridge.contract.rotas import RotaDraft
from mcp_bridge.household import members, overview, proposals, rotas
from mcp_bridge.household.act import Act
from mcp_bridge.household.tasks.details import Details

blueprint = Blueprint("rotas", __name__)


class RotaForm(JobForm):
    recipients = CheckboxesField("Who takes turns?", description="They go in this order.")


@blueprint.route("/rotas/new", methods=["GET", "POST"])
def new() -> Response | str:
    form = RotaForm(data={"repeats": "weekly"})
    with context.reading() as act:
        form.offer_people(act)
        people, places = members.present(act), overview.place_names(act)
        form.recipients.choices = {each.id: each.name for each in people if each.has_account}

    def draft(act: Act) -> RotaDraft:
        if (repeat := form.repeat()) is None:
            raise Refusal("needs_repeat", "Choose how often it is done.", field="repeats")
        result = rotas.propose(act, Details.of(**form.job()), repeat, form.recipients.data or ())
        proposals.submit(act, proposals.get(act, result.proposal_id))
        return result

    if form.validate_on_submit():
        with form.showing_refusals():
            presses.change_once("propose_rota", draft, RotaDraft)
            return presses.to_approvals()
    return render_template("rota.html", form=form, places=places)
