"""An approved plan waits for everyone who must agree. Until they all have, no task changes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.household import Waiting
from mcp_bridge.contract.personal import Answer
from mcp_bridge.contract.plans import PlanView
from mcp_bridge.delivery import outbox
from mcp_bridge.household import overview, ownership, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Proposal
from mcp_bridge.household.plans import drafts, effect, footing, reaching, records, views
from mcp_bridge.household.plans.models import AskState, Plan, PlanAsk, PlanState
from mcp_bridge.household.plans.outline import Entry, Outline
from mcp_bridge.household.store import on_new_revision, system
from mcp_bridge.household.timers import timer
from mcp_bridge.personal.receipts import Acceptance, Receipt
from mcp_bridge.storage import jobs, new_id

REPLAN = "replan"
# Whoever ends a plan works out the next one themselves. The job is for when that fails.
REPLAN_ANYWAY_AFTER = timedelta(seconds=30)

_CANNOT_DO_IT = ("busy", "not_eligible")
_ASKING = select(Plan).filter_by(household_id=bindparam("ours"), state=PlanState.ASKING)


def authors_acceptances(act: Act, proposal: Proposal) -> list[Acceptance]:
    """Return what a plan's author signs by approving it: one for each task that they would gain."""
    plan = records.get_own(act, proposal.subject_id)
    theirs = [entry for entry in plan.outline.to_agree if entry.after.owner_id == plan.author_id]
    until = reaching.answer_by(act, plan)
    return [_acceptance(act, plan, entry, _new_ask_id(), until) for entry in theirs]


def carry_out(
    act: Act,
    proposal: Proposal,
    signed: Sequence[Receipt] = (),
    answers: Mapping[str, Answer] | None = None,
) -> PlanView:
    """Asks whoever must agree to an approved plan. If nobody else must, it takes effect.

    `signed` has the author's own acceptances, and `answers` what calendars say, by task.
    """
    plan, answers = records.get_own(act, proposal.subject_id), answers or {}
    records.require_fresh(act, plan)
    drafts.set_aside(act, plan, [PlanState.WAITING])
    for earlier in records.own(act, plan.author_id, [PlanState.ASKING]):
        _end(act, earlier, PlanState.WITHDRAWN, f"{act.me.name} replaced it with a newer plan.")
    plan.state, plan.approved_at = PlanState.ASKING, act.now
    plan.expires_at = reaching.answer_by(act, plan)
    plan.footing = footing.digest(act, plan.outline)
    receipts = {receipt.acceptance.task_id: receipt for receipt in signed}
    plan.asks = [
        _new_ask(entry, position, receipts.get(entry.task_id))
        for position, entry in enumerate(plan.outline.to_agree)
    ]
    for ask in plan.asks:
        if ask.state == AskState.ACCEPTED:
            _check(act, ask, answers)
    if any(ask.state == AskState.ASKED for ask in plan.asks):
        _start_asking(act, plan)
    else:
        effect.take(act, plan, answers)
    return views.view(act, plan)


def _new_ask(entry: Entry, position: int, receipt: Receipt | None) -> PlanAsk:
    return PlanAsk(
        id=receipt.acceptance.request_id if receipt else _new_ask_id(),
        member_id=entry.after.owner_id,
        task_id=entry.task_id,
        position=position,
        state=AskState.ACCEPTED if receipt else AskState.ASKED,
        receipt=receipt.model_dump(mode="json") if receipt else None,
    )


def _new_ask_id() -> str:
    return new_id("ho")  # It becomes a handoff if the plan takes effect.


def _start_asking(act: Act, plan: Plan) -> None:
    for ask in plan.asks:
        if ask.state == AskState.ASKED:
            reaching.write_to(act, ask, "plan_asked")
            heard = reaching.hears_at(act, plan, ask.member_id)
            halfway = heard + (plan.expires_at - heard) / 2
            act.schedule("plan_reminder", halfway, plan_id=plan.id, ask_id=ask.id)
    line = f"{act.me.name} put a new plan to the household. {views.progress(act, plan)}"
    records.record(act, plan, "plan_asking", line)
    act.schedule("plan_expires", plan.expires_at, plan_id=plan.id)


def awaiting_me(act: Act) -> list[PlanAsk]:
    rows = (
        select(PlanAsk)
        .filter_by(member_id=act.me.id, state=AskState.ASKED)
        .join(Plan)
        .where(Plan.state == PlanState.ASKING, Plan.expires_at > act.now)
    )
    return list(act.session.scalars(rows.order_by(Plan.expires_at, PlanAsk.position)))


def about(act: Act, task: str | None) -> PlanAsk:
    """What the actor is being asked about a task, by its ID or title; or else the most pressing."""
    for ask in awaiting_me(act):
        if task in (None, ask.task_id, ask.plan.outline.entry(ask.task_id).title):
            return ask
    raise Refusal("not_found", "No plan is waiting for your answer about that.")


@overview.asks_to_accept
def _waiting(act: Act) -> list[Waiting]:
    return [
        Waiting(
            action="accept",
            kind=records.PROPOSAL_KIND,
            title=ask.plan.outline.entry(ask.task_id).title,
            asker=act.members[ask.plan.author_id].name,
        )
        for ask in awaiting_me(act)
    ]


def open_ask(act: Act, ask_id: str) -> PlanAsk:
    """One that the actor can still answer, or a refusal that says what became of it."""
    ask = act.session.get(PlanAsk, ask_id)
    if ask is None or ask.member_id != act.me.id:
        raise Refusal("not_found", "I can't find that request.")
    plan = ask.plan
    if ask.state != AskState.ASKED:
        raise Refusal(f"already_{ask.state}", f"You have already {ask.state} this.", about=plan.id)
    if plan.state != PlanState.ASKING or act.now >= plan.expires_at:
        code = "expired" if plan.state == PlanState.ASKING else plan.state
        raise Refusal(code, "That plan is off, so there is nothing to answer.", about=plan.id)
    return ask


def acceptance(act: Act, ask: PlanAsk) -> Acceptance:
    """What the member would sign. It has the task's new time, and the whole plan's digest."""
    entry = ask.plan.outline.entry(ask.task_id)
    return _acceptance(act, ask.plan, entry, ask.id, ask.plan.expires_at)


def _acceptance(act: Act, plan: Plan, entry: Entry, ask_id: str, until: datetime) -> Acceptance:
    owner = act.members[entry.before.owner_id if entry.before else plan.author_id]
    return Acceptance(
        request_id=ask_id,
        request_digest=act.session.get_one(Proposal, plan.proposal_id).digest,
        task_id=entry.task_id,
        task_version=entry.version,
        title=entry.title,
        start=entry.after.start,
        minutes=entry.after.minutes,
        recipient_id=entry.after.owner_id,
        recipient_name=act.members[entry.after.owner_id].name,
        original_owner_id=owner.id,
        original_owner_name=owner.name,
        expires_at=until,
    )


def accept(act: Act, receipt: Receipt, answers: Mapping[str, Answer]) -> Plan:
    """Records an acceptance. `answers` are what calendars have just said, by task.

    The last one brings the plan into effect. One from someone who turns out not to be able to do
    the task calls the plan off, since nobody else could ever complete it.
    """
    ask = open_ask(act, receipt.acceptance.request_id)
    plan = ask.plan
    if receipt.acceptance != acceptance(act, ask):
        raise Refusal("stale", "That is not what you are being asked.", about=plan.id)
    records.require_fresh(act, plan)
    ask.receipt = receipt.model_dump(mode="json")
    try:
        _check(act, ask, answers)
    except Refusal as refusal:
        if refusal.code not in _CANNOT_DO_IT:
            raise
        ask.receipt = None
        _end(act, plan, PlanState.STALE, refusal.sentence)
        return plan
    ask.state = AskState.ACCEPTED
    outbox.cancel(act.session, ask.id)
    entry = plan.outline.entry(ask.task_id)
    line = f"{act.me.name} accepted “{entry.title}” in the plan. {views.progress(act, plan)}"
    records.record(act, plan, "plan_accepted", line, naming=entry)
    if all(each.state == AskState.ACCEPTED for each in plan.asks):
        _finish(act, plan, answers)
    return plan


def decline(act: Act, ask_id: str) -> Plan:
    ask = open_ask(act, ask_id)
    ask.state = AskState.DECLINED
    _end(act, ask.plan, PlanState.DECLINED, f"{act.me.name} declined.")
    return ask.plan


def withdraw(act: Act, plan_id: str) -> Plan:
    """Calls off the actor's own plan, whether it waits for their approval or for others."""
    plan = records.get_own(act, plan_id)
    if plan.state not in records.LIVE:
        sentence = "That plan is no longer waiting. One that has taken effect can be undone."
        raise Refusal("wrong_stage", sentence, about=plan.id)
    if plan.state == PlanState.ASKING:
        _end(act, plan, PlanState.WITHDRAWN, f"{act.me.name} withdrew it.")
    else:
        proposals.discard(act, act.session.get_one(Proposal, plan.proposal_id))
    return plan


def follow_departure(act: Act, member: Member) -> None:
    """Calls off the plans that wait on someone who has left. Their authors get new ones."""
    act = replace(act, actor=system(act.household.id))  # Whoever removed them is told as well.
    for plan in act.session.scalars(_ASKING, {"ours": act.household.id}).all():
        if member.id in records.affected(plan):
            state = PlanState.WITHDRAWN if member.id == plan.author_id else PlanState.STALE
            _end(act, plan, state, f"{member.name} has left the household.")


def needs_replanning(plan: Plan) -> bool:
    """Return True if the plan was declined or went stale, unless it was an undo."""
    return plan.state in (PlanState.DECLINED, PlanState.STALE) and not plan.outline.undoes


def follow(act: Act, plan: Plan, outline: Outline | None) -> None:
    """Offers the plan that comes after one that is off, if any could be worked out."""
    jobs.cancel(act.session, _replan_key(plan))
    if outline:
        drafts.offer(act, outline)


def _finish(act: Act, plan: Plan, answers: Mapping[str, Answer]) -> None:
    """Those who accepted earlier are checked again: their calendars may have changed."""
    try:
        for ask in plan.asks:
            _check(act, ask, answers)
    except Refusal as refusal:
        _end(act, plan, PlanState.STALE, f"The final check failed. {refusal.sentence}")
    else:
        effect.take(act, plan, answers)


def _check(act: Act, ask: PlanAsk, answers: Mapping[str, Answer]) -> None:
    ownership.check(
        act,
        effect.task_of(act, ask.plan, ask.plan.outline.entry(ask.task_id)),
        Receipt.model_validate(ask.receipt),
        answers.get(ask.task_id),
        request_id=ask.id,
        request_digest=acceptance(act, ask).request_digest,
    )


def _end(act: Act, plan: Plan, state: PlanState, why: str) -> None:
    plan.state = state
    plan.why_off = why
    for ask in plan.asks:
        outbox.cancel(act.session, ask.id)
    author = act.members[plan.author_id].name
    records.record(act, plan, f"plan_{state}", f"{author}'s plan is off. {why} No task changed.")
    # Someone who first hears of a plan when it has run out has nothing to do about it.
    told = [
        ask for ask in plan.asks if state != PlanState.EXPIRED or reaching.was_reached(act, ask)
    ]
    readers = [plan.author_id, *(ask.member_id for ask in told)]
    for reader_id in dict.fromkeys(readers):
        theirs = reaching.silence(act, plan, reader_id) if state == PlanState.EXPIRED else why
        lines = views.as_things_stand(act, plan, act.members[reader_id])
        urgent = views.is_soon(act, plan)
        records.tell(act, plan, "plan_off", [reader_id], why=theirs, lines=lines, urgent=urgent)
    if needs_replanning(plan):
        delay = REPLAN_ANYWAY_AFTER if act.actor.member_id else timedelta(0)
        jobs.enqueue(act.session, REPLAN, {"plan_id": plan.id}, key=_replan_key(plan), after=delay)


def _replan_key(plan: Plan) -> str:
    return f"{REPLAN}:{plan.id}"


@on_new_revision
def _call_off_the_stale(act: Act) -> None:
    """Nobody is left answering, or waiting for, a plan that can no longer take effect."""
    for plan in act.session.scalars(_ASKING, {"ours": act.household.id}).all():
        if records.is_stale(act, plan):
            why = "A task, place or journey that it depended on changed before everyone agreed."
            _end(act, plan, PlanState.STALE, why)


@proposals.says_what_stands(records.PROPOSAL_KIND)
def _what_stands(act: Act, proposal: Proposal) -> list[str]:
    plan = act.session.get(Plan, proposal.subject_id)
    return views.as_things_stand(act, plan, act.members[plan.author_id]) if plan else []


@timer("plan_reminder")
def _remind(act: Act, plan_id: str, ask_id: str | None = None) -> None:
    plan = act.session.get(Plan, plan_id)
    if plan and plan.state == PlanState.ASKING and act.now < plan.expires_at:
        for ask in plan.asks:
            is_due = ask.state == AskState.ASKED and ask_id in (None, ask.id)
            if is_due and reaching.was_reached(act, ask):
                reaching.write_to(act, ask, "plan_reminder")


@timer("plan_expires")
def _expire(act: Act, plan_id: str) -> None:
    plan = act.session.get(Plan, plan_id)
    if plan and plan.state == PlanState.ASKING:
        _end(act, plan, PlanState.EXPIRED, reaching.silence(act, plan))
