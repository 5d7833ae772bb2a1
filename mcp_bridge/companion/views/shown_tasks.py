"""The pages on which a member chooses which of their tasks a paid helper sees."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.common.wording import capitalised
from mcp_bridge.companion import presses
from mcp_bridge.companion.context import change, done, reading
from mcp_bridge.companion.forms import CheckboxesField, Form
from mcp_bridge.companion.signed_in import allowed_while_helping
from mcp_bridge.household import shown_tasks
from mcp_bridge.household.tasks import views

blueprint = Blueprint("shown_tasks", __name__, url_prefix="/helpers")


class TasksForm(Form):
    tasks = CheckboxesField("Which tasks?")


@blueprint.get("")
@allowed_while_helping
def index() -> str:
    with reading() as act:
        tasks = shown_tasks.choices(act)
        shown = []
        for helper in shown_tasks.helpers(act):
            keys = shown_tasks.shown_to(act, helper)
            shown.append((helper, [task.title for key, task in tasks.items() if key in keys]))
        return render_template("people/helpers.html", shown=shown)


@blueprint.route("/<helper_id>", methods=["GET", "POST"])
@allowed_while_helping
def choose(helper_id: str) -> ResponseReturnValue:
    presses.return_on_refusal(url_for(".index"))
    with reading() as act:
        helper = shown_tasks.find_helper(act, helper_id)
        form = TasksForm(tasks=shown_tasks.shown_to(act, helper))
        form.tasks.choices = {
            key: capitalised(views.spoken(act, task))
            + (", and its repeats" if task.series_id else "")
            for key, task in shown_tasks.choices(act).items()
        }
    if form.validate_on_submit():
        with form.showing_refusals():
            chosen = form.tasks.data or []
            result = change("show_tasks", lambda act: shown_tasks.show(act, helper_id, chosen))
            return done(result.sentence, url_for(".index"))
    return render_template("people/helper_tasks.html", form=form, name=helper.name)
