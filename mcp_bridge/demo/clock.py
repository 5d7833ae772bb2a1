"""The demo's household clock. It is stored, which is also what marks a store as a demo's."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from mcp_bridge.storage import Database, facts, signals
from mcp_bridge.storage.models import Fact

ZONE = ZoneInfo("America/New_York")
START = datetime(2027, 3, 8, 15, 0, tzinfo=ZONE)

_FACT = "demo_clock"


def is_demo(db: Database) -> bool:
    return facts.read(db, _FACT) is not None


class DemoClock:
    def __init__(self, db: Database) -> None:
        self._db = db

    @classmethod
    def begin(cls, db: Database) -> "DemoClock":
        facts.set_if_missing(db, _FACT, _stored(START))
        return cls(db)

    def now(self) -> datetime:
        return datetime.fromisoformat(facts.read(self._db, _FACT) or _stored(START))

    def set(self, moment: datetime) -> None:
        with self._db.write() as session:
            session.merge(Fact(name=_FACT, value=_stored(moment)))
            signals.publish(session, signals.ANYTHING)


def _stored(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat()
