"""A request that waits for its author's approval: the warning, and what if it never comes."""

from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.household import notices, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import (
    asking,
    cover_marks,
    deadlines,
    invitations,
    outcomes,
    records,
    stages,
)
from mcp_bridge.household.handoffs.terms import Terms, kind_of_cover, task_terms
from mcp_bridge.household.models import Handoff, Proposal, ProposalState, Task
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs


def watch(act: Act, handoff: Handoff, proposal: Proposal) -> None:
    """Book a warning for the author, for when there is just time to arrange something else."""
    if handoff.stage not in stages.UNSENT or proposal.state != ProposalState.WAITING:
        return
    task = records.task_or_template(act, handoff) if handoff.task_id else None
    task = task or Task(owner_id=handoff.owner_id, setup_minutes=0)
    key, at = f"warn:{handoff.id}", deadlines.last_chance_to_act(act, task, Terms.of(handoff))
    if at and at < proposal.expires_at:
        act.schedule("approval_running_out", at, key=key, handoff_id=handoff.id)
    else:
        jobs.cancel(act.session, key)


@timer("approval_running_out")
def _warn(act: Act, handoff_id: str) -> None:
    handoff = act.session.get(Handoff, handoff_id)
    if handoff is None or handoff.stage not in stages.UNSENT:
        return
    proposal = act.session.get_one(Proposal, handoff.proposal_id)
    if proposal.state != ProposalState.WAITING or act.now >= proposal.expires_at:
        return
    terms, author = Terms.of(handoff), act.members[handoff.asker_id]
    wakes = notices.first_reaches(act, author, urgent=True)
    records.tell(
        act,
        handoff,
        "approval_running_out",
        author.id,
        path=proposals.card_path(proposal),
        about=proposal.id,
        urgent=True,
        quiet_hours=not deadlines.is_too_late(act, terms, wakes),
        true_until=proposal.expires_at,
    )
    cover_marks.announce(act, handoff)


def on_dropped(act: Act, proposal: Proposal) -> None:
    """Close or restore a handoff whose proposal was rejected, was discarded or has expired."""
    handoff = act.session.get_one(Handoff, proposal.subject_id)
    if handoff.proposal_id != proposal.id:
        return
    if handoff.approved_at is None and handoff.asks:
        _drop_edit(act, handoff)
    elif handoff.stage in stages.UNSENT:
        stages.move(act, handoff, "expire" if proposal.state == ProposalState.EXPIRED else "lapse")
        if proposal.state == ProposalState.DISCARDED:
            cover_marks.undo(act, handoff)
        else:
            cover_marks.announce(act, handoff)
    if handoff.stage in stages.ASKING:  # It would have asked one more person.
        handoff.proposal_id = handoff.asks[-1].agreement.proposal_id
    elif handoff.approved_at and handoff.stage in stages.STALLED:
        asking.report_nobody_left(act, handoff)


def _drop_edit(act: Act, handoff: Handoff) -> None:
    """Put a sent request back as it was last approved. Nobody is asked until its author says."""
    sent = act.session.get_one(Proposal, handoff.asks[-1].agreement.proposal_id)
    if sent.kind == records.PROPOSAL_KIND:
        terms = Terms.model_validate(sent.content).with_marks_of(Terms.of(handoff))
    else:  # It was one of several requests under one approval.
        asked = [ask.member_id for ask in outcomes.latest(handoff)]
        terms = Terms.of(handoff).but(candidates=asked, note=None)
    terms = terms.but(**task_terms(act, records.task_of(act, handoff), terms.whole_series))
    handoff.terms, handoff.approved_at = terms.content, sent.approved_at
    if handoff.kind != Kind.REQUEST:
        handoff.kind = kind_of_cover(records.task_or_template(act, handoff), terms)
    if handoff.stage in stages.UNSENT:
        stages.move(act, handoff, "drop_edit")
        invitations.reopen_agreement(handoff)
