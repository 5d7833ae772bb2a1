"""Carrying out an approved handoff. It takes the gate's `Approval`, or a standing approval."""

from collections.abc import Mapping
from typing import Any

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.handoffs import HandoffResult, Kind
from mcp_bridge.household import history, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.calendar_questions import CalendarQuestions
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.handoffs import (
    asking,
    clashes,
    cover_marks,
    deadlines,
    editing,
    invitations,
    records,
    stages,
    views,
)
from mcp_bridge.household.handoffs.terms import OF_THE_TASK, Terms, summary, task_terms
from mcp_bridge.household.models import Handoff, Proposal, ProposalState, Task
from mcp_bridge.household.tasks import changes, details, series, timing
from mcp_bridge.household.tasks import records as tasks


def as_chosen(act: Act, proposal: Proposal, ask_next: bool) -> tuple[dict[str, Any], str]:
    """Return a proposal's content and title, with or without going on to the next person."""
    terms = Terms.model_validate(proposal.content)
    chosen = terms.but(ask_next=ask_next and terms.is_in_turn)
    content = proposal.content | {"ask_next": chosen.ask_next}
    return content, summary(act, chosen, proposal.author_id)


def apply_choices(act: Act, proposal: Proposal, form: Mapping[str, str]) -> None:
    """Make the card's choice part of the content, so that the digest and any passkey cover it."""
    if "ask_next" in form:
        ask_next = form["ask_next"] == "yes"
        if form.get("usual"):
            act.me.asks_next = ask_next
            does = "go on to the next person" if ask_next else "approve each person"
            history.record(act, "usual_choice", f"{act.me.name} will usually {does} when asking.")
        content, title = as_chosen(act, proposal, ask_next)
        if content != proposal.content:
            proposals.revise(act, proposal, content, title, expires_at=proposal.expires_at)


def candidates(act: Act, proposal: Proposal) -> CalendarQuestions:
    """Return the question that finds out which of a request's candidates are busy."""
    handoff, terms = records.get(act, proposal.subject_id), Terms.model_validate(proposal.content)
    return CalendarQuestions(terms.candidates, clashes.times_asked_for(act, handoff, terms))


def page(proposal: Proposal) -> str:
    return f"/handoffs/{proposal.subject_id}"


def carry_out(act: Act, approval: Approval) -> HandoffResult:
    proposal = approval.proposal
    handoff, terms = records.get(act, proposal.subject_id), Terms.model_validate(proposal.content)
    send(act, approval, handoff, terms, approval.calendars.candidates)
    return views.result(act, handoff)


def send(
    act: Act, approval: Approval, handoff: Handoff, terms: Terms, answers: asking.Answers
) -> None:
    """Send a request that an approval covers, by itself or as one of several."""
    _send(act, approval.proposal, handoff, terms, answers)


def carry_out_standing(act: Act, proposal: Proposal) -> HandoffResult:
    """Send a new request under a standing approval. It has no time, so no calendar is asked."""
    handoff = records.get(act, proposal.subject_id)
    if proposal.state != ProposalState.STANDING or handoff.task_id:
        raise Refusal("approval_required", "No standing approval can cover that.")
    _send(act, proposal, handoff, Terms.model_validate(proposal.content), {})
    return views.result(act, handoff)


def _send(
    act: Act, proposal: Proposal, handoff: Handoff, terms: Terms, answers: asking.Answers
) -> None:
    """Make or check the task, mark it as needing cover, and invite the first candidates."""
    stages.move(act, handoff, "approve")
    task = _existing_task(act, handoff, terms) if handoff.task_id else _new_task(act, terms)
    if not handoff.asks:
        was_flagged = series.task_or_template(act, task, terms.whole_series).needs_cover
        days = (
            Terms.of(handoff).flagged_days
            if was_flagged
            else cover_marks.flagged_days(act, task, terms)
        )
        terms = terms.but(was_flagged=was_flagged, flagged_days=days)
    series.set_columns(act, task, terms.whole_series, needs_cover=True, stand_in=None)
    for other in records.in_scope(act, task, terms.whole_series, stages.UNSETTLED):
        asking.end(act, other, "supersede")
    handoff.task_id, handoff.approved_at = task.id, act.now
    handoff.terms = terms.but(**task_terms(act, task, terms.whole_series)).content
    records.call_off_news(act, handoff)
    invitations.line_up(act, handoff, proposal)
    if terms.ask_next and terms.is_in_turn:
        line = f"{act.me.name} approved asking the next person if one says no or is silent."
        records.record(act, handoff, "ask_next", line)
    asking.invite_next(act, handoff, answers)
    if handoff.stage in stages.ASKING:
        over_at = deadlines.task_end(act, terms)
        records.tell(act, handoff, "cover_sought", handoff.owner_id, true_until=over_at)


def _new_task(act: Act, terms: Terms) -> Task:
    task = tasks.from_details(act, terms.details)
    if terms.repeat:
        series.begin(act, task, terms.repeat)
    return task


def _existing_task(act: Act, handoff: Handoff, terms: Terms) -> Task:
    """Return the task, with an edited request's changes made, or refuse if it is stale."""
    task, subject = records.task_of(act, handoff), records.task_or_template(act, handoff)
    tasks.require_open(subject)
    if (subject.version, subject.owner_id) != (terms.task_version, handoff.owner_id):
        sentence = "The task changed after this was drafted, so nothing was sent. Please ask again."
        raise Refusal("stale", sentence, about=handoff.id)
    asking.require_nobody_asked(act, task, terms.whole_series)
    current = task_terms(act, task, terms.whole_series)
    asked = {name: getattr(terms, name) for name in OF_THE_TASK}
    edits = {name: value for name, value in asked.items() if value != current[name]}
    if handoff.kind != Kind.REQUEST or not edits:
        return task
    change = changes.Change(details=details.Details(**edits), whole_series=terms.whole_series)
    editing.apply_change(act, task, change)
    if terms.repeat and not timing.is_at_same_time(series.task_or_template(act, task, True), terms):
        return _begin_again(act, task, terms, terms.repeat)
    return task


def _begin_again(act: Act, task: Task, terms: Terms, repeat: Repeat) -> Task:
    """End a series and begin a new one, since a series' days follow from its first."""
    ending = changes.Change(cancelled=True, whole_series=True)
    told = editing.affected_members(act, task, ending) - {act.me.id}
    editing.apply_change(act, task, ending)
    editing.announce(act, task, ending, terms.title, told)
    first = tasks.create(
        act, act.me.id, start=terms.start, day=terms.day, **series.of(act, task).details
    )
    series.begin(act, first, repeat)
    return first
