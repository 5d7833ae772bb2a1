"""Shrinks a set of tasks that cannot all be done until every one of them matters."""

from .model import Effort, Model, OutOfTime
from .rules import Rules

EFFORTS = (
    Effort(work=0.005, from_below=False),
    Effort(work=0.1, from_below=False, crowding=True, linear=True, presolve=True),
    Effort(work=None, from_below=False, crowding=True, presolve=True),
)


def shrink(rules: Rules, impossible: list[str], deadline: float) -> tuple[list[str], bool]:
    """Return a part of `impossible` that is still impossible, and whether it is minimal.

    Tasks are left out in runs, which grow while that works and shorten when it does not.
    Neighbours in time go together, since a conflict is usually one crowded hour.
    """
    needed: list[str] = []
    untried = sorted(impossible, key=lambda name: rules.tasks[name].earliest)
    run = max(1, len(untried) // 4)
    try:
        while untried:
            run = min(run, len(untried))
            if not _can_all_be_done(rules, needed + untried[run:], deadline):
                del untried[:run]
                run *= 2
            elif run > 1:
                run //= 2
            else:
                needed.append(untried.pop(0))
    except OutOfTime:
        return needed + untried, False
    return needed, True


def _can_all_be_done(rules: Rules, names: list[str], deadline: float) -> bool:
    if len(names) <= 1:
        return all(rules.openings(rules.tasks[name]) for name in names)
    model = Model(rules, names, deadline)
    for effort in EFFORTS:
        plan, proven = model.solve(effort)
        if proven or plan is not None:
            return plan is not None
    raise OutOfTime
