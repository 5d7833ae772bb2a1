"""Finding plans, who may see one, and the lines and mail about it."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from sqlalchemy import or_, select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import history, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Role
from mcp_bridge.household.plans import staleness
from mcp_bridge.household.plans.models import Plan, PlanState
from mcp_bridge.household.plans.outline import Entry

PROPOSAL_KIND = "plan"
MOST_LISTED = 20
CONFLICTS_LISTED_FOR = timedelta(hours=3)
LIVE = (PlanState.PROPOSED, PlanState.WAITING, PlanState.ASKING)
STALE_SENTENCE = "The household's tasks have changed since this plan was made. Work it out again."


def get(act: Act, plan_id: str) -> Plan:
    plan = act.session.get(Plan, plan_id)
    if plan is None or plan.household_id != act.household.id or not can_see(act.me, plan):
        raise Refusal("not_found", "I can't find that plan.")
    return plan


def get_own(act: Act, plan_id: str) -> Plan:
    plan = get(act, plan_id)
    if plan.author_id != act.me.id:
        sentence = f"That is {act.members[plan.author_id].name}'s plan."
        raise Refusal("not_allowed", sentence, about=plan.id)
    return plan


def can_see(member: Member, plan: Plan) -> bool:
    if member.id == plan.author_id:
        return True
    return plan.approved_at is not None and (
        member.role != Role.HELPER or member.id in affected(plan)
    )


def sees_everything(member: Member, plan: Plan) -> bool:
    """Return False for a helper in another's plan, who sees only their own tasks in it."""
    return member.role != Role.HELPER or member.id == plan.author_id


def entries_for(member: Member, plan: Plan) -> list[Entry]:
    """Return the tasks in a plan that a member may see."""
    sees_all = sees_everything(member, plan)
    return [entry for entry in plan.outline.entries if sees_all or member.id in entry.owner_ids]


def affected(plan: Plan) -> set[str]:
    """Return the IDs of a plan's author and of the old and new owners of what it changes."""
    return {plan.author_id}.union(*(entry.owner_ids for entry in plan.outline.moves))


def own(act: Act, author_id: str, states: Iterable[PlanState] = PlanState) -> list[Plan]:
    """Return an author's plans in the given states, newest first."""
    rows = select(Plan).filter_by(author_id=author_id).where(Plan.state.in_(list(states)))
    return list(act.session.scalars(rows.order_by(Plan.number.desc()).limit(MOST_LISTED)))


def listed(act: Act) -> list[Plan]:
    """Return approved plans, and the actor's that wait or have just failed, newest first."""
    waits = Plan.state.in_(LIVE) & (Plan.expires_at > act.now)
    failed = (Plan.state == PlanState.CONFLICT) & (Plan.created_at > act.now - CONFLICTS_LISTED_FOR)
    rows = (
        select(Plan)
        .filter_by(household_id=act.household.id)
        .where(or_(Plan.approved_at.is_not(None), (Plan.author_id == act.me.id) & (waits | failed)))
        .order_by(Plan.created_at.desc(), Plan.number.desc())
    )
    return [plan for plan in act.session.scalars(rows.limit(MOST_LISTED)) if can_see(act.me, plan)]


def newest(act: Act) -> Plan:
    """Return the newest plan in view, preferring one that is still being settled."""
    plans = sorted(listed(act), key=lambda plan: plan.state not in LIVE)
    if not plans:
        raise Refusal("not_found", "There is no plan yet.")
    return plans[0]


def is_stale(act: Act, plan: Plan) -> bool:
    """Return True for a waiting plan that a change has overtaken, or that asks a leaver."""
    return plan.state in LIVE and (
        _is_overtaken(act, plan)
        or any(act.members[each].removed_at for each in plan.outline.others_to_agree)
    )


def _is_overtaken(act: Act, plan: Plan) -> bool:
    """Return True if anything changed or, once it is approved, anything it depends on."""
    if plan.content["revision"] == act.household.revision:
        return False
    return plan.inputs_digest is None or plan.inputs_digest != staleness.digest(act, plan.outline)


def require_fresh(act: Act, plan: Plan) -> None:
    if is_stale(act, plan):
        raise Refusal("stale", STALE_SENTENCE, about=plan.id)


def path(plan: Plan) -> str:
    return f"/plans/{plan.id}"


def record(act: Act, plan: Plan, kind: str, line: str, naming: Entry | None = None) -> None:
    """Add a line to the history. One `naming` a task is kept from helpers with no part in it."""
    approved = plan.approved_at is not None
    involved = naming.owner_ids if naming else affected(plan)
    readers = {plan.author_id, *involved} if approved else {plan.author_id}
    history.record(
        act, kind, line, about=plan.id, readers=readers, shared=approved, private=not approved
    )


def tell(act: Act, plan: Plan, template: str, reader_ids: Iterable[str], **values: Any) -> None:
    """Mail each reader once about a plan, but never the person who is acting."""
    for reader_id in sorted(set(reader_ids) - {act.actor.member_id}):
        notices.tell(
            act,
            act.members[reader_id],
            template,
            **{"path": path(plan), "about": plan.id, **values},
            author=act.members[plan.author_id],
        )
