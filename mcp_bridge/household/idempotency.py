"""Gives a repeated call its first result, because a call that timed out may still finish."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlalchemy import Row, bindparam, insert, select, update

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import recent
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import IdempotencyRecord

T = TypeVar("T")

# Every writing tool runs these, and building them costs more than running them.
_ADD = insert(IdempotencyRecord)
_FIND = select(IdempotencyRecord.fingerprint, IdempotencyRecord.result).filter_by(
    member_id=bindparam("me"), key=bindparam("used")
)


@dataclass(frozen=True)
class Once:
    """One call of a writing tool."""

    key: str | None
    arguments: Mapping[str, Any]
    result_type: type[BaseModel]


def replay(act: Act, action: str, once: Once) -> BaseModel | None:
    """Return this call's stored result, if any, so that a tool can skip its slow work."""
    record = _find(act, action, once)
    return once.result_type.model_validate(record.result) if record and record.result else None


def apply(act: Act, action: str, rule: Callable[[Act], T], once: Once) -> T:
    """Run the rule and store its result, or return the result that this call already has."""
    record = _find(act, action, once)
    if record and record.result:
        return cast(T, once.result_type.model_validate(record.result))
    try:
        result = rule(act)
    except Refusal as refusal:
        if refusal.keeps_changes:
            _store(act, action, once, record is None, None)
            recent.remember(act, action, refusal.about, refusal.sentence)
        raise
    shown = cast(BaseModel, result).model_dump(mode="json")
    _store(act, action, once, record is None, shown)
    recent.remember(act, action, shown.get("id"), shown.get("sentence", ""))
    return result


def _fingerprint(action: str, once: Once) -> str:
    call = json.dumps([action, to_jsonable_python(once.arguments)], sort_keys=True)
    return hashlib.sha256(call.encode()).hexdigest()


def _find(act: Act, action: str, once: Once) -> Row[str, dict[str, Any] | None] | None:
    if once.key is None:
        return None
    record = act.session.connection().execute(_FIND, {"me": act.me.id, "used": once.key}).first()
    if record and record.fingerprint != _fingerprint(action, once):
        raise Refusal(
            "idempotency_conflict",
            "That idempotency key was already used for something else, so nothing was changed.",
        )
    return record


def _store(act: Act, action: str, once: Once, is_new: bool, result: dict[str, Any] | None) -> None:
    if once.key is None:
        return
    connection, call = act.session.connection(), {"member_id": act.me.id, "key": once.key}
    if is_new:
        first = {"fingerprint": _fingerprint(action, once), "created_at": real_now()}
        connection.execute(_ADD, {**call, **first, "result": result})
    else:
        connection.execute(update(IdempotencyRecord).filter_by(**call).values(result=result))
