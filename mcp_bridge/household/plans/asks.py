"""An approved plan waits for everyone who must agree. Until they all have, no task changes."""

from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import bindparam, select

from mcp_bridge import jobs
from mcp_bridge.contract.household import Waiting
from mcp_bridge.contract.personal import Answer
from mcp_bridge.contract.plans import PlanView
from mcp_bridge.delivery import outbox
from mcp_bridge.household import overview, ownership, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal
from mcp_bridge.household.plans import drafts, effect, records, views
from mcp_bridge.household.plans.models import AskState, Plan, PlanAsk, PlanState
from mcp_bridge.household.plans.outline import Outline
from mcp_bridge.household.store import on_new_revision
from mcp_bridge.household.timers import timer
from mcp_bridge.personal.receipts import Acceptance, Receipt
from mcp_bridge.refusal import Refusal
from mcp_bridge.storage import new_id

REPLAN = "replan"
# Whoever ends a plan works out the next one themselves. The job is for when that fails.
REPLAN_ANYWAY_AFTER = timedelta(seconds=30)

_ASKING = select(Plan).filter_by(household_id=bindparam("ours"), state=PlanState.ASKING)


def carry_out(act: Act, proposal: Proposal) -> PlanView:
    """What approving does: asks whoever must agree or, if nobody must, takes effect."""
    plan = records.get_own(act, proposal.subject_id)
    records.require_fresh(act, plan)
    drafts.set_aside(act, plan, [PlanState.WAITING])
    for earlier in records.own(act, plan.author_id, [PlanState.ASKING]):
        _end(act, earlier, PlanState.WITHDRAWN, f"{act.me.name} replaced it with a newer plan.")
    plan.state, plan.approved_at = PlanState.ASKING, act.now
    plan.asks = [
        PlanAsk(
            id=new_id("ho"),  # It becomes a handoff if the plan takes effect.
            member_id=entry.after.owner_id,
            task_id=entry.task_id,
            position=position,
            state=AskState.ASKED,
        )
        for position, entry in enumerate(plan.outline.to_agree)
    ]
    if plan.asks:
        _ask(act, plan, "plan_asked")
        line = f"{act.me.name} put a new plan to the household. {views.progress(act, plan)}"
        records.record(act, plan, "plan_asking", line)
        act.schedule("plan_reminder", act.now + (plan.expires_at - act.now) / 2, plan_id=plan.id)
        act.schedule("plan_expires", plan.expires_at, plan_id=plan.id)
    else:
        effect.take(act, plan, {})
    return views.view(act, plan)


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
    plan, entry = ask.plan, ask.plan.outline.entry(ask.task_id)
    owner = act.members[entry.before.owner_id if entry.before else plan.author_id]
    return Acceptance(
        request_id=ask.id,
        request_digest=act.session.get_one(Proposal, plan.proposal_id).digest,
        task_id=entry.task_id,
        task_version=entry.version,
        title=entry.title,
        start=entry.after.start,
        minutes=entry.after.minutes,
        recipient_id=ask.member_id,
        recipient_name=act.members[ask.member_id].name,
        original_owner_id=owner.id,
        original_owner_name=owner.name,
        expires_at=plan.expires_at,
    )


def accept(act: Act, receipt: Receipt, answers: Mapping[str, Answer]) -> Plan:
    """The last acceptance brings the plan into effect. `answers` are fresh, by task."""
    ask = open_ask(act, receipt.acceptance.request_id)
    plan = ask.plan
    if receipt.acceptance != acceptance(act, ask):
        raise Refusal("stale", "That is not what you are being asked.", about=plan.id)
    records.require_fresh(act, plan)
    ask.receipt = receipt.model_dump(mode="json")
    _check(act, ask, answers)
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


def needs_another(plan: Plan) -> bool:
    """Whether it is off while its author's day still has to be put right."""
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


def _ask(act: Act, plan: Plan, template: str) -> None:
    outline = plan.outline
    for ask in plan.asks:
        if ask.state == AskState.ASKED:
            theirs = [each for each in outline.moves if each.after.owner_id == ask.member_id]
            records.tell(
                act,
                plan,
                template,
                [ask.member_id],
                path=f"/approvals#{ask.id}",
                about=ask.id,
                urgent=views.is_soon(act, plan),
                entry=outline.entry(ask.task_id),
                also=[each for each in theirs if each.after.span and each.task_id != ask.task_id],
                expires_at=plan.expires_at,
            )


def _end(act: Act, plan: Plan, state: PlanState, why: str) -> None:
    plan.state = state
    for ask in plan.asks:
        outbox.cancel(act.session, ask.id)
    author = act.members[plan.author_id].name
    records.record(act, plan, f"plan_{state}", f"{author}'s plan is off. {why} No task changed.")
    readers = [plan.author_id, *(ask.member_id for ask in plan.asks)]
    records.tell(act, plan, "plan_off", readers, why=why, urgent=views.is_soon(act, plan))
    if needs_another(plan):
        delay = REPLAN_ANYWAY_AFTER if act.actor.member_id else timedelta(0)
        jobs.enqueue(act.session, REPLAN, {"plan_id": plan.id}, key=_replan_key(plan), after=delay)


def _replan_key(plan: Plan) -> str:
    return f"{REPLAN}:{plan.id}"


@on_new_revision
def _call_off_the_stale(act: Act) -> None:
    """Nobody is left answering, or waiting for, a plan that can no longer take effect."""
    for plan in act.session.scalars(_ASKING, {"ours": act.household.id}).all():
        if records.is_stale(act, plan):
            why = "The household's tasks changed before everyone agreed."
            _end(act, plan, PlanState.STALE, why)


@timer("plan_reminder")
def _remind(act: Act, plan_id: str) -> None:
    plan = act.session.get(Plan, plan_id)
    if plan and plan.state == PlanState.ASKING and act.now < plan.expires_at:
        _ask(act, plan, "plan_reminder")


@timer("plan_expires")
def _expire(act: Act, plan_id: str) -> None:
    plan = act.session.get(Plan, plan_id)
    if plan and plan.state == PlanState.ASKING:
        _end(act, plan, PlanState.EXPIRED, "Not everyone answered in time.")
