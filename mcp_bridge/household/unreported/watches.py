"""Lets the owner of a repeat choose who is told, and how soon, when it goes unreported."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.contract.common import Result
from mcp_bridge.household import history, members, notices, proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.consent import Approval
from mcp_bridge.household.models import Member, Proposal, Series, Task
from mcp_bridge.household.tasks import records, series, timing
from mcp_bridge.household.unreported.models import Watch

KIND = "watch"
SOONEST, USUAL, LATEST = 15, 60, 24 * 60  # minutes
MAILED_IN_A_ROW = 3


def draft(act: Act, task_id: str, people: Sequence[str], minutes: int) -> Proposal:
    """Draft the actor's choice for one of their repeats, in place of any earlier draft."""
    task = records.get(act, task_id)
    repeating = require_own_repeat(act, task)
    if not SOONEST <= minutes <= LATEST:
        sentence = f"Choose a wait from {in_words(SOONEST)} to {in_words(LATEST)}."
        raise Refusal("out_of_range", sentence, field="minutes")
    chosen = list(dict.fromkeys(members.find(act, name) for name in people))
    if not chosen:
        raise Refusal("empty", "Say who should be told.", field="people")
    for reader in chosen:
        if reader is act.me:
            sentence = "You are always asked first. Name somebody else to be told."
            raise Refusal("not_allowed", sentence, field="people")
        if not can_be_told(reader, task):
            sentence = f"{reader.name} can't see that task, so can't be told about it."
            raise Refusal("not_allowed", sentence, field="people")
    for earlier in proposals.open_about(act, repeating.id, KIND):
        proposals.discard(act, earlier)
    title, ids = repeating.details["title"], [each.id for each in chosen]
    content = {"title": title, "reader_ids": ids, "minutes": minutes}
    return proposals.draft(act, KIND, repeating.id, content, terms(act, Watch(**content)))


def describe(act: Act, proposal: Proposal) -> dict[str, Any]:
    watch = Watch(**proposal.content)
    facts = {
        "Who is told": _names(act, watch.reader_ids),
        "They read": f"{act.me.name} has not reported “{watch.title}”.",
        "First": f"You are asked, {in_words(watch.minutes // 2)} after its time.",
        "Until": "You end it, on the task's page or by saying “stop telling” and their name.",
    }
    return {"facts": facts}


def carry_out(act: Act, approval: Approval) -> Result:
    proposal = approval.proposal
    if act.session.get_one(Series, proposal.subject_id).owner_id != act.me.id:
        raise Refusal("stale", "That repeat is no longer yours, so nothing has changed.")
    key = {"series_id": proposal.subject_id, "member_id": act.me.id}
    watch = act.session.merge(Watch(household_id=act.household.id, **key, **proposal.content))
    act.household.revision += 1  # The next check may be sooner now.
    line = f"{act.me.name} chose to {terms(act, watch)}."
    history.record(act, "watch_given", line, about=watch.series_id, readers=watch.reader_ids)
    _tell(act, watch, watch.reader_ids, "watch_given", wait=in_words(watch.minutes))
    return Result(sentence=f"From now on, Family Relay will {terms(act, watch)}.")


def end(act: Act, task_id: str) -> Result:
    """Stop telling anyone about one of the actor's repeats. That needs no approval."""
    task = records.get(act, task_id)
    watch = of(act, task)
    if watch is None or watch.member_id != act.me.id:
        raise Refusal("nothing_to_do", "You have not chosen anyone to be told about that.")
    names = _names(act, watch.reader_ids)
    _take_off(act, watch, watch.reader_ids)
    return Result(sentence=f"That has ended. I'm letting {names} know not to count on it.")


def stop_telling(
    act: Act, reader_ids: Collection[str], series_ids: Collection[str] | None = None
) -> None:
    """Take these people off those repeats of the actor's, or else off all of them."""
    theirs = select(Watch).filter_by(member_id=act.me.id)
    if series_ids is not None:
        theirs = theirs.where(Watch.series_id.in_(series_ids))
    for watch in act.session.scalars(theirs).all():
        if leaving := [each for each in watch.reader_ids if each in reader_ids]:
            _take_off(act, watch, leaving)


def of(act: Act, task: Task) -> Watch | None:
    """Return what the task's owner chose. It does not apply on a day that another covers."""
    return act.session.get(Watch, (task.series_id, task.owner_id)) if task.series_id else None


def readers(act: Act, watch: Watch | None, task: Task) -> list[Member]:
    """Return those named in a watch who can still be told."""
    named = (act.members[each] for each in (watch.reader_ids if watch else ()))
    return [reader for reader in named if can_be_told(reader, task)]


def can_be_told(member: Member, task: Task) -> bool:
    return member.has_account and records.can_see(member, task)


def terms(act: Act, watch: Watch) -> str:
    """Return words such as "tell Dana if “tablets” is not reported within 1 hour of its time"."""
    names, wait = _names(act, watch.reader_ids), in_words(watch.minutes)
    return f"tell {names} if “{watch.title}” is not reported within {wait} of its time"


def in_words(minutes: int) -> str:
    return counted(minutes, "minute") if minutes % 60 else counted(minutes // 60, "hour")


def own_repeats(act: Act) -> list[Task]:
    """Return the next task of each repeat that the actor has."""
    mine = select(Task).join(Series).where(Series.owner_id == act.me.id, Task.owner_id == act.me.id)
    ahead = mine.where(~Series.ended, timing.is_to_come(act)).order_by(Task.occurs_on, Task.start)
    first: dict[str | None, Task] = {}
    for task in act.session.scalars(ahead):
        first.setdefault(task.series_id, task)
    return list(first.values())


def require_own_repeat(act: Act, task: Task) -> Series:
    repeating = series.of(act, task)
    if repeating.owner_id != act.me.id:
        owner = act.members[repeating.owner_id].name
        sentence = f"That repeat is {owner}'s, so only {owner} can choose who is told."
        raise Refusal("not_allowed", sentence, about=task.id)
    return repeating


def _take_off(act: Act, watch: Watch, leaving: list[str]) -> None:
    """Tell those who are taken off, lest they take our silence for good news."""
    line = f"{act.me.name} stopped telling {_names(act, leaving)} about “{watch.title}”."
    history.record(act, "watch_ended", line, about=watch.series_id, readers=leaving)
    _tell(act, watch, leaving, "watch_ended")
    watch.reader_ids = [each for each in watch.reader_ids if each not in leaving]
    if not watch.reader_ids:
        act.session.delete(watch)


def _tell(act: Act, watch: Watch, reader_ids: list[str], template: str, **values: Any) -> None:
    for reader in (act.members[each] for each in reader_ids):
        notices.call_off(act, watch.series_id, "watch_given", "watch_ended", member=reader)
        values |= {"owner": act.me, "title": watch.title}
        notices.tell(act, reader, template, path="/", about=watch.series_id, **values)


def _names(act: Act, member_ids: list[str]) -> str:
    return listed(act.members[each].name for each in member_ids)
