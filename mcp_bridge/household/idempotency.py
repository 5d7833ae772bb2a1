"""A repeated request returns its first result, because a timed-out call may still finish."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlalchemy import select

from mcp_bridge.clock import real_now
from mcp_bridge.household import recent
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import IdempotencyRecord
from mcp_bridge.refusal import Refusal

T = TypeVar("T")


@dataclass(frozen=True)
class Once:
    """One call of a writing tool."""

    key: str | None
    arguments: Mapping[str, Any]
    result_type: type[BaseModel]


def replay(act: Act, action: str, once: Once) -> BaseModel | None:
    """The first result of this call, if it has one."""
    record = _find(act, action, once)
    return once.result_type.model_validate(record.result) if record and record.result else None


def apply(act: Act, action: str, rule: Callable[[Act], T], once: Once) -> T:
    record = _find(act, action, once)
    if record and record.result:
        return cast(T, once.result_type.model_validate(record.result))
    try:
        result = rule(act)
    except Refusal as refusal:
        if refusal.keeps_changes:
            _keep(act, action, once, record, None)
            recent.remember(act, action, refusal.about, refusal.sentence)
        raise
    shown = cast(BaseModel, result).model_dump(mode="json")
    _keep(act, action, once, record, shown)
    recent.remember(act, action, shown.get("id"), shown.get("sentence", ""))
    return result


def _fingerprint(action: str, once: Once) -> str:
    call = json.dumps([action, to_jsonable_python(once.arguments)], sort_keys=True)
    return hashlib.sha256(call.encode()).hexdigest()


def _find(act: Act, action: str, once: Once) -> IdempotencyRecord | None:
    if once.key is None:
        return None
    record = act.session.scalar(
        select(IdempotencyRecord).filter_by(member_id=act.me.id, key=once.key)
    )
    if record and record.fingerprint != _fingerprint(action, once):
        raise Refusal(
            "idempotency_conflict",
            "That idempotency key was already used for something else, so nothing was changed.",
        )
    return record


def _keep(
    act: Act,
    action: str,
    once: Once,
    record: IdempotencyRecord | None,
    result: dict[str, Any] | None,
) -> None:
    if record:
        record.result = result
    elif once.key is not None:
        act.session.add(
            IdempotencyRecord(
                member_id=act.me.id,
                key=once.key,
                fingerprint=_fingerprint(action, once),
                result=result,
                created_at=real_now(),
            )
        )
