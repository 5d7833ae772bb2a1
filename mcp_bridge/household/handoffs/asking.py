"""An approved handoff at work: who is invited next, until when, and what if nobody is left."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.handoffs import Asked, Kind, Stage
from mcp_bridge.contract.personal import Answer
from mcp_bridge.household import notices, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import deadlines, invitations, outcomes, records, stages, views
from mcp_bridge.household.handoffs.terms import Terms, summary, task_terms
from mcp_bridge.household.models import AgreementState, Ask, Handoff, Proposal, Task, TaskState
from mcp_bridge.household.store import system
from mcp_bridge.household.tasks import eligibility
from mcp_bridge.household.tasks import records as tasks

Answers = Mapping[str, Answer]
"""What the candidates' calendars have just said. Someone who is missing counts as unknown."""


def require_nobody_asked(act: Act, task: Task, whole_series: bool) -> None:
    """Refuse if somebody is already being asked about the task."""
    for handoff in records.in_scope(act, task, whole_series, stages.ASKING):
        names = listed(_names(act, handoff.asks_in(Asked.INVITED)))
        sentence = f"That is already waiting for an answer from {names}. Withdraw it to ask again."
        if handoff.kind == Kind.CHANGE:
            sentence = f"{names} must first accept or decline the change to that task."
        raise Refusal("already_asking", sentence, about=task.id)


def invite_next(act: Act, handoff: Handoff, answers: Answers, only: Ask | None = None) -> None:
    """Invite the next candidate who is not busy, or all of them if the terms say so."""
    terms, task = Terms.of(handoff), records.task_or_template(act, handoff)
    queue = [only] if only else handoff.asks_in(Asked.NOT_YET)
    if task.start and handoff.kind != Kind.CHANGE:
        for waiting in queue:  # Those further down too: "why not Tom?" deserves an answer.
            answer = answers.get(waiting.member_id, Answer(status="unknown"))
            waiting.availability, waiting.conditions = answer.status, answer.conditions
    invited: list[Ask] = []
    while queue and (terms.all_at_once or not invited):
        ask = queue.pop(0)
        if _is_available(act, handoff, task, ask):
            invited.append(ask)
    if not handoff.asks_in(Asked.INVITED) + invited:
        report_nobody_left(act, handoff)
        return
    stages.move(act, handoff, "invite")
    if not invited:
        return
    turns = 1 + len(handoff.asks_in(Asked.NOT_YET)) - len(invited)
    for ask in invited:
        invitations.send(act, handoff, ask, turns)
    asker = act.members[handoff.asker_id].name
    line = f"{asker} asked {listed(_names(act, invited))}: {tasks.describe(act, task)}."
    records.record(act, handoff, "invited", line)


def move_on(act: Act, handoff: Handoff, answers: Answers) -> None:
    """Go on after somebody has dropped out, and tell the asker what everyone has said so far."""
    terms, task = Terms.of(handoff), records.task_or_template(act, handoff)
    notices.call_off(act, handoff.id, "handoff_news")
    for waiting in handoff.asks_in(Asked.NOT_YET):
        if eligibility.why_not(act, act.members[waiting.member_id], task):
            _skip(act, handoff, waiting)
    if handoff.asks_in(Asked.INVITED):
        stages.move(act, handoff, "invite")
        _report_progress(act, handoff, next_up=[])
    elif proposal := pending_next_card(act, handoff):
        _tell_of_next_card(act, handoff, proposal)
    elif not handoff.asks_in(Asked.NOT_YET) or deadlines.is_over(act, terms):
        report_nobody_left(act, handoff)
    elif not terms.ask_next:
        # As the system, since whoever declined did not draft it.
        proposal = propose_next(replace(act, actor=system(act.household.id)), handoff)
        _tell_of_next_card(act, handoff, proposal)
    else:
        invite_next(act, handoff, answers)
        if next_up := _names(act, handoff.asks_in(Asked.INVITED)):
            _report_progress(act, handoff, next_up)


def report_late_no(act: Act, handoff: Handoff, ask: Ask) -> None:
    """Tell the asker of a no that came after the asking had moved on."""
    if proposal := pending_next_card(act, handoff):
        _tell_of_next_card(act, handoff, proposal)
    else:
        readers = records.with_stand_ins(act, handoff.asker_id)
        records.tell(act, handoff, "handoff_late_no", *readers, news=outcomes.in_words(act, [ask]))


def pass_over(act: Act, handoff: Handoff, ask: Ask) -> None:
    """Take someone out of the queue before their turn, and off any card that offers them next."""
    _skip(act, handoff, ask)
    if proposal := pending_next_card(act, handoff):
        _revise_next_card(act, handoff, proposal)


def report_nobody_left(act: Act, handoff: Handoff) -> None:
    """Tell whoever must act that nobody is left. If one person was asked, the stage is theirs."""
    if len(handoff.asks) > 1 or handoff.stage not in stages.STALLED:
        stages.move(act, handoff, "run_out")
    task = records.task_or_template(act, handoff)
    owner, still = act.members[task.owner_id], views.still_or_now(handoff)
    line = f"“{task.title}” is {still} {owner.name}'s: another arrangement is needed."
    records.record(act, handoff, "arrangement_needed", line)
    late = _names(act, invitations.still_open(act, handoff))
    for reader_id in records.with_stand_ins(act, handoff.asker_id, owner.id):
        records.call_off_news(act, handoff, act.members[reader_id])
        news = outcomes.in_words(act, outcomes.latest(handoff), reader_id)
        values = {"news": news, "holder": owner, "still": still, "late": late}
        records.tell(act, handoff, "arrangement_needed", reader_id, urgent=True, **values)


def end(act: Act, handoff: Handoff, move: str, telling: str = "handoff_withdrawn") -> None:
    """Close a handoff, along with its agreement, its unsent mail and any card that still waits."""
    records.call_off_news(act, handoff)
    invitations.release(act, handoff, telling)
    stages.move(act, handoff, move)
    state = AgreementState.STALE if move == "supersede" else AgreementState.WITHDRAWN
    invitations.end_agreement(act, handoff, state)
    for proposal in proposals.open_about(act, handoff.id):
        proposals.discard(act, proposal)


def follow_task(act: Act, task: Task) -> None:
    """Bring every live handoff into line with a task or series that has just changed."""
    if task.state != TaskState.OPEN or not task.needs_cover:
        notices.call_off(act, task.id, "cover_needed")
    for handoff in records.for_task_and_series(act, task, stages.UNSETTLED | stages.TAKEN):
        subject, before = records.task_or_template(act, handoff), Terms.of(handoff)
        terms = before.but(**task_terms(act, records.task_of(act, handoff), before.whole_series))
        if handoff.stage in stages.TAKEN:
            _follow_taken(act, handoff, subject, terms.but(task_version=before.task_version))
        elif _is_moot(handoff, subject):
            end(act, handoff, "lapse")
            line = f"“{Terms.of(handoff).title}” no longer needs an answer."
            records.record(act, handoff, "withdrawn", line)
        elif handoff.stage == Stage.INVITED:
            handoff.terms = terms.content
            invitations.restate(act, handoff, only_new=terms == before)
            if terms != before.but(task_version=terms.task_version):
                _ask_again(act, handoff, terms)
            if terms != before and (proposal := pending_next_card(act, handoff)):
                _revise_next_card(act, handoff, proposal)
        elif terms != before and (proposal := pending_next_card(act, handoff)):
            handoff.terms = terms.content
            for waiting in handoff.asks_in(Asked.NOT_YET):
                waiting.availability = None
            invitations.restate(act, handoff)
            _revise_next_card(act, handoff, proposal)
        elif handoff.stage in stages.STALLED and handoff.approved_at:
            # The version stays, since it says what was declined.
            handoff.terms = terms.but(task_version=before.task_version).content


def _follow_taken(act: Act, handoff: Handoff, task: Task, terms: Terms) -> None:
    """End an accepted handoff if its task is cancelled or has moved on, or else update it."""
    if task.state == TaskState.CANCELLED:
        end(act, handoff, "lapse")
    elif task.owner_id != handoff.recipient_id:
        end(act, handoff, "supersede")
    elif task.time_agreed and handoff.kind != Kind.HAND_BACK:
        handoff.terms = terms.content  # The receipt keeps what was first signed.


def _is_moot(handoff: Handoff, task: Task) -> bool:
    """Return True if a handoff that nobody has accepted no longer needs an answer."""
    is_unanswered = handoff.kind == Kind.CHANGE and handoff.stage != Stage.DECLINED
    is_agreed = is_unanswered and task.time_agreed
    return is_agreed or task.state != TaskState.OPEN or handoff.owner_id != task.owner_id


def _ask_again(act: Act, handoff: Handoff, terms: Terms) -> None:
    queue = handoff.asks_in(Asked.NOT_YET)
    for waiting in queue:
        waiting.availability = None
    for ask in handoff.asks_in(Asked.INVITED):
        # Word of a change makes no sense to someone who has yet to hear the request itself.
        is_unsent = notices.call_off(act, ask.id, "handoff_invited")
        notices.call_off(act, ask.id)
        ask.availability, ask.opened_at = "unknown" if terms.start else None, None
        template = "handoff_invited" if is_unsent else "handoff_changed"
        invitations.send(act, handoff, ask, turns=1 + len(queue), template=template)


def _is_available(act: Act, handoff: Handoff, task: Task, ask: Ask) -> bool:
    """Return True if a candidate can be invited, and otherwise skip them."""
    member = act.members[ask.member_id]
    if handoff.kind == Kind.CHANGE:
        return member.has_account
    if ask.availability != "busy" and eligibility.why_not(act, member, task) is None:
        return True
    _skip(act, handoff, ask)
    return False


def _skip(act: Act, handoff: Handoff, ask: Ask) -> None:
    ask.state, member = Asked.UNAVAILABLE, act.members[ask.member_id]
    why = "has left" if member.removed_at else "is not available"
    records.record(act, handoff, "skipped", f"{member.name} {why}, so was not asked.")


def _latest_news(act: Act, handoff: Handoff) -> str:
    """Return what became of the last person who was asked and did not take it."""
    closed = (Asked.DECLINED, Asked.EXPIRED)
    return outcomes.in_words(
        act, [each for each in handoff.asks if each.state in closed][-1:], handoff.asker_id
    )


def _report_progress(act: Act, handoff: Handoff, next_up: list[str]) -> None:
    asked = handoff.asks_in(Asked.INVITED)
    if invitations.is_one_of_several(act, asked[0]) and not any(ask.note for ask in handoff.asks):
        return  # There is nothing to do yet, and the asker hears how each request ends.
    records.tell(
        act,
        handoff,
        "handoff_news",
        handoff.asker_id,
        true_until=max(each.answer_by or act.now for each in asked),
        news=outcomes.in_words(act, outcomes.latest(handoff), handoff.asker_id),
        next_up=next_up,
    )


def propose_next(act: Act, handoff: Handoff, first_id: str | None = None) -> Proposal:
    """Put up the card for asking somebody whom no approval covers: `first_id`, or the next."""
    terms, title, expires_at = _next_card(act, handoff, first_id)
    if proposal := pending_next_card(act, handoff):
        proposals.revise(act, proposal, terms.content, title, expires_at=expires_at)
        return proposal
    proposal = proposals.draft(
        act,
        records.PROPOSAL_KIND,
        handoff.id,
        terms.content,
        title,
        expires_at=expires_at,
        author_id=handoff.asker_id,
    )
    handoff.proposal_id = proposal.id
    proposals.submit(act, proposal, announce=first_id is not None)
    return proposal


def _tell_of_next_card(act: Act, handoff: Handoff, proposal: Proposal) -> None:
    notices.call_off(act, proposal.id)  # This replaces any word of the card that has not gone.
    records.tell(
        replace(act, actor=system(act.household.id)),  # The asker may be the one who declined.
        handoff,
        "handoff_approve_next",
        handoff.asker_id,
        path=proposals.card_path(proposal),
        about=proposal.id,
        urgent=True,
        true_until=proposal.expires_at,
        news=_latest_news(act, handoff),
        next_up=act.members[proposal.content["candidates"][0]].name,
    )


def pending_next_card(act: Act, handoff: Handoff) -> Proposal | None:
    """Return the card that waits for approval to ask the next person, if there is one."""
    waiting = proposals.open_about(act, handoff.id) if handoff.approved_at else []
    return next((each for each in waiting if act.now < each.expires_at), None)


def _next_card(act: Act, handoff: Handoff, first_id: str | None) -> tuple[Terms, str, datetime]:
    """Return the terms, title and expiry of the card that asks the next person."""
    queue = (first_id, *(each.member_id for each in handoff.asks_in(Asked.NOT_YET)))
    task, asker = records.task_or_template(act, handoff), act.members[handoff.asker_id]
    people = list(dict.fromkeys(filter(None, queue)))
    terms = Terms.of(handoff).but(candidates=people, task_version=task.version)
    expires_at = deadlines.approve_next_by(act, task, terms, asker)
    return terms, summary(act, terms, asker.id), expires_at


def _revise_next_card(act: Act, handoff: Handoff, proposal: Proposal) -> None:
    """Bring the card that asks the next person up to date, or discard it if nobody is left."""
    first = act.members[proposal.content["candidates"][0]]
    if not (first.has_account or handoff.asks_in(Asked.NOT_YET)):
        proposals.discard(act, proposal)
        return
    terms, title, expires_at = _next_card(act, handoff, first.id if first.has_account else None)
    proposals.revise(act, proposal, terms.content, title, expires_at=expires_at)


def _names(act: Act, asked: list[Ask]) -> list[str]:
    return [act.members[each.member_id].name for each in asked]
