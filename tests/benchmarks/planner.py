"""CPU time to proof, beside PyJobShop tuned for the same objective, on fresh seeded households.

Run with the `bench` extra: python -m tests.benchmarks.planner [--problems N] [--first-seed N]
Exits 1 if a target is missed, or if the two disagree about any problem.
"""

import argparse
import gc
import secrets
import statistics
import sys
import time
from collections import defaultdict
from itertools import count, islice, permutations

import pyjobshop
from ortools.sat.python import cp_model
from pyjobshop.solvers.ortools.CPModel import CPModel

from mcp_bridge.planner import parse_problem, solve
from mcp_bridge.planner.rules import Rules
from tests.support.planning.check import check
from tests.support.planning.generate import generate

# The most that our median and 95th percentile may be, as a share of PyJobShop's.
TARGETS = {"3x8": (1, 1), "4x20": (1 / 4, 1), "6x50": (1 / 15, 1 / 4), "8x150": (1 / 50, 1 / 10)}
SECONDS = 300  # of wall time, so that even on a busy machine both sides run to their proof


def ours(problem):
    """Timed from decoded JSON, so checking the problem and shrinking a conflict both count."""
    return solve(parse_problem(problem), SECONDS)


def theirs(rules):
    """A machine for each window and setup times for travel. Returns a status and a plan.

    PyJobShop is handed the checked problem, and only the windows that each task fits.
    """
    shop = pyjobshop.Model()
    machines, users, slots, jobs = {}, defaultdict(list), [], {}
    tasks = [task for task in rules.tasks.values() if rules.openings(task)]
    for task in tasks:
        jobs[task.id] = shop.add_task(
            earliest_start=min(slot.first for slot in rules.openings(task)),
            latest_start=max(slot.last for slot in rules.openings(task)),
            optional=task.id not in rules.required,
        )
        for slot in rules.openings(task):
            if slot.trip not in machines:
                machines[slot.trip] = shop.add_machine()
            shop.add_mode(jobs[task.id], machines[slot.trip], task.duration)
            users[slot.trip].append(task)
            slots.append((task, slot))
    for trip, sharing in users.items():
        for a, b in permutations(sharing, 2):
            if between := rules.gap(a, b) - a.duration:
                shop.add_setup_time(machines[trip], jobs[a.id], jobs[b.id], between)
    for task in tasks:
        for earlier in task.after:
            if earlier in jobs:
                shop.add_end_before_start(jobs[earlier], jobs[task.id])
    built = CPModel(shop.data())
    model, modes = built.model, built.variables.mode_vars
    spans = dict(zip(jobs, built.variables.task_vars, strict=True))
    _add_our_rules_and_objective(model, tasks, spans, list(zip(slots, modes, strict=True)))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = SECONDS
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    solver.parameters.linearization_level = 0
    solver.parameters.optimize_with_core = True
    status = solver.solve(model)
    if status != cp_model.OPTIMAL:
        return status, None
    assignments = {
        task.id: {"person": slot.trip.person, "start": solver.value(spans[task.id].start)}
        for (task, slot), mode in zip(slots, modes, strict=True)
        if solver.value(mode)
    }
    dropped = [name for name in rules.tasks if name not in assignments]
    plan = {"assignments": assignments, "dropped": dropped, "conflict": []}
    return status, plan | {"status": "feasible", "proven_optimal": True}


def _add_our_rules_and_objective(model, tasks, spans, modes):
    reassigned, moved, most_moved = [], [], 0
    for (task, slot), mode in modes:
        start = spans[task.id].start
        model.add_linear_constraint(start, slot.first, slot.last).only_enforce_if(mode)
        if task.current and slot.trip.person != task.current.person:
            reassigned.append(mode)
    for task in tasks:
        span = spans[task.id]
        for earlier in task.after:
            model.add(span.present <= (spans[earlier].present if earlier in spans else 0))
        if task.current:
            was = task.current.start
            furthest = max(was - task.earliest, task.deadline - was, 0)
            most_moved += furthest
            moved.append(model.new_int_var(0, furthest, ""))
            model.add(moved[-1] >= span.start - was).only_enforce_if(span.present)
            model.add(moved[-1] >= was - span.start).only_enforce_if(span.present)
    dropped = sum(1 - span.present for span in spans.values())
    model.minimize((most_moved + 1) * ((len(tasks) + 1) * dropped + sum(reassigned)) + sum(moved))


def households(size, first_seed):
    """One and three disruptions in turn, leaving out problems where a task fits nowhere."""
    for seed in count(first_seed):
        problem = generate(size, seed, hits=1 + 2 * (seed % 2))
        rules = Rules(parse_problem(problem))
        if all(rules.openings(rules.tasks[name]) for name in rules.required):
            yield seed, problem, rules


def timed(function, argument):
    gc.collect()  # so that neither side pays for the other's garbage
    began = time.process_time()
    value = function(argument)
    return value, (time.process_time() - began) * 1000


def median_and_p95(times):
    return statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--problems", type=int, default=100, help="of each size")
    parser.add_argument("--first-seed", type=int, default=1000 + secrets.randbelow(10**6))
    arguments = parser.parse_args()
    print(f"{arguments.problems} problems a size, from seed {arguments.first_seed}")
    print("size   ours ms (median / p95)   PyJobShop ms   times faster   target")
    faults, settled = [], 0
    for size, targets in TARGETS.items():
        our_times, their_times = [], []
        for seed, problem, rules in islice(
            households(size, arguments.first_seed), arguments.problems
        ):
            result, our_ms = timed(ours, problem)
            (status, plan), their_ms = timed(theirs, rules)
            our_times.append(our_ms)
            their_times.append(their_ms)
            impossible = result.status == "infeasible"
            settled += our_ms <= 1000 and (result.proven_optimal or impossible)
            verdict = check(problem, result.as_json())
            if (
                verdict.errors
                or (
                    plan
                    and (impossible or result.proven_optimal)
                    and check(problem, plan) != verdict
                )
                or (status == cp_model.INFEASIBLE and result.status == "feasible")
            ):
                faults.append(f"{size}, seed {seed}: the answers differ")
        us, them = median_and_p95(our_times), median_and_p95(their_times)
        print(
            f"{size:6} {us[0]:6.1f} / {us[1]:6.1f}   {them[0]:7.1f} / {them[1]:7.1f}   "
            f"{them[0] / us[0]:6.1f} / {them[1] / us[1]:5.1f}   "
            f"{1 / targets[0]:.0f} / {1 / targets[1]:.0f}",
            flush=True,
        )
        if any(a > b * share for a, b, share in zip(us, them, targets, strict=True)):
            faults.append(f"{size}: the target is missed")
    total = arguments.problems * len(TARGETS)
    print(f"settled within 1 s: {settled} of {total}")
    if settled < 0.99 * total:
        faults.append("fewer than 99% were settled within 1 s")
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
