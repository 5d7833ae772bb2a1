"""Seeded household problems: a valid plan, then a disruption that breaks it."""

import math
from random import Random

from tests.support.planning.check import Json, check, problem_errors

DAY = 1440
# people, tasks, days, first minute of a day, last minute of a day
SIZES = {
    "3x8": (3, 8, 1, 900, 1110),
    "4x20": (4, 20, 1, 840, 1260),
    "6x50": (6, 50, 1, 420, 1260),
    "8x150": (8, 150, 7, 420, 1260),
}
NAMES = ["nora", "eli", "maya", "ruth", "omar", "theo", "ines", "sam"]
TEENS, COMMUTERS = {"maya", "theo"}, {"nora", "omar", "sam"}
PLACES = ["home", "office", "school", "library", "shop", "clinic", "pool", "park"]
# name, place, shortest, longest, setup, minutes it may slide, who may do it, chance it is optional
KINDS = [
    ("pickup", "school", 5, 15, 2, 15, "adults", 0.0),
    ("swim-run", "pool", 10, 20, 5, 20, "adults", 0.0),
    ("appointment", "clinic", 20, 45, 5, 0, "owner", 0.0),
    ("groceries", "shop", 20, 40, 0, 120, "adults", 0.2),
    ("library", "library", 10, 20, 2, 90, "owner", 0.5),
    ("dog-walk", "park", 20, 30, 0, 60, "anyone", 0.2),
    ("cook", "home", 25, 50, 5, 40, "anyone", 0.0),
    ("homework", "home", 20, 45, 0, 90, "owner", 0.0),
    ("call", "home", 15, 30, 0, 30, "owner", 0.1),
    ("chore", "home", 10, 30, 0, DAY, "anyone", 0.6),
]


def generate(size: str, seed: int, hits: int = 1) -> Json:
    """The same arguments give the same problem, perhaps infeasible, with `hits` disruptions."""
    rng = Random(f"{size}/{seed}/{hits}")
    while True:
        problem = base_plan(size, rng)
        assert plan_holds(problem)
        now = rng.choice(problem["tasks"][: len(problem["tasks"]) // 3])["current"]["start"] - 30
        _advance(problem, now)
        notes = [_disrupt(problem, rng) for _ in range(hits)]
        assert not problem_errors(problem)
        if not plan_holds(problem):
            return {"note": "; ".join(notes)} | problem


def plan_holds(problem: Json) -> bool:
    plan = {
        t["id"]: t["current"] for t in problem["tasks"] if t["state"] != "done" and t["current"]
    }
    result = {
        "status": "feasible",
        "proven_optimal": False,
        "assignments": plan,
        "dropped": [],
        "conflict": [],
    }
    return not check(problem, result).errors


def base_plan(size: str, rng: Random) -> Json:
    """A household whose current plan is valid; its tasks are in order of start."""
    n_people, n_tasks, days, first, last = SIZES[size]
    spots = [(rng.uniform(0, 16), rng.uniform(0, 16)) for _ in PLACES]
    travel = [[0 if a == b else 3 + math.ceil(math.dist(a, b)) for b in spots] for a in spots]
    people = [_person(name, days, first, last, rng) for name in NAMES[:n_people]]
    problem: Json = {"places": PLACES, "travel": travel, "people": people, "tasks": []}
    tasks: list[Json] = problem["tasks"]
    trips: dict[tuple[str, int], list[Json]] = {}
    while len(tasks) < n_tasks:  # throw tasks at the calendar and keep those that fit
        person = rng.choice(people)
        window = rng.choice(person["windows"])
        task = _task(
            len(tasks),
            person["id"],
            NAMES[:n_people],
            rng.randrange(window["start"], window["end"], 5),
            rng,
        )
        trip = trips.setdefault((person["id"], window["start"]), [])
        if _fits(problem, window, [*trip, task]):
            trip.append(task)
            tasks.append(task)
        elif rng.random() < 0.002:  # never get stuck on a full calendar
            tasks[:] = [t for t in tasks if t not in trip]
            trip.clear()
    tasks.sort(key=lambda t: t["current"]["start"])
    for i, task in enumerate(tasks):
        task["id"] = f"{task['id'].split('#')[0]}-{i}"
        earlier = [
            t["id"]
            for t in tasks[:i]
            if 0 <= task["current"]["start"] - _end(t) <= 90 and not t["optional"]
        ]
        if earlier and rng.random() < 0.2:
            task["after"] = [rng.choice(earlier)]
    return problem


def _person(name: str, days: int, first: int, last: int, rng: Random) -> Json:
    away = "office" if name in COMMUTERS else "school" if name in TEENS else None
    windows = []
    for day in range(days):
        spans: list[tuple[int, int, str, str]] = [
            (first + rng.randrange(0, 45, 15), last, "home", "home")
        ]
        if away and day < 5:
            spans = [(first, 525, "home", away)] if first < 525 else []
            spans.append((max(first, rng.randrange(870, 975, 15)), last, away, "home"))
        windows += [
            {"start": day * DAY + s, "end": day * DAY + e, "place": a, "end_place": b}
            for s, e, a, b in spans
        ]
    return {"id": name, "start_place": "home", "windows": windows}


def _task(number: int, owner: str, names: list[str], start: int, rng: Random) -> Json:
    kinds = [k for k in KINDS if k[6] != "adults" or owner not in TEENS]
    kind, place, shortest, longest, setup, slide, who, optional = rng.choice(kinds)
    duration = rng.randrange(shortest, longest + 1, 5)
    helpers = [n for n in names if who == "anyone" or (who == "adults" and n not in TEENS)]
    return {
        "id": f"{kind}#{number}",
        "place": place,
        "duration": duration,
        "setup": setup,
        "earliest": max(0, start - rng.randint(0, slide)),
        "deadline": start + duration + rng.randint(slide // 3, slide),
        "eligible": [n for n in names if n == owner or (n in helpers and rng.random() < 0.8)],
        "after": [],
        "optional": rng.random() < optional,
        "state": "open" if slide else "fixed",
        "current": {"person": owner, "start": start},
    }


def _end(task: Json) -> int:
    return int(task["current"]["start"] + task["duration"])


def _travel(problem: Json, a: str, b: str) -> int:
    return int(problem["travel"][PLACES.index(a)][PLACES.index(b)])


def _fits(problem: Json, window: Json, trip: list[Json]) -> bool:
    time, place = window["start"], window["place"]
    for task in sorted(trip, key=_end):
        if time + _travel(problem, place, task["place"]) + task["setup"] > task["current"]["start"]:
            return False
        time, place = _end(task), task["place"]
    return bool(time + _travel(problem, place, window["end_place"]) <= window["end"])


def _advance(problem: Json, now: int) -> None:
    """Move the clock: a task that somebody has already set out for counts as done."""
    for person in problem["people"]:
        mine = [t for t in problem["tasks"] if t["current"]["person"] == person["id"]]
        for w in person["windows"]:
            for task in [t for t in mine if w["start"] <= t["current"]["start"] <= w["end"]]:
                if (
                    task["current"]["start"]
                    - task["setup"]
                    - _travel(problem, w["place"], task["place"])
                    < now
                ):
                    task["state"] = "done"
                    w.update(start=_end(task), place=task["place"])
            w["start"] = max(w["start"], now)
        person["windows"] = [w for w in person["windows"] if w["start"] <= w["end"]]


def _disrupt(problem: Json, rng: Random) -> str:
    live = [t for t in problem["tasks"] if t["state"] != "done" and t["current"]]
    if not live:
        return "nothing"
    task = rng.choice(live[:12])
    person = next(p for p in problem["people"] if p["id"] == task["current"]["person"])
    start, minutes = task["current"]["start"], rng.randrange(15, 65, 5)
    window = next((w for w in person["windows"] if w["end"] >= start), None)
    kind = rng.choice(["late", "late", "out", "longer", "urgent", "traffic"])
    if kind == "late" and window:
        window["start"] = min(window["end"], window["start"] + minutes)
        return f"{person['id']} is {minutes} minutes late"
    if kind == "out" and window:
        person["windows"].remove(window)
        for t in live:  # the family has already called off what nobody else can do
            if (
                t["eligible"] == [person["id"]]
                and window["start"] <= t["current"]["start"] <= window["end"]
            ):
                t["optional"] = True
        return f"{person['id']} is out"
    if kind == "longer":
        task["duration"] += minutes
        task["deadline"] += minutes
        return f"{task['id']} takes {minutes} minutes longer"
    if kind == "urgent":
        adults = [p["id"] for p in problem["people"] if p["id"] not in TEENS]
        new = {
            "id": f"urgent-{len(problem['tasks'])}",
            "place": "clinic",
            "duration": minutes,
            "setup": 5,
        }
        new |= {
            "earliest": start,
            "deadline": start + minutes + 30,
            "eligible": adults,
            "after": [],
        }
        problem["tasks"].append(new | {"optional": False, "state": "open", "current": None})
        return f"an urgent {minutes}-minute clinic visit"
    problem["travel"] = [[math.ceil(1.5 * m) for m in row] for row in problem["travel"]]
    return "traffic makes every trip half as long again"
