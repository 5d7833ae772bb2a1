"""Notes that a request has been on its reader's screen, which is less than an answer."""

from flask import request

from mcp_bridge.companion import context
from mcp_bridge.household.agreements import asks


def note_opened(handoff_id: str | None = None) -> None:
    """Mark as opened the card for one handoff or, with none given, every card that waits."""
    if not _is_a_person_looking():
        return
    with context.reading() as act:
        has_new = bool(asks.unopened(act, handoff_id))
    if has_new:
        context.change("open_invitation", lambda act: asks.mark_opened(act, handoff_id))


def _is_a_person_looking() -> bool:
    is_prefetch = "prefetch" in request.headers.get("Sec-Purpose", "")
    return request.method == "GET" and not (context.is_refresh() or is_prefetch)
