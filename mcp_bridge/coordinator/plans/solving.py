"""Reads the household, asks its members' endpoints when they are free, and solves."""

import threading
from collections.abc import Callable

from mcp_bridge.actor import Actor
from mcp_bridge.household.act import Act
from mcp_bridge.household.plans import drafts, snapshots, working_out
from mcp_bridge.household.plans.day import Snapshot
from mcp_bridge.household.plans.models import Plan, PlanState
from mcp_bridge.household.plans.outline import Outline, Request
from mcp_bridge.refusal import Refusal
from mcp_bridge.services import Services

AT_ONCE = 2
WAIT_SECONDS = 2.0

# A burst of hard problems must leave the other turns their threads and their share of the CPU.
_solvers = threading.BoundedSemaphore(AT_ONCE)


def work_out(
    services: Services, actor: Actor, action: str, ask: Callable[[Act], Request]
) -> Outline:
    """Changes nothing. Hand the answer to `drafts.keep`."""
    with services.store.preparing(actor, action) as act:
        request = ask(act)
        snapshot = snapshots.take(act, request)
    try:
        return _solve(services, snapshot, request)
    except Refusal as refusal:
        services.store.record_refusal(actor, action, refusal)
        raise


def try_again(services: Services, plan: Plan) -> None:
    """After a plan was declined or went stale, offers its author a new one, if there is one."""
    if plan.state not in (PlanState.DECLINED, PlanState.STALE) or plan.outline.undoes:
        return
    author = Actor(plan.author_id, plan.household_id, channel="system")
    try:
        outline = work_out(
            services, author, "replan", lambda act: drafts.request_again(act, plan.id)
        )
    except Refusal:
        return  # It is in the author's history, and they have been told that the plan is off.
    services.store.change_by_clock(plan.household_id, lambda act: drafts.offer(act, outline))


def _solve(services: Services, snapshot: Snapshot, request: Request) -> Outline:
    calendars = services.availability.free_windows(
        snapshot.start_places, snapshot.opens, snapshot.closes
    )
    if not _solvers.acquire(timeout=WAIT_SECONDS):
        raise Refusal(
            "overloaded", "I'm working out too many plans at once. Try again in a moment."
        )
    try:
        return working_out.work_out(snapshot, calendars, request)
    finally:
        _solvers.release()
