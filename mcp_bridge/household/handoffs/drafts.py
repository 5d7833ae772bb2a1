"""Drafting a handoff, and asking for it to be sent. Nobody else hears of any of this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.handoffs import Asked, HandoffResult, Kind, Stage
from mcp_bridge.household import members, proposals, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, deadlines, records, stages, views
from mcp_bridge.household.handoffs.terms import Terms, summary, task_terms
from mcp_bridge.household.models import Handoff, Proposal, Role, Task
from mcp_bridge.household.tasks import details, eligibility, series
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.refusal import Refusal

NOTE_LIMIT = 1000


@dataclass(frozen=True)
class Whom:
    """Who to ask: names or IDs in order, or none for everyone eligible. None is the default."""

    recipients: Sequence[str] = ()
    all_at_once: bool | None = None
    ask_next: bool | None = None


def new_request(
    act: Act,
    given: details.Details,
    whom: Whom,
    *,
    repeat: Repeat | None = None,
    note: str | None = None,
) -> HandoffResult:
    what = _new_task_terms(act, details.checked(act, given).given | {"repeat": repeat})
    task = _imagined(act, what["title"])
    who = _who(act, task, whom, at_once=not whom.recipients)
    terms = Terms(**what, **who, note=text.optional_line(note, "note", NOTE_LIMIT))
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
    first = series.first_asked(act, tasks.get(act, task_id), whole_series)
    task = series.typical(act, first, whole_series)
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
        **_who(act, task, whom, at_once=False),
        note=text.optional_line(note, "note", NOTE_LIMIT),
    )
    return _draft(act, records.create(act, _kind_of_cover(task, terms), terms, task))


def edit(
    act: Act,
    handoff_id: str,
    given: details.Details,
    whom: Whom,
    *,
    note: str | None = None,
) -> HandoffResult:
    """Any change voids the approval: those being asked are told, and it is a draft again.

    An empty `note` clears it.
    """
    handoff = records.get(act, handoff_id)
    stages.require(act, handoff, "edit")
    before = Terms.of(handoff)
    if handoff.task_id and handoff.stage not in stages.ASKING:
        task = records.task_of(act, handoff)
        handoff.task_id = series.first_asked(act, task, before.whole_series).id
    after = _edited(act, handoff, before, given, whom, note)
    if after == before and handoff.stage not in stages.STALLED:
        return views.result(act, handoff, "That is what it already says, so nothing has changed.")
    if handoff.approved_at:
        asking.release(act, handoff, "handoff_withdrawn")
        line = f"{act.me.name} took back the request about “{before.title}” to change it."
        records.record(act, handoff, "edited", line)
    stages.move(act, handoff, "edit")
    handoff.terms, handoff.approved_at = after.content, None
    if handoff.kind != Kind.REQUEST:
        handoff.kind = _kind_of_cover(records.subject_of(act, handoff), after)
    return _draft(act, handoff)


def preview(act: Act, handoff_id: str) -> HandoffResult:
    handoff = records.get(act, handoff_id)
    stages.move(act, handoff, "preview")
    records.record(act, handoff, "previewed", f"Previewed: {proposal_of(act, handoff).title}.")
    return views.result(act, handoff, f"This would {proposal_of(act, handoff).title}.")


def send(act: Act, handoff_id: str) -> HandoffResult:
    """Refuses until the asker has approved, and from then on returns what was sent."""
    return HandoffResult.model_validate(proposals.request(act, _ready(act, handoff_id)))


def submit(act: Act, handoff_id: str) -> Proposal:
    """The page's way to put the card up, with no refusal on the way."""
    proposal = _ready(act, handoff_id)
    proposals.submit(act, proposal)
    return proposal


def proposal_of(act: Act, handoff: Handoff) -> Proposal:
    return proposals.get(act, handoff.proposal_id or "")


def _ready(act: Act, handoff_id: str) -> Proposal:
    handoff = records.get(act, handoff_id)
    if handoff.asker_id != act.me.id:
        raise Refusal("not_allowed", "Only the person who asked can send it.", about=handoff.id)
    proposal = proposal_of(act, handoff)
    if handoff.stage in stages.UNSENT:
        _replace_twins(act, handoff)
        stages.move(act, handoff, "preview")
    return proposal


def _replace_twins(act: Act, handoff: Handoff) -> None:
    """The same request said twice leaves one card: the later, which is what "it" now means."""
    for twin in records.twins(act, handoff, Stage.PREVIEW):
        if twin.task_id == handoff.task_id:
            proposals.discard(act, proposal_of(act, twin))


def _draft(act: Act, handoff: Handoff) -> HandoffResult:
    terms = Terms.of(handoff)
    title, expires_at = summary(act, terms, act.me.id), deadlines.approve_by(act, terms)
    unapproved = proposals.open_about(act, handoff.id) if handoff.proposal_id else []
    if unapproved and unapproved[0].expires_at > act.now:
        proposals.revise(act, unapproved[0], terms.content, title, expires_at=expires_at)
    else:
        handoff.proposal_id = proposals.draft(
            act, records.PROPOSAL_KIND, handoff.id, terms.content, title, expires_at=expires_at
        ).id
        act.session.flush()  # Until then, `get` would ask the database for what it has just made.
    return views.result(act, handoff, f"Drafted, and not sent: {title}.")


def _kind_of_cover(task: Task, terms: Terms) -> Kind:
    return Kind.HAND_BACK if terms.candidates == [task.asker_id] else Kind.COVER


def _new_task_terms(act: Act, given: dict[str, Any]) -> dict[str, Any]:
    what = {name: given.get(name) for name in ("title", "start", "minutes", "place", "repeat")}
    if what["repeat"]:
        what["start"] = series.first_start(act, what["start"], what["repeat"])
    if what["start"] and what["start"] < act.now:
        raise Refusal("in_the_past", "That time has already passed.", field="start")
    return what


def _imagined(act: Act, title: str) -> Task:
    """Never stored: a new request's task is made only when it is approved."""
    return Task(owner_id=act.me.id, title=title, child_id=eligibility.child_collected(act, title))


def _edited(
    act: Act, handoff: Handoff, terms: Terms, given: details.Details, whom: Whom, note: str | None
) -> Terms:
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
    if any(getattr(terms, name) != value for name, value in changes.items()):
        if handoff.kind != Kind.REQUEST:
            sentence = "That is part of the task, so change the task itself."
            raise Refusal("not_allowed", sentence, about=handoff.id)
        terms = terms.but(**_new_task_terms(act, dict(terms) | changes))
    if note is not None:
        terms = terms.but(note=text.optional_line(note, "note", NOTE_LIMIT))
    declined = {each.member_id for each in stages.invitations(handoff, Asked.DECLINED)}
    present = [each for each in terms.candidates if act.members[each].has_account]
    whom = Whom(
        whom.recipients or [each for each in present if each not in declined] or present,
        whom.all_at_once,
        terms.ask_next if whom.ask_next is None and not whom.recipients else whom.ask_next,
    )
    task = records.subject_of(act, handoff) if handoff.task_id else _imagined(act, terms.title)
    if task.title != terms.title:
        _named(act, _imagined(act, terms.title), whom.recipients)
    return terms.but(**_who(act, task, whom, at_once=terms.all_at_once))


def _who(act: Act, task: Task, whom: Whom, *, at_once: bool) -> dict[str, Any]:
    candidates = _named(act, task, whom.recipients) or _anyone(act, task)
    several = len(candidates) > 1
    all_at_once = several and (at_once if whom.all_at_once is None else whom.all_at_once)
    # Naming an order is asking for it to be followed.
    ask_next = bool(whom.recipients) if whom.ask_next is None else whom.ask_next
    return {
        "candidates": candidates,
        "all_at_once": all_at_once,
        "ask_next": several and ask_next and not all_at_once,
    }


def _named(act: Act, task: Task, names: Sequence[str]) -> list[str]:
    people = list({each.id: each for each in (members.find(act, name) for name in names)}.values())
    for member in people:
        if member.id == task.owner_id:
            whose = "yours" if member is act.me else f"{member.name}'s"
            raise Refusal("already_owner", f"That is already {whose}.", field="recipients")
        if why := eligibility.obstacle(act, member, task):
            raise Refusal("not_eligible", why, field="recipients")
    return [member.id for member in people]


def _anyone(act: Act, task: Task) -> list[str]:
    """Leaves out whoever has declined the task as it stands. Any other earlier no goes last."""
    earlier = records.for_task(act, task) if task.id else []
    declined = {
        invitation.member_id
        for handoff in earlier
        if Terms.of(handoff).task_version == task.version
        for invitation in stages.invitations(handoff, Asked.DECLINED)
    }
    skipped = declined | {act.me.id}
    if candidates := [each.id for each in eligibility.anyone(act, task) if each.id not in skipped]:
        return sorted(candidates, key=lambda member_id: _has_said_no(member_id, earlier))
    raise Refusal(
        "nobody_to_ask",
        "There is nobody left who could be asked. Another arrangement is needed.",
        about=task.id,
        field="recipients",
    )


def _has_said_no(member_id: str, earlier: list[Handoff]) -> bool:
    """By declining, or by finding cover for it themselves."""
    return any(
        (handoff.kind == Kind.COVER and handoff.recipient_id and handoff.owner_id == member_id)
        or member_id in (each.member_id for each in stages.invitations(handoff, Asked.DECLINED))
        for handoff in earlier
    )
