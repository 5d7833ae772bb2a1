"""/talk: the simulator, speaking as the signed-in member, with each MCP call that it causes."""

import secrets
from typing import cast

from flask import Blueprint, current_app, redirect, render_template, request, session, url_for
from werkzeug import Response

from mcp_bridge.alexa.simulator import conversations
from mcp_bridge.alexa.simulator.conversations.models import StoredTurn
from mcp_bridge.alexa.simulator.models import LOCALES
from mcp_bridge.alexa.simulator.talk import Talk
from mcp_bridge.companion.context import services
from mcp_bridge.companion.signed_in import current_actor

blueprint = Blueprint("talk", __name__)


@blueprint.get("/talk")
def show() -> str:
    turns = _turns()
    return render_template(
        "talk.html",
        turns=turns,
        last=_last_in_this_browser(turns),
        locale=_locale(),
        has_model=_talk().model is not None,
        engine=session.get("talk_engine", "alexa"),
    )


@blueprint.post("/talk")
def say() -> Response:
    last = _last_in_this_browser(_turns())
    # A yes from a stale page, or a double click, must not answer a question that it never saw.
    is_stale = last is not None and request.form.get("after", str(last.id)) != str(last.id)
    if is_stale or "talk" not in session:
        session["talk"] = f"page-{secrets.token_hex(8)}"
    session["talk_engine"] = request.form.get("engine", "alexa")[:10]

    talk, text = _talk(), request.form.get("answer") or request.form.get("text", "")
    if talk.model and session["talk_engine"] == "model":
        talk.ask_model(current_actor(), session["talk"], text)
    else:
        talk.say_on_page(current_actor(), session["talk"], text, _locale())
    return redirect(url_for("talk.show", _anchor="latest"), 303)


@blueprint.post("/talk/clear")
def clear() -> Response:
    with services().db.write() as transaction:
        conversations.forget(transaction, current_actor().member_id)
    return redirect(url_for("talk.show"), 303)


def _talk() -> Talk:
    return cast(Talk, current_app.extensions["talk"])


def _turns() -> list[StoredTurn]:
    with services().db.read() as transaction:
        return conversations.recent(transaction, current_actor().member_id)


def _last_in_this_browser(turns: list[StoredTurn]) -> StoredTurn | None:
    """Return the newest turn of this browser's own conversation."""
    return next(
        (turn for turn in reversed(turns) if turn.conversation == session.get("talk")), None
    )


def _locale() -> str:
    return request.accept_languages.best_match(LOCALES, default="en-US")
