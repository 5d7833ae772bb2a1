"""The rules of a plan as plain arithmetic: where a task fits, and which tasks clash."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from .problem import Assignment, Problem, Task, Window

Plan = dict[str, Assignment | None]
"""Who does each task and when. None drops it."""


class Trip(NamedTuple):
    person: str
    window: Window


class Slot(NamedTuple):
    """The starts, from `first` to `last`, at which a task fits into a trip that is empty."""

    trip: Trip
    first: int
    last: int


class Rules:
    """A problem with its finished tasks folded away, and the questions a search asks of it."""

    def __init__(self, problem: Problem) -> None:
        self.travel = problem.travel
        self.people = problem.people
        self.tasks = _still_to_do(problem.tasks)
        self.required = _required(self.tasks)
        self._slots: dict[str, list[Slot]] = {}

    def slots(self, task: Task) -> list[Slot]:
        # Worked out on demand: a repair looks at only a few of a week's tasks.
        if task.id not in self._slots:
            self._slots[task.id] = [
                slot for person in task.eligible for slot in self._slots_with(person, task)
            ]
        return self._slots[task.id]

    def gap(self, first: Task, second: Task) -> int:
        """The least time from one start to the next, when one person does both on one trip."""
        return first.duration + self.travel[first.place][second.place] + second.setup

    def trip_for(self, task: Task, given: Assignment) -> Trip | None:
        """The trip that holds this assignment, or None if the task alone breaks a rule there."""
        if given.person in task.eligible:
            for slot in self._slots_with(given.person, task):
                if slot.first <= given.start <= slot.last:
                    return slot.trip
        return None

    def clashes(self, plan: Plan, trips: Mapping[str, Trip]) -> Iterator[tuple[str, str]]:
        """Pairs of tasks that break a rule together. `trips` has every assigned task's trip."""
        sharing: dict[Trip, list[tuple[Task, int]]] = defaultdict(list)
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

    def as_it_stands(self) -> tuple[Plan, dict[str, Trip]]:
        """The current plan, less each task that breaks a rule alone; and the others' trips."""
        trips = {
            name: trip
            for name, task in self.tasks.items()
            if task.current and (trip := self.trip_for(task, task.current))
        }
        return {name: t.current if name in trips else None for name, t in self.tasks.items()}, trips

    def faults(self) -> set[frozenset[str]]:
        """Each task, and each pair of tasks, that breaks a rule in the current plan."""
        plan, trips = self.as_it_stands()
        alone = {frozenset([name]) for name, given in plan.items() if given is None}
        pairs = self.clashes(plan, trips)
        return alone | {frozenset(pair) for pair in pairs if plan[pair[0]] is not None}

    def cost(self, plan: Plan) -> tuple[int, int, int]:
        """Tasks dropped, tasks reassigned and minutes moved. Less is better, in that order."""
        dropped = reassigned = moved = 0
        for name, given in plan.items():
            current = self.tasks[name].current
            if given is None:
                dropped += 1
            elif current:
                reassigned += given.person != current.person
                moved += abs(given.start - current.start)
        return dropped, reassigned, moved

    def _slots_with(self, person: str, task: Task) -> Iterator[Slot]:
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
                yield Slot(Trip(person, window), first, last)


def _still_to_do(tasks: Mapping[str, Task]) -> dict[str, Task]:
    """The tasks that are not done. Waiting for a done task becomes a later `earliest`."""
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


def _required(tasks: Mapping[str, Task]) -> set[str]:
    """Tasks that no plan may drop: those not optional, and all that they wait for."""
    required: set[str] = set()
    waiting = [task.id for task in tasks.values() if not task.optional]
    while waiting:
        if (name := waiting.pop()) not in required:
            required.add(name)
            waiting += tasks[name].after
    return required
