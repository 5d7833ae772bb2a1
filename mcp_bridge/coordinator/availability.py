"""Asks members' own endpoints, over MCP, whether they are free. Any failure is unknown.

A question holds a window and at most a task's ID. It never holds words: its subject can read it
on their Privacy Wall, and the task may be somebody's unapproved draft.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from mcp_bridge.accounts import tokens
from mcp_bridge.common.mcp_client import CallFailed, KeptClient
from mcp_bridge.contract.personal import Answer, FreeWindows, Window
from mcp_bridge.household.tasks.calendar_slots import TaskSlot
from mcp_bridge.storage.keys import InstallationKey

log = logging.getLogger(__name__)

PATIENCE_SECONDS = 4.0
MAX_THREADS = 12

Reply = TypeVar("Reply", bound=BaseModel)
Subject = TypeVar("Subject")


class AvailabilityQuestion(NamedTuple):
    member_id: str
    task_id: str | None
    start: datetime
    end: datetime


class Availability:
    """Use this outside any transaction. Until `client` is open, every answer is unknown."""

    def __init__(self, key: InstallationKey, client: KeptClient | None = None) -> None:
        self._key = key
        self.client = client

    def check(self, member_id: str, task_id: str | None, start: datetime, end: datetime) -> Answer:
        question = _window(start, end) | ({"task_id": task_id} if task_id else {})
        answer = self._ask(member_id, "check_availability", question, Answer)
        return answer or Answer(status="unknown")

    def check_each(self, questions: Sequence[AvailabilityQuestion]) -> list[Answer]:
        return _ask_in_parallel(lambda question: self.check(*question), questions)

    def check_slots(self, member_id: str, slots: Sequence[TaskSlot]) -> dict[TaskSlot, Answer]:
        answers = self.check_each([AvailabilityQuestion(member_id, *slot) for slot in slots])
        return dict(zip(slots, answers, strict=True))

    def check_all(self, member_ids: Iterable[str], slots: Sequence[TaskSlot]) -> dict[str, Answer]:
        """Return each member's answer for the first slot, but busy only if they are for all.

        Someone who is busy at first and not later is unknown. No more is asked than that needs.
        """

        def ask(member_id: str) -> Answer:
            first = self.check(member_id, *slots[0])
            if first.status == "busy":
                for slot in slots[1:]:
                    if (later := self.check(member_id, *slot)).status != "busy":
                        return Answer(status="unknown", conditions=later.conditions)
            return first

        members = list(dict.fromkeys(member_ids)) if slots else []
        return dict(zip(members, _ask_in_parallel(ask, members), strict=True))

    def free_windows(
        self, member_ids: Iterable[str], start: datetime, end: datetime
    ) -> dict[str, FreeWindows]:
        def ask(member_id: str) -> FreeWindows:
            found = self._ask(member_id, "free_windows", _window(start, end), FreeWindows)
            return found or FreeWindows(unknown=[Window(start=start, end=end)])

        members = list(dict.fromkeys(member_ids))
        return dict(zip(members, _ask_in_parallel(ask, members), strict=True))

    def _ask(
        self, member_id: str, tool: str, question: dict[str, Any], reply: type[Reply]
    ) -> Reply | None:
        if self.client is None:
            return None
        token, path = tokens.for_coordinator(self._key, member_id), tokens.personal_path(member_id)
        try:
            result = self.client.call(token, tool, question, path=path, seconds=PATIENCE_SECONDS)
            if not result.is_error:
                return reply.model_validate(result.data)
            why = str(result.data.get("code"))
        except (CallFailed, ValidationError) as error:
            why = type(error).__name__
        log.warning("A personal endpoint gave no answer to %s: %s", tool, why)
        return None


def _window(start: datetime, end: datetime) -> dict[str, Any]:
    return {"start": start.astimezone(UTC).isoformat(), "end": end.astimezone(UTC).isoformat()}


def _ask_in_parallel(ask: Callable[[Subject], Reply], subjects: Sequence[Subject]) -> list[Reply]:
    """Ask about each subject in parallel, so that slow endpoints' waits do not add up."""
    if len(subjects) < 2:
        return [ask(subject) for subject in subjects]
    with ThreadPoolExecutor(MAX_THREADS, "availability") as threads:
        return list(threads.map(ask, subjects))
