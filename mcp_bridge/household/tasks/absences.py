"""The days on which a member is away. Others learn only that they are not available."""

from collections.abc import Iterable
from datetime import date

from pydantic import BaseModel

from mcp_bridge.household.models import Member, Task


class Absence(BaseModel):
    """Days in the member's own time zone, both included."""

    first_day: date
    last_day: date
    known: list[str] = []  # the IDs of their tasks on those days that they have been shown

    def covers(self, day: date) -> bool:
        return self.first_day <= day <= self.last_day


def of(member: Member) -> list[Absence]:
    """Return a member's absences in order. No two overlap, and some may be over."""
    stored = sorted((member.away or {}).items())
    return [Absence(first_day=date.fromisoformat(first), **rest) for first, rest in stored]


def store(member: Member, absences: Iterable[Absence]) -> None:
    member.away = {
        each.first_day.isoformat(): each.model_dump(mode="json", exclude={"first_day"})
        for each in absences
    }


def is_away_for(member: Member, task: Task) -> bool:
    """Return True if the task is on one of the member's days away.

    The copy that stands for a whole series is on no one day, so it never is.
    """
    is_whole_series = task.series_id is not None and task.occurs_on is None
    day = task.start.astimezone(member.zone).date() if task.start else task.day
    return day is not None and not is_whole_series and any(each.covers(day) for each in of(member))
