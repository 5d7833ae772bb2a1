"""Stores a member's recent turns with the simulator. They are private, and kept only briefly."""

import json
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from mcp_bridge.alexa.simulator.conversations.models import StoredTurn
from mcp_bridge.alexa.simulator.reply import EchoReply, Json
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.clock import real_now

KEPT_FOR = timedelta(hours=12)
KEPT_TURNS = 30
SESSION_LASTS = timedelta(minutes=10)
LONGEST_TEXT = 1000
LONGEST_RESULT = 6000


def state_of(session: Session, actor: Actor, conversation: str) -> Json:
    """Return the dialog state. It lapses with time, or once another assistant has spoken."""
    newest = session.execute(
        select(StoredTurn.assistant_id, StoredTurn.state)
        .filter_by(member_id=actor.member_id, conversation=conversation)
        .where(StoredTurn.at > real_now() - SESSION_LASTS)
        .order_by(StoredTurn.id.desc())
        .limit(1)
    ).first()
    return newest.state if newest and newest.assistant_id == actor.assistant_id else {}


def record(
    session: Session,
    actor: Actor,
    conversation: str,
    text: str,
    reply: EchoReply,
    exchange: Json | None = None,
) -> StoredTurn:
    turn = StoredTurn(
        member_id=actor.member_id,
        assistant_id=actor.assistant_id,
        assistant_name=actor.assistant_name,
        conversation=conversation,
        at=real_now(),
        text=_shortened(text, LONGEST_TEXT),
        intent=reply.intent,
        speech=reply.speech,
        ended=reply.ended,
        calls=[
            {
                "name": call.name,
                "ms": call.ms,
                "refusal": call.result.get("code", "failed") if call.is_error else None,
                "sentence": call.result.get("sentence"),
                "arguments": _as_json_text(call.arguments),
                "result": _as_json_text(call.result),
            }
            for call in reply.calls
        ],
        state=reply.state,
        exchange=exchange,
    )
    session.add(turn)
    session.flush()
    theirs = StoredTurn.member_id == actor.member_id
    newest = select(StoredTurn.id).where(theirs).order_by(StoredTurn.id.desc()).limit(KEPT_TURNS)
    session.execute(delete(StoredTurn).where(theirs, StoredTurn.id.not_in(newest)))
    return turn


def recent(session: Session, member_id: str) -> list[StoredTurn]:
    """Return the member's turns, oldest first."""
    theirs = (
        select(StoredTurn)
        .filter_by(member_id=member_id)
        .where(StoredTurn.at > real_now() - KEPT_FOR)
    )
    return list(session.scalars(theirs.order_by(StoredTurn.id)))


def forget(session: Session, member_id: str) -> None:
    session.execute(delete(StoredTurn).filter_by(member_id=member_id))


def prune(session: Session) -> None:
    session.execute(delete(StoredTurn).where(StoredTurn.at <= real_now() - KEPT_FOR))


def _as_json_text(value: Any) -> str:
    return _shortened(json.dumps(value, indent=2, ensure_ascii=False), LONGEST_RESULT)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"
