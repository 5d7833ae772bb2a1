"""Giving a task to whoever an accepted offer names, so that it goes on like any other cover."""

from mcp_bridge.contract.handoffs import Asked, Kind
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks, engine
from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.household.handoffs import asking, chains, clashes, settled
from mcp_bridge.household.models import Task, Transfer
from mcp_bridge.household.offers import drafts
from mcp_bridge.household.offers.deal import Deal, Move
from mcp_bridge.household.tasks import changes, series
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.storage import new_id


def apply(act: Act, deal: Deal, move: Move, transfer: Transfer, calendars: CalendarAnswers) -> str:
    """Make one move. Return a sentence, after a space, on any days of a series that stay behind."""
    task, whole_series = act.session.get_one(Task, move.task_id), transfer.whole_series
    # A task that returns to whoever first asked for it needs nobody's acknowledgement.
    is_handed_back = move.subject(act).asker_id == move.to_id
    releaser_id = move.from_id if deal.kind == "swap" else deal.decider_id
    new = {name: getattr(move.terms, name) for name in move.changes}
    if not whole_series:
        series.set_columns(act, task, False, **new)  # The final check goes by the new time.
    asker_id = None if is_handed_back else releaser_id
    _, busy, left = engine.hand_over(act, transfer, calendars, asker_id=asker_id)
    if task in left:
        task = series.task_or_next(act, task, True)
    if new:
        changes.apply(act, task, changes.Change(details=Details(**new), whole_series=whole_series))
    _close_requests(act, task, move)
    settled.supersede_earlier(act, task, whole_series)
    kind = Kind.HAND_BACK if is_handed_back else Kind.COVER
    settled.keep_as_handoff(act, kind, transfer, task, new_id("ho"))
    if is_handed_back:
        chains.resume(act, task, whole_series)
    asking.follow_task(act, task)
    taker, giver = act.members[move.to_id].name, act.members[move.from_id].name
    line = f"{taker} took {move.in_words(act.zone)} from {giver}."
    tasks.record(act, task, "taken", line, move.from_id)
    return clashes.describe_days_left(act, left or busy)


def _close_requests(act: Act, task: Task, move: Move) -> None:
    """End the requests that sought somebody for the task, and tell the others who were asked."""
    for request in drafts.requests_for(act, task, move.was.whole_series):
        for ask in request.asks:
            if ask.member_id == move.to_id and ask.state in (Asked.INVITED, Asked.EXPIRED):
                asks.close(act, ask, Asked.RELEASED)
        asking.end(act, request, "supersede", telling="handoff_taken")
