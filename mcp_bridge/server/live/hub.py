"""Turns the database's signals into news for the pages that they concern.

An idle page costs one waiting coroutine. A burst of changes costs one look at the history for
each member that it concerns, however many pages they have open.
"""

import asyncio
import contextlib
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Collection
from dataclasses import dataclass, field

import anyio
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from mcp_bridge.accounts.devices import SIGNED_OUT
from mcp_bridge.accounts.models import Device
from mcp_bridge.common.clock import real_now
from mcp_bridge.household import history
from mcp_bridge.household.models import Event, Member, Role
from mcp_bridge.storage import Database, signals
from mcp_bridge.storage.database import cause_of

log = logging.getLogger(__name__)

GATHER_SECONDS = 0.2
SWEEP_SECONDS = 20.0
START = "start"  # the position of a page that has seen no history
_AT_A_TIME = 500


@dataclass(eq=False)
class Stream:
    """One open page. Only its latest news is kept, so a slow reader builds up nothing."""

    device_id: str
    member: Member
    position: str  # the random ID of the last history line seen; a count would reveal private lines
    news: str | None = None
    ending: str | None = None
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def topics(self) -> tuple[str, str]:
        return history.reader_topic(self.member.id), history.topic(self.member.household_id)

    def end(self, why: str) -> None:
        self.ending = why
        self.woken.set()


class Hub:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._streams: set[Stream] = set()
        self._by_topic: defaultdict[str, set[Stream]] = defaultdict(set)
        self._due: set[Stream] = set()
        self._named: set[Stream] = set()
        self._work = asyncio.Event()
        self._sweep_wanted = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self.threads = anyio.CapacityLimiter(4)

    @property
    def is_open(self) -> bool:
        return self._loop is not None

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        unsubscribe = self._db.signals.subscribe(self._on_signal)
        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._keep_sending_news)
                tasks.start_soon(self._keep_sweeping)
                yield
                tasks.cancel_scope.cancel()
        finally:
            unsubscribe()
            self._end_all()

    def close(self) -> None:
        """End every stream, from any thread. Browsers reconnect to whichever process is up."""
        if loop := self._loop:
            loop.call_soon_threadsafe(self._end_all)

    def count_pages(self, member_id: str) -> int:
        return len(self._by_topic.get(history.reader_topic(member_id), ()))

    def join(self, stream: Stream) -> None:
        self._streams.add(stream)
        for topic in stream.topics:
            self._by_topic[topic].add(stream)
        self._due.add(stream)  # It may have missed something on its way here.
        self._work.set()

    def leave(self, stream: Stream) -> None:
        self._streams.discard(stream)
        for topic in stream.topics:
            self._by_topic[topic].discard(stream)
            if not self._by_topic[topic]:
                del self._by_topic[topic]

    def _end_all(self) -> None:
        self._loop = None
        for stream in self._streams:
            stream.end("closing")

    def _on_signal(self, topic: str) -> None:
        """Pass a signal to the event loop if a page needs it. Every write waits for this."""
        if (loop := self._loop) and (
            topic in self._by_topic or topic in (SIGNED_OUT, signals.ANYTHING)
        ):
            loop.call_soon_threadsafe(self._mark_due, topic)

    def _mark_due(self, topic: str) -> None:
        if topic == SIGNED_OUT:
            self._sweep_wanted = True
        for stream in self._streams if topic == signals.ANYTHING else self._by_topic.get(topic, ()):
            # A signal with no new line, such as "your message has gone", is news too, unless it
            # was meant for the family and this is a helper.
            if topic != history.topic(stream.member.household_id):
                self._named.add(stream)
            elif stream.member.role == Role.HELPER:
                continue
            self._due.add(stream)
        self._work.set()

    async def _keep_sweeping(self) -> None:
        """Regularly look for expired sign-ins, and keep proxies from closing quiet streams."""
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            for stream in self._streams:
                stream.woken.set()
            self._mark_due(SIGNED_OUT)

    async def _keep_sending_news(self) -> None:
        while True:
            await self._work.wait()
            await asyncio.sleep(GATHER_SECONDS)
            self._work.clear()
            due, named, self._due, self._named = self._due, self._named, set(), set()
            checked = set(self._streams) if self._sweep_wanted else due & self._streams
            self._sweep_wanted = False
            if not checked:
                continue
            try:
                members, lines = await anyio.to_thread.run_sync(
                    self._read_members_and_lines, checked, due, limiter=self.threads
                )
            except SQLAlchemyError as error:
                log.warning("Live pages cannot reach the database: %s", cause_of(error))
                for stream in checked & due:
                    stream.end("closing")  # It resumes from its position when it reconnects.
                continue
            for stream in checked:
                if stream.device_id not in members:
                    stream.end("signed-out")
                    continue
                stream.member = members[stream.device_id]
                if stream in due:
                    _send_news(stream, *lines[stream.member.id], regardless=stream in named)

    def _read_members_and_lines(
        self, checked: set[Stream], due: set[Stream]
    ) -> tuple[dict[str, Member], dict[str, tuple[str, str]]]:
        with self._db.read() as session:
            members = _signed_in_members(session, {stream.device_id for stream in checked})
            concerned = {members[each.device_id] for each in due if each.device_id in members}
            return members, {member.id: _newest_line(session, member) for member in concerned}


def _send_news(stream: Stream, position: str, text: str, *, regardless: bool) -> None:
    moved = position != stream.position
    if moved or regardless:
        stream.position, stream.news = position, text if moved else stream.news or ""
        stream.woken.set()


def _newest_line(session: Session, member: Member) -> tuple[str, str]:
    """Return the ID and text of the last history line that this member may see."""
    lines = select(Event.id, Event.text).where(history.visible_to(member))
    line = session.execute(lines.order_by(Event.sequence.desc()).limit(1)).first()
    return (line.id, line.text) if line else (START, "")


def _signed_in_members(session: Session, device_ids: Collection[str]) -> dict[str, Member]:
    """Return the member on each of these devices that is still signed in, by device ID."""
    ids, found = list(device_ids), {}
    for offset in range(0, len(ids), _AT_A_TIME):
        rows = session.execute(
            select(Device.id, Member)
            .join(Member, Member.id == Device.member_id)
            .where(Device.id.in_(ids[offset : offset + _AT_A_TIME]), Device.expires_at > real_now())
        )
        found.update({device_id: member for device_id, member in rows if member.has_account})
    return found
