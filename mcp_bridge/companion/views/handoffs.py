"""A handoff's page, and the forms that draft one."""

from collections.abc import Callable

from flask import Blueprint, render_template, request
from markupsafe import Markup
from werkzeug import Response

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import cards, context, handoff_forms, presses, tracker
from mcp_bridge.companion.handoff_forms import AskForm, CoverForm, WhomForm
from mcp_bridge.companion.opening import note_opened
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.companion.task_forms import ReasonForm
from mcp_bridge.contract.handoffs import HandoffResult, Kind
from mcp_bridge.coordinator import answering
from mcp_bridge.household import history, overview, proposals, receipts
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import nudging
from mcp_bridge.household.handoffs import (
    changed_tasks,
    deadlines,
    drafts,
    progress,
    records,
    stages,
    views,
    withdrawing,
)
from mcp_bridge.household.handoffs.terms import Terms, task_terms
from mcp_bridge.household.models import Handoff
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks.details import Details

blueprint = Blueprint("handoffs", __name__)

CHECK_FIRST = "You will see exactly what is sent before anyone is asked."


@blueprint.get("/handoffs/<handoff_id>")
def show(handoff_id: str) -> str:
    note_opened(handoff_id)
    with context.reading() as act:
        handoff = records.get(act, handoff_id)
        shown = views.view(act, handoff)
        task = records.task_of(act, handoff) if handoff.task_id else None
        return render_template(
            "handoffs/show.html",
            handoff=shown,
            steps=tracker.steps(shown),
            card=_card(act, handoff),
            can_hurry=handoff.stage in stages.ASKING and handoff.asker_id == act.me.id,
            is_stalled=handoff.stage in stages.STALLED and "edit" in shown.actions,
            can_answer_late=task and changed_tasks.can_answer_late(act, task),
            dispute_reason=handoff.dispute_reason,
            disputer=act.members[views.judge_id(act, handoff)],
            receipts=receipts.of(handoff),
            can_see_task=task and tasks.can_see(act.me, task),
            events=history.timeline(act, about=[handoff.id]),
            members=act.members,
        )


@blueprint.route("/handoffs/new", methods=["GET", "POST"])
def ask() -> Response | str:
    form = AskForm(data={"manner": "at_once"})
    with context.reading() as act:
        form.offer(act, act.me.id)
        places = overview.place_names(act)
    if form.validate_on_submit():
        with form.showing_refusals():
            given, repeat = Details(**form.job()), form.repeat()
            return _draft(
                "create_handoff",
                lambda act: drafts.new_request(
                    act, given, form.whom(act.me.asks_next), repeat=repeat, note=form.note.data
                ),
            )
    return _form_page(form, "Ask someone", CHECK_FIRST, back="/", subject=None, places=places)


@blueprint.route("/tasks/<task_id>/cover", methods=["GET", "POST"])
def find_cover(task_id: str) -> Response | str:
    with context.reading() as act:
        task = tasks.get(act, task_id)
        heading, ticked = "Find cover", []
        if "back" in request.args and task.asker_id and not act.members[task.asker_id].removed_at:
            heading, ticked = "Hand it back", [task.asker_id]
        elif "me" in request.args and task.owner_id != act.me.id:
            heading, ticked = "Do it myself", [act.me.id]
        form = CoverForm(data={"recipients": ticked})
        form.offer(act, task.owner_id)
        is_late = deadlines.is_over(act, Terms(**task_terms(act, task, False), candidates=[]))
    if task.series_id is None:
        del form.scope
    if form.validate_on_submit():
        whole_series = "scope" in form and form.scope.data == "series"
        with form.showing_refusals():
            return _draft(
                "propose_transfer",
                lambda act: drafts.find_cover(
                    act,
                    task_id,
                    form.whom(act.me.asks_next),
                    whole_series=whole_series,
                    note=form.note.data,
                ),
            )
    return _form_page(
        form,
        heading,
        CHECK_FIRST,
        back=tasks.path(task),
        subject=task,
        late_task_id=task.id if is_late else None,
    )


@blueprint.route("/handoffs/<handoff_id>/edit", methods=["GET", "POST"])
def edit(handoff_id: str) -> Response | str:
    with context.reading() as act:
        handoff = records.get(act, handoff_id)
        if request.method == "GET":  # Saving is refused on the form, which keeps what was typed.
            stages.require(act, handoff, "edit")
        terms, is_request = Terms.of(handoff), handoff.kind == Kind.REQUEST
        form = (AskForm if is_request else WhomForm)(data=handoff_forms.values_of(act, handoff))
        form.offer(act, handoff.owner_id)
        taken_task_id = handoff.task_id if handoff.stage in stages.TAKEN else None
        places, is_over = overview.place_names(act), deadlines.is_over(act, terms)
    if is_request:
        form.drop_repeat()
    if form.validate_on_submit():
        with form.showing_refusals():
            given = Details(**form.job()) if is_request else Details()
            whom = form.whom(ask_next=terms.ask_next)
            return _draft(
                "update_handoff",
                lambda act: drafts.edit(act, handoff_id, given, whom, note=form.note.data or ""),
            )
    return _form_page(
        form,
        "Change the request",
        "Its time has passed. Choose a new day and time."
        if is_request and is_over
        else "A change needs your approval again. Anyone who is being asked need not answer.",
        late_task_id=handoff.task_id if is_over and not is_request else None,
        taken_task_id=taken_task_id,
        back=records.path(handoff),
        subject=None if is_request else terms,
        places=places,
    )


@blueprint.post("/handoffs/<handoff_id>/submit")
def submit(handoff_id: str) -> Response:
    presses.return_on_refusal(f"/handoffs/{handoff_id}")
    context.change("send_invitation", lambda act: drafts.submit(act, handoff_id))
    return presses.to_approvals()


@blueprint.post("/handoffs/<handoff_id>/nudge")
def nudge(handoff_id: str) -> Response:
    page, person = f"/handoffs/{handoff_id}", request.form.get("person")
    presses.return_on_refusal(page)
    result = context.change("send_nudge", lambda act: nudging.nudge(act, person, handoff_id))
    return context.done(result.sentence, page)


@blueprint.post("/handoffs/<handoff_id>/ask-now")
def ask_now(handoff_id: str) -> Response:
    page, person = f"/handoffs/{handoff_id}", request.form.get("person")
    presses.return_on_refusal(page)
    result = answering.ask_now(context.services(), current_actor(), handoff_id, person)
    return presses.to_approvals() if result.proposal_id else context.done(result.sentence, page)


@blueprint.post("/handoffs/<handoff_id>/withdraw")
def withdraw(handoff_id: str) -> Response:
    page = f"/handoffs/{handoff_id}"
    presses.return_on_refusal(page)

    def take_back(act: Act) -> HandoffResult:
        handoff = records.get(act, handoff_id)
        # Withdrawing now would cancel the task, which is not what the button said.
        if "if_unaccepted" in request.form and handoff.recipient_id:
            name = act.members[handoff.recipient_id].name
            sentence = f"{name} accepted while you had this open, so nothing was withdrawn."
            raise Refusal("stale", sentence, about=handoff.id)
        return withdrawing.withdraw(act, handoff_id)

    return context.done(context.change("withdraw_handoff", take_back).sentence, page)


@blueprint.route("/handoffs/<handoff_id>/reason", methods=["GET", "POST"])
def give_reason(handoff_id: str) -> Response | str:
    form = ReasonForm()
    with context.reading() as act:
        handoff = records.get(act, handoff_id)
    if form.validate_on_submit():
        with form.showing_refusals():
            reason = form.reason.data or ""
            context.change("dispute", lambda act: progress.explain_dispute(act, handoff_id, reason))
            return context.done("Your reason is added.", records.path(handoff))
    subject, back = Terms.of(handoff), records.path(handoff)
    return render_template("tasks/question.html", form=form, subject=subject, back=back)


def _card(act: Act, handoff: Handoff) -> Markup | None:
    """Return the card about this handoff that waits for the viewer, if there is one."""
    if ask := views.own_open_ask(act, handoff):
        return cards.for_ask(act, ask).render(act)
    mine = (each for each in proposals.waiting(act) if each.subject_id == handoff.id)
    return next((cards.for_proposal(act, proposal).render(act) for proposal in mine), None)


def _draft(action: str, draft: Callable[[Act], HandoffResult]) -> Response:
    """Make or edit a draft once, put its card up, and go to where it can be approved."""

    def draft_and_submit(act: Act) -> HandoffResult:
        result = draft(act)
        if result.proposal_id:
            drafts.submit(act, result.id)
        return result

    result = presses.change_once(action, draft_and_submit, HandoffResult)
    if result.proposal_id:
        # An edit may already have stood people down, which its sentence says.
        is_edit = action == "update_handoff"
        return presses.to_approvals(f"{result.sentence} Approve it below." if is_edit else None)
    return context.done(result.sentence, f"/handoffs/{result.id}")


def _form_page(form: WhomForm, heading: str, lede: str, **values: object) -> str:
    return render_template("handoffs/form.html", form=form, heading=heading, lede=lede, **values)
