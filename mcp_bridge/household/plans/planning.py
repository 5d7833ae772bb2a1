"""Solves a changed day and returns the plan's outline. It touches no store."""

from collections.abc import Iterator, Mapping

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.personal import FreeWindows
from mcp_bridge.household.plans import explanations, remedies
from mcp_bridge.household.plans.day import Day, Scenario, Snapshot
from mcp_bridge.household.plans.errands import Errand
from mcp_bridge.household.plans.outline import Entry, Outline, Placement, PlanRequest
from mcp_bridge.planner import InvalidProblem, Result, solve

# Together they leave most of an Alexa turn to spare.
SOLVE_SECONDS = 1.5
OFFER_SECONDS = 1.0


def work_out(
    snapshot: Snapshot, calendars: Mapping[str, FreeWindows], request: PlanRequest
) -> Outline:
    try:
        scenario = Day(snapshot, calendars).pose(request)
    except InvalidProblem as error:
        cause = str(error)
        for errand in snapshot.errands.values():
            cause = cause.replace(errand.id, f"“{errand.title}”")
        raise Refusal("invalid", f"The day can't be planned as it is: {cause}.") from None
    result = solve(scenario.problem, SOLVE_SECONDS)
    asked = {**dict(request), "revision": snapshot.revision}
    if result.status == "feasible":
        return Outline(
            **asked,
            verdict="plan",
            best=result.proven_optimal,
            entries=tuple(_entries(scenario, result)),
            absences=tuple(scenario.absences),
            left_alone=tuple(scenario.left_alone),
        )
    if result.status != "infeasible":
        return Outline(**asked, verdict="unknown")
    clash = result.conflict
    return Outline(
        **asked,
        verdict="conflict",
        conflict=tuple(scenario.errands[name].title for name in clash),
        explanation=explanations.conflict(scenario, clash),
        offers=() if request.undoes else remedies.find(scenario, clash, OFFER_SECONDS),
    )


def _entries(scenario: Scenario, result: Result) -> Iterator[Entry]:
    day, snapshot = scenario.day, scenario.day.snapshot
    for errand in sorted(
        scenario.errands.values(), key=lambda e: e.placement.start or snapshot.now
    ):
        original = snapshot.errands.get(errand.id)
        before, after = original.placement if original else None, _after(day, errand, result)
        changed = before != after
        if changed or (errand.movable and after.span and after.span[1] > snapshot.now):
            why = changed and explanations.reason(scenario, result.assignments, errand.id)
            yield Entry(
                task_id=errand.id,
                version=errand.version,
                title=errand.title,
                place_id=errand.place_id,
                place=snapshot.names.get(errand.place_id or ""),
                before=before,
                after=after,
                reason=why or "",
                availability="free" if changed and _is_known_free(day, after) else "unknown",
            )


def _after(day: Day, errand: Errand, result: Result) -> Placement:
    placement = errand.placement
    if errand.id in result.dropped:  # It stays on its owner's list, with no time.
        return placement.model_copy(update=dict.fromkeys(("start", "earliest", "deadline")))
    given = result.assignments.get(errand.id)
    if given is None or placement.start is None:
        return placement
    start = (
        placement.start if day.minute(placement.start) == given.start else day.moment(given.start)
    )
    return placement.model_copy(update={"owner_id": given.person, "start": start})


def _is_known_free(day: Day, placement: Placement) -> bool:
    if placement.span is None:
        return False
    start, end = placement.span
    free = day.calendars[placement.owner_id].free
    return any(window.start <= start and end <= window.end for window in free)
