"""Checking in, writing a message, and what others have shared."""

from functools import partial

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue
from wtforms import SelectChoice, StringField, TextAreaField

from mcp_bridge.assistant import wording
from mcp_bridge.companion.context import change, done, reading, services
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.forms import CheckboxesField, Form, checked_by, one_or_more
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import (
    address_book,
    alerts,
    check_ins,
    emergency,
    messages,
    sharing_warnings,
    status,
    summary,
    told,
)
from mcp_bridge.household.notes import news
from mcp_bridge.household.text import paragraphs

blueprint = Blueprint("care", __name__)

PAGE = "/check-ins"


class CheckInForm(Form):
    words = StringField("How are you today? (optional)", description="Only you can read this.")


def _checked_words(typed: str | None) -> str:
    return paragraphs(typed or "", "message", messages.TEXT_LIMIT)


class MessageForm(EditingForm):
    recipients = CheckboxesField("Who is it for?", [one_or_more("Choose who should be told.")])
    text = TextAreaField("What do you want to say?", [checked_by(_checked_words)])


@blueprint.route(PAGE, methods=["GET", "POST"])
def overview() -> ResponseReturnValue:
    form, guidance = CheckInForm(), None
    if form.validate_on_submit():
        words = form.words.data or ""
        if words != request.form.get("guidance_seen_for"):
            with reading() as act:
                guidance = emergency.guidance_if_needed(act, words)
        if guidance is None:
            with form.showing_refusals():
                saved = change(
                    "check_in", partial(check_ins.check_in, words=words, guidance_seen=True)
                )
                return done(saved.sentence, PAGE)
    with reading() as act:
        others = [
            (status.get(act, member.id), summary.weekly(act, member.id).weeks[0])
            for member in status.sharing_with_me(act)
        ]
        return render_template(
            "care/overview.html",
            form=form,
            guidance=guidance,
            own=status.get(act),
            own_week=summary.own_week(act),
            others=others,
            visits_and_notes=news.week_in_words(act),
            recent=check_ins.own(act, limit=5),
            told=told.latest(act, 5),
            has_model=bool(services().settings.model_url),
        )


@blueprint.post(f"{PAGE}/dismiss")
def dismiss() -> ResponseReturnValue:
    change("dismiss", lambda act: sharing_warnings.dismiss(act, request.form.get("topic", "")))
    return redirect("/", 303)


@blueprint.get(f"{PAGE}/record")
def record() -> str:
    with reading() as act:
        return render_template(
            "care/record.html",
            recent=check_ins.own(act, limit=200),
            told=told.latest(act, 200),
        )


@blueprint.post(f"{PAGE}/in-words")
def in_words() -> str:
    """Show the week as the model words it. It is a POST because each view spends a call."""
    with reading() as act:
        week = summary.weekly(act)
        facts = summary.facts_for_model(act, week)
    week.ai_wording = wording.reword(services(), current_actor().member_id, facts)
    return render_template("care/in_words.html", summary=week)


@blueprint.route("/messages/new", methods=["GET", "POST"])
def new_message() -> ResponseReturnValue:
    form = _message_form()

    def draft(act: Act) -> str:
        drafted = messages.draft(act, form.recipients.data or [], form.text.data or "")
        return _submit(act, drafted.id)

    if form.validate_on_submit():
        with form.showing_refusals():
            return redirect(change("propose_notify", draft), 303)
    return render_template("care/message.html", form=form, title="Write a message")


@blueprint.route("/messages/<message_id>", methods=["GET", "POST"])
def edit_message(message_id: str) -> ResponseReturnValue:
    with reading() as act:
        proposal = messages.get(act, message_id)
        if request.method == "GET":  # Saving is refused on the form, which keeps what was typed.
            proposals.require_open(act, proposal)
    content = messages.MessageContent.model_validate(proposal.content)
    form = _message_form(recipients=content.ids, text=content.text)

    def edit(act: Act) -> str:
        messages.edit(act, message_id, form.recipients.data or [], form.text.data or "")
        return _submit(act, message_id)

    if form.validate_on_submit():
        with form.showing_refusals():
            return redirect(change("edit_message", edit), 303)
    return render_template("care/message.html", form=form, title="Change your message")


@blueprint.post("/alerts/<alert_id>/on-it")
def on_it(alert_id: str) -> ResponseReturnValue:
    result = change(
        "answer_alert", lambda act: alerts.on_it(act, address_book.reader(act.me), alert_id)
    )
    return done(result.sentence, PAGE)


@blueprint.post("/alerts/<alert_id>/all-clear/<any(spoke, saw, heard):evidence>")
def all_clear(alert_id: str, evidence: alerts.Evidence) -> ResponseReturnValue:
    result = change(
        "all_clear",
        lambda act: alerts.all_clear(act, address_book.reader(act.me), alert_id, evidence),
    )
    return done(result.sentence, PAGE)


def recipient_choices(act: Act) -> list[SelectChoice]:
    return [
        SelectChoice(each.id, each.name) for each in address_book.of(act, act.me) if each.reachable
    ]


def _message_form(**values: object) -> MessageForm:
    form = MessageForm(data=values)
    with reading() as act:
        form.recipients.choices = recipient_choices(act)
    return form


def _submit(act: Act, message_id: str) -> str:
    proposal = messages.get(act, message_id)
    proposals.submit(act, proposal)
    return proposals.card_path(proposal)
