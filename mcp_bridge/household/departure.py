"""What happens to a member's tasks and requests when they leave."""

from sqlalchemy import select

from mcp_bridge.contract.handoffs import Asked
from mcp_bridge.household import history, proposals, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, stages
from mcp_bridge.household.models import (
    Handoff,
    Invitation,
    Member,
    Proposal,
    Series,
    Task,
    TaskState,
)
from mcp_bridge.household.tasks import own


def release(act: Act, member: Member) -> None:
    """Call once `removed_at` is set. Their tasks stay theirs, flagged, until someone accepts."""
    session = act.session
    theirs = select(Task).filter_by(household_id=act.household.id, owner_id=member.id)
    undone = theirs.where(Task.state.in_((TaskState.OPEN, TaskState.PAUSED)))
    tasks = session.scalars(undone.order_by(Task.start.nulls_last())).all()
    for task in tasks:
        task.needs_cover = True
    for series in session.scalars(select(Series).filter_by(owner_id=member.id)):
        series.details = series.details | {"needs_cover": True}

    asked = select(Handoff).filter_by(household_id=act.household.id, asker_id=member.id)
    for handoff in session.scalars(asked.where(Handoff.stage.in_(stages.UNSETTLED))).all():
        asking.end(act, handoff, "lapse")
    drafts = select(Proposal).filter_by(author_id=member.id)
    for proposal in session.scalars(drafts.where(Proposal.state.in_(proposals.OPEN))).all():
        proposals.discard(act, proposal)

    invited = select(Invitation).filter_by(member_id=member.id, state=Asked.INVITED)
    for invitation in session.scalars(invited).all():
        asking.set_answer_by(act, invitation, act.now)

    act.household.revision += bool(tasks)
    if to_come := [task for task in tasks if task.start is None or task.start >= act.now]:
        line = f"{member.name} has left, so {text.counted(len(to_come), 'task')} will need cover."
        history.record(act, "needs_cover", line, about=member.id, shared=True)
        own.tell_those_relying(act, member, to_come, "cover_after_leaving")
