"""How an invitation ends: accepted, declined, or left unanswered."""

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked, HandoffResult, Kind
from mcp_bridge.household import ownership
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import (
    asking,
    chains,
    changed_tasks,
    clashes,
    invitations,
    outcomes,
    records,
    stages,
    views,
)
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Invitation, Proposal
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks import series, slots
from mcp_bridge.personal.receipts import Acceptance, Receipt, digest

_TOO_LATE = {
    Asked.ACCEPTED: ("already_accepted", "You have already accepted this."),
    Asked.DECLINED: ("already_declined", "You have already declined this."),
    Asked.EXPIRED: ("expired", "The time to answer has passed, so nothing has changed."),
}


def my_invitation(act: Act, handoff: Handoff, move: str) -> Invitation:
    """The actor's open invitation, or a refusal that says what became of it."""
    mine = [each for each in handoff.invitations if each.member_id == act.me.id and each.invited_at]
    if mine:
        state = Asked(mine[-1].state)
        if state == Asked.INVITED and mine[-1].answer_by and act.now >= mine[-1].answer_by:
            state = Asked.EXPIRED
        if state in _TOO_LATE:
            raise Refusal(*_TOO_LATE[state], about=handoff.id)
        if handoff.recipient_id:
            sentence = f"{act.members[handoff.recipient_id].name} has already accepted this."
            raise Refusal("already_taken", sentence, about=handoff.id)
    stages.require(act, handoff, move)
    return mine[-1]


def acceptance(act: Act, handoff: Handoff) -> Acceptance:
    """What the actor would sign. The page shows it, and sends its digest back with the press."""
    invitation, terms = my_invitation(act, handoff, "accept"), Terms.of(handoff)
    assert handoff.task_id
    assert invitation.answer_by
    return Acceptance(
        request_id=handoff.id,
        request_digest=digest({"invitation": invitation.id, "terms": handoff.terms}),
        task_id=handoff.task_id,
        task_version=terms.task_version or 0,
        title=terms.title,
        start=terms.start,
        minutes=terms.minutes,
        recipient_id=act.me.id,
        recipient_name=act.me.name,
        original_owner_id=handoff.owner_id,
        original_owner_name=act.members[handoff.owner_id].name,
        expires_at=invitation.answer_by,
    )


def accept(act: Act, receipt: Receipt, calendar: slots.Calendar) -> HandoffResult:
    """Needs a receipt, and only the companion page can have one signed."""
    handoff = records.get(act, receipt.acceptance.request_id)
    invitation, terms = my_invitation(act, handoff, "accept"), Terms.of(handoff)
    task = records.task_of(act, handoff)
    if receipt.acceptance.recipient_id != act.me.id:
        raise Refusal("bad_signature", "That acceptance is somebody else's.", about=handoff.id)
    earlier = records.in_scope(act, task, terms.whole_series, stages.TAKEN)
    relying = (handoff.asker_id, handoff.owner_id, *(other.asker_id for other in earlier))
    asker_id = _asker_from_now_on(act, handoff)
    busy = clashes.among(act, task, terms.whole_series, calendar)
    unagreed = changed_tasks.days_changed_alone(act, task, terms.whole_series)
    left = ownership.transfer(
        act,
        task,
        receipt,
        slots.verdict(calendar),
        request_id=handoff.id,
        request_digest=acceptance(act, handoff).request_digest,
        asker_id=asker_id,
        whole_series=terms.whole_series,
        clashes=busy,
    )
    for each in busy:
        each.needs_cover = True
    for each in unagreed:  # What they signed for is the series as it usually is.
        each.time_agreed = False
    if task in left:  # The new owner may not even be allowed to see it.
        handoff.task_id = series.first_asked(act, task, True).id
    stages.move(act, handoff, "accept")
    handoff.recipient_id, handoff.receipt = act.me.id, receipt.model_dump(mode="json")
    records.call_off_news(act, handoff)
    invitations.close(act, invitation, Asked.ACCEPTED)
    invitations.release(act, handoff, "handoff_taken")
    for other in earlier:
        asking.end(act, other, "supersede")
    if handoff.kind == Kind.HAND_BACK:
        chains.resume(act, task, terms.whole_series)
    asking.follow_task(act, task)
    what = tasks.describe(act, records.subject_of(act, handoff))
    gaps = clashes.left_out(act, left or busy)
    if handoff.kind == Kind.CHANGE:
        line, outcome = f"agreed to the change to {what}", "You have agreed to the change"
    else:
        line, outcome = f"accepted {what}, and now owns it", "It is yours now"
    records.record(act, handoff, "accepted", f"{act.me.name} {line}.{gaps}")
    for reader_id in dict.fromkeys(relying):
        gaps = clashes.left_out(act, left or busy, reader_id)
        records.tell(act, handoff, "handoff_accepted", reader_id, recipient=act.me, gaps=gaps)
    asker = act.members[handoff.asker_id]
    told = "" if asker.removed_at or asker is act.me else f", and we are letting {asker.name} know"
    handoff.asker_id = asker_id or handoff.asker_id
    return views.result(act, handoff, f"{outcome}{told}.{clashes.warning(act, busy)}")


def decline(act: Act, handoff_id: str, answers: asking.Answers) -> HandoffResult:
    handoff = records.get(act, handoff_id)
    invitation = my_invitation(act, handoff, "decline")
    stages.move(act, handoff, "decline")
    invitations.close(act, invitation, Asked.DECLINED)
    records.record(act, handoff, "declined", f"{act.me.name} declined “{Terms.of(handoff).title}”.")
    if handoff.kind == Kind.CHANGE:
        _return_to_asker(act, handoff)
    asking.move_on(act, handoff, answers)
    told = act.members[handoff.asker_id]
    asker = "the organisers" if told.removed_at else told.name
    telling = "" if told is act.me else f" I'm letting {asker} know."
    return views.result(act, handoff, f"You've declined.{telling}")


def lapse(act: Act, invitation: Invitation, answers: asking.Answers) -> None:
    """The time to answer ran out, or the invitee left the household."""
    handoff = act.session.get_one(Handoff, invitation.handoff_id)
    stages.move(act, handoff, "expire")
    invitations.close(act, invitation, Asked.EXPIRED)
    records.record(act, handoff, "expired", outcomes.in_words(act, [invitation]))
    has_left = act.members[invitation.member_id].removed_at
    if stages.invitations(handoff, Asked.INVITED) and not has_left:
        stages.move(act, handoff, "invite")  # The asker hears once, when the last one lapses.
    else:
        asking.move_on(act, handoff, answers)


def unopened(act: Act, handoff: Handoff) -> list[Invitation]:
    invited = stages.invitations(handoff, Asked.INVITED)
    return [each for each in invited if each.member_id == act.me.id and each.opened_at is None]


def mark_opened(act: Act, handoff_id: str) -> None:
    """The invitee has had it on their screen, signed in. That is not an answer."""
    handoff = records.get(act, handoff_id)
    for invitation in unopened(act, handoff):
        invitation.opened_at = act.now
        records.record(act, handoff, "opened", f"{act.me.name} opened the request.")


def _asker_from_now_on(act: Act, handoff: Handoff) -> str | None:
    """Agreeing to a change leaves the task with whoever asked for it, if anybody did."""
    if handoff.kind == Kind.CHANGE:
        return records.subject_of(act, handoff).asker_id
    return None if handoff.kind == Kind.HAND_BACK else handoff.asker_id


def _return_to_asker(act: Act, handoff: Handoff) -> None:
    """The asker agreed to this when they approved the change."""
    task, terms = records.task_of(act, handoff), Terms.of(handoff)
    relying = {records.subject_of(act, handoff).asker_id} - {handoff.asker_id}
    consent = act.session.get_one(Proposal, handoff.proposal_id)
    ownership.return_to_asker(act, task, consent, whole_series=terms.whole_series)
    handoff.owner_id = consent.author_id
    handoff.terms = terms.but(task_version=task.version).content
    chains.resume(act, task, terms.whole_series)
    asking.follow_task(act, task)
    news, holder = f"{act.me.name} declined a change.", act.members[consent.author_id]
    line = f"“{terms.title}” went back to {holder.name}, as needing cover."
    records.record(act, handoff, "returned", line)
    records.tell(
        act, handoff, "arrangement_needed", *relying, news=news, holder=holder, still="now"
    )
