from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import pytest
from sqlalchemy import select, update

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery import destinations, outbox, sending
from mcp_bridge.delivery.models import Destination, Message
from mcp_bridge.demo.mailbox import Mailbox
from mcp_bridge.storage import Database
from mcp_bridge.storage.jobs import Job
from mcp_bridge.storage.jobs.loop import JobsLoop
from mcp_bridge.storage.keys import InstallationKey

BEN = outbox.Recipient("ben", "Ben", "ben@example.test", "America/Toronto")


@dataclass
class PostOffice:
    """The delivery package alone, on a real database and a real SMTP server."""

    settings: Settings
    db: Database
    mailbox: Mailbox
    key: InstallationKey = field(default_factory=lambda: InstallationKey("for tests"))
    time: datetime = datetime(2027, 3, 15, 16, tzinfo=UTC)
    ben: outbox.Recipient = BEN

    def now(self) -> datetime:
        return self.time

    def configure(self, **settings) -> None:
        self.settings = Settings(**{**dict(self.settings), **settings})

    def post(self, **details) -> str:
        usual = {"to": BEN, "subject": "Hello", "body": "Words", "about": "x", "household_id": "h"}
        with self.db.write() as session:
            return outbox.post(session, now=self.time, **{**usual, **details}).id

    def loop(self) -> JobsLoop:
        deliver = partial(sending.deliver, self.settings, self.db, self.key, self)
        return JobsLoop(self.db, self, dict.fromkeys(outbox.WORKERS, deliver))

    def run(self) -> None:
        self.loop().drain()

    def send(self, **details) -> Message:
        message_id = self.post(**details)
        self.run()
        return self.message(message_id)

    def retry(self) -> None:
        """Runs what was put off in real time, without the wait."""
        with self.db.write() as session:
            past = real_now() - timedelta(seconds=1)
            session.execute(update(Job).filter_by(on_household_clock=False).values(due_at=past))
        self.run()

    def message(self, message_id: str) -> Message:
        with self.db.read() as session:
            return session.scalars(select(Message).filter_by(id=message_id)).one()

    def choose(self, **choices) -> None:
        with self.db.write() as session:
            destinations.choose(session, BEN, self.time, **{"quiet_hours": None, **choices})

    def add(self, kind: str, address: dict, recipient_id: str = BEN.id) -> None:
        with self.db.write() as session:
            destinations.add(
                session,
                self.key,
                recipient_id,
                kind=kind,
                label=kind,
                address=address,
                now=self.time,
            )

    def destinations(self) -> list[Destination]:
        with self.db.read() as session:
            return destinations.of(session, BEN.id)


@pytest.fixture
def office(tmp_path: Path, migrated_url: str) -> Iterator[PostOffice]:
    with Mailbox() as mailbox:
        settings = Settings(
            data=tmp_path,
            database_url=migrated_url,
            smtp_url=mailbox.url,
            allow_private_addresses=True,
        )
        db = Database(settings.database)
        yield PostOffice(settings, db, mailbox)
        db.close()
