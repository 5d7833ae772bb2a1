"""A task's page, and the forms and buttons that change a task."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any

from flask import Blueprint, render_template, request
from werkzeug import Response

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context, presses, tracker
from mcp_bridge.companion.task_forms import (
    DisputeForm,
    NewDaysForm,
    OnePageForm,
    PauseForm,
    StandInForm,
    TaskForm,
)
from mcp_bridge.contract.handoffs import Stage
from mcp_bridge.contract.household import Progress, TaskList, TaskResult
from mcp_bridge.household import cover_flags, history, overview
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import changed_tasks, editing, progress
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs import views as handoff_views
from mcp_bridge.household.models import Task
from mcp_bridge.household.tasks import adding, records, series, views
from mcp_bridge.household.tasks.changes import Change

Outcome = TaskResult | TaskList | Progress

blueprint = Blueprint("tasks", __name__, url_prefix="/tasks")


@blueprint.get("/<task_id>")
def show(task_id: str) -> str:
    with context.reading() as act:
        task = records.get(act, task_id)
        about_it = handoffs.for_task(act, task) + handoffs.for_series(act, task.series_id, [*Stage])
        seen = [each for each in dict.fromkeys(about_it) if handoffs.can_see(act, each)]
        earlier = filter(None, (act.session.get(Task, each) for each in task.after))
        repeating = series.of(act, task) if task.series_id else None
        return render_template(
            "tasks/show.html",
            task=views.view(act, task),
            row=task,
            act=act,
            steps=progress.open_steps(act, task),
            may_change=editing.may_change(act, task),
            can_answer_late=changed_tasks.can_answer_late(act, task),
            is_repeating=repeating and not repeating.ended and repeating.owner_id == task.owner_id,
            first=[each for each in earlier if records.can_see(act.me, each)],
            handoffs=[handoff_views.view(act, each) for each in seen],
            is_asking=any(each.stage == Stage.INVITED for each in seen),
            stage_label=tracker.label,
            events=history.timeline(act, about=[task.id, *(each.id for each in seen)]),
            members=act.members,
        )


@blueprint.route("/new", methods=["GET", "POST"])
def add() -> Response | str:
    with context.reading() as act:
        form, places = TaskForm(act), overview.place_names(act)
    if form.validate_on_submit():
        with form.showing_refusals():
            save = partial(adding.add, given=form.details(), repeat=form.repeat())
            return _show_outcome(presses.change_once("add_task", save, TaskResult))
    return render_template("tasks/form.html", form=form, task=None, places=places)


@blueprint.route("/<task_id>/edit", methods=["GET", "POST"])
def edit(task_id: str) -> Response | str:
    with context.reading() as act:
        task = records.get(act, task_id)
        form, places = TaskForm(act, task), overview.place_names(act)
    if form.validate_on_submit():
        with form.showing_refusals():
            save = _update(task_id, details=form.details(), whole_series=form.whole_series)
            return _show_outcome(presses.change_once("update_task", save, TaskResult))
    return render_template("tasks/form.html", form=form, task=task, places=places)


@blueprint.post("/<task_id>/<any(report, undo_report, acknowledge):step>")
def take_step(task_id: str, step: str) -> Response:
    presses.return_on_refusal(context.previous_page(_path(task_id)))
    result = context.change(step, lambda act: progress.take(act, step, task_id=task_id))
    return context.done(result.sentence, context.previous_page(_page_of(result)))


@blueprint.post("/<task_id>/answer-late")
def answer_late(task_id: str) -> Response:
    presses.return_on_refusal(_path(task_id))
    context.change("answer_late", lambda act: changed_tasks.answer_late(act, task_id))
    return presses.to_approvals("You have not agreed yet. Check it below, then accept it.")


@blueprint.post("/<task_id>/cancel")
def cancel(task_id: str) -> Response:
    save = _update(task_id, cancelled=True, whole_series="scope" in request.form)
    return _press(task_id, "update_task", save)


@blueprint.post("/<task_id>/restore")
def restore(task_id: str) -> Response:
    return _press(task_id, "update_task", _update(task_id, cancelled=False))


@blueprint.post("/<task_id>/resume")
def resume(task_id: str) -> Response:
    since = request.form.get("since", type=date.fromisoformat)
    return _press(task_id, "pause_series", lambda act: editing.end_pause(act, task_id, since))


@blueprint.post("/<task_id>/flag")
def flag(task_id: str) -> Response:
    needs_cover = request.form.get("needs_cover") == "yes"
    save = partial(cover_flags.flag_for_cover, task_ids=[task_id], needs_cover=needs_cover)
    return _press(task_id, "flag_for_cover", save)


@blueprint.route("/<task_id>/repeat", methods=["GET", "POST"])
def change_days(task_id: str) -> Response | str:
    with context.reading() as act:
        form = NewDaysForm(series.rule_with_weekday(series.of(act, records.get(act, task_id))))

    def save(act: Act) -> TaskResult:
        return editing.update(act, task_id, Change(days=form.days(), whole_series=True))

    return _form_page(task_id, form, "update_task", save)


@blueprint.route("/<task_id>/pause", methods=["GET", "POST"])
def pause(task_id: str) -> Response | str:
    form = PauseForm()

    def save(act: Act) -> TaskResult:
        return editing.pause(act, task_id, form.first_day_back(), form.since.data)

    return _form_page(task_id, form, "pause_series", save)


@blueprint.route("/<task_id>/stand-in", methods=["GET", "POST"])
def stand_in(task_id: str) -> Response | str:
    with context.reading() as act:
        noted = records.get(act, task_id).stand_in or ""
    form = StandInForm(noted_when_opened=noted)

    def save(act: Act) -> TaskResult:
        if noted and form.noted_when_opened.data != noted:
            form.noted_when_opened.data = noted
            sentence = f"There is a newer note: {noted}. To replace it, press the button again."
            raise Refusal("stale", sentence, about=task_id)
        return cover_flags.note_stand_in(act, task_id, form.name.data)

    return _form_page(task_id, form, "stand_in", save)


@blueprint.route("/<task_id>/dispute", methods=["GET", "POST"])
def dispute(task_id: str) -> Response | str:
    form = DisputeForm()

    def save(act: Act) -> Progress:
        return progress.take(act, "dispute", task_id=task_id, reason=form.reason.data)

    return _form_page(task_id, form, "dispute", save)


def _form_page(
    task_id: str, form: OnePageForm, action: str, save: Callable[[Act], Outcome]
) -> Response | str:
    """Show a short form about a task, or save it once it is valid."""
    with context.reading() as act:
        task = records.get(act, task_id)
    if form.validate_on_submit():
        with form.showing_refusals():
            return _show_outcome(context.change(action, save))
    return render_template("tasks/question.html", form=form, subject=task, back=_path(task_id))


def _press(task_id: str, action: str, save: Callable[[Act], Outcome]) -> Response:
    """Answer a button on a task's page."""
    presses.return_on_refusal(_path(task_id))
    return _show_outcome(context.change(action, save))


def _update(task_id: str, **change: Any) -> Callable[[Act], TaskResult]:
    return lambda act: editing.update(act, task_id, Change(**change))


def _show_outcome(result: Outcome) -> Response:
    if isinstance(result, Progress):
        return context.done(result.sentence, _page_of(result))
    if isinstance(result, TaskList):
        return context.done(result.sentence, _path(result.tasks[0].id))
    if not result.applied:
        return presses.to_approvals(result.sentence)
    return context.done(result.sentence, _path(result.id))


def _page_of(step: Progress) -> str:
    return _path(step.id) if step.id == step.task.id else f"/handoffs/{step.id}"


def _path(task_id: str) -> str:
    return f"/tasks/{task_id}"
