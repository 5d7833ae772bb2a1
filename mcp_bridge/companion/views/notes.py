"""The pages for reading, searching, writing and tidying notes, and for what is new."""

from datetime import timedelta
from functools import partial

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField, TextAreaField

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context, presses
from mcp_bridge.companion.forms import CheckboxesField, Form, checked_by
from mcp_bridge.contract.notes import NoteView
from mcp_bridge.household import history, members, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import emergency, messages
from mcp_bridge.household.models import Role
from mcp_bridge.household.notes import consents, news, reading, writing
from mcp_bridge.household.tasks import records

HERE = "/notes"
TASKS_AROUND = timedelta(days=4)

blueprint = Blueprint("notes", __name__)
blueprint.add_app_template_global(reading.page, "notes_page")


@blueprint.app_template_global()
def has_new_notes() -> bool:
    with context.reading() as act:
        return news.has_new_notes(act)


class NoteForm(Form):
    text = TextAreaField("What do you want to note?", [checked_by(writing.checked_text)])
    about = CheckboxesField("Who is it about?", description="Anyone whom it names counts anyway.")
    task_id = SelectField("Which task is it about?", default="")

    def __init__(self, act: Act, text: str, about: list[str], task_id: str | None) -> None:
        super().__init__(data={"text": text, "about": about, "task_id": task_id or ""})
        people = (each for each in members.present(act) if each.role != Role.NEIGHBOUR)
        self.about.choices = {each.id: each.name for each in people}
        near = records.between(act, act.now - TASKS_AROUND, act.now + TASKS_AROUND, untimed=True)
        tasks = [*([records.get(act, task_id)] if task_id else ()), *near]
        self.task_id.choices = {"": "None"} | {t.id: records.describe(act, t) for t in tasks}

    def parts(self) -> tuple[str, list[str], str | None]:
        return self.text.data or "", self.about.data or [], self.task_id.data or None


@blueprint.get(HERE)
def show() -> str:
    search, cursor = request.args.get("search", "").strip(), request.args.get("cursor")
    task_id = request.args.get("task")
    presses.return_on_refusal(HERE)
    with context.reading() as act:
        is_front = not (search or cursor or task_id)
        return render_template(
            "notes/list.html",
            found=reading.page(act, search=search, task_id=task_id, cursor=cursor),
            pinned=reading.page(act, pinned=True).notes if is_front else [],
            is_front=is_front,
            search=search,
            task_id=task_id,
            own=consents.own(act),
        )


@blueprint.get(f"{HERE}/whats-new")
def whats_new() -> str:
    with context.reading() as act:
        new = news.since_last_look(act)
        pinned = reading.page(act, pinned=True).notes
    if (new.notes or new.visits) and not context.is_refresh():
        last = new.notes[-1].id if new.notes else None
        context.change("mark_news_seen", partial(news.mark_seen, note_id=last))
    return render_template("notes/new.html", new=new, pinned=pinned)


@blueprint.get(f"{HERE}/<note_id>")
def one(note_id: str) -> str:
    presses.return_on_refusal(HERE)
    with context.reading() as act:
        return render_template(
            "notes/show.html",
            note=_view(act, note_id),
            events=history.timeline(act, about=[note_id]),
            members=act.members,
        )


@blueprint.route(f"{HERE}/write", methods=["GET", "POST"])
def write() -> ResponseReturnValue:
    with context.reading() as act:
        form = NoteForm(act, "", [], request.args.get("task"))
    return _draft_from(form, "Write a note")


@blueprint.route(f"{HERE}/<note_id>/correct", methods=["GET", "POST"])
def correct(note_id: str) -> ResponseReturnValue:
    with context.reading() as act:
        note = reading.get(act, note_id)
        form = NoteForm(act, note.text, note.about.split(), reading.view(act, note).task_id)
    return _draft_from(form, "Correct your note", corrects=note_id)


@blueprint.route(f"{HERE}/drafts/<proposal_id>", methods=["GET", "POST"])
def change_draft(proposal_id: str) -> ResponseReturnValue:
    with context.reading() as act:
        proposal = proposals.get(act, proposal_id)
        if proposal.kind != writing.KIND:
            abort(404)
        proposals.require_open(act, proposal)
        old = writing.NoteContent.model_validate(proposal.content)
        form = NoteForm(act, old.text, old.about.split(), old.task_id)
        corrects = proposal.subject_id if old.is_correction else None
    return _draft_from(form, "Change your note", corrects=corrects, replaces=proposal_id)


@blueprint.post(f"{HERE}/<note_id>/pin")
def pin(note_id: str) -> ResponseReturnValue:
    presses.return_on_refusal(HERE)
    result = context.change("pin_note", lambda act: writing.pin(act, note_id, "on" in request.form))
    return context.done(result.sentence, HERE)


@blueprint.post(f"{HERE}/<note_id>/remove")
def remove(note_id: str) -> ResponseReturnValue:
    presses.return_on_refusal(HERE)
    result = context.change("remove_note", lambda act: writing.remove(act, note_id))
    return context.done(result.sentence, HERE)


def _view(act: Act, note_id: str) -> NoteView:
    return reading.view(act, reading.get(act, note_id))


def _draft_from(
    form: NoteForm, title: str, *, corrects: str | None = None, replaces: str | None = None
) -> ResponseReturnValue:
    """Show the form, or put up its card. Words that may not be a note can go as a message."""
    words, about, task_id = form.parts()
    message_to, instead_to = request.form.get("message_to"), []

    def draft(act: Act) -> str:
        if replaces:
            proposals.discard(act, proposals.get(act, replaces))
        if message_to:
            proposal_id = messages.draft(act, message_to.splitlines(), words).proposal_id
        else:
            old = reading.get(act, corrects) if corrects else None
            proposal_id = writing.draft(act, words, about, task_id, old).proposal_id
        proposals.submit(act, proposals.get(act, proposal_id))
        return proposal_id

    with context.reading() as act:
        if request.method == "POST" and (guidance := emergency.guidance_if_needed(act, words)):
            flash(f"If someone needs help now, do not wait for this. {guidance}", "problem")
    if form.validate_on_submit():
        try:
            card = context.change("propose_notify" if message_to else "propose_note", draft)
            return redirect(url_for("approvals.show", _anchor=card), 303)
        except Refusal as refusal:
            form.add_error(refusal.sentence, refusal.field)
            instead_to = refusal.details.get("message_instead_to", [])
    return render_template("notes/form.html", form=form, title=title, instead_to=instead_to)
