"""Handoff steps that need the candidates' calendars, which are asked before the lock is taken."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel

from mcp_bridge import jobs
from mcp_bridge.actor import Actor
from mcp_bridge.contract.handoffs import Asked, HandoffResult
from mcp_bridge.coordinator.availability import Question
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import answers, asking, clashes, records, sending, stages
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Invitation, Proposal, Task
from mcp_bridge.household.store import Once
from mcp_bridge.household.tasks.records import window
from mcp_bridge.services import Services


def prepare(
    services: Services, actor: Actor, proposal: Proposal, choices: Mapping[str, str]
) -> Callable[[Act, Proposal], BaseModel]:
    """Calendars are first asked now: a question about a draft would show on a Privacy Wall."""
    terms = Terms.model_validate(proposal.content)
    with services.store.reading(actor) as act:
        task_id = records.get(act, proposal.subject_id).task_id
    calendars = _ask_candidates(services, task_id, terms, terms.candidates)
    return lambda act, approved: sending.carry_out(act, approved, calendars)


def decline(
    services: Services, actor: Actor, handoff_id: str, once: Once | None = None
) -> HandoffResult:
    with services.store.preparing(actor, "decline_handoff") as act:
        handoff = records.get(act, handoff_id)
        next_up = (
            _asked_automatically(handoff) if "decline" in stages.open_moves(act, handoff) else []
        )
    calendars = _ask_candidates(services, handoff.task_id, Terms.of(handoff), next_up)
    return services.store.change(
        actor, "decline_handoff", lambda act: answers.decline(act, handoff_id, calendars), once=once
    )


def answer_due(services: Services, job: jobs.Job) -> None:
    household_id, invitation_id = job.payload["household_id"], job.payload["invitation_id"]
    with services.db.read() as session:
        invitation = session.get(Invitation, invitation_id)
        if invitation is None or invitation.state != Asked.INVITED:
            return
        handoff = session.get_one(Handoff, invitation.handoff_id)
        next_up = _asked_automatically(handoff)
    calendars = _ask_candidates(services, handoff.task_id, Terms.of(handoff), next_up)

    def lapse(act: Act) -> None:
        invitation = act.session.get_one(Invitation, invitation_id)
        if jobs.finish(act.session, job) and invitation.state == Asked.INVITED:
            answers.lapse(act, invitation, calendars)

    services.store.change_by_clock(household_id, lapse)


def _ask_candidates(
    services: Services, task_id: str | None, terms: Terms, member_ids: list[str]
) -> asking.Answers:
    if terms.start is None or not member_ids:
        return {}
    return services.availability.check_all(member_ids, task_id, *window(terms.start, terms.minutes))


def ask_own_calendar(services: Services, actor: Actor, tasks: list[Task]) -> clashes.Calendar:
    """For the final check: whether the actor is free for each task that they are about to take."""
    questions = {
        task.id: Question(actor.member_id, task.id, *window(task.start, task.minutes))
        for task in tasks
        if task.start
    }
    return dict(
        zip(questions, services.availability.check_each([*questions.values()]), strict=True)
    )


def _asked_automatically(handoff: Handoff) -> list[str]:
    queue = stages.invitations(handoff, Asked.NOT_YET)
    return [each.member_id for each in queue] if Terms.of(handoff).ask_next else []
