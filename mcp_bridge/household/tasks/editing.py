"""Who may change a task. A change that touches anybody else goes through the gate."""

from datetime import date
from typing import Any

from sqlalchemy import select

from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.contract.household import TaskResult
from mcp_bridge.household import notices, proposals, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import asking, stages
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs.terms import Terms, task_terms
from mcp_bridge.household.models import Proposal, Role, Series, Task, TaskState
from mcp_bridge.household.tasks import changes, details, new_days, records, series, views
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.new_days import NewDays
from mcp_bridge.household.timers import timer
from mcp_bridge.refusal import Refusal

PROPOSAL_KIND = "task_change"


def may_change(act: Act, task: Task) -> bool:
    return act.me.id in (task.owner_id, task.asker_id) or act.me.role == Role.ORGANISER


def update(act: Act, task_id: str, change: Change) -> TaskResult:
    task = records.get(act, task_id)
    change = _checked(act, task, change)
    if change.is_empty and not _can_ask_again(act, task, change):
        return views.result(act, task, "That is how it already stands, so nothing has changed.")
    if _concerns_only_me(act, task, change):
        task = make(act, task, change)
        return views.result(act, task, _outcome(act, task, change))
    what = changes.describe(change, act.me.zone)
    proposal = _propose(act, task, change, f"{records.describe(act, task)}: {what}")
    sentence = "Nothing has changed yet. It affects someone else, so approve it on your page."
    waiting = {"applied": False, "proposal_id": proposal.id, "approval_url": act.link("/approvals")}
    return views.result(act, task, sentence).model_copy(update=waiting)


def pause(act: Act, task_id: str, until: date, since: date | None = None) -> TaskResult:
    return update(act, task_id, Change(paused_since=since, paused_until=until, whole_series=True))


def repeat_anew(act: Act, task_id: str, repeat: Repeat, change: Change) -> TaskResult:
    """Gives a series other days along with `change`. They are counted from its start, if any."""
    start = details.checked(act, change.details, records.get(act, task_id)).start
    days = NewDays(repeat=repeat, first_day=start.astimezone(act.me.zone).date() if start else None)
    return update(act, task_id, change.model_copy(update={"days": days, "whole_series": True}))


def consequence(act: Act, proposal: Proposal) -> str:
    """What approving will do to other people, for the card."""
    owner = act.members[proposal.content["owner_id"]].name
    if proposal.content["asks_again"]:
        return f"{owner} will be asked to agree. If they decline, the task comes back to you."
    return "Everyone who is involved in this task will be told."


def carry_out(act: Act, proposal: Proposal) -> TaskResult:
    task, change = records.get(act, proposal.subject_id), Change(**proposal.content["change"])
    if proposal.content != _content(act, task, change) or not may_change(act, task):
        sentence = "The task changed after this was drafted, so nothing was done. Please ask again."
        raise Refusal("stale", sentence, about=task.id)
    asks_again, was = proposal.content["asks_again"], task.title
    change = _checked(act, task, change)
    told = concerned(act, task, change) - {act.me.id, task.owner_id if asks_again else None}
    if asks_again:
        series.set_columns(act, task, change.whole_series, time_agreed=False)
    task = make(act, task, change)
    if asks_again:
        _ask_owner_again(act, task, proposal, change.whole_series)
    announce(act, task, change, was, told)
    owner = act.members[task.owner_id].name
    asked = f" {owner} has not agreed to it yet, and is being asked." if asks_again else ""
    return views.result(act, task, f"The task is changed.{asked}")


def make(act: Act, task: Task, change: Change) -> Task:
    """Makes a change that is allowed, and brings every handoff about the task into line.

    Returns the task or, since new days may have dropped it, the next of its series.
    """
    line = f"{act.me.name} changed {records.describe(act, task)}: "
    changes.apply(act, task, change)
    if task.owner_id == act.me.id and "start" in change.details.given:
        series.set_columns(act, task, change.whole_series, time_agreed=True)
    records.record(act, task, "task_changed", f"{line}{changes.describe(change, act.zone)}.")
    if change.days:
        task = series.first_asked(act, task, True)
        for handoff in handoffs.for_series(act, task.series_id, stages.UNSETTLED | stages.TAKEN):
            if handoff.approved_at:  # A draft stays where it was, and is refused as stale.
                handoff.task_id = task.id
    asking.follow_task(act, task)
    return task


def concerned(act: Act, task: Task, change: Change) -> set[str]:
    """Whoever owns, or asked for, anything that the change would touch."""
    tasks = [series.typical(act, task, change.whole_series), *changes.affected(act, task, change)]
    return {person for each in tasks for person in (each.owner_id, each.asker_id) if person}


def announce(act: Act, task: Task, change: Change, was: str, told: set[str]) -> None:
    for reader in (each for each in act.members.values() if each.id in told):
        notices.tell(
            act,
            reader,
            "task_changed",
            path=records.path(task),
            about=task.id,
            author=act.me,
            title=was,
            what=changes.describe(change, reader.zone),
        )


def _checked(act: Act, task: Task, change: Change) -> Change:
    subject = series.typical(act, task, change.whole_series)
    if not may_change(act, subject):
        owner = act.members[subject.owner_id].name
        sentence = f"That is {owner}'s. Only they, whoever asked or an organiser can change it."
        raise Refusal("not_allowed", sentence, about=task.id)
    given = details.checked(act, change.details, subject)
    if change.whole_series:
        _check_series(act, task, change)
    if change.days:
        days = new_days.checked(act, series.of(act, task), change.days)
        change = change.model_copy(update={"days": days})
    if change.cancelled is not False or subject.state != TaskState.CANCELLED:
        records.require_open(subject)
        if change.cancelled is False:
            change = change.model_copy(update={"cancelled": None})
    return change.model_copy(update={"details": given})


def _check_series(act: Act, task: Task, change: Change) -> None:
    repeating = series.of(act, task)
    if repeating.ended:
        raise Refusal("wrong_stage", "That series has ended. Add it again.", about=task.id)
    if repeating.owner_id != task.owner_id:
        sentence = "That one has a different owner from its series. Choose another of them."
        raise Refusal("not_allowed", sentence, about=task.id)
    if "start" in change.details.given and change.details.start is None:
        raise Refusal("needs_time", "A repeating task needs a time.", field="start")
    details.check_day(act, change.paused_until, "until")
    if change.paused_since and change.paused_until and change.paused_since >= change.paused_until:
        raise Refusal("bad_window", "A pause must end after it begins.", field="until")


def _is_asking(act: Act, task: Task, change: Change) -> bool:
    """Drafts don't count: somebody else's must make no difference that can be seen."""
    among = stages.ASKING | stages.STALLED
    touched = {each.id for each in changes.affected(act, task, change)}
    return any(
        handoff.stage in stages.ASKING or asking.next_proposed(act, handoff)
        for handoff in handoffs.around(act, task, among)
        if handoff.task_id in touched or Terms.of(handoff).whole_series
    )


def _concerns_only_me(act: Act, task: Task, change: Change) -> bool:
    return concerned(act, task, change) == {act.me.id} and not _is_asking(act, task, change)


def _needs_agreeing(act: Act, task: Task, change: Change) -> bool:
    subject = series.typical(act, task, change.whole_series)
    owner = act.members[subject.owner_id]
    if owner is act.me or not owner.has_account or change.cancelled:
        return False
    return not subject.time_agreed or changes.goes_beyond(act, subject, change)


def _can_ask_again(act: Act, task: Task, change: Change) -> bool:
    """An owner who let the time to answer pass has no other way to agree to a change."""
    return _needs_agreeing(act, task, change) and not _is_asking(act, task, change)


def _content(act: Act, task: Task, change: Change) -> dict[str, Any]:
    return {
        "task_id": task.id,
        "task_version": task.version,
        "owner_id": task.owner_id,
        "change": change.content,
        "asks_again": _needs_agreeing(act, task, change),
    }


def _propose(act: Act, task: Task, change: Change, title: str) -> Proposal:
    """A second change by the same member replaces their first, which was never approved."""
    for earlier in proposals.open_about(act, task.id, PROPOSAL_KIND):
        if earlier.author_id == act.me.id:
            proposals.discard(act, earlier)
    proposal = proposals.draft(act, PROPOSAL_KIND, task.id, _content(act, task, change), title)
    proposals.submit(act, proposal)
    return proposal


def _outcome(act: Act, task: Task, change: Change) -> str:
    """Never "done": that word is for a task that somebody did."""
    if change.paused_until:
        is_over = change.paused_until <= act.now.astimezone(act.me.zone).date()
        until = "no longer paused" if is_over else f"paused until {text.day(change.paused_until)}"
        return f"The series {task.title} is {until}."
    what = views.spoken(act, task)
    if change.whole_series:
        usual = series.typical(act, task, True)
        assert usual.start
        what = f"the series {usual.title}, at {text.clock(usual.start, act.me.zone)}"
    if change.days:
        what += f", {text.repeating(change.days.repeat)}"
    return f"Cancelled: {what}." if change.cancelled else f"Changed. It is now {what}."


def _ask_owner_again(act: Act, task: Task, consent: Proposal, whole_series: bool) -> None:
    task = series.first_asked(act, task, whole_series)
    for earlier in handoffs.in_scope(act, task, whole_series, stages.UNSETTLED):
        asking.end(act, earlier, "supersede")
    terms = Terms(**task_terms(act, task, whole_series), candidates=[task.owner_id])
    handoff = handoffs.create(act, Kind.CHANGE, terms, task)
    stages.move(act, handoff, "approve")
    handoff.proposal_id, handoff.approved_at = consent.id, act.now
    asking.line_up(handoff)
    asking.ask_next(act, handoff, {})


@timer("series_over")
def _end_after_last_day(act: Act, series_id: str) -> None:
    repeating = act.session.get(Series, series_id)
    if repeating is None or repeating.ended or not series.is_over(act, repeating):
        return
    repeating.ended = True
    task = act.session.scalars(
        select(Task).filter_by(series_id=series_id).order_by(Task.occurs_on.desc()).limit(1)
    ).one()
    line = f"“{repeating.details['title']}” has had its last day."
    records.record(act, task, "series_over", line, repeating.owner_id, repeating.asker_id)
    asking.follow_task(act, task)
