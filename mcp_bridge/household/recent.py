"""Remembers each assistant's last change, so that "it" outlives an Alexa session."""

from datetime import timedelta

from sqlalchemy import and_, bindparam, insert, select, update

from mcp_bridge.contract.household import Recent as Recalled
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Recent

LASTS = timedelta(minutes=10)

# Built once, because every spoken turn runs them.
_THEIRS = and_(Recent.member_id == bindparam("who"), Recent.assistant_id == bindparam("through"))
_REPLACE = update(Recent).where(_THEIRS)
_RECALL = select(Recent.tool, Recent.subject_id, Recent.sentence).where(
    _THEIRS, Recent.at >= bindparam("since")
)


def remember(act: Act, tool: str, subject_id: str | None, sentence: str) -> None:
    if (assistant_id := act.actor.assistant_id) is None:
        return
    last = {"tool": tool, "subject_id": subject_id, "sentence": sentence, "at": act.now}
    theirs = {"who": act.me.id, "through": assistant_id}
    if not act.session.connection().execute(_REPLACE, theirs | last).rowcount:
        first = {"member_id": act.me.id, "assistant_id": assistant_id, **last}
        act.session.connection().execute(insert(Recent), first)


def recall(act: Act) -> Recalled | None:
    theirs = {"who": act.me.id, "through": act.actor.assistant_id, "since": act.now - LASTS}
    last = act.session.connection().execute(_RECALL, theirs).mappings().first()
    return Recalled(**last) if last else None
