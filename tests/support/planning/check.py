"""Check a result against a problem, by the rules in docs/planner.md. Shares no planner code."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, pairwise, product
from typing import Any

Json = dict[str, Any]


@dataclass(frozen=True)
class Verdict:
    errors: list[str]
    objective: tuple[int, int, int] | None = None  # only for a valid plan


def check(
    problem: Json, result: Json, is_feasible: Callable[[Json], bool] | None = None
) -> Verdict:
    """Optimality is never verified; a conflict is verified only with `is_feasible`."""
    faults = problem_errors(problem)
    try:
        status = result["status"]
        if faults:
            return Verdict([] if status == "invalid" else faults)
        if status not in ("feasible", "infeasible", "unknown"):
            return Verdict([f"status {status!r} for a valid problem"])
        if not isinstance(result["proven_optimal"], bool):
            return Verdict(["proven_optimal must be true or false"])
        if status != "infeasible" and result["conflict"]:
            return Verdict([f"a {status} result carries a conflict"])
        if status == "feasible":
            errors = list(plan_errors(problem, result))
            return Verdict(errors, None if errors else objective_of(problem, result))
        if result["assignments"] or result["dropped"] or result["proven_optimal"]:
            return Verdict([f"status {status} carries a plan"])
        return Verdict(
            list(_conflict_errors(problem, result, is_feasible)) if status == "infeasible" else []
        )
    except (KeyError, TypeError, AttributeError) as error:
        return Verdict([f"malformed result: {error!r}"])


def problem_errors(problem: Json) -> list[str]:
    """Say why a problem is invalid; empty if it is valid."""
    try:
        return list(_problem_errors(problem))
    except CycleError as error:
        return [f"cycle in after: {error.args[1]}"]
    except (KeyError, TypeError) as error:
        return [f"malformed problem: {error!r}"]


def required(problem: Json) -> set[str]:
    """Ids of the tasks that every plan must assign."""
    live = {t["id"]: t for t in problem["tasks"] if t["state"] != "done"}
    found: set[str] = set()
    todo = [name for name, task in live.items() if not task["optional"]]
    while todo:
        if (name := todo.pop()) in live and name not in found:
            found.add(name)
            todo += live[name]["after"]
    return found


def restrict(problem: Json, ids: set[str]) -> Json:
    """The problem with only these tasks, none optional, and the done ones."""
    keep = ids | {t["id"] for t in problem["tasks"] if t["state"] == "done"}
    tasks = [t for t in problem["tasks"] if t["id"] in keep]
    return problem | {
        "tasks": [
            t | {"optional": False, "after": [a for a in t["after"] if a in keep]} for t in tasks
        ]
    }


def _minutes(*values: object) -> bool:
    return all(type(v) is int and 0 <= v <= 1_000_000 for v in values)


def _lists(*values: object) -> bool:
    return all(isinstance(v, list) for v in values)


def _problem_errors(problem: Json) -> Iterator[str]:
    places, travel, people, tasks = (
        problem[key] for key in ("places", "travel", "people", "tasks")
    )
    if not _lists(places, travel, people, tasks):
        raise TypeError("places, travel, people and tasks must be lists")
    person_ids, task_ids = [p["id"] for p in people], [t["id"] for t in tasks]
    for ids in (places, person_ids, task_ids):
        if len(set(ids)) != len(ids) or not all(isinstance(i, str) and i for i in ids):
            yield f"ids must be unique non-empty strings: {ids}"
    n = len(places)
    if len(travel) != n or any(
        len(row) != n or not _minutes(*row) or row[i] for i, row in enumerate(travel)
    ):
        yield "travel must be a square matrix of minutes with a zero diagonal"
    elif any(travel[i][j] > travel[i][k] + travel[k][j] for i, j, k in product(range(n), repeat=3)):
        yield "travel breaks the triangle inequality"
    for p in people:
        windows = p["windows"]
        if not _lists(windows) or not all(
            _minutes(w["start"], w["end"]) and w["start"] <= w["end"] for w in windows
        ):
            yield f"{p['id']}: bad window"
        elif any(a["end"] >= b["start"] for a, b in pairwise(windows)):
            yield f"{p['id']}: windows touch, overlap or are out of order"
        named = {w[key] for w in windows for key in ("place", "end_place")} - {None}
        if not named | {p["start_place"]} <= set(places):
            yield f"{p['id']}: unknown place"
    for t in tasks:
        current = t["current"]
        if not _minutes(t["duration"], t["setup"], t["earliest"], t["deadline"]):
            yield f"{t['id']}: times must be whole minutes from 0 to 1,000,000"
        if not _lists(t["eligible"], t["after"]) or not isinstance(t["optional"], bool):
            yield f"{t['id']}: eligible and after must be lists, optional true or false"
        if (
            t["place"] not in places
            or set(t["eligible"]) - set(person_ids)
            or set(t["after"]) - set(task_ids)
        ):
            yield f"{t['id']}: unknown place, person or task"
        if t["state"] not in (("open",) if current is None else ("open", "fixed", "done")):
            yield f"{t['id']}: state must be open or, with a current assignment, fixed or done"
        if current is not None and not (
            current["person"] in person_ids and _minutes(current["start"])
        ):
            yield f"{t['id']}: bad current assignment"
    TopologicalSorter({t["id"]: t["after"] for t in tasks}).prepare()


def plan_errors(problem: Json, result: Json) -> Iterator[str]:
    tasks = {t["id"]: t for t in problem["tasks"]}
    people = {p["id"]: p for p in problem["people"]}
    index = {place: i for i, place in enumerate(problem["places"])}
    plan, dropped = result["assignments"], result["dropped"]
    done = {name: t["current"] for name, t in tasks.items() if t["state"] == "done"}
    if not _lists(dropped) or sorted([*plan, *dropped]) != sorted(tasks.keys() - done.keys()):
        yield "assignments and dropped must list each task that is not done exactly once"
        return
    if not all(a["person"] in people and _minutes(a["start"]) for a in plan.values()):
        yield "an assignment has an unknown person or a bad start"
        return
    end = {name: a["start"] + tasks[name]["duration"] for name, a in (done | plan).items()}

    def travel(a: str, b: str | None) -> int:
        return 0 if b is None else int(problem["travel"][index[a]][index[b]])

    def reaches(place: str, leaving: int, name: str) -> bool:
        return bool(
            leaving + travel(place, tasks[name]["place"]) + tasks[name]["setup"]
            <= plan[name]["start"]
        )

    yield from (
        f"{name}: dropped but not optional" for name in dropped if not tasks[name]["optional"]
    )
    trips: dict[tuple[str, int], list[str]] = {}
    for name, a in plan.items():
        task, person, start = tasks[name], people[a["person"]], a["start"]
        if person["id"] not in task["eligible"]:
            yield f"{name}: {person['id']} is not eligible"
        if start < task["earliest"] or end[name] > task["deadline"]:
            yield f"{name}: {start}-{end[name]} is outside {task['earliest']}-{task['deadline']}"
        if task["state"] == "fixed" and any(
            a[key] != task["current"][key] for key in ("person", "start")
        ):
            yield f"{name}: fixed but changed"
        yield from (
            f"{name}: must come after {b}" for b in task["after"] if b not in end or end[b] > start
        )
        for w in person["windows"]:
            arrives = reaches(w["place"] or person["start_place"], w["start"], name)
            if arrives and end[name] + travel(task["place"], w["end_place"]) <= w["end"]:
                trips.setdefault((person["id"], w["start"]), []).append(name)
                break
        else:
            yield f"{name}: fits no window of {person['id']}"
    for (who, _), names in trips.items():
        for x, y in combinations(names, 2):
            if not (reaches(tasks[x]["place"], end[x], y) or reaches(tasks[y]["place"], end[y], x)):
                yield f"{x} and {y}: {who} cannot do both"


def objective_of(problem: Json, result: Json) -> tuple[int, int, int]:
    plan = result["assignments"]
    pairs = [
        (t["current"], plan[t["id"]]) for t in problem["tasks"] if t["current"] and t["id"] in plan
    ]
    reassigned = sum(old["person"] != new["person"] for old, new in pairs)
    return (
        len(result["dropped"]),
        reassigned,
        sum(abs(old["start"] - new["start"]) for old, new in pairs),
    )


def _conflict_errors(
    problem: Json, result: Json, is_feasible: Callable[[Json], bool] | None
) -> Iterator[str]:
    ids = set(result["conflict"])
    if not ids or len(ids) != len(result["conflict"]) or not ids <= required(problem):
        yield "conflict must be a non-empty set of required tasks"
    elif is_feasible and is_feasible(restrict(problem, ids)):
        yield "the tasks in conflict can all be done"
    elif is_feasible and result.get("conflict_minimal", True):
        yield from (
            f"conflict does not need {i}"
            for i in sorted(ids)
            if not is_feasible(restrict(problem, ids - {i}))
        )
