"""Finds remedies for a day that cannot work. Each is first tried out with the solver."""

import time
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from mcp_bridge.household.plans.day import Scenario
from mcp_bridge.household.plans.outline import Fact
from mcp_bridge.planner import solve

MOST_REMEDIES = 4
LONGEST_DELAY = 4 * 60


def find(scenario: Scenario, conflict: Sequence[str], seconds: float) -> tuple[Fact, ...]:
    deadline, request = time.monotonic() + seconds, scenario.request

    def works(remedy: Fact) -> bool:
        if (left := deadline - time.monotonic()) <= 0:
            return False
        facts = (*request.facts, remedy)
        tried = scenario.day.pose(request.model_copy(update={"facts": facts}))
        return solve(tried.problem, left).status == "feasible"

    return tuple(islice(_remedies(scenario, conflict, works), MOST_REMEDIES))


def _remedies(
    scenario: Scenario, conflict: Sequence[str], works: Callable[[Fact], bool]
) -> Iterator[Fact]:
    """Yield the gentlest first: a later deadline, then less time, and only then cancelling."""
    day, facts = scenario.day, scenario.request.facts
    lengthened = {fact.task_id for fact in facts if fact.kind in ("takes", "added")}
    tasks = [(scenario.problem.tasks[name], scenario.errands[name].title) for name in conflict]
    for task, title in tasks:
        later = [
            Fact(kind="due", task_id=task.id, title=title, end=day.moment(task.deadline + extra))
            for extra in range(1, LONGEST_DELAY + 1)
        ]
        yield from _first_that_works(later, works)
    for task, title in tasks:
        if task.id in lengthened:
            shorter = [
                Fact(kind="takes", task_id=task.id, title=title, minutes=minutes)
                for minutes in range(task.duration - 1, task.duration // 2 - 1, -1)
                if minutes
            ]
            yield from _first_that_works(shorter, works)
    for task, title in tasks:
        if scenario.errands[task.id].may_cancel:
            yield from filter(works, [Fact(kind="cancelled", task_id=task.id, title=title)])


def _first_that_works(remedies: Sequence[Fact], works: Callable[[Fact], bool]) -> list[Fact]:
    """Bisect remedies that each give more room than the last. Any that is returned was tried."""
    if not remedies or not works(remedies[-1]):
        return []
    return [remedies[bisect_left(remedies, True, hi=len(remedies) - 1, key=works)]]
