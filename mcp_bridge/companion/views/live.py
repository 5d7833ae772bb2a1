"""Gives `live.js` each page's position in the history, and the outcome of a card that has gone."""

from flask import Blueprint, Response, g, request

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context
from mcp_bridge.companion.signed_in import visitor
from mcp_bridge.household import history
from mcp_bridge.household.handoffs import records

blueprint = Blueprint("live", __name__)


@blueprint.before_app_request
def note_position() -> None:
    """Note the history's position before the view reads, so that no later change is missed."""
    is_page = request.method == "GET" and request.endpoint not in (None, "static")
    if is_page and not context.is_refresh() and visitor():
        with context.reading() as act:
            g.live_cursor = next((line.id for line in history.timeline(act, limit=1)), "start")


@blueprint.app_template_global()
def live_cursor() -> str:
    """Return the page's position, or "" for a form's answer, which cannot be fetched again."""
    return str(g.get("live_cursor", ""))


@blueprint.get("/outcome/<card_id>")
def outcome(card_id: str) -> Response:
    """Say who took the request on a card that has stopped waiting. Empty if nobody did."""
    with context.reading() as act:
        try:
            taker_id = records.get(act, card_id).recipient_id
        except Refusal:
            taker_id = None
        if taker_id is None:
            return Response(status=204)
        taker = act.members[taker_id]
        name = "you" if taker is act.me else taker.name
    return Response(f"Taken by {name}", mimetype="text/plain")
