"""A handoff as an agreement: what follows when someone accepts, declines or stays silent."""

from typing import Any

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked, HandoffResult, Kind
from mcp_bridge.household import ownership, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks, engine
from mcp_bridge.household.agreements.kind import AgreementKind
from mcp_bridge.household.calendar_questions import CalendarAnswers, CalendarQuestions
from mcp_bridge.household.handoffs import (
    asking,
    chains,
    changed_tasks,
    clashes,
    deadlines,
    invitations,
    outcomes,
    records,
    stages,
    views,
)
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Agreement, AgreementState, Ask, Handoff, Proposal, Transfer
from mcp_bridge.household.tasks import asked, calendar_slots, overlaps, series
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.tasks.changes import Change


class HandoffAgreement(AgreementKind):
    """One task, offered to candidates in turn or all at once. The first to accept has it.

    The agreement stays open while the handoff is stalled, since more people may yet be asked.
    """

    needs_everyone = False
    card = "cards/invitation.html"
    request_mail = "handoff_invited"
    reminder_mail = "handoff_reminder"

    accepted_line = "accepted {}, and now owns it"
    accepted_reply = "It is yours now"

    def path(self, agreement: Agreement) -> str:
        return f"/handoffs/{agreement.subject_id}"

    def describe(self, act: Act, ask: Ask) -> dict[str, Any]:
        handoff = _handoff(act, ask.agreement)
        task = records.task_of(act, handoff)
        notes = asked.notes(act, act.me, [task]).get(task.id, [])
        clash = overlaps.describe(act, task, ask.transfer.whole_series, act.me.id)
        return {"handoff": views.view(act, handoff), "task": task, "notes": notes, "clash": clash}

    def write(self, act: Act, ask: Ask, template: str) -> None:
        is_late = ask.state == Asked.EXPIRED
        records.tell(
            act,
            _handoff(act, ask.agreement),
            template,
            ask.member_id,
            path=f"/approvals#{ask.request_id}",
            about=ask.id,
            urgent=self.is_urgent(act, ask.agreement),
            true_until=asks.accepts_until(ask) if is_late else ask.answer_by,
            answer_by=None if is_late else ask.answer_by,
        )

    def remind(self, act: Act, ask: Ask) -> None:
        super().remind(act, ask)
        line = f"A reminder to {act.members[ask.member_id].name} was queued."
        records.record(act, _handoff(act, ask.agreement), "reminded", line)

    def is_urgent(self, act: Act, agreement: Agreement) -> bool:
        return deadlines.is_urgent(act, Terms.of(_handoff(act, agreement)))

    def is_stale(self, act: Act, agreement: Agreement) -> bool:
        return False  # When its task changes, `asking.follow_task` asks again instead.

    def refuse_answer(self, act: Act, agreement: Agreement, ask: Ask | None) -> Refusal:
        handoff = records.get(act, agreement.subject_id)
        if ask and ask.state in (Asked.RELEASED, Asked.EXPIRED) and handoff.recipient_id:
            sentence = f"{act.members[handoff.recipient_id].name} has already accepted this."
            return Refusal("already_taken", sentence, about=handoff.id)
        if ask and ask.state in (Asked.INVITED, Asked.EXPIRED):
            is_past = act.now >= asks.accepts_until(ask)
            why = "The time to answer has passed" if is_past else "That request is no longer open"
            return Refusal("expired", f"{why}, so nothing has changed.", about=handoff.id)
        if ask is None or ask.state == Asked.RELEASED:
            stages.require(act, handoff, "accept")
        return super().refuse_answer(act, agreement, ask)

    def on_opened(self, act: Act, ask: Ask) -> None:
        line = f"{act.me.name} opened the request."
        records.record(act, _handoff(act, ask.agreement), "opened", line)

    def pass_on_note(self, act: Act, ask: Ask, answer: Asked) -> None:
        """Send nothing more, since every mail to the asker carries the notes so far."""

    def on_late_no(self, act: Act, ask: Ask) -> None:
        handoff = _handoff(act, ask.agreement)
        line = f"{act.me.name} declined “{Terms.of(handoff).title}”."
        records.record(act, handoff, "declined", line)
        asking.report_late_no(act, handoff, ask)

    def settle(self, act: Act, agreement: Agreement, calendars: CalendarAnswers) -> str:
        handoff, transfer = _handoff(act, agreement), agreement.transfers[0]
        task, whole_series = records.task_of(act, handoff), transfer.whole_series
        earlier = records.in_scope(act, task, whole_series, stages.TAKEN)
        relying = (handoff.asker_id, handoff.owner_id, *(other.asker_id for other in earlier))
        asker_id = self.asker_from_now_on(act, handoff)
        unagreed = changed_tasks.days_changed_alone(act, task, whole_series)
        _, busy, left = engine.hand_over(act, transfer, calendars, asker_id=asker_id)
        for each in busy:
            each.needs_cover = True
        for each in unagreed:  # What they signed for is the series as it usually is.
            each.time_agreed = False
        if task in left:  # The new owner may not even be allowed to see it.
            handoff.task_id = series.task_or_next(act, task, True).id
        stages.follow_answer(act, handoff, "accept")
        handoff.recipient_id, handoff.proposal_id = act.me.id, agreement.proposal_id
        for unneeded in proposals.open_about(act, handoff.id):  # It would ask the next person.
            proposals.discard(act, unneeded)
        for draft in proposals.waiting(act):  # A plain yes overtakes their unsent counter-offer.
            if draft.content.get("replaces_id") == agreement.id:
                proposals.discard(act, draft)
        records.call_off_news(act, handoff)
        invitations.release(act, handoff, "handoff_taken")
        for other in earlier:
            asking.end(act, other, "supersede")
        if handoff.kind == Kind.HAND_BACK:
            chains.resume(act, task, whole_series)
        asking.follow_task(act, task)

        did = self.accepted_line.format(tasks.describe(act, records.task_or_template(act, handoff)))
        gaps = clashes.describe_days_left(act, left or busy)
        records.record(act, handoff, "accepted", f"{act.me.name} {did}.{gaps}")
        clash = overlaps.describe(act, records.task_of(act, handoff), whole_series)
        for reader_id in dict.fromkeys(relying):
            gaps = clashes.describe_days_left(act, left or busy, reader_id)
            if clash:
                gaps += f" It clashes with another task of {act.me.name}'s, so one is not covered."
            records.tell(act, handoff, "handoff_accepted", reader_id, recipient=act.me, gaps=gaps)
        asker = act.members[handoff.asker_id]
        is_told = not (asker.removed_at or asker is act.me)
        telling = f", and we are letting {asker.name} know" if is_told else ""
        handoff.asker_id = asker_id or handoff.asker_id
        warnings = clashes.describe_busy_days(act, busy) + clash
        return f"{self.accepted_reply}{telling}.{warnings}"

    def asker_from_now_on(self, act: Act, handoff: Handoff) -> str | None:
        """Return who will acknowledge the task once the handoff is accepted, if anybody."""
        return None if handoff.kind == Kind.HAND_BACK else handoff.asker_id

    def next_candidates(self, act: Act, agreement: Agreement) -> CalendarQuestions:
        handoff = _handoff(act, agreement)
        terms = Terms.of(handoff)
        queue = handoff.asks_in(Asked.NOT_YET) if terms.ask_next else []
        times = clashes.times_asked_for(act, handoff, terms)
        return CalendarQuestions([ask.member_id for ask in queue], times)

    def move_on(self, act: Act, ask: Ask, calendars: CalendarAnswers) -> None:
        handoff = _handoff(act, ask.agreement)
        if ask.state == Asked.DECLINED:
            self.on_declined(act, handoff)
        else:
            stages.follow_answer(act, handoff, "expire")
            records.record(act, handoff, "expired", outcomes.in_words(act, [ask]))
            if handoff.asks_in(Asked.INVITED) and not act.members[ask.member_id].removed_at:
                stages.move(act, handoff, "invite")
                return  # The asker hears once, when the last person's time runs out.
        asking.move_on(act, handoff, calendars.candidates)

    def on_declined(self, act: Act, handoff: Handoff) -> None:
        stages.follow_answer(act, handoff, "decline")
        line = f"{act.me.name} declined “{Terms.of(handoff).title}”."
        records.record(act, handoff, "declined", line)

    def pass_over(self, act: Act, ask: Ask) -> None:
        asking.pass_over(act, _handoff(act, ask.agreement), ask)


class ChangeAgreement(HandoffAgreement):
    """An owner is asked to agree to a change that somebody else has made to their task."""

    accepted_line = "agreed to the change to {}"
    accepted_reply = "You have agreed to the change"

    def describe(self, act: Act, ask: Ask) -> dict[str, Any]:
        values = super().describe(act, ask)
        held = records.in_scope(act, values["task"], ask.transfer.whole_series, stages.TAKEN)
        agreed = (Terms.of(each) for each in held if each.recipient_id == act.me.id)
        return values | {"agreed_before": next(agreed, None)}

    def times(self, act: Act, transfer: Transfer) -> list[calendar_slots.TaskSlot]:
        """Return no times for a new name or place, since the owner's calendar may list the task."""
        approved = act.session.get_one(Proposal, transfer.agreement.proposal_id)
        change = Change(**approved.content["change"])
        given = change.details.given.keys()
        if given and given <= {"title", "place"} and not change.days:
            return []
        return super().times(act, transfer)

    def asker_from_now_on(self, act: Act, handoff: Handoff) -> str | None:
        return records.task_or_template(act, handoff).asker_id

    def on_declined(self, act: Act, handoff: Handoff) -> None:
        """Give the task to whoever changed it. They agreed to that when they approved."""
        super().on_declined(act, handoff)
        invitations.end_agreement(act, handoff, AgreementState.DECLINED)
        task, terms = records.task_of(act, handoff), Terms.of(handoff)
        relying = {records.task_or_template(act, handoff).asker_id} - {handoff.asker_id}
        approved = act.session.get_one(Proposal, handoff.proposal_id)
        ownership.return_to_asker(act, task, approved, whole_series=terms.whole_series)
        handoff.owner_id = approved.author_id
        handoff.terms = terms.but(task_version=task.version).content
        chains.resume(act, task, terms.whole_series)
        asking.follow_task(act, task)
        news, holder = f"{act.me.name} declined a change.", act.members[approved.author_id]
        line = f"“{terms.title}” went back to {holder.name}, as needing cover."
        records.record(act, handoff, "returned", line)
        records.tell(
            act, handoff, "arrangement_needed", *relying, news=news, holder=holder, still="now"
        )


def request_to_decline(act: Act, handoff_id: str) -> str:
    """Return the request ID by which the actor answers a handoff, or refuse if never asked."""
    handoff = records.get(act, handoff_id)
    mine = [ask for ask in handoff.asks if ask.member_id == act.me.id and ask.invited_at]
    if not mine:
        stages.require(act, handoff, "decline")
    return mine[-1].request_id


def result_of_declining(act: Act, agreement: Agreement) -> HandoffResult:
    handoff = _handoff(act, agreement)
    told = act.members[handoff.asker_id]
    asker = "the organisers" if told.removed_at else told.name
    telling = "" if told is act.me else f" I'm letting {asker} know."
    return views.result(act, handoff, f"You've declined.{telling}")


def _handoff(act: Act, agreement: Agreement) -> Handoff:
    return act.session.get_one(Handoff, agreement.subject_id)
