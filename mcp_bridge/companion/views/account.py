"""The pages of a member's own account: address, devices, assistants, data and leaving."""

import json

from flask import Blueprint, Response, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, SelectField
from wtforms.validators import InputRequired

from mcp_bridge.accounts import devices, links, passkeys, tokens
from mcp_bridge.accounts.models import Purpose
from mcp_bridge.companion import limits, signed_in
from mcp_bridge.companion.context import change, done, reading, services
from mcp_bridge.companion.forms import Form
from mcp_bridge.companion.limits import limiter
from mcp_bridge.companion.people_forms import AddressForm
from mcp_bridge.coordinator import (
    credentials,
    exporting,
    invitations,
    joining,
    membership,
    signing_in,
)
from mcp_bridge.household import holdings, people
from mcp_bridge.household.act import Act

blueprint = Blueprint("account", __name__, url_prefix="/account")


class ReminderForm(Form):
    minutes = SelectField(
        "Remind me before I must set out",
        choices={
            "": "Never",
            **{str(minutes): f"{minutes} minutes before" for minutes in (5, 15, 30)},
            "60": "An hour before",
        },
        coerce=lambda choice: int(choice) if choice else None,
    )


class DeletionForm(Form):
    sure = BooleanField(
        "I understand that this cannot be undone",
        [InputRequired("Tick the box if you want to delete your account.")],
    )


@blueprint.get("")
def index() -> str:
    with reading() as act:
        me, session = act.me, act.session
        return render_template(
            "account/index.html",
            who=signed_in.current(),
            unconfirmed=links.newest_working(session, me.id, Purpose.ADDRESS),
            devices=devices.of(session, me.id),
            own_passkeys=passkeys.of(session, me.id),
            assistants=tokens.assistants(session, me.id),
            reminder=ReminderForm(minutes=me.reminder_minutes),
            mcp_url=act.link(tokens.COORDINATOR_PATH),
        )


@blueprint.route("/address", methods=["GET", "POST"])
@limiter.limit(limits.SIGN_IN_MAILS, methods=["POST"])
def address() -> ResponseReturnValue:
    def ask(act: Act) -> None:
        passkeys.confirm(act, request.form.get("passkey"))
        joining.ask_to_confirm_address(act, signed_in.caller())

    form = AddressForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            change("change_address", ask)
            sentence = f"To finish, follow the link that is on its way to {form.email.data}."
            return done(sentence, url_for(".index"))
    can_mail = signing_in.can_mail(services())
    return render_template("account/address.html", form=form, can_mail=can_mail)


@blueprint.post("/reminders")
def reminders() -> ResponseReturnValue:
    form = ReminderForm()
    if not form.validate_on_submit():
        abort(400, "Choose one of the reminder times offered.")
    change("change_reminders", lambda act: people.set_reminder(act, form.minutes.data))
    return done("Saved.", url_for(".index"))


@blueprint.post("/devices/<device_id>/sign-out")
def sign_out_device(device_id: str) -> ResponseReturnValue:
    change("sign_out", lambda act: credentials.sign_out_device(act, device_id))
    return _signed_out("That device is signed out.")


@blueprint.post("/devices/sign-out-others")
def sign_out_others() -> ResponseReturnValue:
    this_one = signed_in.current().device.id
    change("sign_out", lambda act: credentials.sign_out_others(act, this_one))
    return _signed_out("Every other device is signed out.")


def _signed_out(message: str) -> ResponseReturnValue:
    with reading() as act:
        has_more = bool(credentials.passkeys_and_feed(act))
    return done(message, url_for(".lost_device" if has_more else ".index"))


@blueprint.route("/lost-device", methods=["GET", "POST"])
def lost_device() -> ResponseReturnValue:
    keys, answer = request.form.getlist("end"), request.form.get("passkey", "")
    form = Form()
    if form.validate_on_submit():
        with form.showing_refusals():
            change("end_lost", lambda act: credentials.end_lost(act, keys, answer))
            return done("Whatever you ticked has stopped working.", url_for(".index"))
    with reading() as act:
        choices = dict(map(credentials.describe, credentials.passkeys_and_feed(act)))
    if not choices:
        return redirect(url_for(".index"), 303)
    return render_template("account/lost_device.html", form=form, choices=choices)


@blueprint.post("/assistants/<assistant_id>/unlink")
def unlink(assistant_id: str) -> ResponseReturnValue:
    change("unlink_assistant", lambda act: credentials.unlink_assistant(act, assistant_id))
    return done("That assistant can no longer act for you.", url_for(".index"))


@blueprint.post("/operator-seen")
def operator_seen() -> ResponseReturnValue:
    change("clear_notice", credentials.acknowledge_operator)
    return done("That sign-in stays in your history.")


@blueprint.post("/export")
@limiter.limit(limits.EXPORTS)
def export() -> Response:
    document = exporting.export(services(), signed_in.current_actor())
    return Response(
        json.dumps(document, indent=2, ensure_ascii=False),
        mimetype="application/json",
        headers={"Content-Disposition": 'attachment; filename="family-relay.json"'},
    )


@blueprint.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    form = DeletionForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            actor = signed_in.current_actor()
            membership.delete_account(services(), actor, request.form.get("passkey"))
            signed_in.end()
            return done("Your account has been deleted.", url_for("sign_in.ask"))
    with reading() as act:
        return render_template(
            "account/delete.html",
            form=form,
            member=act.me,
            holdings=holdings.of(act, act.me),
            invited=invitations.invited_by(act, act.me),
            is_last=membership.is_last(act),
            needs_successor=membership.needs_successor(act),
        )
