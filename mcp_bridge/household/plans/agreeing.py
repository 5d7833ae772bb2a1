"""An approved plan as an agreement. Until everyone who must agree has, no task changes."""

from datetime import timedelta
from functools import partial
from typing import Any

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.contract.plans import PlanView
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks, building, engine
from mcp_bridge.household.agreements.kind import AgreementKind
from mcp_bridge.household.calendar_questions import CalendarAnswers, FreedTime, Gain
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.models import Agreement, AgreementState, Ask, Proposal, Task, Transfer
from mcp_bridge.household.plans import (
    applying,
    cards,
    day,
    drafts,
    reachability,
    records,
    snapshots,
    staleness,
    views,
)
from mcp_bridge.household.plans.models import Plan, PlanState
from mcp_bridge.household.plans.outline import Entry, Outline
from mcp_bridge.household.tasks import calendar_slots
from mcp_bridge.personal.receipts import digest
from mcp_bridge.storage import jobs

REPLAN = "replan"
# Whoever ends a plan works out the next one themselves. The job is for when that fails.
REPLAN_ANYWAY_AFTER = timedelta(seconds=30)


def agreement(act: Act, proposal: Proposal) -> Agreement:
    """Return the agreement that approving a plan would begin: one take for each task to agree."""
    plan = records.get_own(act, proposal.subject_id)
    transfers = [_transfer(act, proposal, plan, entry) for entry in plan.outline.to_agree]
    return building.agreement(Kind.PLAN, proposal, transfers)


def _transfer(act: Act, proposal: Proposal, plan: Plan, entry: Entry) -> Transfer:
    # The ID becomes a handoff's if the plan takes effect. It is derived, and not random, because
    # the author signs it before the agreement is stored.
    request_id = f"ho_{digest([proposal.id, entry.task_id])[:16]}"
    until = reachability.answer_by(act, plan)
    ask = building.ask(entry.after.owner_id, request_id, proposal.digest, answer_by=until)
    transfer = building.transfer(applying.task_of(act, plan, entry), [ask])
    transfer.start, transfer.minutes = entry.after.start, entry.after.minutes
    transfer.reschedules = True
    return transfer


def carry_out(act: Act, approval: Approval) -> PlanView:
    """Ask whoever must agree to an approved plan. If nobody else must, it takes effect."""
    plan = records.get_own(act, approval.proposal.subject_id)
    records.require_fresh(act, plan)
    drafts.drop_others(act, plan, [PlanState.WAITING])
    for earlier in records.own(act, plan.author_id, [PlanState.ASKING]):
        _withdraw(act, earlier, f"{act.me.name} replaced it with a newer plan.")
    plan.state, plan.approved_at = PlanState.ASKING, act.now
    plan.expires_at = reachability.answer_by(act, plan)
    plan.inputs_digest = staleness.digest(act, plan.outline)
    plan.agreement = agreement(act, approval.proposal)
    engine.begin(act, plan.agreement, approval)
    if plan.state == PlanState.ASKING:
        line = f"{act.me.name} put a new plan to the household. {views.progress(act, plan)}"
        records.record(act, plan, "plan_asking", line)
    return views.view(act, plan)


class PlanAgreement(AgreementKind):
    """Each task that needs agreeing has a card of its own. The plan takes effect whole or not."""

    noun = listed_as = "plan"
    stale_reason = "A task, place or journey that it depended on changed before everyone agreed."
    stale_refusal = records.STALE_SENTENCE
    card = "cards/plan_ask.html"
    request_mail = "plan_asked"
    reminder_mail = "plan_reminder"

    def path(self, agreement: Agreement) -> str:
        return f"/plans/{agreement.subject_id}"

    def describe(self, act: Act, ask: Ask) -> dict[str, Any]:
        plan = _plan(act, ask.agreement)
        return cards.drawing(act, plan) | {"entry": plan.outline.entry(ask.transfer.task_id)}

    def write(self, act: Act, ask: Ask, template: str) -> None:
        plan, task_id = _plan(act, ask.agreement), ask.transfer.task_id
        theirs = [each for each in plan.outline.moves if each.after.owner_id == ask.member_id]
        records.tell(
            act,
            plan,
            template,
            [ask.member_id],
            path=f"/approvals#{ask.request_id}",
            about=ask.id,
            urgent=views.is_soon(act, plan),
            true_until=plan.expires_at,
            entry=plan.outline.entry(task_id),
            also=[each for each in theirs if each.after.span and each.task_id != task_id],
            expires_at=plan.expires_at,
        )

    def remind(self, act: Act, ask: Ask) -> None:
        if reachability.was_reached(act, ask):
            super().remind(act, ask)

    def is_urgent(self, act: Act, agreement: Agreement) -> bool:
        return views.is_soon(act, _plan(act, agreement))

    def task(self, act: Act, transfer: Transfer) -> Task:
        plan = _plan(act, transfer.agreement)
        return applying.task_of(act, plan, plan.outline.entry(transfer.task_id))

    def is_stale(self, act: Act, agreement: Agreement) -> bool:
        return records.is_stale(act, _plan(act, agreement))

    def gains(self, act: Act, agreement: Agreement) -> list[Gain]:
        """Return every task that changes hands, whoever presses.

        Someone who only agrees to a new time is not asked: their calendar may hold the task itself.
        """
        outline = _plan(act, agreement).outline
        gains = []
        for entry in outline.to_agree:
            taker_id, span = entry.after.owner_id, entry.after.span
            if span and not (entry.before and entry.before.owner_id == taker_id):
                times, freed = (
                    [calendar_slots.TaskSlot(entry.task_id, *span)],
                    _freed_time(act, outline, taker_id),
                )
                gains.append(Gain(taker_id, entry.task_id, times, freed))
        return gains

    def parties(self, act: Act, agreement: Agreement) -> set[str]:
        return records.affected(_plan(act, agreement))

    def on_accepted(self, act: Act, ask: Ask) -> None:
        plan = _plan(act, ask.agreement)
        entry = plan.outline.entry(ask.transfer.task_id)
        line = f"{act.me.name} accepted “{entry.title}” in the plan. {views.progress(act, plan)}"
        records.record(act, plan, "plan_accepted", line, naming=entry)

    def settle(self, act: Act, agreement: Agreement, calendars: CalendarAnswers) -> str:
        applying.apply(act, _plan(act, agreement), agreement, calendars)
        return "The plan has taken effect."

    def on_ended(self, act: Act, agreement: Agreement, why: str) -> None:
        plan, has_expired = _plan(act, agreement), agreement.state == AgreementState.EXPIRED
        plan.state = PlanState(agreement.state)
        plan.why_off = reachability.describe_silence(act, plan) if has_expired else why
        author = act.members[plan.author_id].name
        line = f"{author}'s plan is off. {plan.why_off} No task changed."
        records.record(act, plan, f"plan_{plan.state}", line)
        # Someone who first hears of a plan when it has run out has nothing to do about it.
        told = [ask for ask in plan.asks if not has_expired or reachability.was_reached(act, ask)]
        moved = select(Task.asker_id).where(Task.id.in_([e.task_id for e in plan.outline.moves]))
        askers = filter(None, act.session.scalars(moved).all())
        for reader_id in dict.fromkeys([plan.author_id, *(ask.member_id for ask in told), *askers]):
            records.tell(
                act,
                plan,
                "plan_off",
                [reader_id],
                why=reachability.describe_silence(act, plan, reader_id) if has_expired else why,
                lines=views.as_things_stand(act, plan, act.members[reader_id]),
                urgent=views.is_soon(act, plan),
            )
        if needs_replanning(plan):
            delay = REPLAN_ANYWAY_AFTER if act.actor.member_id else timedelta(0)
            payload = {"plan_id": plan.id}
            jobs.enqueue(act.session, REPLAN, payload, key=_replan_key(plan), after=delay)


def request_to_decline(act: Act, task: str | None) -> str:
    """Return the ID of a plan's request to the actor about a task, or else the most pressing."""
    for ask in asks.waiting(act):
        is_meant = task in (None, ask.transfer.task_id, ask.transfer.title)
        if ask.agreement.kind == Kind.PLAN and is_meant:
            return ask.request_id
    raise Refusal("not_found", "No plan is waiting for your answer about that.")


def withdraw(act: Act, plan_id: str) -> Plan:
    """Call off the actor's own plan, whether it waits for their approval or for others."""
    plan = records.get_own(act, plan_id)
    if plan.state not in records.LIVE:
        sentence = "That plan is no longer waiting. One that has taken effect can be undone."
        raise Refusal("wrong_stage", sentence, about=plan.id)
    if plan.state == PlanState.ASKING:
        _withdraw(act, plan, f"{act.me.name} withdrew it.")
    else:
        proposals.discard(act, act.session.get_one(Proposal, plan.proposal_id))
    return plan


def needs_replanning(plan: Plan) -> bool:
    """Return True if the plan was declined or went stale, unless it was an undo."""
    return plan.state in (PlanState.DECLINED, PlanState.STALE) and not plan.outline.undoes


def offer_replacement(act: Act, plan: Plan, outline: Outline | None) -> None:
    """Offer the plan that comes after one that is off, if any could be worked out."""
    jobs.cancel(act.session, _replan_key(plan))
    if outline:
        drafts.offer(act, outline)


def _withdraw(act: Act, plan: Plan, why: str) -> None:
    assert plan.agreement
    engine.end(act, plan.agreement, AgreementState.WITHDRAWN, why)


def _freed_time(act: Act, outline: Outline, member_id: str) -> FreedTime | None:
    """Return the time that a plan frees in a member's calendar, by moving tasks of theirs."""
    moved = [e.before for e in outline.moves if e.before and e.before.owner_id == member_id]
    usual = snapshots.calendar_range(act)
    covers = partial(day.is_entry_for, tasks=moved)
    return FreedTime(usual.start, usual.end, covers) if moved else None


def _plan(act: Act, agreement: Agreement) -> Plan:
    return act.session.get_one(Plan, agreement.subject_id)


def _replan_key(plan: Plan) -> str:
    return f"{REPLAN}:{plan.id}"
