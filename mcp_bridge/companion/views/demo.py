"""The demo's shortcuts: a person picker, the mailbox and the clock. `serve` has none of them."""

from dataclasses import dataclass

from flask import Blueprint, abort, current_app, redirect, render_template, request
from werkzeug import Response

from mcp_bridge.accounts.models import Method
from mcp_bridge.companion import context, filters, signed_in
from mcp_bridge.companion.signed_in import public
from mcp_bridge.demo.clock import ZONE
from mcp_bridge.demo.controls import Demo
from mcp_bridge.demo.mailbox import Mail
from mcp_bridge.household import text

SKIPS = (15, 60, 6 * 60, 24 * 60)
MAIL_SHOWN = 40


@dataclass(frozen=True)
class Story:
    title: str
    speaker: str
    says: str
    then: str


STORIES = (
    Story(
        "Hand off",
        "Priya",
        "ask Sam to bring the package in",
        "Say yes. Nothing reaches Sam until Priya approves on her page. Then be Sam, and accept.",
    ),
    Story(
        "Find cover",
        "Maya",
        "I can't take Mum to the clinic on Thursday",
        "Say yes, and approve. Decline as Arun, approve asking Elena, and accept as her.",
    ),
    Story(
        "Replan",
        "Nora",
        "I'm 25 minutes late",
        "Say yes. The afternoon changes only once Nora approves and Eli accepts.",
    ),
    Story(
        "Check in",
        "Ruth",
        "check in for me, feeling good today",
        "It stays private. Then say “please let Sarah know how I’m doing today”.",
    ),
)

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
        stories=STORIES,
        skips=SKIPS,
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
    """The page of ours that a message leads to."""
    site = context.services().settings.url
    ours = (link.removeprefix(site) for link in mail.links if link.startswith(f"{site}/"))
    return next(ours, None)


def _demo() -> Demo:
    demo: Demo | None = current_app.extensions.get("demo")
    return demo or abort(404)
