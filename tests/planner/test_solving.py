import json
from collections import Counter
from pathlib import Path

import pytest

from mcp_bridge.planner import parse_problem, solve, solving
from mcp_bridge.planner.conflicts import shrink
from mcp_bridge.planner.model import Effort
from mcp_bridge.planner.rules import Rules
from tests.support.planning.check import check
from tests.support.planning.exhaustive import best_objective, tiny_problem
from tests.support.planning.generate import SIZES, generate

EXAMPLE = Path(__file__).parents[2] / "docs/examples/nora-late.json"


def answer(problem, seconds=30):
    return solve(parse_problem(problem), seconds).as_json()


def afternoon(**changes):
    problem = json.loads(EXAMPLE.read_text())
    for task in problem["tasks"]:
        task |= changes.get(task["id"], {})
    return problem


def overload(errands, *, optional):
    """Two people who can each fit three errands into the evening."""
    places = ["home", *(f"shop {number}" for number in range(errands))]
    window = {"start": 0, "end": 95, "place": None, "end_place": "home"}
    errand = {"duration": 20, "setup": 1, "earliest": 0, "deadline": 95, "eligible": ["a", "b"]}
    errand |= {"after": [], "optional": optional, "state": "open", "current": None}
    return {
        "places": places,
        "travel": [[0 if a == b else 4 for b in places] for a in places],
        "people": [{"id": name, "start_place": "home", "windows": [window]} for name in "ab"],
        "tasks": [errand | {"id": place, "place": place} for place in places[1:]],
    }


@pytest.fixture(params=["local repair", "whole model", "whole model with crowding"])
def each_stage(request, monkeypatch):
    """Small problems never get past the first stage unless they are made to."""
    if request.param != "local repair":
        monkeypatch.setattr(solving, "LARGEST_REPAIR", 0)
    if request.param == "whole model with crowding":
        monkeypatch.setattr(solving, "WHOLE", solving.WHOLE[-1:])
    return request.param


def test_every_stage_agrees_with_exhaustive_search(each_stage):
    seen = Counter()
    for seed in range(120):
        problem = tiny_problem(f"{each_stage} {seed}")
        result, best = answer(problem), best_objective(problem)
        verdict = check(problem, result, lambda part: best_objective(part) is not None)
        assert (verdict.errors, verdict.objective) == ([], best), seed
        assert result["status"] == ("feasible" if best else "infeasible"), seed
        assert result["proven_optimal"] == bool(best)
        assert "conflict_minimal" not in result
        seen["clash"] += len(result["conflict"]) > 1
        seen.update(kind for kind, count in zip("drm", best or (), strict=False) if count)
    assert min(seen[kind] for kind in ("clash", "d", "r", "m")) >= 3


@pytest.mark.parametrize("size", SIZES)
def test_local_repair_finds_the_optimum_of_the_whole_household(size, monkeypatch):
    problems = [generate(size, seed, hits=1 + seed % 3) for seed in range(5)]
    local = [check(problem, answer(problem)) for problem in problems]
    monkeypatch.setattr(solving, "LARGEST_REPAIR", 0)
    assert [check(problem, answer(problem)) for problem in problems] == local
    assert not any(verdict.errors for verdict in local)


def test_nora_late_gives_the_pickup_to_eli_and_moves_the_library():
    result = answer(afternoon())
    assert result["proven_optimal"]
    assert result["assignments"]["pickup"] == {"person": "eli", "start": 942}
    assert result["assignments"]["library"] == {"person": "eli", "start": 964}


def test_a_task_that_fits_nowhere_is_the_whole_conflict():
    assert answer(afternoon(pickup={"duration": 30}))["conflict"] == ["pickup"]


def test_a_conflict_names_only_the_tasks_that_clash():
    assert answer(afternoon(library={"deadline": 965}))["conflict"] == ["library", "pickup"]


def test_a_plain_overload_is_proven_and_needs_one_errand_too_many():
    result = answer(overload(9, optional=False))
    assert (result["status"], len(result["conflict"])) == ("infeasible", 7)


def test_an_overload_of_optional_errands_drops_as_few_as_it_can():
    result = answer(overload(9, optional=True))
    assert (result["proven_optimal"], len(result["dropped"])) == (True, 3)


def test_no_time_to_search_is_unknown():
    assert answer(afternoon(), seconds=0)["status"] == "unknown"


def test_a_plan_found_but_not_proven_is_not_called_optimal(monkeypatch):
    monkeypatch.setattr(solving, "WHOLE", [Effort(work=0.01, from_below=False)])
    problem = overload(12, optional=True)
    result = answer(problem)
    assert (result["status"], result["proven_optimal"]) == ("feasible", False)
    assert check(problem, result).errors == []


def test_a_conflict_that_there_was_no_time_to_shrink_is_not_called_minimal():
    rules = Rules(parse_problem(overload(9, optional=False)))
    conflict, minimal = shrink(rules, list(rules.tasks), deadline=0)
    assert (len(conflict), minimal) == (9, False)
