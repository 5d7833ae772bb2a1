"""A repeated request returns its first result, because a timed-out call may still finish."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from pydantic import BaseModel
from pydantic_core import to_jsonable_python
from sqlalchemy import Row, and_, bindparam, select, update

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import recent
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import IdempotencyRecord
from mcp_bridge.storage import rows

T = TypeVar("T")

_THIS_KEY = and_(
    IdempotencyRecord.member_id == bindparam("who"), IdempotencyRecord.key == bindparam("used")
)
_FIND = select(IdempotencyRecord.fingerprint, IdempotencyRecord.result).where(_THIS_KEY)
_SETTLE = update(IdempotencyRecord).where(_THIS_KEY)


@dataclass(frozen=True)
class Once:
    """One call of a writing tool."""

    key: str | None
    arguments: Mapping[str, Any]
    result_type: type[BaseModel]


def replay(act: Act, action: str, once: Once) -> BaseModel | None:
    """The first result of this call, if it has one: for a tool with slow work before its write."""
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
            _keep(act, action, once, record is None, None)
            recent.remember(act, action, refusal.about, refusal.sentence)
        raise
    shown = cast(BaseModel, result).model_dump(mode="json")
    _keep(act, action, once, record is None, shown)
    recent.remember(act, action, shown.get("id"), shown.get("sentence", ""))
    return result


def _fingerprint(action: str, once: Once) -> str:
    call = json.dumps([action, to_jsonable_python(once.arguments)], sort_keys=True)
    return hashlib.sha256(call.encode()).hexdigest()


def _find(act: Act, action: str, once: Once) -> Row[str, dict[str, Any] | None] | None:
    if once.key is None:
        return None
    record = act.session.connection().execute(_FIND, {"who": act.me.id, "used": once.key}).first()
    if record and record.fingerprint != _fingerprint(action, once):
        raise Refusal(
            "idempotency_conflict",
            "That idempotency key was already used for something else, so nothing was changed.",
        )
    return record


def _keep(act: Act, action: str, once: Once, is_new: bool, result: dict[str, Any] | None) -> None:
    if not is_new:
        act.session.connection().execute(
            _SETTLE, {"who": act.me.id, "used": once.key, "result": result}
        )
    elif once.key is not None:
        rows.append(
            act.session,
            IdempotencyRecord,
            member_id=act.me.id,
            key=once.key,
            fingerprint=_fingerprint(action, once),
            result=result,
            created_at=real_now(),
        )
