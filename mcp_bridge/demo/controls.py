"""The demo's controls: pick a person, move the clock, and start over."""

import hmac
import threading
from datetime import datetime, timedelta

from sqlalchemy import select
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.coordinator.services import Services
from mcp_bridge.demo import examples
from mcp_bridge.demo.clock import START, ZONE, DemoClock
from mcp_bridge.demo.mailbox import Mailbox
from mcp_bridge.household import text
from mcp_bridge.household.models import Household, Member
from mcp_bridge.storage.jobs import queue
from mcp_bridge.storage.jobs.loop import JobsLoop
from mcp_bridge.storage.keys import InstallationKey

SKIP_PATH = "/operator/skip"
LONGEST_SKIP = 366 * 24 * 60


def operator_secret(key: InstallationKey) -> str:
    return key.derive("demo operator").hex()


class Demo:
    def __init__(self, services: Services, loop: JobsLoop, mailbox: Mailbox | None) -> None:
        self.mailbox = mailbox
        self._services, self._loop = services, loop
        self._clock = DemoClock(services.db)
        self._moving = threading.Lock()

    def people(self) -> dict[str, list[Member]]:
        """Return the members who have an account, by the name of their household."""
        everyone = select(Household.name, Member).join(Member)
        people: dict[str, list[Member]] = {}
        with self._services.db.read() as session:
            for name, member in session.execute(everyone.order_by(Household.id, Member.position)):
                if member.has_account:
                    people.setdefault(name, []).append(member)
        return people

    def skip(self, minutes: int) -> datetime:
        """Move the clock on, stopping at each timer so that things happen in their real order."""
        if not 0 <= minutes <= LONGEST_SKIP:
            sentence = "The clock only goes forwards, by up to a year at a time."
            raise Refusal("bad_length", sentence, field="minutes")
        with self._moving:
            until = self._clock.now() + timedelta(minutes=minutes)
            self._loop.drain()
            while (now := self._clock.now()) < until:
                with self._services.db.read() as session:
                    due = queue.next_on_household_clock(session)
                self._clock.set(max(now, min(due or until, until)))
                self._loop.drain()
        return until

    def start_over(self) -> None:
        with self._moving:
            self._loop.drain()
            self._clock.set(START)
            examples.seed(self._services)
            if self.mailbox:
                self.mailbox.clear()
            self._clock.set(START)  # Tells open pages, now that there is something to show.

    async def skip_route(self, request: Request) -> PlainTextResponse:
        """Serve `family-relay skip`, which must prove that it has the installation's key."""
        expected = f"Bearer {operator_secret(self._services.key)}".encode()
        if not hmac.compare_digest(request.headers.get("authorization", "").encode(), expected):
            return PlainTextResponse("This demo uses a different data folder.", 403)
        try:
            now = await run_in_threadpool(self.skip, request.path_params["minutes"])
        except Refusal as refusal:
            return PlainTextResponse(refusal.sentence, 400)
        return PlainTextResponse(f"It is now {text.when(now, ZONE)}.")
