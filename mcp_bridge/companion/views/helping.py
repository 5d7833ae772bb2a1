"""The pages of a helped set-up: its steps, its end, and reopening it with the member's code."""

import segno
from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField

from mcp_bridge.accounts import reach, tokens
from mcp_bridge.companion import limits, presses, shown_once, signed_in
from mcp_bridge.companion.context import change, done, reading, services
from mcp_bridge.companion.forms import Form
from mcp_bridge.companion.limits import limiter
from mcp_bridge.companion.signed_in import allowed_while_helping, current, current_actor
from mcp_bridge.coordinator import joining, reopening
from mcp_bridge.household import set_up_help
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member

blueprint = Blueprint("helping", __name__)


class CodeForm(Form):
    code = StringField(
        "The code", default="", render_kw={"inputmode": "numeric", "autocomplete": "off"}
    )


@blueprint.app_template_global()
def set_up_helper() -> Member | None:
    """Return whoever set the viewer up, if that person could be allowed to do so again."""
    with reading() as act:
        return reopening.first_helper(act)


@blueprint.get("/helping")
@allowed_while_helping
def steps() -> ResponseReturnValue:
    if not current().helped_by:
        return redirect("/", 303)
    with reading() as act:
        return render_template(
            "joining/helping.html",
            has_echo=tokens.has_echo(act.session, act.me.id),
            has_tablet=reach.has_page(act.session, act.me),
            reopener=set_up_help.reopener(act, act.me),
            emergency_number=act.household.emergency_number,
        )


@blueprint.route("/helping/tablet", methods=["GET", "POST"])
@allowed_while_helping
def tablet() -> ResponseReturnValue:
    if request.method == "POST":
        shown_once.keep(request.path, change("tablet_link", joining.tablet_link))
        return redirect(request.path, 303)
    if not (link := shown_once.recall()):
        return redirect(url_for(".steps"), 303)
    code = segno.make(link, error="m").svg_data_uri(scale=6, light="#fff")
    return render_template("joining/tablet_link.html", link=link, code=code)


@blueprint.post("/helping/finish")
@allowed_while_helping
def finish() -> ResponseReturnValue:
    who = current()
    if not who.helped_by:
        return redirect("/", 303)
    with reading() as act:
        if not (who.is_reopened or "anyway" in request.form or _has_a_way_in(act)):
            return render_template("joining/nothing_linked.html")
    change("finish_set_up", lambda act: reopening.close(act, act.me))
    signed_in.end()
    owner = signed_in.owner()
    is_theirs = owner and owner.member.id == who.member.id
    device = "stays signed in as them" if is_theirs else "no longer acts for them"
    return done(f"{who.member.name}’s set-up is finished, and this device {device}.", "/")


@blueprint.post("/helping/<any(allow, forbid):choice>")
@allowed_while_helping
def choose(choice: str) -> ResponseReturnValue:
    presses.return_on_refusal("/")
    rule = reopening.allow if choice == "allow" else reopening.forbid
    return done(change(f"{choice}_reopening", rule).sentence)


@blueprint.post("/account/set-up-code")
def show_code() -> str:
    presses.return_on_refusal("/account")
    given = change("give_set_up_code", lambda act: reopening.give_code(act, services().key))
    return render_template("joining/code.html", given=given)


@blueprint.route("/people/<member_id>/help-again", methods=["GET", "POST"])
@limiter.limit(limits.ATTEMPTS, methods=["POST"])
def reopen(member_id: str) -> ResponseReturnValue:
    presses.return_on_refusal("/people")
    with reading() as act:
        name, form = reopening.find_helped(act, member_id).name, CodeForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            typed, browser = form.code.data or "", request.user_agent.string
            secret = reopening.reopen(services(), current_actor(), member_id, typed, browser)
            signed_in.remember_help(secret)
            return redirect(url_for(".steps"), 303)
    return render_template("joining/reopen.html", form=form, name=name)


def _has_a_way_in(act: Act) -> bool:
    return tokens.has_echo(act.session, act.me.id) or reach.has_page(act.session, act.me)
