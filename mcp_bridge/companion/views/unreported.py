"""The buttons and forms for tasks that are past their time, or are about to be."""

from typing import Any, get_args

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField

from mcp_bridge.companion import context, presses, reviewing
from mcp_bridge.companion.fields import LengthField
from mcp_bridge.companion.forms import CheckboxesField
from mcp_bridge.companion.signed_in import allowed_while_helping, current
from mcp_bridge.companion.task_forms import OnePageForm
from mcp_bridge.contract.unreported import Outcome
from mcp_bridge.household import lateness, members, proposals, settling
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import messages
from mcp_bridge.household.models import Proposal, Task
from mcp_bridge.household.tasks import records, series, timing
from mcp_bridge.household.unreported import watches

blueprint = Blueprint("unreported", __name__)


class WatchForm(OnePageForm):
    heading, verb = "If it goes unreported", "Read it over"
    lede = "You are asked first. If there is still no report, these people are told that."

    people = CheckboxesField("Who is told?")
    minutes = SelectField("How long after its time?", coerce=int, default=watches.USUAL)

    def __init__(self, act: Act, task: Task) -> None:
        watch = watches.of(act, task)
        super().__init__(data=watch and {"people": watch.reader_ids, "minutes": watch.minutes})
        others = (each for each in members.present(act) if each is not act.me)
        self.people.choices = {e.id: e.name for e in others if watches.can_be_told(e, task)}
        waits = {15, 30, 60, 120, 240, 480, 1440, watch.minutes if watch else watches.USUAL}
        self.minutes.choices = [(each, watches.in_words(each)) for each in sorted(waits)]


class LateForm(OnePageForm):
    heading, verb = "Running late", "Read it over"
    lede = "This tells whoever is waiting, once you approve it. The task stays as it is."

    minutes = LengthField("How late?", description="Such as 20 minutes.")


@blueprint.app_template_global()
def unreported_options(act: Act, task: Task) -> dict[str, Any]:
    """Return what a task's page offers about settling it, being late and who is told."""
    watch, is_today = watches.of(act, task), timing.day_of(task, act.me.zone) == timing.today(act)
    is_own_repeat = bool(task.series_id) and series.of(act, task).owner_id == act.me.id
    return {
        "ways": settling.ways(act, task),
        "waiting": lateness.waiting_for(act, task) if is_today else [],
        "may_watch": is_own_repeat and task.owner_id == act.me.id,
        "watchers": watches.readers(act, watch, task),
        "wait": watch and watches.in_words(watch.minutes),
    }


@blueprint.post("/settle")
def settle() -> ResponseReturnValue:
    back = context.previous_page("/")
    presses.return_on_refusal(back)
    outcome = next((o for o in get_args(Outcome) if o == request.form.get("outcome")), None)
    ids, with_earlier = request.form.get("task_ids", "").split(), "with_earlier" in request.form
    result = context.change(
        "settle_tasks",
        lambda act: settling.settle(act, ids, outcome or abort(400), with_earlier=with_earlier),
    )
    return context.done(result.sentence, back)


@blueprint.route("/tasks/<task_id>/late", methods=["GET", "POST"])
def late(task_id: str) -> ResponseReturnValue:
    with context.reading() as act:
        task, form = records.get(act, task_id), LateForm()

    def propose(act: Act) -> None:
        message = lateness.draft(act, task_id, form.minutes.data or 0)
        proposals.submit(act, messages.get(act, message.id))

    if form.validate_on_submit():
        with form.showing_refusals():
            context.change("propose_late_message", propose)
            return presses.to_approvals()
    return render_template("tasks/question.html", form=form, subject=task, back=records.path(task))


@blueprint.get("/repeats")
@allowed_while_helping
def own_repeats() -> str:
    """List the viewer's repeats, for a helped set-up, which cannot open a task's page."""
    with context.reading() as act:
        tasks = watches.own_repeats(act)
        return render_template("unreported/repeats.html", act=act, tasks=tasks)


@blueprint.route("/repeats/<task_id>", methods=["GET", "POST"])
@allowed_while_helping
def watch(task_id: str) -> ResponseReturnValue:
    with context.reading() as act:
        task = records.get(act, task_id)
        watches.require_own_repeat(act, task)
        form = WatchForm(act, task)

    def propose(act: Act) -> Proposal:
        proposal = watches.draft(act, task_id, form.people.data or [], form.minutes.data)
        proposals.submit(act, proposal)
        return proposal

    if form.validate_on_submit():
        with form.showing_refusals():
            proposal = context.change("propose_watch", propose)
            return redirect(url_for(".review", proposal_id=proposal.id), 303)
    back = url_for(".own_repeats") if current().helped_by else records.path(task)
    return render_template("tasks/question.html", form=form, subject=task, back=back)


@blueprint.route("/repeats/review/<proposal_id>", methods=["GET", "POST"])
@allowed_while_helping
def review(proposal_id: str) -> ResponseReturnValue:
    return reviewing.show_or_answer(proposal_id, watches.KIND, url_for(".own_repeats"))


@blueprint.post("/repeats/<task_id>/end")
@allowed_while_helping
def end_watch(task_id: str) -> ResponseReturnValue:
    back = url_for(".own_repeats")
    presses.return_on_refusal(back)
    result = context.change("end_watch", lambda act: watches.end(act, task_id))
    return context.done(result.sentence, back)
