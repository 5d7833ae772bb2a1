"""Turns JSON into a `Problem`, or says exactly what is wrong with it."""

import json
import reprlib
from collections.abc import Container, Iterable
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from operator import sub
from typing import Any

from .problem import Assignment, Problem, ProblemPerson, ProblemTask, TripWindow

LAST_MINUTE = 1_000_000
MAX_BYTES = 5_000_000
MAX_PLACES = 200
MAX_PEOPLE = 100
MAX_TASKS = 1_000
MAX_WINDOWS = 500  # for each person


class InvalidProblem(ValueError):
    """The message names the cause."""


def read_problem(data: bytes) -> Problem:
    """Read a problem file in UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    if len(data) > MAX_BYTES:
        raise InvalidProblem(f"the file is larger than the limit of {MAX_BYTES:,} bytes")
    try:
        document = json.loads(data, object_pairs_hook=_without_repeated_keys, parse_float=_number)
    except RecursionError:
        raise InvalidProblem("the file is nested too deeply") from None
    except ValueError as error:
        raise InvalidProblem(f"the file is not valid JSON: {error}") from None
    return parse_problem(document)


def parse_problem(document: object) -> Problem:
    """Check decoded JSON against the format. Raises `InvalidProblem`."""
    top = _Fields(document, "the problem")
    places = _ids(top.items("places", MAX_PLACES), "place")
    person_fields = _by_id(top.items("people", MAX_PEOPLE), "person")
    task_fields = _by_id(top.items("tasks", MAX_TASKS), "task")
    travel = _travel(top.items("travel"), places)
    people = {name: _person(name, fields, travel) for name, fields in person_fields.items()}
    tasks = {
        name: _task(name, fields, travel, people, task_fields)
        for name, fields in task_fields.items()
    }
    try:
        TopologicalSorter({task.id: task.after for task in tasks.values() if task.after}).prepare()
    except CycleError as error:
        raise InvalidProblem(f"after has a cycle: {' -> '.join(error.args[1])}") from None
    return Problem(travel, people, tasks)


class _Fields:
    """A JSON object whose readers name the object and the key when a value is wrong."""

    def __init__(self, value: object, label: str) -> None:
        if not isinstance(value, dict):
            raise InvalidProblem(f"{label} must be an object, not {_shown(value)}")
        self.values = value
        self.label = label

    def error(self, complaint: str) -> InvalidProblem:
        return InvalidProblem(f"{self.label}: {complaint}")

    def get(self, key: str) -> Any:
        if key not in self.values:
            raise self.error(f"{key} is missing")
        return self.values[key]

    def minutes(self, key: str) -> int:
        value: int = self.get(key)
        if not _is_minutes(value):
            raise self.error(f"{key} {_not_minutes(value)}")
        return value

    def items(self, key: str, limit: int | None = None) -> list[Any]:
        value = self.get(key)
        if not isinstance(value, list):
            raise self.error(f"{key} must be a list, not {_shown(value)}")
        if limit is not None and len(value) > limit:
            raise self.error(f"{key} has {len(value):,} entries, and the limit is {limit:,}")
        return value

    def name(self, key: str, known: Container[str], kind: str) -> str:
        return self._known(self.get(key), key, known, kind)

    def name_or_null(self, key: str, known: Container[str], kind: str) -> str | None:
        return None if self.get(key) is None else self.name(key, known, kind)

    def names(self, key: str, known: Container[str], kind: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._known(each, key, known, kind) for each in self.items(key)))

    def _known(self, value: object, key: str, known: Container[str], kind: str) -> str:
        if not isinstance(value, str) or value not in known:
            raise self.error(f"{key} names an unknown {kind}, {_shown(value)}")
        return value


def _ids(values: Iterable[object], kind: str) -> list[str]:
    seen: dict[str, None] = {}
    for value in values:
        if not isinstance(value, str) or not value:
            raise InvalidProblem(f"a {kind}'s id must be a non-empty string, not {_shown(value)}")
        if value in seen:
            raise InvalidProblem(f"the {kind} id {_shown(value)} is used twice")
        seen[value] = None
    return list(seen)


def _by_id(values: list[Any], kind: str) -> dict[str, _Fields]:
    entries = [_Fields(value, f"{kind} {number}") for number, value in enumerate(values, 1)]
    named = dict(zip(_ids((entry.get("id") for entry in entries), kind), entries, strict=True))
    for name, entry in named.items():
        entry.label = f"{kind} {name[:60]!r}"
    return named


def _travel(rows: list[Any], places: list[str]) -> dict[str, dict[str, int]]:
    size = len(places)
    if len(rows) != size or any(not isinstance(row, list) or len(row) != size for row in rows):
        raise InvalidProblem(f"travel must have {size} rows of {size} minutes, one for each place")
    travel = {
        origin: dict(zip(places, row, strict=True))
        for origin, row in zip(places, rows, strict=True)
    }
    for origin, row in travel.items():
        for target, minutes in row.items():
            if not _is_minutes(minutes):
                raise InvalidProblem(f"travel from {origin} to {target} {_not_minutes(minutes)}")
        if row[origin]:
            raise InvalidProblem(f"travel from {origin} to itself must be 0")
    for origin, direct in travel.items():
        for via, onward in travel.items():
            if max(map(sub, direct.values(), onward.values())) > direct[via]:
                target = max(places, key=lambda place: direct[place] - onward[place])
                raise InvalidProblem(
                    f"travel breaks the triangle inequality: {origin} to {target} takes "
                    f"{direct[target]} minutes, but {direct[via] + onward[target]} through {via}"
                )
    return travel


def _person(name: str, fields: _Fields, places: Container[str]) -> ProblemPerson:
    start_place = fields.name("start_place", places, "place")
    windows = []
    for number, value in enumerate(fields.items("windows", MAX_WINDOWS), 1):
        entry = _Fields(value, f"{fields.label}, window {number}")
        window = TripWindow(
            entry.minutes("start"),
            entry.minutes("end"),
            entry.name_or_null("place", places, "place") or start_place,
            entry.name_or_null("end_place", places, "place"),
        )
        if window.end < window.start:
            raise entry.error("it ends before it starts")
        windows.append(window)
    if any(earlier.end >= later.start for earlier, later in pairwise(windows)):
        raise fields.error("windows must be in time order, and neither touch nor overlap")
    return ProblemPerson(name, tuple(windows))


def _task(
    name: str,
    fields: _Fields,
    places: Container[str],
    people: Container[str],
    tasks: Container[str],
) -> ProblemTask:
    current = None
    if fields.get("current") is not None:
        entry = _Fields(fields.get("current"), f"{fields.label}, current")
        current = Assignment(entry.name("person", people, "person"), entry.minutes("start"))
    state, optional = fields.get("state"), fields.get("optional")
    if state not in ("open", "fixed", "done"):
        raise fields.error(f"state must be open, fixed or done, not {_shown(state)}")
    if state != "open" and current is None:
        raise fields.error(f"a {state} task needs current")
    if not isinstance(optional, bool):
        raise fields.error(f"optional must be true or false, not {_shown(optional)}")
    return ProblemTask(
        id=name,
        place=fields.name("place", places, "place"),
        duration=fields.minutes("duration"),
        setup=fields.minutes("setup"),
        earliest=fields.minutes("earliest"),
        deadline=fields.minutes("deadline"),
        eligible=fields.names("eligible", people, "person"),
        after=fields.names("after", tasks, "task"),
        optional=optional,
        state=state,
        current=current,
    )


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values and values[key] != value:
            raise ValueError(f"the key {_shown(key)} has two different values in one object")
        values[key] = value
    return values


def _number(written: str) -> int | float:
    """Read 15.0 as 15, since JSON has one kind of number and many programs write it so."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _is_minutes(value: object) -> bool:
    return type(value) is int and 0 <= value <= LAST_MINUTE  # `type`, since True is an int


def _not_minutes(value: object) -> str:
    return f"must be whole minutes from 0 to {LAST_MINUTE:,}, not {_shown(value)}"


def _shown(value: object) -> str:
    return json.dumps(value) if value is None or isinstance(value, bool) else reprlib.repr(value)
