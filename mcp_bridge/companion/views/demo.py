"""The demo's shortcuts: a person picker, the mailbox and the clock. `serve` has none of them."""

from flask import Blueprint, abort, current_app, redirect, render_template, request
from werkzeug import Response

from mcp_bridge.accounts.models import Method
from mcp_bridge.companion import context, filters, signed_in
from mcp_bridge.companion.signed_in import public
from mcp_bridge.demo.clock import ZONE
from mcp_bridge.demo.controls import Demo
from mcp_bridge.demo.mailbox import Mail
from mcp_bridge.household import text

MAIL_SHOWN = 40

blueprint = Blueprint("demo", __name__, url_prefix="/demo")


def greet_with_the_picker() -> Response | None:
    if request.path == "/" and context.services().demo and not signed_in.visitor():
        return redirect("/demo", 303)
    return None


@blueprint.get("")
@public
def picker() -> str:
    households = _demo().people()
    return render_template(
        "demo/picker.html",
        households=households,
        ids={member.name: member.id for people in households.values() for member in people},
        clock=text.when(context.now(), ZONE),
        next_path=signed_in.local_path(request.args.get("next")) or "/",
    )


@blueprint.post("/be")
@public
def be() -> Response:
    people = {member.id: member for each in _demo().people().values() for member in each}
    member = people.get(request.form.get("member", "")) or abort(404, "That person has left.")
    signed_in.start(member.id, Method.DEMO)
    page = signed_in.local_path(request.form.get("next")) or "/"
    return context.done(f"You are now {member.name}.", page)


@blueprint.get("/mailbox")
@public
def mailbox() -> str:
    demo = _demo()
    return render_template(
        "demo/mailbox.html",
        mail=demo.mailbox and demo.mailbox.messages[::-1][:MAIL_SHOWN],
        people={member.email: member for each in demo.people().values() for member in each},
        path_in=_path_in,
    )


@blueprint.post("/skip")
@public
def skip() -> Response:
    demo = _demo()
    minutes = request.form.get("minutes", type=int) or abort(400)
    now = text.when(demo.skip(minutes), ZONE)
    return context.done(f"{filters.duration(minutes)} passed. It is now {now}.", "/demo")


@blueprint.post("/start-over")
@public
def start_over() -> Response:
    _demo().start_over()
    return context.done("The demo is back at its beginning.", "/demo")


def _path_in(mail: Mail) -> str | None:
    """Return the path of the first link in a message that leads to our own site."""
    site = context.services().settings.url
    ours = (link.removeprefix(site) for link in mail.links if link.startswith(f"{site}/"))
    return next(ours, None)


def _demo() -> Demo:
    demo: Demo | None = current_app.extensions.get("demo")
    return demo or abort(404)
