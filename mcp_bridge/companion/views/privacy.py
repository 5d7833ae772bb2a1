"""The Privacy Wall: exactly what has been asked about the viewer, and what was answered."""

import json
from datetime import datetime
from functools import partial

from flask import Blueprint, render_template, request

from mcp_bridge.companion import context
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.personal.wall import KEPT_FOR, exchanges

PAGE_LENGTH = 30

blueprint = Blueprint("privacy", __name__)


@blueprint.get("/privacy-wall")
def wall() -> str:
    before = min(max(request.args.get("before", 0, type=int), 0), 2**31 - 1)
    with context.services().personal.read(current_actor().member_id) as own:
        found = exchanges(own, before=before, limit=PAGE_LENGTH + 1) if own else []
    return render_template(
        "privacy_wall.html",
        exchanges=found[:PAGE_LENGTH],
        has_older=len(found) > PAGE_LENGTH,
        days_kept=KEPT_FOR.days,
        moment=datetime.fromisoformat,
        exactly=partial(json.dumps, indent=2, ensure_ascii=False),
    )
