"""Checking whether one task can simply be moved, or the day has to be replanned around it."""

from datetime import datetime

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.plans import Change, MoveCheck
from mcp_bridge.household.act import Act
from mcp_bridge.household.plans import drafts, facts, snapshots
from mcp_bridge.household.plans.day import Day
from mcp_bridge.household.plans.outline import PlanRequest
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.planner import InvalidProblem


def check(act: Act, task_id: str, start: datetime) -> MoveCheck:
    """Say whether a move needs a plan. Only the household's tasks count: no calendar is asked."""
    task = tasks.get(act, task_id)
    try:
        fact = facts.from_change(act, Change(kind="moves", task=task.id, start=start), [])
        request = PlanRequest(author_id=act.me.id, facts=(fact,))
        disturbs = Day(snapshots.take(act, request), calendars={}).pose(request).disturbs
    except (Refusal, InvalidProblem):
        return MoveCheck(needs_plan=False, sentence="No plan can make that move.")
    if disturbs:
        return MoveCheck(needs_plan=True, sentence="That does not fit the day as it stands.")
    if drafts.has_waiting(act):  # An edit would put that plan out of date.
        return MoveCheck(needs_plan=True, sentence="That adds to your waiting plan.")
    return MoveCheck(needs_plan=False, sentence="That disturbs no other task.")
