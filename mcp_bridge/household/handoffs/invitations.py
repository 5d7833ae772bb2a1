"""One person's invitation: opening it, the mail and the reminder about it, and closing it."""

from datetime import datetime

from mcp_bridge.contract.handoffs import Asked, Kind
from mcp_bridge.delivery import outbox
from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import deadlines, records, stages
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Invitation, TaskState
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs

ANSWER_DUE = "answer_due"


def send(act: Act, handoff: Handoff, invitation: Invitation, template: str, turns: int) -> None:
    """Ask one person, or ask them again. `turns` counts theirs and those still to come."""
    member, terms = act.members[invitation.member_id], Terms.of(handoff)
    until = deadlines.answer_by(act, records.subject_of(act, handoff), terms, member, turns)
    invitation.state, invitation.invited_at = Asked.INVITED, act.now
    set_answer_by(act, invitation, until)
    notices.call_off(act, handoff.id, "handoff_withdrawn", "handoff_being_changed", member=member)
    _write(act, handoff, invitation, template)
    hears = min(deadlines.first_hears(act, terms, member), until)
    remind_at = deadlines.first_hears(act, terms, member, hears + (until - hears) / 2)
    key = f"nudge:{invitation.id}"
    act.schedule("invitation_reminder", remind_at, key=key, invitation_id=invitation.id)


def set_answer_by(act: Act, invitation: Invitation, until: datetime) -> None:
    invitation.answer_by = until
    due = {"household_id": act.household.id, "invitation_id": invitation.id}
    jobs.enqueue(act.session, ANSWER_DUE, due, due=until, key=f"answer:{invitation.id}")


def close(act: Act, invitation: Invitation, state: Asked) -> None:
    invitation.state = state
    notices.call_off(act, invitation.id)
    jobs.cancel(act.session, f"answer:{invitation.id}")


def release(act: Act, handoff: Handoff, template: str) -> None:
    """Tell everyone who is being asked that they need not answer, unless they have yet to hear."""
    over_at = deadlines.ends(Terms.of(handoff))
    for invitation in stages.invitations(handoff, Asked.INVITED):
        is_held_up = any(message.reason for message in outbox.states(act.session, invitation.id))
        close(act, invitation, Asked.RELEASED)
        if _is_still_theirs(act, handoff, invitation):
            continue  # They hear of what replaced the question, and must not think they are free.
        if not (is_held_up and never_arrived(act, invitation)):
            records.tell(act, handoff, template, invitation.member_id, true_until=over_at)


def never_arrived(act: Act, invitation: Invitation) -> bool:
    """Return True if they did not open it, and none of our messages about it was sent."""
    if invitation.opened_at:
        return False
    messages = outbox.states(act.session, invitation.id)  # Old ones are pruned, and prove nothing.
    return bool(messages) and all(message.state != "sent" for message in messages)


def _is_still_theirs(act: Act, handoff: Handoff, invitation: Invitation) -> bool:
    """Return True if they were asked about a change to a task that they still have to do."""
    if handoff.kind != Kind.CHANGE:
        return False
    task = records.subject_of(act, handoff)
    return task.state == TaskState.OPEN and task.owner_id == invitation.member_id


def _write(act: Act, handoff: Handoff, invitation: Invitation, template: str) -> None:
    records.tell(
        act,
        handoff,
        template,
        invitation.member_id,
        path=f"/approvals#{handoff.id}",
        about=invitation.id,
        urgent=deadlines.is_urgent(act, Terms.of(handoff)),
        true_until=invitation.answer_by,
        answer_by=invitation.answer_by,
    )


@timer("invitation_reminder")
def _remind(act: Act, invitation_id: str) -> None:
    invitation = act.session.get(Invitation, invitation_id)
    if invitation is None or invitation.state != Asked.INVITED or not invitation.answer_by:
        return
    handoff = act.session.get_one(Handoff, invitation.handoff_id)
    member = act.members[invitation.member_id]
    is_waiting = any(each.state == "queued" for each in outbox.states(act.session, invitation.id))
    if is_waiting or deadlines.first_hears(act, Terms.of(handoff), member) >= invitation.answer_by:
        return
    _write(act, handoff, invitation, "handoff_reminder")
    records.record(act, handoff, "reminded", f"A reminder to {member.name} was queued.")
