"""Holds everything that a plan says, as plain values. Approval covers exactly these."""

from datetime import UTC, datetime
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict

from mcp_bridge.contract.plans import ChangeKind
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.tasks import timing


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Placement(_Value):
    """The parts of a task that a plan can change."""

    owner_id: str
    start: datetime | None
    minutes: int | None
    earliest: datetime | None
    deadline: datetime | None
    state: str = TaskState.OPEN

    @classmethod
    def of(cls, task: Task) -> Self:
        return cls.model_validate(task, from_attributes=True)

    @property
    def length(self) -> int:
        return self.minutes or timing.ASSUMED_MINUTES

    @property
    def span(self) -> tuple[datetime, datetime] | None:
        """The start and end, or None if the task is no longer to be done or has no time."""
        if self.start is None or self.state != TaskState.OPEN:
            return None
        return self.start, timing.end_of(self.start.astimezone(UTC), self.length)

    def allows(self, start: datetime, end: datetime) -> bool:
        """Return True if the owner has already agreed to these times."""
        if self.span is None:
            return False
        inside = (self.earliest or self.span[0]) <= start and end <= (self.deadline or self.span[1])
        return inside or (start, end) == self.span


class Fact(_Value):
    """A `Change` with its names looked up and its defaults filled in."""

    kind: ChangeKind | Literal["restored"]
    member_id: str | None = None
    task_id: str | None = None  # for `late`, the task that they were to set out for
    title: str | None = None
    minutes: int | None = None
    start: datetime | None = None
    end: datetime | None = None
    place_id: str | None = None
    restores: Placement | None = None

    def replaces(self, other: Self) -> bool:
        """Return True if both say the same kind of thing about the same subject."""
        if self.kind != other.kind:
            return False
        if self.kind == "added":
            return self.title == other.title
        if self.kind == "out":
            return (self.member_id, self.start) == (other.member_id, other.start)
        return (self.member_id or self.task_id) == (other.member_id or other.task_id)


class Absence(_Value):
    member_id: str
    start: datetime
    end: datetime
    late_from: str | None = None  # the place that a latecomer has yet to leave


class Entry(_Value):
    """One task of the day, before and after."""

    task_id: str
    version: int
    title: str
    place_id: str | None
    place: str | None
    before: Placement | None
    after: Placement
    reason: str = ""
    availability: Literal["free", "unknown"] = "unknown"

    @property
    def changed(self) -> bool:
        return self.before != self.after

    @property
    def owner_ids(self) -> set[str]:
        return {placement.owner_id for placement in (self.before, self.after) if placement}

    def needs_agreement(self, author_id: str) -> bool:
        """Return True for a new owner, or for times that the owner never agreed to."""
        if not self.changed or self.after.span is None:
            return False
        if self.after.owner_id != (self.before.owner_id if self.before else author_id):
            return True
        start, end = self.after.span
        agreed = self.before is not None and self.before.allows(start, self.after.deadline or end)
        return not agreed and self.after.owner_id != author_id


class PlanRequest(_Value):
    """The changes and the refusals that a plan must allow for."""

    author_id: str
    facts: tuple[Fact, ...]
    declined: tuple[tuple[str, str], ...] = ()  # member and task
    undoes: str | None = None


class Outline(PlanRequest):
    """A request with its answer: a plan, a conflict with remedies, or neither in time."""

    verdict: Literal["plan", "conflict", "unknown"]
    revision: int
    best: bool = False
    entries: tuple[Entry, ...] = ()
    absences: tuple[Absence, ...] = ()
    left_alone: tuple[str, ...] = ()  # the IDs of tasks that did not fit even before
    conflict: tuple[str, ...] = ()  # titles
    explanation: str = ""
    offers: tuple[Fact, ...] = ()

    @property
    def request(self) -> PlanRequest:
        return PlanRequest(**{name: getattr(self, name) for name in PlanRequest.model_fields})

    @property
    def moves(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.changed]

    @property
    def to_agree(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.needs_agreement(self.author_id)]

    @property
    def others_to_agree(self) -> list[str]:
        """The members who are asked. The author is not: approving accepts their own part."""
        owners = dict.fromkeys(entry.after.owner_id for entry in self.to_agree)
        return [member_id for member_id in owners if member_id != self.author_id]

    def entry(self, task_id: str) -> Entry:
        return next(entry for entry in self.entries if entry.task_id == task_id)
