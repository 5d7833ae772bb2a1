"""The pages for signing in, by a link or a passkey, and for signing out."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from mcp_bridge.accounts import links
from mcp_bridge.accounts.links import DeadLink
from mcp_bridge.accounts.models import Purpose
from mcp_bridge.companion import limits, shown_once, signed_in
from mcp_bridge.companion.context import done, services
from mcp_bridge.companion.limits import limiter
from mcp_bridge.companion.people_forms import AddressForm
from mcp_bridge.companion.signed_in import caller, local_path, public
from mcp_bridge.coordinator import signing_in
from mcp_bridge.household import addresses

blueprint = Blueprint("sign_in", __name__)


def _next_path() -> str | None:
    return local_path(request.args.get("next"))


def _caller_and_address() -> str:
    return f"{request.remote_addr} {addresses.normalise(request.form.get('email', ''))}"


# A household shares one IP address, so what is refused for one member must not count against it.
@blueprint.route("/sign-in", methods=["GET", "POST"])
@public
@limiter.limit(limits.SIGN_IN_MAILS, key_func=_caller_and_address, methods=["POST"])
@limiter.limit(
    limits.SIGN_IN_MAILS, methods=["POST"], deduct_when=lambda answer: answer.status_code == 303
)
def ask() -> ResponseReturnValue:
    form = AddressForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            signing_in.ask_for_link(services(), caller(), _next_path())
            shown_once.keep(url_for(".sent"), form.email.data)
            return redirect(url_for(".sent", next=_next_path()), 303)
    if request.method == "GET" and _next_path() and signed_in.visitor():
        return redirect(_next_path() or "/", 303)
    return _sign_in_page(form)


@blueprint.get("/sign-in/sent")
@public
def sent() -> ResponseReturnValue:
    if not (address := shown_once.recall()):
        return redirect(url_for(".ask", next=_next_path()), 303)
    return render_template("sign_in/sent.html", address=address, next=_next_path())


@blueprint.post("/sign-in/passkey")
@public
@limiter.limit(limits.ATTEMPTS)
def with_passkey() -> ResponseReturnValue:
    form = AddressForm()
    with form.showing_refusals():
        answer = request.form.get("passkey", "")
        signed_in.remember(signing_in.with_passkey(services(), answer, caller()))
        return redirect(_next_path() or "/", 303)
    return _sign_in_page(form)


@blueprint.route("/sign-in/<secret>", methods=["GET", "POST"])
@public
@limiter.limit(limits.ATTEMPTS, methods=["POST"])
def follow(secret: str) -> ResponseReturnValue:
    link = signing_in.open_link(services(), secret, Purpose.SIGN_IN, Purpose.OPERATOR)
    form = AddressForm()
    if form.validate_on_submit():
        with form.showing_refusals():
            signed_in.remember(signing_in.with_link(services(), link, caller()))
            return redirect(link.next_path or "/", 303)
    return render_template(
        "sign_in/follow.html",
        form=form,
        name=link.member.name,
        by_operator=link.purpose == Purpose.OPERATOR,
        needs_address=links.needs_address(link, caller().browser_hash),
    )


@blueprint.post("/sign-out")
@public
def sign_out() -> ResponseReturnValue:
    signed_in.end()
    onward = _next_path()
    if not (onward and onward.startswith(f"{links.PAGES[Purpose.INVITATION]}/")):
        onward = url_for(".ask", next=onward)
    return done("You are signed out on this device.", onward)


@blueprint.app_errorhandler(DeadLink)
def dead_link(refusal: DeadLink) -> ResponseReturnValue:
    status = 404 if refusal.code == "link_unknown" else 410
    return render_template("sign_in/dead_link.html", why=refusal.sentence), status


def _sign_in_page(form: AddressForm) -> str:
    return render_template(
        "sign_in/ask.html", form=form, next=_next_path(), can_mail=signing_in.can_mail(services())
    )
