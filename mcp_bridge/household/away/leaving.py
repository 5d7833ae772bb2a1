"""Carrying out approved days away: the days are stored, and each task gets its own request."""

from mcp_bridge.common.wording import counted
from mcp_bridge.contract.common import Result
from mcp_bridge.household import cover_flags
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import engine
from mcp_bridge.household.away import days, drafts
from mcp_bridge.household.away.drafts import Cover, Leaving
from mcp_bridge.household.calendar_questions import CalendarAnswers, CalendarQuestions
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs import sending, stages
from mcp_bridge.household.handoffs.terms import Terms, kind_of_cover, task_terms
from mcp_bridge.household.models import Proposal, Task
from mcp_bridge.household.tasks import calendar_slots
from mcp_bridge.household.tasks import records as tasks


def candidates(act: Act, proposal: Proposal) -> CalendarQuestions:
    """Return, for each request in order, the question that finds out who is busy."""

    def question(terms: Terms) -> CalendarQuestions:
        times = [calendar_slots.at(terms.start, terms.minutes)] if terms.start else []
        return CalendarQuestions(terms.candidates, times)

    requests = Leaving.model_validate(proposal.content).requests
    return CalendarQuestions(parts=[question(cover.terms) for cover in requests])


def page(proposal: Proposal) -> str:
    return days.PATH


def carry_out(act: Act, approval: Approval) -> Result:
    """Do what the card showed. A task that has changed since is pointed out, and not sent."""
    leaving = Leaving.model_validate(approval.proposal.content)
    absence = drafts.checked(act, leaving.first_day, leaving.last_day)
    own = {task.id: task for task in days.own_tasks(act, absence)}
    unchanged = [cover for cover in leaving.covers if _is_as_shown(act, cover, own)]
    absence.known = [cover.task_id for cover in unchanged]
    whole = days.add(act, absence)

    sent = 0
    for cover, answers in zip(leaving.requests, approval.calendars.parts, strict=True):
        if cover in unchanged:
            sent += _send(act, approval, cover, answers)
    if alone := [cover.task_id for cover in unchanged if cover.fate == "nobody_to_ask"]:
        cover_flags.flag_for_cover(act, task_ids=alone)
    for ask in drafts.requests_on(act, absence):
        if ask.request_id in leaving.declines:
            engine.decline(act, ask.request_id, CalendarAnswers())

    sentences = [f"You are away {days.in_words(whole)}."]
    if sent:
        sentences.append(f"Cover is being sought for {counted(sent, 'task')}.")
    if missed := len(own) - len(unchanged):
        sentences.append(f"Nobody was asked about {counted(missed, 'new or changed task')}.")
    return Result(sentence=" ".join(sentences))


def _is_as_shown(act: Act, cover: Cover, own: dict[str, Task]) -> bool:
    task = own.get(cover.task_id)
    return task is not None and cover.terms == cover.terms.but(**task_terms(act, task, False))


def _send(act: Act, approval: Approval, cover: Cover, answers: CalendarAnswers) -> bool:
    """Open one request, unless somebody has begun to ask about its task meanwhile."""
    task = tasks.get(act, cover.task_id)
    if handoffs.in_scope(act, task, False, stages.ASKING):
        return False
    handoff = handoffs.create(act, kind_of_cover(task, cover.terms), cover.terms, task)
    handoff.proposal_id = approval.proposal.id
    sending.send(act, approval, handoff, cover.terms, answers.candidates)
    return True
