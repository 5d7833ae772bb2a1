"""Ways out of a conflict. Each is offered only once the solver has planned the day with it."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from mcp_bridge.household.plans.day import Day, Posed
from mcp_bridge.household.plans.outline import Fact, Request
from mcp_bridge.planner import solve

MOST_OFFERS = 4
LONGEST_DELAY = 4 * 60


def find(
    day: Day, posed: Posed, request: Request, conflict: Sequence[str], seconds: float
) -> tuple[Fact, ...]:
    deadline = time.monotonic() + seconds

    def works(remedy: Fact) -> bool:
        if (left := deadline - time.monotonic()) <= 0:
            return False
        facts = (*request.facts, remedy)
        tried = day.pose(request.model_copy(update={"facts": facts}))
        return solve(tried.problem, left).status == "feasible"

    return tuple(islice(_remedies(day, posed, request, conflict, works), MOST_OFFERS))


def _remedies(
    day: Day, posed: Posed, request: Request, conflict: Sequence[str], works: Callable[[Fact], bool]
) -> Iterator[Fact]:
    """The gentlest first: a later deadline, then less time, and only then doing without."""
    lengthened = {fact.task_id for fact in request.facts if fact.kind in ("takes", "added")}
    tasks = [(posed.problem.tasks[name], posed.errands[name].title) for name in conflict]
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
        if posed.errands[task.id].may_cancel:
            yield from filter(works, [Fact(kind="cancelled", task_id=task.id, title=title)])


def _first_that_works(remedies: Sequence[Fact], works: Callable[[Fact], bool]) -> list[Fact]:
    """Bisects remedies that each give more room than the last. One that it returns was tried."""
    if not remedies or not works(remedies[-1]):
        return []
    fails, passes = -1, len(remedies) - 1
    while passes - fails > 1:
        middle = (fails + passes) // 2
        fails, passes = (fails, middle) if works(remedies[middle]) else (middle, passes)
    return [remedies[passes]]
