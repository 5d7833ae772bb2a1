"""The household clock, which only the demo can move. Credentials always use real time."""

from datetime import UTC, datetime
from typing import Protocol


def real_now() -> datetime:
    return datetime.now(UTC)


class Clock(Protocol):
    def now(self) -> datetime: ...


class RealClock:
    def now(self) -> datetime:
        return real_now()
