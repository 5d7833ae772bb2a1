"""The skill's only way to the household: MCP calls within one turn's time."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from ask_sdk_core.handler_input import HandlerInput
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from mcp_bridge.common.mcp_client import CallFailed, KeptClient, TooSlow, Unauthorised

# Alexa gives up at about eight seconds. The rest of six is for speaking and the way back.
TURN_SECONDS = 5.5

Result = TypeVar("Result", bound=BaseModel)


@dataclass(frozen=True)
class Call:
    """One MCP call, as the simulator shows it."""

    name: str
    arguments: dict[str, Any]
    result: dict[str, Any]
    ms: float
    is_error: bool


class Refused(Exception):
    """A tool's expected "no". Left uncaught, its sentence is the turn's answer."""

    def __init__(self, code: str, sentence: str, details: dict[str, Any]) -> None:
        super().__init__(code)
        self.code = code
        self.sentence = sentence
        self.details = details


_observed: ContextVar[list[Call] | None] = ContextVar("observed_calls", default=None)


@contextmanager
def observing() -> Iterator[list[Call]]:
    """Collects the MCP calls of the turns that this thread runs meanwhile."""
    calls: list[Call] = []
    previous = _observed.set(calls)
    try:
        yield calls
    finally:
        _observed.reset(previous)


def calls_of(handler_input: HandlerInput) -> list[Call]:
    """The MCP calls made so far for this request."""
    attributes = handler_input.attributes_manager.request_attributes
    return cast(list[Call], attributes.setdefault("calls", []))


class Bridge:
    """Calls tools as one member, for one Alexa request."""

    def __init__(
        self, client: KeptClient, token: str | None, request_id: str, calls: list[Call]
    ) -> None:
        self._client = client
        self._token = token
        self._request_id = request_id
        self._calls = calls
        self._deadline = time.monotonic() + TURN_SECONDS
        self.writes = 0

    def read(self, tool: str, result: type[Result], /, **arguments: Any) -> Result:
        """Arguments that are None are left out. Raises `Refused` or `CallFailed`."""
        return result.model_validate(self._call(tool, arguments))

    def write(self, tool: str, result: type[Result], /, **arguments: Any) -> Result:
        """As `read`. If Alexa sends the same request twice, the second changes nothing."""
        self.writes += 1
        key = hashlib.sha256(f"{self._request_id} {tool} {self.writes}".encode()).hexdigest()
        return self.read(tool, result, **arguments, idempotency_key=key[:32])

    def hurry(self, seconds: float) -> None:
        """Shortens what is left of the turn, for an answer that must not wait."""
        self._deadline = min(self._deadline, time.monotonic() + seconds)

    def _call(self, tool: str, given: dict[str, Any]) -> dict[str, Any]:
        if not self._token:
            raise Unauthorised("The account is not linked.")
        arguments = to_jsonable_python({k: v for k, v in given.items() if v is not None})
        began = time.monotonic()
        try:
            if began >= self._deadline:
                raise CallFailed("The turn had no time left for this call.")
            answer = self._client.call(self._token, tool, arguments, seconds=self._deadline - began)
        except CallFailed as failure:
            code = "too_slow" if isinstance(failure, TooSlow) else "no_answer"
            self._note(tool, arguments, {"code": code, "sentence": str(failure)}, began, True)
            raise
        self._note(tool, arguments, answer.data, began, answer.is_error)
        if not answer.is_error:
            return answer.data
        if "code" not in answer.data or "sentence" not in answer.data:
            raise CallFailed(f"{tool} failed without a refusal.")
        raise Refused(answer.data["code"], answer.data["sentence"], answer.data)

    def _note(
        self,
        tool: str,
        arguments: dict[str, Any],
        result: dict[str, Any],
        began: float,
        is_error: bool,
    ) -> None:
        call = Call(tool, arguments, result, (time.monotonic() - began) * 1000, is_error)
        self._calls.append(call)
        if (observed := _observed.get()) is not None:
            observed.append(call)
