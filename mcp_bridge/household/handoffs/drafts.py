"""Drafting a handoff, and asking for it to be sent. Nobody else hears of any of this."""

from dataclasses import replace
from typing import Any

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.handoffs import Asked, HandoffResult, Kind, Stage
from mcp_bridge.household import proposals, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import (
    asking,
    candidates,
    cover_marks,
    deadlines,
    invitations,
    records,
    stages,
    unapproved,
    views,
)
from mcp_bridge.household.handoffs.candidates import Whom
from mcp_bridge.household.handoffs.terms import (
    OF_THE_TASK,
    Terms,
    kind_of_cover,
    summary,
    task_terms,
)
from mcp_bridge.household.models import AgreementState, Handoff, Proposal, Role, Task
from mcp_bridge.household.tasks import details, eligibility, series, timing
from mcp_bridge.household.tasks import records as tasks

NOTE_LIMIT = 1000
TIME_HAS_PASSED = "That time has already passed. Choose a new day and time."


def new_request(
    act: Act,
    given: details.Details,
    whom: Whom,
    *,
    repeat: Repeat | None = None,
    note: str | None = None,
) -> HandoffResult:
    """Draft a request for someone to do a task that does not exist yet."""
    what = _new_task_terms(act, details.checked(act, given), repeat)
    terms = Terms(**what, candidates=[], note=checked_note(note))
    who = candidates.choose(act, _imagined(act, terms), whom, at_once=not whom.recipients)
    terms = terms.but(**who)
    return _draft(act, records.create(act, Kind.REQUEST, terms, None))


def find_cover(
    act: Act,
    task_id: str,
    whom: Whom,
    *,
    hand_back: bool = False,
    whole_series: bool = False,
    note: str | None = None,
) -> HandoffResult:
    """Draft a request for someone to take over an existing task or series."""
    first = series.task_or_next(act, tasks.get(act, task_id), whole_series)
    task = series.task_or_template(act, first, whole_series)
    tasks.require_open(task)
    owner_id = task.owner_id
    if act.me.id != owner_id and act.me.role != Role.ORGANISER:
        sentence = f"That is {act.members[owner_id].name}'s. Only they or an organiser can ask."
        raise Refusal("not_allowed", sentence, about=task.id)
    if hand_back:
        if task.asker_id is None:
            raise Refusal("nobody_to_ask", "Nobody handed that task over.", about=task.id)
        if act.members[task.asker_id].removed_at:
            sentence = "Whoever handed that over has left. Ask someone else."
            raise Refusal("nobody_to_ask", sentence, about=task.id)
        whom = Whom([task.asker_id])
    asking.require_nobody_asked(act, task, whole_series)
    terms = Terms(
        **task_terms(act, first, whole_series),
        **candidates.choose(act, task, whom, at_once=False),
        note=checked_note(note),
    )
    _require_day_to_come(act, terms)
    return _draft(act, records.create(act, kind_of_cover(task, terms), terms, task))


def edit(
    act: Act,
    handoff_id: str,
    given: details.Details,
    whom: Whom,
    *,
    note: str | None = None,
) -> HandoffResult:
    """Change a handoff, which voids its approval and tells anyone who is being asked.

    An empty `note` clears the note.
    """
    handoff = records.get(act, handoff_id)
    stages.require(act, handoff, "edit")
    before = Terms.of(handoff)
    if handoff.task_id and handoff.stage not in stages.ASKING:
        task = records.task_of(act, handoff)
        handoff.task_id = series.task_or_next(act, task, before.whole_series).id
    after = _edited(act, handoff, before, given, whom, note)
    if after == before and handoff.stage not in stages.STALLED:
        return views.result(act, handoff, "That is what it already says, so nothing has changed.")
    asked = [act.members[each.member_id].name for each in handoff.asks_in(Asked.INVITED)]
    if handoff.approved_at:
        records.call_off_news(act, handoff)
        invitations.release(act, handoff, "handoff_being_changed")
        invitations.end_agreement(act, handoff, AgreementState.WITHDRAWN)
        line = f"{act.me.name} took back the request about “{before.title}” to change it."
        records.record(act, handoff, "edited", line)
    stages.move(act, handoff, "edit")
    handoff.terms, handoff.approved_at = after.content, None
    if handoff.kind != Kind.REQUEST:
        handoff.kind = kind_of_cover(records.task_or_template(act, handoff), after)
    result = _draft(act, handoff)
    if asked:
        stood_down = f"It is taken back from {listed(asked)}, who need not answer now."
        result.sentence = f"{stood_down} {result.sentence}"
    return result


def preview(act: Act, handoff_id: str) -> HandoffResult:
    handoff = records.get(act, handoff_id)
    stages.move(act, handoff, "preview")
    records.record(act, handoff, "previewed", f"Previewed: {proposal_of(act, handoff).title}.")
    return views.result(act, handoff, f"This would {proposal_of(act, handoff).title}.")


def send(act: Act, handoff_id: str) -> HandoffResult:
    """Put the approval card up and refuse or, once it is approved, return what was sent."""
    handoff = records.get(act, handoff_id)
    proposal = _put_up(act, handoff)
    if proposal.kind != records.PROPOSAL_KIND:  # It went as part of something else, such as a rota.
        return views.result(act, handoff)
    cover_marks.mark(act, handoff)
    return HandoffResult.model_validate(proposals.request(act, proposal))


def submit(act: Act, handoff_id: str) -> Proposal:
    """Put the approval card up, as `send` does, but without raising `ApprovalRequired`."""
    proposal = _put_up(act, records.get(act, handoff_id))
    proposals.require_open(act, proposal)
    return proposal


def put_up(act: Act, proposal: Proposal) -> None:
    """Do what `send` does for the handoff of an open proposal, without refusing."""
    handoff = records.get(act, proposal.subject_id)
    _put_up(act, handoff)
    cover_marks.mark(act, handoff)


def checked_note(note: str | None) -> str | None:
    return text.optional_paragraphs(note, "note", NOTE_LIMIT)


def proposal_of(act: Act, handoff: Handoff) -> Proposal:
    return proposals.get(act, handoff.proposal_id or "")


def _put_up(act: Act, handoff: Handoff) -> Proposal:
    """Put a handoff's card on its asker's page, and return the proposal."""
    if handoff.asker_id != act.me.id:
        raise Refusal("not_allowed", "Only the person who asked can send it.", about=handoff.id)
    proposal = proposal_of(act, handoff)
    if handoff.stage in stages.UNSENT:
        _move_to_preview(act, handoff)
    if proposal.state not in proposals.CARRIED_OUT:
        proposals.submit(act, proposal)
        unapproved.watch(act, handoff, proposal)
    return proposal


def _move_to_preview(act: Act, handoff: Handoff) -> None:
    """Make it wait in place of any request that is the same, so that one card is left."""
    duplicates = records.duplicates(act, handoff, Stage.PREVIEW)
    stages.move(act, handoff, "preview")  # Before they go, so that it takes over their mark.
    for duplicate in duplicates:
        if duplicate.task_id == handoff.task_id:
            proposals.discard(act, proposal_of(act, duplicate))


def _draft(act: Act, handoff: Handoff) -> HandoffResult:
    """Draft or revise the proposal that covers a handoff's present terms."""
    terms = Terms.of(handoff)
    title, expires_at = summary(act, terms, act.me.id), deadlines.approve_by(act, terms)
    earlier = proposals.open_about(act, handoff.id) if handoff.proposal_id else []
    if earlier and earlier[0].expires_at > act.now:
        proposals.revise(act, earlier[0], terms.content, title, expires_at=expires_at)
        unapproved.watch(act, handoff, earlier[0])
    else:
        handoff.proposal_id = proposals.draft(
            act, records.PROPOSAL_KIND, handoff.id, terms.content, title, expires_at=expires_at
        ).id
        act.session.flush()  # Until then, `get` would ask the database for what it has just made.
    return views.result(act, handoff, f"Drafted, and not sent: {title}.")


def _require_day_to_come(act: Act, terms: Terms) -> None:
    """Refuse to ask for cover on a day that is over. What is late today may still be done."""
    if deadlines.is_over(act, terms) and not (terms.start and terms.start >= timing.midnight(act)):
        was = timing.when_words(terms, act.me.zone)
        sentence = f"That was on {was}, which has passed. Give the task a new time, and then ask."
        raise Refusal("in_the_past", sentence)


def _require_time_to_come(act: Act, handoff: Handoff, terms: Terms) -> None:
    if handoff.kind != Kind.REQUEST:
        _require_day_to_come(act, terms)
    elif _has_passed(act, terms):
        is_unbegun_series = terms.whole_series and handoff.task_id is None
        if is_unbegun_series or deadlines.is_over(act, terms):
            raise Refusal("in_the_past", TIME_HAS_PASSED, field="start")


def _has_passed(act: Act, job: timing.Dated) -> bool:
    if job.start:
        return job.start < act.now
    return job.day is not None and job.day < timing.today(act)


def _new_task_terms(act: Act, given: details.Details, repeat: Repeat | None) -> dict[str, Any]:
    if repeat:
        given = series.on_first_day(act, given, repeat)
    if _has_passed(act, given):
        raise Refusal("in_the_past", TIME_HAS_PASSED, field="start" if given.start else "day")
    return {name: getattr(given, name) for name in OF_THE_TASK} | {"repeat": repeat}


def _imagined(act: Act, terms: Terms) -> Task:
    """Return an unsaved task to check eligibility with. The real one is made on approval."""
    when = {} if terms.whole_series else {"start": terms.start, "day": terms.day}
    child_id = eligibility.child_collected(act, terms.title)
    return Task(owner_id=act.me.id, title=terms.title, child_id=child_id, **when)


def _edited(
    act: Act, handoff: Handoff, terms: Terms, given: details.Details, whom: Whom, note: str | None
) -> Terms:
    """Return a handoff's terms with an edit applied, or refuse the edit."""
    if handoff.kind == Kind.CHANGE:
        raise Refusal("not_allowed", "Change the task itself instead.", about=handoff.id)
    if handoff.task_id:
        current = task_terms(act, records.task_of(act, handoff), terms.whole_series)
        # A request that was sent and then edited is ahead of its task, until that changes.
        is_ahead = handoff.kind == Kind.REQUEST and handoff.approved_at is None
        if not (is_ahead and current["task_version"] == terms.task_version):
            terms = terms.but(**current)
    kept = details.Details(**{name: getattr(terms, name) for name in ("title", "minutes", "place")})
    changes = details.checked(act, details.Details(**kept.given | given.given)).given
    if changes.get("start") or changes.get("day"):  # Either takes the other's place.
        changes = {"start": None, "day": None} | changes
    is_another_job = any(getattr(terms, name) != value for name, value in changes.items())
    if is_another_job:
        if handoff.kind != Kind.REQUEST:
            sentence = "That is part of the task, so change the task itself."
            raise Refusal("not_allowed", sentence, about=handoff.id)
        terms = terms.but(**_new_task_terms(act, terms.but(**changes).details, terms.repeat))
    if note is not None:
        terms = terms.but(note=checked_note(note))
    _require_time_to_come(act, handoff, terms)
    if whom.ask_next is None and not whom.recipients:
        whom = replace(whom, ask_next=terms.ask_next)
    if not (whom.recipients or whom.anyone):
        whom = replace(whom, recipients=candidates.still_to_ask(act, handoff, is_another_job))
    edited = _imagined(act, terms)
    task = records.task_or_template(act, handoff) if handoff.task_id else edited
    differs = task.title != terms.title or not timing.is_at_same_time(task, terms)
    who = candidates.choose(
        act, task, whom, at_once=terms.all_at_once, edited=edited if differs else None
    )
    return terms.but(**who)
