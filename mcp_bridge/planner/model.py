"""Builds and solves a CP-SAT model of some of a problem's tasks. Only this knows OR-Tools."""

import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ortools.sat.python import cp_model

from .problem import Assignment, ProblemTask
from .rules import Opening, Plan, Rules, Trip


class OutOfTime(Exception):
    """The deadline passed while the model was being built."""


def check_time(deadline: float) -> None:
    if time.monotonic() >= deadline:
        raise OutOfTime


@dataclass(frozen=True)
class Effort:
    """How hard one call of the solver tries.

    `work` is in the solver's deterministic seconds, so a busy machine gives the same answer.
    """

    work: float | None
    presolve: bool = False
    from_below: bool = True  # raise the lower bound core by core: fast when little has to change
    crowding: bool = False  # also reason about all the tasks of a trip at once
    linear: bool = False  # solve the linear relaxation, which is what proves an overload


class SolverOutcome(NamedTuple):
    """With `proven`, the plan is the best or there is none. Without it, the effort ran out."""

    plan: Plan | None
    proven: bool


class _Option(NamedTuple):
    task: ProblemTask
    opening: Opening
    taken: cp_model.IntVar


class Model:
    """A model of the named tasks alone, so its optimum is a lower bound for the whole problem."""

    def __init__(self, rules: Rules, names: Iterable[str], deadline: float) -> None:
        self._rules = rules
        self._deadline = deadline
        self._model = cp_model.CpModel()
        self._tasks = [rules.tasks[name] for name in names]
        self._start: dict[str, cp_model.IntVar] = {}
        self._dropped: dict[str, cp_model.IntVar] = {}
        self._options: dict[str, list[_Option]] = {}
        self._trips: dict[Trip, list[_Option]] = defaultdict(list)
        self._in_order: dict[tuple[str, str], cp_model.IntVar] = {}
        self._knows_crowding = False
        for task in self._tasks:
            self._place(task)
        for task in self._tasks:
            self._follow_earlier_tasks(task)
        for options in self._trips.values():
            for index, option in enumerate(options):
                check_time(self._deadline)
                for other in options[:index]:
                    self._keep_apart(other, option)

    def minimise_change(self) -> None:
        """Set the objective: one weighted sum, in which each level outweighs all below it."""
        moves: list[cp_model.IntVar] = []
        reassignments: list[cp_model.IntVar] = []
        most_moved = 0
        for task in self._tasks:
            if task.current and (options := self._options[task.id]):
                person, start = task.current
                furthest = max(
                    max(start - o.opening.first, o.opening.last - start) for o in options
                )
                most_moved += furthest
                if furthest:
                    moves.append(self._minutes_moved(task, start, furthest))
                if others := [o.taken for o in options if o.opening.trip.person != person]:
                    reassignments.append(self._any_of(others))
        reassigning = most_moved + 1
        dropping = reassigning * (len(reassignments) + 1)
        self._model.minimize(
            cp_model.LinearExpr.weighted_sum(
                [*moves, *reassignments, *self._dropped.values()],
                [1] * len(moves)
                + [reassigning] * len(reassignments)
                + [dropping] * len(self._dropped),
            )
        )

    def start_from(self, plan: Plan) -> None:
        self._model.clear_hints()  # type: ignore[no-untyped-call]
        for task in self._tasks:
            if given := plan.get(task.id):
                trip = self._rules.trip_for(task, given)
                self._model.add_hint(self._start[task.id], given.start)
                for option in self._options[task.id]:
                    self._model.add_hint(option.taken, option.opening.trip == trip)

    def solve(self, effort: Effort) -> SolverOutcome:
        if effort.crowding and not self._knows_crowding:
            self._knows_crowding = True
            for trip, options in self._trips.items():
                self._limit_crowding(trip, options)
        check_time(self._deadline)
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        parameters.num_workers = 1
        parameters.catch_sigint_signal = False
        parameters.absolute_gap_limit = 0
        parameters.max_time_in_seconds = max(0, self._deadline - time.monotonic())
        if effort.work:
            parameters.max_deterministic_time = effort.work
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        parameters.cp_model_presolve = effort.presolve
        parameters.optimize_with_core = effort.from_below
        parameters.linearization_level = int(effort.linear)
        status = solver.solve(self._model)
        if status == cp_model.MODEL_INVALID:
            raise RuntimeError(f"the planner built an invalid model: {self._model.validate()}")
        if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            plan = {task.id: self._assignment(solver, task) for task in self._tasks}
            return SolverOutcome(plan, proven=status == cp_model.OPTIMAL)
        return SolverOutcome(None, proven=status == cp_model.INFEASIBLE)

    def _place(self, task: ProblemTask) -> None:
        """Require that a task takes exactly one of its openings, or is dropped."""
        check_time(self._deadline)
        model, openings = self._model, self._rules.openings(task)
        first = min((opening.first for opening in openings), default=0)
        last = max((opening.last for opening in openings), default=0)
        start = self._start[task.id] = model.new_int_var(first, last, "")
        options = self._options[task.id] = [
            _Option(task, opening, model.new_bool_var("")) for opening in openings
        ]
        for option in options:
            opening = option.opening
            self._trips[opening.trip].append(option)
            if (opening.first, opening.last) != (first, last):
                within = model.add_linear_constraint(start, opening.first, opening.last)
                within.only_enforce_if(option.taken)
        choices = [option.taken for option in options]
        if task.id not in self._rules.required:
            self._dropped[task.id] = model.new_bool_var("")
            choices.append(self._dropped[task.id])
        model.add_exactly_one(choices)

    def _follow_earlier_tasks(self, task: ProblemTask) -> None:
        for name in task.after:
            if name in self._start:
                ended = self._start[name] + self._rules.tasks[name].duration
                self._model.add(ended <= self._start[task.id]).only_enforce_if(self._kept(task))
                if name in self._dropped:
                    self._model.add_implication(self._dropped[name], self._dropped[task.id])

    def _keep_apart(self, a: _Option, b: _Option) -> None:
        """Require that, if both are taken, one comes first with time to get to the other."""
        a_to_b, b_to_a = self._rules.gap(a.task, b.task), self._rules.gap(b.task, a.task)
        if a.opening.last + a_to_b <= b.opening.first or b.opening.last + b_to_a <= a.opening.first:
            return
        model, both = self._model, [a.taken, b.taken]
        lead = self._start[b.task.id] - self._start[a.task.id]
        a_can_lead = a.opening.first + a_to_b <= b.opening.last
        b_can_lead = b.opening.first + b_to_a <= a.opening.last
        if a_can_lead and b_can_lead:
            pair = (a.task.id, b.task.id)
            if pair not in self._in_order:
                self._in_order[pair] = model.new_bool_var("")
            model.add(lead >= a_to_b).only_enforce_if([*both, self._in_order[pair]])
            model.add(lead <= -b_to_a).only_enforce_if([*both, ~self._in_order[pair]])
        elif a_can_lead:
            model.add(lead >= a_to_b).only_enforce_if(both)
        elif b_can_lead:
            model.add(lead <= -b_to_a).only_enforce_if(both)
        else:
            model.add_bool_or([~a.taken, ~b.taken])

    def _limit_crowding(self, trip: Trip, options: list[_Option]) -> None:
        """Bound a trip's load. The pairs imply this, but it proves an overload far sooner.

        Each task holds its person for its work, its setup and at least the cheapest way in.
        """
        if len(options) < 3:
            return
        travel, spans, lengths, opens = self._rules.travel, [], [], []
        for task, opening, taken in options:
            check_time(self._deadline)
            origins = {trip.window.place, *(o.task.place for o in options if o.task is not task)}
            lead_in = min(travel[origin][task.place] for origin in origins) + task.setup
            begins, length = self._start[task.id] - lead_in, lead_in + task.duration
            opens.append(opening.first - lead_in)
            lengths.append(length)
            if length:
                spans.append(
                    self._model.new_optional_fixed_size_interval_var(begins, length, taken, "")
                )
        closes = max(option.opening.last + option.task.duration for option in options)
        load = cp_model.LinearExpr.weighted_sum([option.taken for option in options], lengths)
        self._model.add(load <= closes - min(opens))
        self._model.add_no_overlap(spans)

    def _minutes_moved(self, task: ProblemTask, was: int, furthest: int) -> cp_model.IntVar:
        moved, start = self._model.new_int_var(0, furthest, ""), self._start[task.id]
        self._model.add(start - moved <= was).only_enforce_if(self._kept(task))
        self._model.add(start + moved >= was).only_enforce_if(self._kept(task))
        return moved

    def _any_of(self, exclusive: list[cp_model.IntVar]) -> cp_model.IntVar:
        if len(exclusive) == 1:
            return exclusive[0]
        one = self._model.new_bool_var("")
        self._model.add_exactly_one([~one, *exclusive])
        return one

    def _kept(self, task: ProblemTask) -> list[cp_model.LiteralT]:
        return [~self._dropped[task.id]] if task.id in self._dropped else []

    def _assignment(self, solver: cp_model.CpSolver, task: ProblemTask) -> Assignment | None:
        for option in self._options[task.id]:
            if solver.boolean_value(option.taken):
                return Assignment(option.opening.trip.person, solver.value(self._start[task.id]))
        return None
