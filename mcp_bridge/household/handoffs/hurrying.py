"""Asking the next person now, without waiting for whoever is being asked.

Nobody's request is taken back, so the first to accept has the task.
"""

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked, HandoffResult, Kind
from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.calendar_questions import CalendarAnswers, CalendarQuestions
from mcp_bridge.household.handoffs import (
    asking,
    candidates,
    clashes,
    deadlines,
    records,
    stages,
    views,
)
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Ask, Handoff, Member


def calendar_questions(act: Act, handoff_id: str, person: str | None) -> CalendarQuestions:
    """Return whose calendar `ask_now` needs. Nobody's is asked before an approval covers them."""
    handoff = records.get(act, handoff_id)
    member = _whom(act, handoff, person)
    if not _approved_ask(handoff, member):
        return CalendarQuestions()
    return CalendarQuestions([member.id], clashes.times_asked_for(act, handoff, Terms.of(handoff)))


def ask_now(
    act: Act, handoff_id: str, person: str | None, calendars: CalendarAnswers
) -> HandoffResult:
    """Ask `person`, or the next in line. If no approval covers them, put a card up instead."""
    handoff = records.get(act, handoff_id)
    member = _whom(act, handoff, person)
    if (ask := _approved_ask(handoff, member)) is None:
        asking.propose_next(act, handoff, member.id)
        sentence = f"{member.name} will be asked once you approve it on your Family Relay page."
        return views.result(act, handoff, sentence)
    asking.invite_next(act, handoff, calendars.candidates, only=ask)
    if ask.state != Asked.INVITED:
        return views.result(act, handoff, f"{member.name} is not available, so was not asked.")
    return views.result(act, handoff, f"I'm asking {member.name} now. The first to accept has it.")


def _approved_ask(handoff: Handoff, member: Member) -> Ask | None:
    queue = handoff.asks_in(Asked.NOT_YET) if Terms.of(handoff).ask_next else []
    return next((ask for ask in queue if ask.member_id == member.id), None)


def _whom(act: Act, handoff: Handoff, person: str | None) -> Member:
    """Return the member to ask, or refuse and say why nobody can be."""

    def refusal(code: str, sentence: str) -> Refusal:
        return Refusal(code, sentence, about=handoff.id)

    stages.require(act, handoff, "approve")
    if handoff.approved_at is None:
        raise refusal("wrong_stage", "That request has not been approved, so nobody is asked yet.")
    if handoff.kind == Kind.CHANGE:
        raise refusal("not_allowed", "Only the task's owner can agree to a change.")
    if deadlines.is_over(act, Terms.of(handoff)):
        raise refusal("in_the_past", "Its time has passed. Give it a new time, and then ask.")
    queue = [ask.member_id for ask in handoff.asks_in(Asked.NOT_YET)]
    if not (person or queue):
        raise refusal("nobody_to_ask", "Nobody else is in line. Say whom to ask.")
    member = members.find(act, person or queue[0])
    for ask in handoff.asks:
        if ask.member_id == member.id and asks.is_open(act, ask):
            if ask.state == Asked.DECLINED:
                raise refusal("already_declined", f"{member.name} has already declined that.")
            sentence = f"{member.name} has been asked already, and can still accept."
            raise refusal("already_asking", sentence)
    task = records.task_or_template(act, handoff)
    candidates.choose(act, task, candidates.Whom([member.id]), at_once=False)  # It may refuse.
    return member
