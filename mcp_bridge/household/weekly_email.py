"""When a reader's weekly email is written. `care.summary` writes it."""

from datetime import datetime

from mcp_bridge.delivery import outbox
from mcp_bridge.household.act import Act

TIMER = "weekly_email"


def key(reader_id: str) -> str:
    """Return the key of both someone's weekly email and its timer."""
    return f"weekly:{reader_id}"


def schedule(act: Act, reader_id: str, at: datetime) -> None:
    act.schedule(TIMER, at, key(reader_id), reader_id=reader_id)


def rewrite(act: Act, reader_id: str) -> None:
    """Have one that has not gone yet written again, from what its reader may now see."""
    if outbox.cancel(act.session, key(reader_id)):
        schedule(act, reader_id, act.now)
