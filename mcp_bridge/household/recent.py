"""Remembers each assistant's last change, so that "it" outlives an Alexa session."""

from datetime import timedelta

from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Recent

LASTS = timedelta(minutes=10)


def remember(act: Act, tool: str, subject_id: str | None, sentence: str) -> None:
    if act.actor.assistant_id:
        act.session.merge(
            Recent(
                member_id=act.me.id,
                assistant_id=act.actor.assistant_id,
                tool=tool,
                subject_id=subject_id,
                sentence=sentence,
                at=act.now,
            )
        )


def recall(act: Act) -> Recent | None:
    last = act.session.get(Recent, (act.me.id, act.actor.assistant_id or ""))
    return last if last and act.now - last.at <= LASTS else None
