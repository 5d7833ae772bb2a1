"""The rules of a plan as plain arithmetic: where a task fits, and which tasks clash."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .problem import Assignment, Problem, ProblemTask, TripWindow

Plan = dict[str, Assignment | None]
"""Who does each task and when. None drops it."""


class Trip(NamedTuple):
    person: str
    window: TripWindow


class Opening(NamedTuple):
    """The starts, from `first` to `last`, at which a task fits into a trip that is empty."""

    trip: Trip
    first: int
    last: int


class Rules:
    """Answers a search's questions about the tasks of a problem that are not yet done."""

    def __init__(self, problem: Problem) -> None:
        self.travel = problem.travel
        self.people = problem.people
        self.tasks = _still_to_do(problem.tasks)
        self.required = _required(self.tasks)
        self._openings: dict[str, list[Opening]] = {}

    def openings(self, task: ProblemTask) -> list[Opening]:
        # Worked out on demand: a repair looks at only a few of a week's tasks.
        if task.id not in self._openings:
            self._openings[task.id] = [
                opening for person in task.eligible for opening in self._openings_with(person, task)
            ]
        return self._openings[task.id]

    def gap(self, first: ProblemTask, second: ProblemTask) -> int:
        """Return the least time from one start to the next, if one person does both in a trip."""
        return first.duration + self.travel[first.place][second.place] + second.setup

    def trip_for(self, task: ProblemTask, given: Assignment) -> Trip | None:
        """Return the trip that holds this assignment, or None if it breaks a rule by itself."""
        if given.person in task.eligible:
            for opening in self._openings_with(given.person, task):
                if opening.first <= given.start <= opening.last:
                    return opening.trip
        return None

    def clashes(self, plan: Plan, trips: Mapping[str, Trip]) -> Iterator[tuple[str, str]]:
        """Yield pairs of tasks that break a rule together. `trips` has each assigned task's."""
        sharing: dict[Trip, list[tuple[ProblemTask, int]]] = defaultdict(list)
        for name, given in plan.items():
            if given is None:
                continue
            task = self.tasks[name]
            for earlier in task.after:
                before = plan[earlier]
                if before is None or before.start + self.tasks[earlier].duration > given.start:
                    yield earlier, name
            together = sharing[trips[name]]
            for other, start in together:
                if -self.gap(task, other) < given.start - start < self.gap(other, task):
                    yield other.id, name
            together.append((task, given.start))

    def current_plan(self) -> tuple[Plan, dict[str, Trip]]:
        """Return the current plan and its trips, dropping any task that breaks a rule alone."""
        trips = {
            name: trip
            for name, task in self.tasks.items()
            if task.current and (trip := self.trip_for(task, task.current))
        }
        return {name: t.current if name in trips else None for name, t in self.tasks.items()}, trips

    def faults(self) -> set[frozenset[str]]:
        """Return each task, and each pair of tasks, that breaks a rule in the current plan."""
        plan, trips = self.current_plan()
        alone = {frozenset([name]) for name, given in plan.items() if given is None}
        pairs = self.clashes(plan, trips)
        return alone | {frozenset(pair) for pair in pairs if plan[pair[0]] is not None}

    def cost(self, plan: Plan) -> tuple[int, int, int]:
        """Return the tasks dropped, tasks reassigned and minutes moved. Less is better."""
        dropped = reassigned = moved = 0
        for name, given in plan.items():
            current = self.tasks[name].current
            if given is None:
                dropped += 1
            elif current:
                reassigned += given.person != current.person
                moved += abs(given.start - current.start)
        return dropped, reassigned, moved

    def _openings_with(self, person: str, task: ProblemTask) -> Iterator[Opening]:
        earliest, latest = task.earliest, task.deadline - task.duration
        if task.state == "fixed" and task.current:
            if person != task.current.person:
                return
            earliest, latest = max(earliest, task.current.start), min(latest, task.current.start)
        for window in self.people[person].windows:
            if window.end < earliest:
                continue
            if window.start > latest:
                return
            way_out = self.travel[task.place][window.end_place] if window.end_place else 0
            first = max(earliest, window.start + self.travel[window.place][task.place] + task.setup)
            last = min(latest, window.end - way_out - task.duration)
            if first <= last:
                yield Opening(Trip(person, window), first, last)


def _still_to_do(tasks: Mapping[str, ProblemTask]) -> dict[str, ProblemTask]:
    """Return the tasks that are not done. Waiting for a done one becomes a later `earliest`."""
    ended = {
        task.id: task.current.start + task.duration
        for task in tasks.values()
        if task.state == "done" and task.current
    }
    to_do = {name: task for name, task in tasks.items() if name not in ended}
    for name, task in to_do.items():
        if ends := [ended[earlier] for earlier in task.after if earlier in ended]:
            to_do[name] = task._replace(
                earliest=max(task.earliest, *ends),
                after=tuple(earlier for earlier in task.after if earlier not in ended),
            )
    return to_do


def _required(tasks: Mapping[str, ProblemTask]) -> set[str]:
    """Return the tasks that no plan may drop: those not optional, and all that they wait for."""
    required: set[str] = set()
    waiting = [task.id for task in tasks.values() if not task.optional]
    while waiting:
        if (name := waiting.pop()) not in required:
            required.add(name)
            waiting += tasks[name].after
    return required
