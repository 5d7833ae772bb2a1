"""Notes that an invitation has been on its reader's screen, which is less than an answer."""

from flask import request

from mcp_bridge.companion import context
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import answers, records


def note_opened(handoff_id: str | None = None) -> None:
    """For one handoff, or for all that wait."""
    if not _is_a_person_looking():
        return
    with context.reading() as act:
        waiting = [each.id for each in records.awaiting_me(act) if answers.unopened(act, each)]
    opened = [each for each in waiting if handoff_id in (None, each)]

    def mark(act: Act) -> None:
        for each in opened:
            answers.mark_opened(act, each)

    if opened:
        context.change("open_invitation", mark)


def _is_a_person_looking() -> bool:
    is_prefetch = "prefetch" in request.headers.get("Sec-Purpose", "")
    return request.method == "GET" and not (context.is_refresh() or is_prefetch)
