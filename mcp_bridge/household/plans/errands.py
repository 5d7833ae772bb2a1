"""Holds a task as planning sees it, and applies each kind of change to one."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from mcp_bridge.household.models import TaskState
from mcp_bridge.household.plans.outline import Fact, Placement

GRACE_MINUTES = 15  # how much later a task with no deadline may be proposed


@dataclass(frozen=True)
class Errand:
    """A task as planning sees it: a plain value, with the bounds within which it may move."""

    id: str
    title: str
    placement: Placement
    place_id: str | None
    eligible: tuple[str, ...]
    version: int = 0
    setup: int = 0
    after: tuple[str, ...] = ()
    optional: bool = False
    fixed: bool = False
    may_cancel: bool = False
    movable: bool = True  # False for what only takes up its owner's time
    # The solver's bounds. Without them it may start no earlier, and `grace` minutes later.
    opens: datetime | None = None
    closes: datetime | None = None
    grace: int = GRACE_MINUTES

    def placement_with(self, **values: Any) -> Self:
        return replace(self, placement=self.placement.model_copy(update=values))


def changed_by(fact: Fact, errand: Errand) -> Errand:
    """Return the task as it would be after this change."""
    match fact.kind:
        case "takes":
            return errand.placement_with(minutes=fact.minutes)
        case "moves":
            return _at_exactly(_moved(errand, fact.start))
        case "due":
            return replace(errand.placement_with(deadline=fact.end), closes=fact.end)
        case "done":
            return errand.placement_with(state=TaskState.REPORTED)
        case "cancelled":
            return errand.placement_with(state=TaskState.CANCELLED)
        case "restored" if fact.restores:
            return _at_exactly(replace(errand, placement=fact.restores, fixed=True))
    return errand


def _moved(errand: Errand, start: datetime | None) -> Errand:
    """Return the task at a new start, without its window if it no longer fits in that."""
    moved = errand.placement_with(start=start)
    if moved.placement.span and errand.placement.allows(*moved.placement.span):
        return moved
    return moved.placement_with(earliest=None, deadline=None)


def _at_exactly(errand: Errand) -> Errand:
    return replace(errand, opens=None, closes=None, grace=0, optional=False)
