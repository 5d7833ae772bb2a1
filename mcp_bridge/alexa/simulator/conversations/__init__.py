"""A member's recent turns with the simulator. They are private, and kept only briefly."""

import json
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from mcp_bridge.alexa.simulator.conversations.models import Turn
from mcp_bridge.alexa.simulator.reply import Json, Reply
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.clock import real_now

KEPT_FOR = timedelta(hours=12)
KEPT_TURNS = 30
SESSION_LASTS = timedelta(minutes=10)
LONGEST_TEXT = 1000
LONGEST_RESULT = 6000


def state_of(session: Session, actor: Actor, conversation: str) -> Json:
    """A question lapses with time, or once another assistant has spoken: no stray yes finds it."""
    newest = session.execute(
        select(Turn.assistant_id, Turn.state)
        .filter_by(member_id=actor.member_id, conversation=conversation)
        .where(Turn.at > real_now() - SESSION_LASTS)
        .order_by(Turn.id.desc())
        .limit(1)
    ).first()
    return newest.state if newest and newest.assistant_id == actor.assistant_id else {}


def record(
    session: Session,
    actor: Actor,
    conversation: str,
    text: str,
    reply: Reply,
    exchange: Json | None = None,
) -> Turn:
    turn = Turn(
        member_id=actor.member_id,
        assistant_id=actor.assistant_id,
        assistant_name=actor.assistant_name,
        conversation=conversation,
        at=real_now(),
        text=_shortened(text, LONGEST_TEXT).replace("\0", ""),  # PostgreSQL stores no NUL.
        intent=reply.intent,
        speech=reply.speech,
        ended=reply.ended,
        calls=[
            {
                "name": call.name,
                "ms": call.ms,
                "refusal": call.result.get("code", "failed") if call.is_error else None,
                "sentence": call.result.get("sentence"),
                "arguments": _shown(call.arguments),
                "result": _shown(call.result),
            }
            for call in reply.calls
        ],
        state=reply.state,
        exchange=exchange,
    )
    session.add(turn)
    session.flush()
    theirs = Turn.member_id == actor.member_id
    newest = select(Turn.id).where(theirs).order_by(Turn.id.desc()).limit(KEPT_TURNS)
    session.execute(delete(Turn).where(theirs, Turn.id.not_in(newest)))
    return turn


def recent(session: Session, member_id: str) -> list[Turn]:
    """Oldest first."""
    theirs = select(Turn).filter_by(member_id=member_id).where(Turn.at > real_now() - KEPT_FOR)
    return list(session.scalars(theirs.order_by(Turn.id)))


def forget(session: Session, member_id: str) -> None:
    session.execute(delete(Turn).filter_by(member_id=member_id))


def prune(session: Session) -> None:
    session.execute(delete(Turn).where(Turn.at <= real_now() - KEPT_FOR))


def _shown(value: Any) -> str:
    return _shortened(json.dumps(value, indent=2, ensure_ascii=False), LONGEST_RESULT)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"
