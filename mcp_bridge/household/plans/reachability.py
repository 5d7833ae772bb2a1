"""When the people whom a plan asks can hear of it, and whether they did."""

from datetime import datetime, timedelta

from mcp_bridge.common.wording import capitalised, listed
from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.delivery import destinations, outbox
from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Ask
from mcp_bridge.household.plans import views
from mcp_bridge.household.plans.models import Plan

LEAST_TIME_TO_DECIDE = timedelta(minutes=10)

_ANSWERED = (Asked.ACCEPTED, Asked.DECLINED)


def answer_by(act: Act, plan: Plan) -> datetime:
    """Return when a plan that is approved now would expire, however long approving it took."""
    return max(plan.expires_at, act.now + LEAST_TIME_TO_DECIDE)


def hears_at(act: Act, plan: Plan, member_id: str) -> datetime:
    """Return when a request that is sent now would get past the member's quiet hours."""
    return notices.first_reaches(act, act.members[member_id], urgent=views.is_soon(act, plan))


def too_late_for(act: Act, plan: Plan) -> list[str]:
    """Return the names of those who would not hear of a plan in time, if it were approved now."""
    latest = answer_by(act, plan) - LEAST_TIME_TO_DECIDE
    asked = plan.outline.others_to_agree
    return [act.members[each].name for each in asked if hears_at(act, plan, each) > latest]


def out_of_reach(act: Act, plan: Plan) -> list[str]:
    """Return the names of those to be asked who have no email address and no phone set up."""
    asked = (act.members[member_id] for member_id in plan.outline.others_to_agree)
    return [
        each.name for each in asked if not (each.email or destinations.of(act.session, each.id))
    ]


def was_reached(act: Act, ask: Ask) -> bool:
    """Return True if they have answered, or a message about the request has gone to them."""
    sent = (message.state == "sent" for message in outbox.states(act.session, ask.id))
    return ask.state in _ANSWERED or any(sent)


def describe_silence(act: Act, plan: Plan, reader_id: str | None = None) -> str:
    """Return sentences that name who gave no answer, and who never got the request."""
    unanswered = [ask for ask in plan.asks if ask.state not in _ANSWERED]
    reached = {ask.member_id for ask in plan.asks if was_reached(act, ask)}
    names = {ask.member_id: act.members[ask.member_id].name for ask in unanswered}
    if reader_id in names:
        names[reader_id] = "you"
    sentences = []
    if silent := [name for member_id, name in names.items() if member_id in reached]:
        people = listed(silent)
        sentences.append(f"{capitalised(people)} did not answer in time.")
    if missed := [name for member_id, name in names.items() if member_id not in reached]:
        sentences.append(f"No message about it reached {listed(missed)} in time.")
    return " ".join(sentences)
