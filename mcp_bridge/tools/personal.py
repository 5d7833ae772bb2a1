"""The personal MCP server. One object serves every `/people/ID/mcp`; the token says whose."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated

import anyio
from mcp.types import CallToolResult, ToolAnnotations
from pydantic import AwareDatetime, BaseModel, Field
from sqlalchemy.exc import SQLAlchemyError

from mcp_bridge.common.actor import READ
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.personal import Answer, FreeWindows
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.models import Member
from mcp_bridge.personal import answers, wall
from mcp_bridge.personal.ics import Period
from mcp_bridge.personal.stores import PersonalStore
from mcp_bridge.storage.database import cause_of
from mcp_bridge.tools.bearer import current_actor
from mcp_bridge.tools.refusing import RefusingServer, answered, missing_scope, refused

log = logging.getLogger(__name__)

LONGEST_WINDOW = timedelta(days=31)

INSTRUCTIONS = """\
One member's calendar, as free, busy or unknown. It never says why. Unknown does not mean free.
The member can read every question and answer on their Privacy Wall page."""

Start = Annotated[AwareDatetime, Field(description="ISO 8601, with an offset.")]
End = Annotated[AwareDatetime, Field(description="Not included; at most 31 days after the start.")]
TaskId = Annotated[str | None, Field(max_length=64, description="The task that this is about.")]
Answering = Callable[[PersonalStore, tzinfo, Period, datetime], BaseModel]


class PersonalServer(RefusingServer):
    def __init__(self, services: Services) -> None:
        super().__init__(
            services,
            name="family-relay-personal",
            title="Family Relay: personal calendar",
            instructions=INSTRUCTIONS,
        )
        # Coordinator tools wait for these while holding the shared threads, and could take all.
        self._coordinator_threads = anyio.CapacityLimiter(16)
        # Nor may members' own assistants crowd the coordinator out, turning busy into unknown.
        self._assistant_threads = anyio.CapacityLimiter(2)
        for tool in (self.check_availability, self.free_windows):
            self.add_tool(
                tool,
                title=tool.__name__.replace("_", " ").capitalize(),
                annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False),
            )

    async def check_availability(
        self, start: Start, end: End, task_id: TaskId = None
    ) -> Annotated[CallToolResult, Answer]:
        """Whether the member is free for the whole window, with any conditions they published."""
        return await self._ask("check_availability", answers.availability, start, end, task_id)

    async def free_windows(self, start: Start, end: End) -> Annotated[CallToolResult, FreeWindows]:
        """Splits a window into the member's free, busy and unknown stretches."""
        return await self._ask("free_windows", answers.free_windows, start, end, None)

    async def _ask(
        self, tool: str, answering: Answering, start: datetime, end: datetime, task_id: str | None
    ) -> CallToolResult:
        actor = current_actor()
        question = {"start": start.isoformat(), "end": end.isoformat()}
        question |= {"task_id": task_id} if task_id else {}

        def answer() -> BaseModel:
            window = _checked_window(start, end)
            if READ not in actor.scopes:
                raise missing_scope(READ)
            if actor.assistant_id:
                self.count_call(f"personal:{actor.assistant_id}")
            with self.services.db.read() as session:
                zone = session.get_one(Member, actor.member_id).zone
            now = self.services.clock.now()
            with self.services.personal.write(actor.member_id) as own:
                found = answering(own, zone, window, now)
                said = found.model_dump(mode="json")
                wall.record(own, actor.assistant_name, tool, question, said, now)
            return found

        threads = self._assistant_threads if actor.assistant_id else self._coordinator_threads
        try:
            return answered(await anyio.to_thread.run_sync(answer, limiter=threads))
        except Refusal as refusal:
            return refused(refusal)
        except (SQLAlchemyError, OSError) as error:
            log.error("A personal store could not be used: %s", cause_of(error))
            return refused(Refusal("unavailable", "That calendar can't be reached just now."))


def _checked_window(start: datetime, end: datetime) -> Period:
    if not (start.year >= 1900 and end.year <= 2200):
        raise Refusal("invalid_arguments", "The window must be between the years 1900 and 2200.")
    if end <= start:
        raise Refusal("invalid_arguments", "The window must end after it starts.")
    if end - start > LONGEST_WINDOW:
        raise Refusal("invalid_arguments", f"Ask about {LONGEST_WINDOW.days} days at most.")
    return Period(start.astimezone(UTC), end.astimezone(UTC))
