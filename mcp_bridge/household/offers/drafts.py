"""Drafting an offer or a counter-offer. Nobody else hears of it until its author approves."""

from typing import Any

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked, Kind
from mcp_bridge.contract.offers import OfferDraft
from mcp_bridge.household import members, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs import stages
from mcp_bridge.household.handoffs.drafts import TIME_HAS_PASSED, checked_note
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Ask, Handoff, Member, Task
from mcp_bridge.household.offers.deal import OFFER, SWAP, Deal, Move
from mcp_bridge.household.tasks import details, eligibility, series, timing
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.storage import new_id


def propose(
    act: Act,
    task_id: str,
    given: details.Details,
    *,
    note: str | None = None,
    whole_series: bool | None = None,
) -> OfferDraft:
    """Draft an offer to take a task, at the time or for the length in `given` if it has one.

    Without `whole_series`, it is for the series only if that is what the actor was asked for.
    """
    task = find(act, task_id)
    if whole_series is None:
        whole_series = is_asked_for_series(act, task)
    task = series.task_or_next(act, task, whole_series)
    move = Move.of(act, task, act.me.id, whole_series)
    if move.from_id == act.me.id:
        raise Refusal("already_owner", "That is already yours.", about=task.id)
    move.changes = _changes(act, move, given)
    require_possible(act, move)
    requests = requests_for(act, task, whole_series)
    asked = own_ask(act, requests)
    decider = _decider(act, move, requests)
    return draft(
        act,
        Deal(
            moves=[move],
            decider_id=decider.id if decider else None,
            note=checked_note(note),
            replaces_id=asked.agreement.id if asked else None,
        ),
    )


def draft(act: Act, deal: Deal) -> OfferDraft:
    """Store a deal as a proposal, unless the actor already has an open one that says the same."""
    kind, content = SWAP if deal.kind == "swap" else OFFER, deal.model_dump(mode="json")
    title = f"offer to {deal.in_words(act, act.me.zone)}"
    same = (each for each in proposals.waiting(act) if each.content == content)
    proposal = next(same, None) or proposals.draft(
        act, kind, new_id("offer"), content, title, expires_at=deal.answer_by(act)
    )
    return OfferDraft(
        id=proposal.subject_id,
        proposal_id=proposal.id,
        kind=deal.kind,
        decider=act.members[deal.decider_id].name if deal.decider_id else None,
        sentence=f"Drafted, and not sent: {title}.",
    )


def find(act: Act, task_id: str) -> Task:
    """Return a task that the actor may see. A helper also sees one that they are asked to take."""
    task = act.session.get(Task, task_id)
    if task is None or task.household_id != act.household.id or tasks.can_see(act.me, task):
        return tasks.get(act, task_id)
    is_asked = own_ask(act, requests_for(act, task, False)) or is_asked_for_series(act, task)
    return task if is_asked else tasks.get(act, task_id)


def requests_for(act: Act, task: Task, whole_series: bool) -> list[Handoff]:
    """Return the requests for a task that were sent, and that nobody has accepted or withdrawn."""
    live = handoffs.in_scope(act, task, whole_series, stages.ASKING | stages.STALLED)
    return [each for each in live if each.approved_at and each.kind != Kind.CHANGE]


def own_ask(act: Act, requests: list[Handoff]) -> Ask | None:
    """Return the last time that one of these requests asked the actor, if any did."""
    asks = [ask for each in requests for ask in each.asks if ask.member_id == act.me.id]
    return next((ask for ask in asks[::-1] if ask.invited_at and ask.state != Asked.RELEASED), None)


def is_asked_for_series(act: Act, task: Task) -> bool:
    requests = [each for each in requests_for(act, task, True) if each.task_id == task.id]
    return own_ask(act, requests) is not None


def require_possible(act: Act, move: Move) -> None:
    """Refuse unless the task is open, and its taker may have it at the time that is offered."""
    tasks.require_open(move.subject(act))
    if why := eligibility.why_not(act, act.members[move.to_id], as_offered(act, move)):
        raise Refusal("not_eligible", why, about=move.task_id)


def as_offered(act: Act, move: Move) -> Task:
    """Return the task with the time that is offered: if that is new, as an unsaved copy."""
    task = move.subject(act)
    if not move.changes:
        return task
    columns = {name: getattr(task, name) for name in Task.__table__.columns.keys()}  # noqa: SIM118
    return Task(**columns | {name: getattr(move.terms, name) for name in move.changes})


def _changes(act: Act, move: Move, given: details.Details) -> dict[str, Any]:
    """Return how the offered time and length differ from the task's, or refuse them."""
    was = move.was
    new = details.checked(act, given, move.subject(act)).given
    if new.get("start") or new.get("day"):
        new = {"start": None, "day": None} | new
    offered = Terms.model_validate(dict(was) | new)
    if new.get("start") or new.get("day"):
        due = offered.start or timing.due_by(act, offered)
        if due and due <= act.now:
            raise Refusal("in_the_past", TIME_HAS_PASSED, field="start")
        zone = act.me.zone
        if was.whole_series and timing.day_of(offered, zone) != timing.day_of(was, zone):
            sentence = "For a whole repeat you can offer another time, but not another day."
            raise Refusal("not_allowed", f"{sentence} Put that in a condition.", field="day")
    return offered.model_dump(mode="json", include=set(new))


def _decider(act: Act, move: Move, requests: list[Handoff]) -> Member | None:
    """Return who lets the task go: whoever is seeking cover for it, or else its owner.

    An organiser stands in for an owner who has left, and needs nobody's yes to take it themself.
    """
    askers = [act.members[each.asker_id] for each in requests if each.asker_id != act.me.id]
    for member in (*askers, act.members[move.from_id]):
        if member.has_account:
            return member
    organisers = members.organisers(act)
    return None if act.me in organisers else organisers[0]
