"""Changing a task. A change that touches anybody else needs its author's approval first."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.household import TaskResult
from mcp_bridge.household import notices, proposals, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.handoffs import agreed, asking, changed_tasks, stages
from mcp_bridge.household.handoffs import records as handoffs
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Proposal, Role, Series, Task, TaskState
from mcp_bridge.household.tasks import (
    adding,
    changes,
    details,
    occurrences,
    overlaps,
    pauses,
    records,
    series,
    series_changes,
    side_effects,
    timing,
    views,
)
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.recurrence import Schedule
from mcp_bridge.household.tasks.rescheduling import NewDays
from mcp_bridge.household.timers import timer

PROPOSAL_KIND = "task_change"

_UNCHANGED = "That is how it already stands, so nothing has changed."


def may_change(act: Act, task: Task) -> bool:
    return act.me.id in (task.owner_id, task.asker_id) or act.me.role == Role.ORGANISER


def update(act: Act, task_id: str, wanted: Change) -> TaskResult:
    """Make a change that concerns only the actor, or else put up a card to approve it."""
    task = series_changes.occurrence_to_change(act, records.get(act, task_id), wanted)
    change = series_changes.with_days_of_new_start(act, task, _checked(act, task, wanted))
    is_shown_first = (
        act.actor.channel == "page"
        and not wanted.days
        and side_effects.is_surprising(act, task, change)
    )
    alone = change.model_dump()
    change, of_earlier = _with_waiting_change(act, task, change, wanted.details.given)
    if change.is_empty and not _can_ask_again(act, task, change):
        return views.result(act, task, " ".join([_unchanged(act, task), *of_earlier]))
    where = "below" if act.actor.channel == "page" else "on your page"
    if not _concerns_only_me(act, task, change):
        why = f"It affects someone else, so approve it {where}."
    elif is_shown_first or change.model_dump() != alone:  # What waited for approval still does.
        why = f"Check all that it does, and approve it {where}."
    else:
        task, outcome = _make_and_say(act, task, change)
        return views.result(act, task, " ".join([outcome, *of_earlier]))
    proposal = _propose(act, task, change)
    sentence = " ".join(["Nothing has changed yet.", why, *of_earlier])
    waiting = {"applied": False, "proposal_id": proposal.id, "approval_url": act.link("/approvals")}
    return views.result(act, task, sentence).model_copy(update=waiting)


def pause(act: Act, task_id: str, until: date, since: date | None = None) -> TaskResult:
    return update(act, task_id, Change(paused_since=since, paused_until=until, whole_series=True))


def end_pause(act: Act, task_id: str, since: date | None = None) -> TaskResult:
    """End the pause that has `since` as its first day off, or else the current or next one."""
    if since is None:
        return pause(act, task_id, until=timing.midnight(act).date())
    return update(act, task_id, Change(resumes_on=since, whole_series=True))


def change_days(act: Act, task_id: str, repeat: Repeat, change: Change) -> TaskResult:
    """Give a series other days along with `change`, or make a single task repeat.

    The days count from the change's start or day, if it has one.
    """
    task = records.get(act, task_id)
    if task.series_id is None:
        if not _concerns_only_me(act, task, Change()):
            sentence = (
                "That task involves someone else, so it can't be made to repeat. "
                "Ask for the repeat as a new request."
            )
            raise Refusal("not_repeating", sentence, about=task.id)
        return adding.make_repeat(act, task, change.details, repeat)
    first_day = timing.day_of(details.checked(act, change.details, task), act.me.zone)
    days = NewDays(repeat=repeat, first_day=first_day)
    return update(act, task_id, change.model_copy(update={"days": days, "whole_series": True}))


def describe_consequences(act: Act, proposal: Proposal) -> str:
    """Return sentences for the card that say what approving will do to other people."""
    task = act.session.get_one(Task, proposal.subject_id)
    change = Change(**proposal.content["change"])
    others = affected_members(act, task, change) - {act.me.id}
    told = {member_id for member_id in others if act.members[member_id].has_account}
    sentences = side_effects.describe_lost_days(act, task, change)
    for each, missed in side_effects.covered_days_missed(act, task, change):
        if not missed.is_empty:
            sentences.append(side_effects.describe_covered_day(act, each, missed))
    if agreed.is_restored_by(act, task, change):
        sentences.append("That puts it back as it was agreed, so nobody is asked again.")
    for each in _covered(act, task, change):
        fate = "be on again" if each.state == TaskState.PAUSED and _is_pausing(change) else "be off"
        day, coverer = timing.when_words(each, act.me.zone), act.members[each.owner_id]
        sentences.append(f"The one that {coverer.name} is covering, on {day}, will {fate}.")
    if proposal.content["asks_again"]:
        owner = act.members[proposal.content["owner_id"]].name
        last = f"{owner} will be asked to agree. If they decline, the task comes back to you."
    elif names := [each.name for each in act.members.values() if each.id in told]:
        last = f"{listed(names)} will be told."
    elif _is_asking(act, task, change):
        last = "Everyone who is involved in this task will be told."
    else:
        last = "Nobody else needs to be told."
    return " ".join([*sentences, last])


def carry_out(act: Act, approval: Approval) -> TaskResult:
    """Make an approved change, tell those it affects, and ask the owner if they must agree."""
    proposal = approval.proposal
    task, change = records.get(act, proposal.subject_id), Change(**proposal.content["change"])
    is_current = proposal.content.items() >= _content(act, task, change).items()
    if not is_current or not may_change(act, task):
        sentence = "The task changed after this was drafted, so nothing was done. Please ask again."
        raise Refusal("stale", sentence, about=task.id)
    asks_again, was = proposal.content["asks_again"], task.title
    change = _checked(act, task, change)
    if change.is_empty and not asks_again:
        return views.result(act, task, _UNCHANGED)
    told = affected_members(act, task, change) - {act.me.id, task.owner_id if asks_again else None}
    covered = _covered(act, task, change)
    is_restored = agreed.is_restored_by(act, task, change)
    if asks_again:
        series.set_columns(act, task, change.whole_series, time_agreed=False)
    task, outcome = _make_and_say(act, task, change)
    if asks_again:
        changed_tasks.ask_owner(act, task, proposal, change.whole_series)
    announce(act, task, change, was, told, covered, is_restored=is_restored)
    sentence = (
        outcome if change.whole_series else "The task is changed." + _clash(act, task, change)
    )
    owner = act.members[task.owner_id].name
    if asks_again:
        sentence += f" {owner} has not agreed to it yet, and is being asked."
    elif is_restored:
        sentence += " It is back as it was agreed."
    return views.result(act, task, sentence)


def apply_change(act: Act, task: Task, change: Change) -> Task:
    """Make a change that is allowed, and bring every handoff about the task into line.

    Return the task or, since new days may have dropped it, the next of its series.
    """
    line = f"{act.me.name} changed {records.describe(act, task)}: "
    is_restored = agreed.is_restored_by(act, task, change)
    changes.apply(act, task, change)
    if is_restored or (task.owner_id == act.me.id and change.is_move):
        unagreed = changed_tasks.days_changed_alone(act, task, change.whole_series)
        series.set_columns(act, task, change.whole_series, time_agreed=True)
        for each in unagreed:
            each.time_agreed = False
    records.record(act, task, "task_changed", f"{line}{changes.describe(change, act.zone)}.")
    if change.days:
        task = series.task_or_next(act, task, True)
        for handoff in handoffs.for_series(act, task.series_id, stages.UNSETTLED | stages.TAKEN):
            if handoff.approved_at:  # A draft stays where it was, and is refused as stale.
                handoff.task_id = task.id
    asking.follow_task(act, task)
    return task


def affected_members(act: Act, task: Task, change: Change) -> set[str]:
    """Return the IDs of whoever owns, or asked for, anything that a change would touch."""
    tasks = [
        series.task_or_template(act, task, change.whole_series),
        *changes.affected(act, task, change),
    ]
    return {person for each in tasks for person in (each.owner_id, each.asker_id) if person}


def announce(
    act: Act,
    task: Task,
    change: Change,
    was: str,
    told: set[str],
    covered: Sequence[Task] = (),
    *,
    is_restored: bool = False,
) -> None:
    """Tell people of a change that has been made, and what became of the days they `covered`."""
    for reader in (each for each in act.members.values() if each.id in told):
        theirs = [each for each in covered if each.owner_id == reader.id]
        days = {each: timing.when_words(each, reader.zone) for each in theirs}
        notices.tell(
            act,
            reader,
            "task_on_again" if change.resumes_on else "task_changed",
            path=records.path(theirs[0] if theirs else task),
            about=task.id,
            author=act.me,
            title=was,
            what=changes.describe(change, reader.zone),
            is_restored=is_restored,
            is_theirs=reader.id == task.owner_id,
            first_day=change.resumes_on and wording.day(change.resumes_on),
            off=[days[each] for each in theirs if each.state != TaskState.OPEN],
            on_again=[days[each] for each in theirs if each.state == TaskState.OPEN],
        )


def _make_and_say(act: Act, task: Task, change: Change) -> tuple[Task, str]:
    """Make a change, offer it for any covered day, and return the task and what to say."""
    lost = side_effects.describe_lost_days(act, task, change)
    left_alone = side_effects.covered_days_missed(act, task, change)
    task = apply_change(act, task, change)
    sentences, offers = [_outcome(act, task, change), *lost], 0
    for covered, missed in left_alone:
        offer, of_earlier = _with_waiting_change(act, covered, missed, change.details.given)
        if not missed.is_empty:
            sentences.append(side_effects.describe_covered_day(act, covered, missed))
        if not offer.is_empty and may_change(act, covered):
            _propose(act, covered, offer)
            offers += 1
        sentences += of_earlier
    if offers:
        days, cards = ("that day", "its card") if offers == 1 else ("those days", "their cards")
        sentences.append(f"To change {days} too, approve {cards} on your Approvals page.")
    return task, " ".join(sentences)


def _with_waiting_change(
    act: Act, task: Task, change: Change, named: Collection[str]
) -> tuple[Change, list[str]]:
    """Take down the actor's waiting card for this task, and keep what can be kept of it.

    Returns the change to go on with, and sentences that say what was kept and what was not.
    """
    card = next((each for each in _my_cards(act, task) if act.now < each.expires_at), None)
    if card is None:
        return change, []
    first = Change(**card.content["change"])
    if change.is_empty and not (named and first.whole_series == change.whole_series):
        return change, []
    both = changes.merge(first, change, named)
    try:
        change = _checked(act, task, both.change)
    except Refusal:  # Each is possible, but not the two together.
        both = changes.supersede(first, change)
    proposals.discard(act, card)
    return change, [
        f"Your earlier change, to {changes.describe(part, act.me.zone)}, {fate}."
        for part, fate in ((both.kept, "is part of this one"), (both.lost, "is dropped"))
        if not part.is_empty
    ]


def _my_cards(act: Act, task: Task) -> list[Proposal]:
    found = proposals.open_about(act, task.id, PROPOSAL_KIND)
    return [each for each in found if each.author_id == act.me.id]


def _unchanged(act: Act, task: Task) -> str:
    if _my_cards(act, task):
        return f"{_UNCHANGED} Your earlier change still waits for your approval."
    if changed_tasks.can_answer_late(act, task):
        return f"{_UNCHANGED} To agree to the change, press “I can still do it” on the task's page."
    return _UNCHANGED


def _covered(act: Act, task: Task, change: Change) -> list[Task]:
    """Return the days that someone else is covering, and that a change takes off or puts on."""
    if not change.whole_series:
        return []
    owner_id = series.of(act, task).owner_id
    return [each for each in changes.affected(act, task, change) if each.owner_id != owner_id]


def _is_pausing(change: Change) -> bool:
    return bool(change.pause or change.resumes_on)


def _checked(act: Act, task: Task, change: Change) -> Change:
    subject = series.task_or_template(act, task, change.whole_series)
    if not may_change(act, subject):
        owner = act.members[subject.owner_id].name
        sentence = f"That is {owner}'s. Only they, whoever asked or an organiser can change it."
        raise Refusal("not_allowed", sentence, about=task.id)
    change = change.model_copy(update={"details": details.checked(act, change.details, subject)})
    if change.whole_series:
        change = series_changes.checked(act, task, change)
    if change.cancelled is not False or subject.state != TaskState.CANCELLED:
        records.require_open(subject)
        if change.cancelled is False:
            change = change.model_copy(update={"cancelled": None})
    return change


def _is_asking(act: Act, task: Task, change: Change) -> bool:
    """Return True if someone is being asked about the task. Drafts are private, so don't count."""
    among = stages.ASKING | stages.STALLED
    touched = {each.id for each in changes.affected(act, task, change)}
    return any(
        handoff.stage in stages.ASKING or asking.pending_next_card(act, handoff)
        for handoff in handoffs.for_task_and_series(act, task, among)
        if handoff.task_id in touched or Terms.of(handoff).whole_series
    )


def _concerns_only_me(act: Act, task: Task, change: Change) -> bool:
    return affected_members(act, task, change) == {act.me.id} and not _is_asking(act, task, change)


def _needs_agreeing(act: Act, task: Task, change: Change) -> bool:
    """Return True if the task's owner must be asked to agree to a change."""
    subject = series.task_or_template(act, task, change.whole_series)
    owner = act.members[subject.owner_id]
    if owner is act.me or not owner.has_account or change.cancelled:
        return False
    if agreed.is_restored_by(act, task, change):
        return False
    return not subject.time_agreed or changes.exceeds_agreement(act, subject, change)


def _can_ask_again(act: Act, task: Task, change: Change) -> bool:
    """Return True if saving the task as it stands would ask an owner who never answered."""
    is_unasked = not (_is_asking(act, task, change) or _my_cards(act, task))
    return is_unasked and _needs_agreeing(act, task, change)


def _content(act: Act, task: Task, change: Change) -> dict[str, Any]:
    return {
        "task_id": task.id,
        "task_version": task.version,
        "owner_id": task.owner_id,
        "change": change.content,
        "asks_again": _needs_agreeing(act, task, change),
    }


def _propose(act: Act, task: Task, change: Change) -> Proposal:
    """Put a card up. It keeps what the owner had agreed to, in case the task is changed back."""
    content = _content(act, task, change)
    if content["asks_again"] and (before := agreed.last(act, task, change.whole_series)):
        content["agreed"] = before.model_dump(mode="json")
    title = f"{records.describe(act, task)}: {changes.describe(change, act.me.zone)}"
    proposal = proposals.draft(act, PROPOSAL_KIND, task.id, content, title)
    proposals.submit(act, proposal)
    return proposal


def _outcome(act: Act, task: Task, change: Change) -> str:
    """Return what to say of a change. It avoids "done", which is for a task that somebody did."""
    if _is_pausing(change):
        return _pauses_now(act, series.of(act, task), change) + _clash(act, task, change)
    what, exception = views.spoken(act, task), ""
    if change.whole_series:
        what = views.series_in_words(act, task)
        exception = _left_at_old_time(act, series.of(act, task)) if change.details.start else ""
    if change.days:
        what += f", {change.days.in_words()}"
    elif change.whole_series and (repeat := series.rule_of(series.of(act, task))).has_times:
        what += f", {text.repeating(repeat)}"
    if task.series_id and (change.days or change.is_move):
        exception += _pause_in_the_way(act, series.of(act, task), task, change)
    if change.cancelled:
        return f"Cancelled: {what}."
    return f"Changed. It is now {what}.{exception}{_clash(act, task, change)}"


def _clash(act: Act, task: Task, change: Change) -> str:
    """Return a sentence, after a space, if a change of time or place has left a clash."""
    can_clash = change.details.given.keys() & {"start", "minutes", "place"}
    is_back_on = change.cancelled is False or change.resumes_on or change.days
    return overlaps.describe(act, task, change.whole_series) if can_clash or is_back_on else ""


def _pauses_now(act: Act, repeating: Series, change: Change) -> str:
    """Say what the change did, and then name any other pause that still holds."""
    today = series.today(act, repeating)
    if change.pause:
        stands, others = pauses.describe(change.pause, today), "also"
    else:
        stands, others = f"on again from {wording.day(change.resumes_on or today)}", "still"
    sentences = [f"The series {repeating.details['title']} is {stands}."]
    sentences += [
        f"It is {others} {pauses.describe(each, today)}."
        for each in pauses.ahead(act, repeating)
        if each != change.pause
    ]
    return " ".join(sentences)


def _pause_in_the_way(act: Act, repeating: Series, task: Task, change: Change) -> str:
    """Return a sentence, after a space, if a change has moved something into a pause."""
    today = series.today(act, repeating)
    if change.days:
        ahead = pauses.ahead(act, repeating)
        return "".join(f" It is still {pauses.describe(each, today)}." for each in ahead)
    if not change.whole_series and series.pause_on(repeating, series.day_of(repeating, task)):
        return " The repeat is paused that day, but this one is on."
    return ""


def _left_at_old_time(act: Act, repeating: Series) -> str:
    """Return a sentence, after a space, if it was too late to move today's occurrence."""
    for each in series.upcoming(act, repeating)[:1]:
        clock = occurrences.of_task(repeating, each).clock
        usual = Schedule.of(repeating).start_on(series.day_of(repeating, each), clock)
        if each.start and usual < act.now:
            kept = text.clock(each.start, act.me.zone)
            return f" That time has passed today, so today's stays at {kept}."
    return ""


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
