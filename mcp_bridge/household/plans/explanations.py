"""Explains why a task moves, or a day cannot work. A calendar shows only as "not available"."""

from collections.abc import Mapping, Sequence

from mcp_bridge.common.wording import counted, listed
from mcp_bridge.household import text
from mcp_bridge.household.plans.day import Scenario
from mcp_bridge.planner import Assignment, ProblemTask, Rules
from mcp_bridge.planner.reading import LAST_MINUTE

MOST_NAMED = 4

_AS_ASKED = {
    "takes": "Its length has changed.",
    "moves": "It was moved.",
    "due": "Its deadline has changed.",
    "added": "It is new.",
    "done": "It is reported done.",
    "cancelled": "It is cancelled.",
    "restored": "It goes back to how it was.",
}


def reason(scenario: Scenario, plan: Mapping[str, Assignment], task_id: str) -> str:
    """Return a sentence on why the plan changes this task, or "" if it does not."""
    task = scenario.problem.tasks.get(task_id)
    facts = scenario.request.facts
    asked = [f.kind for f in facts if f.task_id == task_id and f.kind in _AS_ASKED]
    if task is None or task.current in (None, plan.get(task_id)) or "added" in asked:
        return _AS_ASKED[asked[-1]] if asked else ""
    rules, current = Rules(scenario.problem), task.current
    assert current is not None
    owner = scenario.day.snapshot.names[current.person]
    trip = rules.trip_for(task, current)
    if trip is None:
        for fact in facts:
            if fact.member_id == current.person:
                late = f"{counted(fact.minutes or 0, 'minute')} late"
                return f"{owner} is {late if fact.kind == 'late' else 'out'}."
        return f"{owner} can't do it then."
    trips = {name: rules.trip_for(rules.tasks[name], given) for name, given in plan.items()}
    unmoved = {name: plan.get(name) for name in rules.tasks} | {task_id: current}
    known = {name: found for name, found in trips.items() if found} | {task_id: trip}
    for first, second in rules.clashes(unmoved, known):
        other = scenario.errands[second if first == task_id else first]
        if second == task_id and first in task.after:
            return f"It has to come after “{other.title}”."
        if task_id in (first, second):
            return f"It makes room for “{other.title}”."
    return "It makes room for the other changes."


def conflict(scenario: Scenario, task_ids: Sequence[str]) -> str:
    """Return sentences on why these tasks cannot all be done."""
    tasks = sorted((scenario.problem.tasks[name] for name in task_ids), key=lambda t: t.earliest)
    if len(tasks) == 1:
        return _fits_nowhere(scenario, tasks[0])
    rules, names = Rules(scenario.problem), scenario.day.snapshot.names
    needs = [f"“{scenario.errands[t.id].title}” {_time_needed(scenario, t)}" for t in tasks]
    if len(needs) > MOST_NAMED:
        needs[MOST_NAMED - 1 :] = [f"{len(needs) - MOST_NAMED + 1} more tasks need time too"]
    able = dict.fromkeys(names[each.trip.person] for task in tasks for each in rules.openings(task))
    in_order = any(name in task_ids for task in tasks for name in task.after)
    journey = max(scenario.problem.travel[a.place][b.place] for a in tasks for b in tasks)
    limits = [f"only {listed(able)} can get to them"]
    if journey:
        limits.append(f"they are {'up to ' * (len(tasks) > 2)}{counted(journey, 'minute')} apart")
    if in_order:
        limits.append("one has to wait for another")
    them = "both" if len(tasks) == 2 else "all"
    return f"{listed(needs)}. They can't {them} be done: {listed(limits)}."


def _fits_nowhere(scenario: Scenario, task: ProblemTask) -> str:
    errand = scenario.errands[task.id]
    title, timing = f"“{errand.title}”", _required_start(scenario, task)
    if timing:
        return f"{title} {timing}, and {_who_could_start(scenario, task)}."
    room, need = task.deadline - task.earliest, _time_needed(scenario, task)
    if room <= 0:
        return f"{title} has to be over by {_clock(scenario, task.deadline)}, and it is too late."
    if task.duration > room:
        return f"{title} {need}, and that is only {counted(room, 'minute')}."
    return f"{title} {need}, but {_who_could_start(scenario, task)}."


def _who_could_start(scenario: Scenario, task: ProblemTask) -> str:
    """Return a clause that gives the soonest that each person who may do a task could begin it."""
    eligible, earliest = task.eligible, task.earliest
    if task.state == "fixed" and task.current:
        eligible = tuple(person for person in eligible if person == task.current.person)
        earliest = max(earliest, task.current.start)
    unhurried = task._replace(
        state="open", eligible=eligible, earliest=earliest, deadline=LAST_MINUTE
    )
    openings = Rules(scenario.problem).openings(unhurried)
    soonest = {each.trip.person: each.first for each in reversed(openings)}
    names = scenario.day.snapshot.names
    people = [
        f"{names[person]} can't start until {_clock(scenario, soonest[person])}"
        if person in soonest
        else f"{names[person]} is not available"
        for person in eligible
    ]
    if len(people) > MOST_NAMED:
        people[MOST_NAMED - 1 :] = ["nobody else can be there in time"]
    return listed(people) or "nobody else may do it"


def _time_needed(scenario: Scenario, task: ProblemTask) -> str:
    length = counted(task.duration, "minute")
    if timing := _required_start(scenario, task):
        return f"{timing}, for {length}"
    first, last = _clock(scenario, task.earliest), _clock(scenario, task.deadline, task.earliest)
    return f"needs {length} between {first} and {last}"


def _required_start(scenario: Scenario, task: ProblemTask) -> str:
    """Return when a task must start, or "" if a window or another task is what limits it.

    The solver gives every task a window, but people should hear only of one that they entered.
    """
    assert task.current
    start, errand = task.current.start, scenario.errands[task.id]
    original = scenario.day.snapshot.errands.get(errand.id)
    if task.deadline < start + task.duration:
        return ""
    if task.state == "fixed":
        is_set = original is not None and original.fixed
        return f"{'is fixed' if is_set else 'has to start'} at {_clock(scenario, start)}"
    if errand.opens or errand.closes or task.deadline != start + task.duration + errand.grace:
        return ""
    if not errand.grace:
        return f"has to start at {_clock(scenario, start)}"
    return f"is at {_clock(scenario, start)} and can wait {counted(errand.grace, 'minute')} at most"


def _clock(scenario: Scenario, minute: int, beside: int | None = None) -> str:
    """Return a time, with its day unless that is today or the day of the time `beside` it."""
    day = scenario.day
    known = day.snapshot.now if beside is None else day.moment(beside)
    return text.clock_or_when(day.moment(minute), day.snapshot.zone, known)
