"""Tiny seeded problems, and a search that tries every person and minute for every task.

It knows no rule itself: `check` judges each partial plan. It shares no code with the planner.
"""

from graphlib import TopologicalSorter
from itertools import product
from random import Random

from tests.support.planning.check import Json, objective_of, plan_errors

HORIZON = 20


def best_objective(problem: Json) -> tuple[int, int, int] | None:
    """The least [dropped, reassigned, moved] of any plan, or None if there is no plan."""
    tasks = {task["id"]: task for task in problem["tasks"]}
    order = TopologicalSorter({name: task["after"] for name, task in tasks.items()}).static_order()
    to_do = [tasks[name] for name in order if tasks[name]["state"] != "done"]
    done = [task for task in tasks.values() if task["state"] == "done"]
    choices = {task["id"]: _choices_alone(problem, task) for task in to_do}
    best = None

    def extend(assignments: Json, dropped: list[str]) -> None:
        nonlocal best
        decided = len(assignments) + len(dropped)
        part = problem | {"tasks": done + to_do[:decided]}
        result = {"assignments": assignments, "dropped": dropped}
        objective = objective_of(part, result)
        if (best and objective >= best) or any(plan_errors(part, result)):
            return
        if decided == len(to_do):
            best = objective
            return
        task = to_do[decided]
        for choice in choices[task["id"]]:
            extend(assignments | {task["id"]: choice}, dropped)
        extend(assignments, [*dropped, task["id"]])

    if all(choices[task["id"]] or task["optional"] for task in to_do):
        extend({}, [])
    return best


def _choices_alone(problem: Json, task: Json) -> list[Json]:
    """Every person and minute that would do if this were the only task, least change first."""
    alone = problem | {"tasks": [task | {"after": []}]}
    results = [
        {"assignments": {task["id"]: {"person": person, "start": start}}, "dropped": []}
        for person, start in product(task["eligible"], range(HORIZON + 1))
    ]
    allowed = [result for result in results if not any(plan_errors(alone, result))]
    allowed.sort(key=lambda result: objective_of(alone, result))
    return [result["assignments"][task["id"]] for result in allowed]


def tiny_problem(seed: int) -> Json:
    """Awkward on purpose: one-way travel, zero lengths, split days, and tasks in every state."""
    rng = Random(seed)
    places = ["a", "b", "c"]
    travel = [[0 if i == j else rng.randint(0, 3) for j in range(3)] for i in range(3)]
    for via, i, j in product(range(3), repeat=3):
        travel[i][j] = min(travel[i][j], travel[i][via] + travel[via][j])
    names = ["p", "q", "r"][: rng.randint(1, 3)]
    people = [
        {"id": name, "start_place": rng.choice(places), "windows": _windows(rng, places)}
        for name in names
    ]
    tasks: list[Json] = []
    for number in range(rng.randint(2, 5)):
        earliest, duration = rng.randint(0, 10), rng.randint(0, 5)
        eligible = [name for name in names if rng.random() < 0.85]
        state = rng.choices(["open", "new", "fixed", "done"], [6, 2, 1, 1])[0]
        current = {"person": rng.choice(names), "start": earliest + rng.randint(0, 4)}
        tasks.append(
            {
                "id": f"t{number}",
                "place": rng.choice(places),
                "duration": duration,
                "setup": rng.choice([0, 0, 1, 2]),
                "earliest": earliest,
                "deadline": min(HORIZON, earliest + duration + rng.randint(2, 9)),
                "eligible": eligible,
                "after": [task["id"] for task in tasks if rng.random() < 0.15],
                "optional": rng.random() < 0.35,
                "state": "open" if state == "new" else state,
                "current": None if state == "new" else current,
            }
        )
    rng.shuffle(tasks)
    return {"places": places, "travel": travel, "people": people, "tasks": tasks}


def _windows(rng: Random, places: list[str]) -> list[Json]:
    first, pause = rng.randint(0, 3), rng.randint(6, 12)
    spans = rng.choice([[(first, HORIZON)], [(first, pause), (pause + 1, HORIZON)]])
    ends = [None, *places]
    return [
        {"start": start, "end": end, "place": rng.choice(ends), "end_place": rng.choice(ends)}
        for start, end in spans
    ]
