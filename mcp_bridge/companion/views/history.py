"""The page that lists every change and refusal that the viewer may see, newest first."""

from flask import Blueprint, render_template, request

from mcp_bridge.companion import context
from mcp_bridge.household import history

PAGE_LENGTH = 60

blueprint = Blueprint("history", __name__)


@blueprint.get("/history")
def show() -> str:
    with context.reading() as act:
        events = history.timeline(act, before=request.args.get("before"), limit=PAGE_LENGTH + 1)
        return render_template(
            "history.html",
            events=events[:PAGE_LENGTH],
            has_older=len(events) > PAGE_LENGTH,
            members=act.members,
        )
