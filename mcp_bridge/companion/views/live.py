"""Gives each page the position in the history from which `live.js` follows it."""

from flask import Blueprint, g, request

from mcp_bridge.companion import context
from mcp_bridge.companion.signed_in import visitor
from mcp_bridge.household import history

blueprint = Blueprint("live", __name__)


@blueprint.before_app_request
def note_position() -> None:
    """Before the view reads anything, so that a change made meanwhile is not missed."""
    is_page = request.method == "GET" and request.endpoint not in (None, "static")
    if is_page and not context.is_refresh() and visitor():
        with context.reading() as act:
            g.live_cursor = next((line.id for line in history.timeline(act, limit=1)), "start")


@blueprint.app_template_global()
def live_cursor() -> str:
    """Empty for the answer to a form, which cannot be fetched again."""
    return str(g.get("live_cursor", ""))
