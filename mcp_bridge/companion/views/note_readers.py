"""The pages on which an adult chooses who may keep notes about them, alone or with help."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.companion import context, reviewing
from mcp_bridge.companion.forms import CheckboxesField, Form
from mcp_bridge.companion.signed_in import allowed_while_helping
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.notes import consents

HERE = "/notes/about-me"

blueprint = Blueprint("note_readers", __name__)


class ReadersForm(Form):
    readers = CheckboxesField("Who may keep and read notes about you?")


@blueprint.route(HERE, methods=["GET", "POST"])
@allowed_while_helping
def choose() -> ResponseReturnValue:
    with context.reading() as act:
        own, people = consents.own(act), consents.candidates(act)
        form = ReadersForm(data={"readers": [m.id for m in people if m.name in own.readers]})
        form.readers.choices = {each.id: each.name for each in people}

    def propose(act: Act) -> str:
        proposal = consents.draft(act, form.readers.data or [])
        proposals.submit(act, proposal)
        return proposal.id

    if form.validate_on_submit():
        with form.showing_refusals():
            proposal_id = context.change("propose_note_readers", propose)
            return redirect(url_for(".review", proposal_id=proposal_id), 303)
    return render_template("notes/readers.html", form=form, own=own)


@blueprint.route(f"{HERE}/<proposal_id>", methods=["GET", "POST"])
@allowed_while_helping
def review(proposal_id: str) -> ResponseReturnValue:
    return reviewing.show_or_answer(proposal_id, consents.KIND, HERE)


@blueprint.post(f"{HERE}/end")
@allowed_while_helping
def end() -> ResponseReturnValue:
    return context.done(context.change("end_notes", consents.end).sentence, HERE)
