"""The pages of the first run: making a household, then a checklist that ends in a test message."""

from flask import Blueprint, redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.accounts import links, passkeys, tokens
from mcp_bridge.accounts.models import Purpose
from mcp_bridge.companion import limits, signed_in
from mcp_bridge.companion.context import change, reading, services
from mcp_bridge.companion.limits import limiter
from mcp_bridge.companion.people_forms import SetUpForm
from mcp_bridge.companion.signed_in import public
from mcp_bridge.coordinator import joining, membership, signing_in
from mcp_bridge.delivery import outbox
from mcp_bridge.household import people

blueprint = Blueprint("setup", __name__)


@blueprint.route("/set-up/<secret>", methods=["GET", "POST"])
@public
@limiter.limit(limits.ATTEMPTS, methods=["POST"])
def found_household(secret: str) -> ResponseReturnValue:
    signing_in.open_link(services(), secret, Purpose.SET_UP)
    form = SetUpForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            device = joining.found_household(
                services(),
                secret,
                signed_in.caller(),
                household=form.household.data,
                name=form.name.data,
                time_zone=form.time_zone.data,
                emergency_number=form.emergency_number.data,
            )
            signed_in.remember(device)
            return redirect(url_for(".checklist"), 303)
    return render_template("setup/found.html", form=form, can_mail=signing_in.can_mail(services()))


@blueprint.get("/welcome")
def checklist() -> str:
    with reading() as act:
        me, session = act.me, act.session
        tests = outbox.states(session, joining.test_topic(me.id))
        return render_template(
            "setup/checklist.html",
            me=me,
            household=act.household,
            others=[each for each in membership.everyone(act) if each.member is not me],
            unconfirmed=links.newest_working(session, me.id, Purpose.ADDRESS),
            has_passkey=bool(passkeys.of(session, me.id)),
            has_echo=tokens.has_echo(session, me.id),
            has_emergency_contact=people.has_noted_emergency_contact(act),
            test=tests[-1] if tests else None,
            can_mail=signing_in.can_mail(services()),
        )


@blueprint.post("/welcome/emergency-contact")
def note_emergency_contact() -> ResponseReturnValue:
    change("note_emergency_contact", people.note_emergency_contact)
    return redirect(url_for(".checklist", _anchor="emergency-contact"), 303)


@blueprint.post("/welcome/test")
@limiter.limit(limits.SIGN_IN_MAILS)
def send_test() -> ResponseReturnValue:
    change("send_test", joining.send_test)
    return redirect(url_for(".checklist", _anchor="test"), 303)
