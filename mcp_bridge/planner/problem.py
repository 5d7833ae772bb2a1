"""The planner's input and result. docs/planner.md defines every field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

State = Literal["open", "fixed", "done"]
Status = Literal["feasible", "infeasible", "unknown", "invalid"]


class Assignment(NamedTuple):
    person: str
    start: int


class TripWindow(NamedTuple):
    """One trip: the person is at `place` at `start`, and must be at `end_place` by `end`."""

    start: int
    end: int
    place: str
    end_place: str | None


class ProblemPerson(NamedTuple):
    id: str
    windows: tuple[TripWindow, ...]


class ProblemTask(NamedTuple):
    id: str
    place: str
    duration: int
    setup: int
    earliest: int
    deadline: int
    eligible: tuple[str, ...]
    after: tuple[str, ...]
    optional: bool
    state: State
    current: Assignment | None


@dataclass(frozen=True)
class Problem:
    """A valid problem. Make one with `parse_problem`, which checks it."""

    travel: Mapping[str, Mapping[str, int]]
    people: Mapping[str, ProblemPerson]
    tasks: Mapping[str, ProblemTask]


@dataclass(frozen=True)
class Result:
    status: Status
    proven_optimal: bool = False
    assignments: Mapping[str, Assignment] = field(default_factory=dict)
    dropped: tuple[str, ...] = ()
    conflict: tuple[str, ...] = ()
    conflict_minimal: bool = True
    cause: str | None = None

    def as_json(self) -> dict[str, Any]:
        result: dict[str, Any] = {
            "status": self.status,
            "proven_optimal": self.proven_optimal,
            "assignments": {task: given._asdict() for task, given in self.assignments.items()},
            "dropped": list(self.dropped),
            "conflict": list(self.conflict),
        }
        if not self.conflict_minimal:
            result["conflict_minimal"] = False
        if self.cause:
            result["cause"] = self.cause
        return result
