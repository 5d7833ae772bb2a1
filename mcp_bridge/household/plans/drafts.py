"""From a change to a draft plan, and on to its author's approvals page. No task changes here."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.contract.plans import Change, PlanView
from mcp_bridge.household import proposals, recent
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal, Role, Task, TaskState
from mcp_bridge.household.plans import facts, records, views
from mcp_bridge.household.plans.models import Plan, PlanState
from mcp_bridge.household.plans.outline import Entry, Fact, Outline, Placement, PlanRequest
from mcp_bridge.household.plans.reachability import LEAST_TIME_TO_DECIDE
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.storage import new_id

MOST_CHANGES = 12
UNAPPROVED_KEPT_FOR = timedelta(days=7)

_UNCONFIRMED = (PlanState.PROPOSED, PlanState.UNNEEDED)


def request_for(act: Act, changes: Sequence[Change], *, replace_last: bool = False) -> PlanRequest:
    """Return a request that adds changes to the actor's waiting plan, or begins a plan."""
    base = _base(act)
    request = (
        _without_the_outdated(act, base) if base else PlanRequest(author_id=act.me.id, facts=())
    )
    kept = list(request.facts)
    # A change that was impossible or turned down never joined the plan: there is none to replace.
    if replace_last and base is not None and base is records.own(act, act.me.id)[0]:
        kept = [fact for fact in kept if fact != base.outline.facts[-1]]
    for change in changes:
        fact = facts.from_change(act, change, kept)
        kept = [*(earlier for earlier in kept if not fact.replaces(earlier)), fact]
    if len(kept) > MOST_CHANGES:
        sentence = f"A plan holds {MOST_CHANGES} changes at most. Approve or reject this one first."
        raise Refusal("too_many", sentence)
    return request.model_copy(update={"facts": tuple(kept)})


def request_again(act: Act, plan_id: str, offer: int | None = None) -> PlanRequest:
    """Return a plan's changes as a new request, with one of its offers if one is given."""
    plan = records.get_own(act, plan_id)
    outline = plan.outline
    if plan.state in (PlanState.IN_EFFECT, PlanState.UNDONE):
        raise Refusal("wrong_stage", "That plan has already taken effect.", about=plan.id)
    if outline.undoes:
        return request_to_undo(act)
    if offer is not None and not 0 <= offer < len(outline.offers):
        raise Refusal("not_found", "I can't find that offer.", about=plan.id)
    request = _without_the_outdated(act, plan)
    if not request.facts:
        raise Refusal("nothing_to_do", "What that plan was about is over.", about=plan.id)
    kept = request.facts
    if offer is not None:
        remedy = outline.offers[offer]
        if not facts.still_applies(act, remedy, kept):
            sentence = "That task has changed since the offer was made. Work it out again."
            raise Refusal("stale", sentence, about=plan.id)
        kept = (*(fact for fact in kept if not remedy.replaces(fact)), remedy)
    declined = [
        (ask.member_id, ask.transfer.task_id) for ask in plan.asks if ask.state == Asked.DECLINED
    ]
    return request.model_copy(update={"facts": kept, "declined": (*request.declined, *declined)})


def request_after(act: Act, plan_id: str) -> PlanRequest:
    """Return the request to replace a plan that is off, with anything its author has added."""
    request = request_again(act, plan_id)
    newest = _waiting(act)
    added_to = newest and _without_the_outdated(act, newest).facts
    return request.model_copy(update={"facts": added_to or request.facts})


def has_waiting(act: Act) -> bool:
    """Return True if the actor has a plan that is still to be approved or agreed."""
    base = _base(act)
    return base is not None and base.state in (PlanState.WAITING, PlanState.ASKING)


def last_in_effect(act: Act) -> Plan | None:
    """Return the plan that undoing would reverse. Undoing again goes back one further."""
    rows = select(Plan).filter_by(household_id=act.household.id, state=PlanState.IN_EFFECT)
    if act.me.role == Role.HELPER:
        rows = rows.filter_by(author_id=act.me.id)
    newest = act.session.scalars(rows.order_by(Plan.made_revision.desc()))
    return next((plan for plan in newest if not plan.content["undoes"]), None)


def request_to_undo(act: Act) -> PlanRequest:
    """Return a request that puts back what the last plan changed, except reports."""
    plan = last_in_effect(act)
    if plan is None:
        raise Refusal("nothing_to_undo", "No plan is in effect, so there is nothing to undo.")
    moves = [entry for entry in plan.outline.moves if entry.after.state != TaskState.REPORTED]
    restored = tuple(_restoring(act, plan, entry) for entry in moves)
    return PlanRequest(author_id=act.me.id, facts=restored, undoes=plan.id)


def _restoring(act: Act, plan: Plan, entry: Entry) -> Fact:
    """Return the fact that puts one task back, or refuse if that is no longer possible."""
    task = act.session.get_one(Task, entry.task_id)
    cannot = f"The last plan can't be undone, because “{task.title}”"
    if Placement.of(task) != entry.after:
        raise Refusal("stale", f"{cannot} has changed since.", about=plan.id)
    if entry.before and entry.before.start and entry.before.start < act.now:
        raise Refusal("too_late", f"{cannot} would go back into the past.", about=plan.id)
    if not tasks.can_see(act.me, task):
        raise Refusal("not_allowed", "Ask an organiser to undo that plan.", about=plan.id)
    restores = entry.before or entry.after.model_copy(update={"state": TaskState.CANCELLED})
    return Fact(kind="restored", task_id=task.id, title=task.title, restores=restores)


def store(act: Act, outline: Outline) -> Plan:
    """Store the planner's answer. A conflict, or no answer, leaves the waiting plan as it was."""
    unapproved = delete(Plan).filter_by(author_id=outline.author_id, approved_at=None)
    act.session.execute(unapproved.where(Plan.created_at < act.now - UNAPPROVED_KEPT_FOR))
    earlier = records.own(act, outline.author_id)
    plan = Plan(
        id=new_id("plan"),
        household_id=act.household.id,
        author_id=outline.author_id,
        number=earlier[0].number + 1 if earlier else 1,
        content=outline.model_dump(mode="json"),
        created_at=act.now,
        expires_at=_expiry(act, outline),
        agreement=None,
    )
    if outline.verdict != "plan":
        plan.state = PlanState(outline.verdict)
        line = outline.explanation or "No plan was found in the time allowed."
        records.record(act, plan, f"plan_{plan.state}", f"{line} Nothing has changed.")
    else:
        drop_others(act, plan, _UNCONFIRMED)
        displaces = records.own(act, plan.author_id, records.LIVE)
        if outline.moves or outline.undoes or displaces:
            _draft(act, plan, outline)
        else:
            plan.state = PlanState.UNNEEDED
    act.session.add(plan)
    return plan


def submit(act: Act, plan: Plan) -> None:
    """Put a plan's card on its author's page, in place of the one that it adds to."""
    proposals.submit(act, act.session.get_one(Proposal, plan.proposal_id))
    drop_others(act, plan, [PlanState.WAITING])
    plan.state = PlanState.WAITING


def put_up(act: Act, proposal: Proposal) -> None:
    """Put up the card of an open proposal's plan, or refuse if the plan has gone stale."""
    plan = records.get_own(act, proposal.subject_id)
    records.require_fresh(act, plan)
    submit(act, plan)


def store_and_submit(act: Act, outline: Outline) -> Plan:
    """Store a plan and put its card up, for when there is no read-back to wait for."""
    plan = store(act, outline)
    if plan.state == PlanState.PROPOSED:
        submit(act, plan)
    return plan


def offer(act: Act, outline: Outline) -> None:
    """Offer an author the plan that replaces their failed one, or tell them that there is none."""
    if not act.members[outline.author_id].has_account:
        return
    plan = store_and_submit(act, outline)
    if outline.verdict != "plan":
        records.tell(act, plan, "plan_none", [plan.author_id], outline=outline, urgent=True)


def commit(act: Act, plan_id: str, revision: int) -> PlanView:
    """Put the card up and refuse or, once it is approved, return what the approval did."""
    plan = records.get_own(act, plan_id)
    if plan.proposal_id is None:
        raise Refusal("nothing_to_do", "There is no plan there to carry out.", about=plan.id)
    if revision != plan.content["revision"]:
        sentence = "That is not the revision that the plan was made against, so nothing changed."
        raise Refusal("stale", sentence, about=plan.id)
    if plan.approved_at is None:
        records.require_fresh(act, plan)
        submit(act, plan)
    proposal = act.session.get_one(Proposal, plan.proposal_id)
    return PlanView.model_validate(proposals.request(act, proposal))


def drop_others(act: Act, plan: Plan, states: Sequence[PlanState]) -> None:
    """Drop the author's other unapproved plans that are in one of `states`."""
    for other in records.own(act, plan.author_id, states):
        if other is not plan:
            other.state = PlanState.DROPPED
            if other.proposal_id:
                proposals.discard(act, act.session.get_one(Proposal, other.proposal_id))


def on_dropped(act: Act, proposal: Proposal) -> None:
    if plan := act.session.get(Plan, proposal.subject_id):
        plan.state = PlanState.DROPPED


def after_expiry(act: Act, proposal: Proposal) -> list[str]:
    plan = act.session.get(Plan, proposal.subject_id)
    return views.as_things_stand(act, plan, act.members[plan.author_id]) if plan else []


def _draft(act: Act, plan: Plan, outline: Outline) -> None:
    zone = act.members[plan.author_id].zone
    because = listed(facts.in_words(act, fact, zone) for fact in outline.facts)
    plan.state = PlanState.PROPOSED
    plan.proposal_id = proposals.draft(
        act,
        records.PROPOSAL_KIND,
        plan.id,
        plan.content,
        "undo the last plan" if outline.undoes else f"a new plan, as {because}",
        expires_at=plan.expires_at,
        author_id=plan.author_id,
    ).id


def _base(act: Act) -> Plan | None:
    """Return the plan that a new change adds to. An unconfirmed one is soon forgotten."""
    for plan in records.own(act, act.me.id, (*records.LIVE, PlanState.UNNEEDED)):
        forgotten = plan.state in _UNCONFIRMED and act.now - plan.created_at > recent.LASTS
        if not forgotten and act.now < plan.expires_at and not plan.outline.undoes:
            return plan
    return None


def _waiting(act: Act) -> Plan | None:
    plans = records.own(act, act.me.id, [PlanState.WAITING])
    return next((plan for plan in plans if not plan.outline.undoes), None)


def _without_the_outdated(act: Act, plan: Plan) -> PlanRequest:
    request = plan.outline.request
    current = [fact for fact in request.facts if facts.still_applies(act, fact, request.facts)]
    return request.model_copy(update={"facts": tuple(current)})


def _expiry(act: Act, outline: Outline) -> datetime:
    """Return when a plan expires, which is when the first task that it changes should begin."""
    starts = [entry.after.span[0] for entry in outline.moves if entry.after.span]
    return max(act.now + LEAST_TIME_TO_DECIDE, min(starts, default=act.now + proposals.LIFETIME))
