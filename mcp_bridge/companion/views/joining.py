"""The pages for following an invitation, confirming an address, and starting a helped set-up."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.accounts import links
from mcp_bridge.accounts.models import Link, Purpose
from mcp_bridge.companion import limits, shown_once, signed_in
from mcp_bridge.companion.context import done, services
from mcp_bridge.companion.limits import limiter
from mcp_bridge.companion.people_forms import AddressForm
from mcp_bridge.companion.signed_in import caller, public
from mcp_bridge.coordinator import joining, signing_in

blueprint = Blueprint("joining", __name__)


@blueprint.route("/join/<secret>", methods=["GET", "POST"])
@public
@limiter.limit(limits.ATTEMPTS, methods=["POST"])
def join(secret: str) -> ResponseReturnValue:
    link = signing_in.open_link(services(), secret, Purpose.INVITATION)
    form, needs_proof = AddressForm(), joining.needs_proof(services(), link)
    # Whoever tries out a link that they made would become its invitee, and be signed out.
    if not signed_in.visitor() and form.validate_on_submit():
        with form.showing_refusals():
            if needs_proof:
                joining.ask_to_prove(services(), link, caller())
                shown_once.keep(url_for(".sent", secret=secret), form.email.data)
                return redirect(url_for(".sent", secret=secret), 303)
            signed_in.remember(joining.join(services(), link, caller()))
            welcome = f"Welcome, {link.member.name}. You have joined."
            return done(welcome, url_for("setup.checklist"))
    return render_template(
        "joining/join.html",
        form=form,
        needs_proof=needs_proof,
        needs_address=links.needs_address(link, caller().browser_hash),
        **_names(link),
    )


@blueprint.get("/join/<secret>/sent")
@public
def sent(secret: str) -> ResponseReturnValue:
    back = url_for(".join", secret=secret)
    if not (address := shown_once.recall()):
        return redirect(back, 303)
    return render_template("joining/sent.html", address=address, back=back)


@blueprint.route("/confirm-address/<secret>", methods=["GET", "POST"])
@public
@limiter.limit(limits.ATTEMPTS, methods=["POST"])
def confirm_address(secret: str) -> ResponseReturnValue:
    link = signing_in.open_link(services(), secret, Purpose.ADDRESS)
    form = AddressForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            joining.confirm_address(services(), link, caller())
            onward = "/account" if link.member.email else url_for("setup.checklist")
            return done("Your email address is confirmed.", onward)
    needs_address = links.needs_address(link, caller().browser_hash)
    return render_template(
        "joining/confirm_address.html",
        form=form,
        name=link.member.name,
        needs_address=needs_address,
    )


@blueprint.route("/helped/<secret>", methods=["GET", "POST"])
@public
@limiter.limit(limits.ATTEMPTS, methods=["POST"])
def start_help(secret: str) -> ResponseReturnValue:
    link = signing_in.open_link(services(), secret, Purpose.HELP)
    if request.method == "POST":
        signed_in.remember_help(joining.start_help(services(), link, caller()))
        return redirect(url_for("helping.steps"), 303)
    return render_template("joining/start_help.html", **_names(link))


@blueprint.route("/tablet/<secret>", methods=["GET", "POST"])
@public
@limiter.limit(limits.ATTEMPTS, methods=["POST"])
def sign_in_tablet(secret: str) -> ResponseReturnValue:
    link = signing_in.open_link(services(), secret, Purpose.TABLET)
    if request.method == "POST":
        signed_in.remember_beneath_help(joining.sign_in_tablet(services(), link, caller()))
        return done(f"This device stays signed in as {link.member.name}.", "/")
    return render_template("joining/tablet.html", owner=signed_in.owner(), **_names(link))


def _names(link: Link) -> dict[str, str]:
    with services().store.reading(signing_in.as_member(link.member)) as act:
        issuer = joining.inviter_name(act, link)
        return {"name": act.me.name, "household": act.household.name, "issuer": issuer}
