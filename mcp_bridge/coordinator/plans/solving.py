"""Reads the household, asks its members' endpoints when they are free, and solves."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress

from mcp_bridge.common.actor import Actor
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.personal import FreeWindows
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Agreement, AgreementState
from mcp_bridge.household.plans import agreeing, drafts, planning, snapshots
from mcp_bridge.household.plans.day import Snapshot
from mcp_bridge.household.plans.models import Plan
from mcp_bridge.household.plans.outline import Outline, PlanRequest
from mcp_bridge.storage.jobs import Job

AT_ONCE = 2
WAIT_SECONDS = 2.0

# A burst of hard problems must leave the other turns their threads and their share of the CPU.
_solvers = threading.BoundedSemaphore(AT_ONCE)


class Overloaded(Refusal):
    def __init__(self) -> None:
        sentence = "I'm working out too many plans at once. Try again in a moment."
        super().__init__("overloaded", sentence)


def work_out(
    services: Services, actor: Actor, action: str, ask: Callable[[Act], PlanRequest]
) -> Outline:
    """Work out a plan without storing it. Pass the result to `drafts.store`."""
    with services.store.preparing(actor, action) as act:
        request = ask(act)
        snapshot, question = snapshots.take(act, request), snapshots.calendar_range(act)
    calendars = services.availability.free_windows(*question)
    try:
        return _solve(snapshot, calendars, request)
    except Refusal as refusal:
        services.store.record_refusal(actor, action, refusal)
        raise


def replan_if_off(services: Services, agreement: Agreement) -> None:
    """Offer its author a new plan, if an agreement was a plan's and it has just fallen through."""
    if agreement.state not in (AgreementState.DECLINED, AgreementState.STALE):
        return
    plan = _load(services, agreement.subject_id)
    if plan and agreeing.needs_replanning(plan):
        with suppress(Overloaded):  # Its job is still queued.
            _offer_replacement(services, plan)


def replan(services: Services, job: Job) -> None:
    """Offer a new plan when no press ended the old one, or that request did not get so far."""
    if plan := _load(services, job.payload["plan_id"]):
        _offer_replacement(services, plan)


def _load(services: Services, plan_id: str) -> Plan | None:
    with services.db.read() as session:
        return session.get(Plan, plan_id)


def _offer_replacement(services: Services, plan: Plan) -> None:
    author = Actor(plan.author_id, plan.household_id, channel="system")
    outline = None
    try:
        outline = work_out(
            services, author, "replan", lambda act: drafts.request_after(act, plan.id)
        )
    except Overloaded:
        raise
    except Refusal:
        pass  # It is in the author's history, and they have been told that the plan is off.
    services.store.change_by_clock(
        plan.household_id, lambda act: agreeing.offer_replacement(act, plan, outline)
    )


def _solve(
    snapshot: Snapshot, calendars: Mapping[str, FreeWindows], request: PlanRequest
) -> Outline:
    if not _solvers.acquire(timeout=WAIT_SECONDS):
        raise Overloaded
    try:
        return planning.work_out(snapshot, calendars, request)
    finally:
        _solvers.release()
