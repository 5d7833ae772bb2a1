"""Handoff steps that need the candidates' calendars, which are asked before the lock is taken."""

from collections.abc import Callable, Mapping

from pydantic import BaseModel

from mcp_bridge.common.actor import Actor
from mcp_bridge.contract.handoffs import Asked, HandoffResult
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import answers, clashes, records, sending, stages
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Invitation, Proposal
from mcp_bridge.household.store import Once, system
from mcp_bridge.storage import jobs


def prepare(
    services: Services, actor: Actor, proposal: Proposal, choices: Mapping[str, str]
) -> Callable[[Act, Proposal], BaseModel]:
    """Calendars are first asked now: a question about a draft would show on a Privacy Wall."""
    terms = Terms.model_validate(proposal.content)
    with services.store.reading(actor) as act:
        times = clashes.asked_for(act, records.get(act, proposal.subject_id), terms)
    calendars = services.availability.check_all(terms.candidates, times)
    return lambda act, approved: sending.carry_out(act, approved, calendars)


def decline(
    services: Services, actor: Actor, handoff_id: str, once: Once | None = None
) -> HandoffResult:
    with services.store.preparing(actor, "decline_handoff") as act:
        handoff = records.get(act, handoff_id)
        next_up = (
            _asked_automatically(handoff) if "decline" in stages.open_moves(act, handoff) else []
        )
        times = clashes.asked_for(act, handoff, Terms.of(handoff))
    calendars = services.availability.check_all(next_up, times)
    return services.store.change(
        actor, "decline_handoff", lambda act: answers.decline(act, handoff_id, calendars), once=once
    )


def answer_due(services: Services, job: jobs.Job) -> None:
    household_id, invitation_id = job.payload["household_id"], job.payload["invitation_id"]
    with services.db.read() as session:
        invitation = session.get(Invitation, invitation_id)
        if invitation is None or invitation.state != Asked.INVITED:
            return
    with services.store.reading(system(household_id)) as act:
        handoff = act.session.get_one(Handoff, invitation.handoff_id)
        next_up = _asked_automatically(handoff)
        times = clashes.asked_for(act, handoff, Terms.of(handoff))
    calendars = services.availability.check_all(next_up, times)

    def lapse(act: Act) -> None:
        invitation = act.session.get_one(Invitation, invitation_id)
        if jobs.finish(act.session, job) and invitation.state == Asked.INVITED:
            answers.lapse(act, invitation, calendars)

    services.store.change_by_clock(household_id, lapse)


def _asked_automatically(handoff: Handoff) -> list[str]:
    queue = stages.invitations(handoff, Asked.NOT_YET)
    return [each.member_id for each in queue] if Terms.of(handoff).ask_next else []
