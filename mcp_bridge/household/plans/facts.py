"""Checks a change that somebody reports for a plan, and puts it back into words."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import TypeVar
from zoneinfo import ZoneInfo

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted
from mcp_bridge.contract.plans import Change
from mcp_bridge.household import members, places, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import editing
from mcp_bridge.household.models import Member, Role, Task, TaskState
from mcp_bridge.household.plans.outline import Fact, Placement
from mcp_bridge.household.tasks import details, records, timing
from mcp_bridge.language.tasks import find_task
from mcp_bridge.storage import new_id

FURTHEST_AHEAD = timedelta(days=15)
LATE_FOR_WITHIN = timedelta(hours=12)
EVENING_ENDS = time(21)

T = TypeVar("T")

_DAY = timedelta(days=1)
_NEEDS = {
    "takes": ("minutes", "Say how many minutes it takes."),
    "moves": ("start", "Say when it moves to."),
    "due": ("end", "Say when it has to be over by."),
}


def from_change(act: Act, change: Change, earlier: Sequence[Fact]) -> Fact:
    """Return the change checked, with its names looked up and its defaults filled in.

    `earlier` holds the plan's changes so far, which may include a task that it would add.
    """
    unzoned = {name: at for name, at in change if isinstance(at, datetime) and not at.tzinfo}
    change = change.model_copy(
        update={name: at.replace(tzinfo=act.me.zone) for name, at in unzoned.items()}
    )
    if change.minutes is not None and not 1 <= change.minutes <= details.LONGEST_MINUTES:
        raise Refusal("bad_length", "That must be between 1 minute and 24 hours.", field="minutes")
    for field, moment in (("start", change.start), ("end", change.end)):
        if moment and moment > act.now + FURTHEST_AHEAD:
            raise Refusal("too_far_ahead", "A plan reaches two weeks ahead at most.", field=field)
        # "This afternoon" is a stretch that may well have begun.
        is_stretch = change.kind == "out" or (change.kind == "added" and change.end)
        if moment and moment < act.now and not (is_stretch and field == "start"):
            raise Refusal("in_the_past", "That time has already passed.", field=field)
    if change.start and change.end and change.end <= change.start:
        raise Refusal("bad_window", "That ends before it starts.", field="end")
    if change.kind in ("late", "out"):
        return _about_person(act, change)
    if change.kind == "added":
        return _added(act, change)
    return _about_task(act, change, earlier)


def _about_person(act: Act, change: Change) -> Fact:
    member = members.find(act, change.person) if change.person else act.me
    if act.me.role == Role.HELPER and member is not act.me:
        raise Refusal("not_allowed", "You can replan only for yourself.", field="person")
    if change.kind == "out":
        start = max(change.start or act.now, act.now)
        end = change.end or timing.midnight(act, start.astimezone(act.me.zone).date() + _DAY)
        return Fact(kind="out", member_id=member.id, start=start, end=end)
    _require(change.minutes, "minutes", "Say how many minutes late.")
    task_id = _next_task_id(act, member)
    return Fact(kind="late", member_id=member.id, minutes=change.minutes, task_id=task_id)


def _next_task_id(act: Act, member: Member) -> str | None:
    """Return the task that the member is late for, passing over one that is nearly over."""
    for task in records.between(act, act.now - _DAY, act.now + LATE_FOR_WITHIN):
        if task.owner_id == member.id and (span := Placement.of(task).span):
            start, end = span
            if act.now <= start + min(end - start, timedelta(minutes=timing.ASSUMED_MINUTES)):
                return task.id
    return None


def _added(act: Act, change: Change) -> Fact:
    """Return a new task. With no `start`, or with an `end`, the planner chooses its time."""
    title = details.checked_title(change.title)
    place = places.named(act, change.place) if change.place else places.mentioned_in(act, title)
    if change.place and place is None:
        sentence = "That is not one of the household's places. Add it on the Places page first."
        raise Refusal("unknown_place", sentence, field="place")
    end = change.end
    if not (change.start or end):
        evening = datetime.combine(act.now.astimezone(act.me.zone), EVENING_ENDS, act.me.zone)
        end = max(evening, act.now + timedelta(hours=3))
    return Fact(
        kind="added",
        task_id=new_id("task"),
        title=title,
        minutes=change.minutes or timing.ASSUMED_MINUTES,
        start=max(change.start or act.now, act.now),
        end=end,
        place_id=place.id if place else None,
    )


def _about_task(act: Act, change: Change, earlier: Sequence[Fact]) -> Fact:
    _require(change.task, "task", "Say which task you mean.")
    values = {}
    if needed := _NEEDS.get(change.kind):
        field, sentence = needed
        values[field] = _require(getattr(change, field), field, sentence)
    for added in earlier:
        if added.kind == "added" and added.title == change.task and needed:
            return Fact(kind=change.kind, task_id=added.task_id, title=added.title, **values)
    task = _find_task(act, change.task or "")
    records.require_open(task)
    if task.start is None:
        sentence = f"“{task.title}” has no time, so it is no part of any plan."
        raise Refusal("untimed", sentence, about=task.id, field="task")
    if not act.now - _DAY <= task.start <= act.now + FURTHEST_AHEAD:
        sentence = "A plan reaches from yesterday to two weeks ahead, and that task is outside it."
        raise Refusal("too_far_ahead", sentence, about=task.id, field="task")
    if sentence := _why_not_allowed(act, change.kind, task):
        raise Refusal("not_allowed", sentence, about=task.id)
    return Fact(kind=change.kind, task_id=task.id, title=task.title, **values)


def _why_not_allowed(act: Act, kind: str, task: Task) -> str:
    owner = act.members[task.owner_id].name
    if kind == "done" and task.owner_id != act.me.id:
        return f"Only {owner} can report that done."
    if kind == "cancelled" and not editing.may_change(act, task):
        return f"That is {owner}'s. Only they, whoever asked or an organiser can cancel it."
    return ""


def _find_task(act: Act, id_or_title: str) -> Task:
    if id_or_title.startswith("task_"):
        return records.get(act, id_or_title)
    title = text.one_line(id_or_title, "task", details.TITLE_LIMIT)
    listed = records.between(act, timing.midnight(act), act.now + FURTHEST_AHEAD, untimed=True)
    still_open = (task for task in listed if task.state == TaskState.OPEN)
    fits = find_task(title, still_open, key=lambda task: (task.title, timing.begins_at(act, task)))
    if len(fits) > 1:
        titles = [task.title for task in fits]
        sentence = f"Do you mean {wording.listed(titles, 'or')}?"
        raise Refusal("ambiguous_task", sentence, choices=titles)
    if not fits:
        raise Refusal("not_found", "I can't find that task.", field="task")
    return fits[0]


def _require(value: T | None, field: str, sentence: str) -> T:
    if not value:
        raise Refusal("invalid_arguments", sentence, field=field)
    return value


def still_applies(act: Act, fact: Fact, others: Sequence[Fact]) -> bool:
    """Return True if an earlier change is still relevant, and the actor may still report it."""
    if fact.kind in ("out", "added"):
        return (fact.end or fact.start or act.now) > act.now
    if task := fact.task_id and act.session.get(Task, fact.task_id):
        allowed = records.can_see(act.me, task) and not _why_not_allowed(act, fact.kind, task)
        return allowed and bool(Placement.of(task).span) and fact.member_id in (None, task.owner_id)
    return any(other.kind == "added" and other.task_id == fact.task_id for other in others)


def as_change(act: Act, fact: Fact, others: Sequence[Fact]) -> Change | None:
    """Return the tool argument that would report this again, or None for an undo."""
    if fact.kind == "restored":
        return None
    is_new = any(other.kind == "added" and other.task_id == fact.task_id for other in others)
    place = fact.place_id and places.named(act, fact.place_id)
    return Change(
        kind=fact.kind,
        person=act.members[fact.member_id].name if fact.member_id else None,
        task=None if fact.member_id else fact.title if is_new else fact.task_id,
        minutes=fact.minutes,
        start=fact.start and fact.start.astimezone(act.me.zone),
        end=fact.end and fact.end.astimezone(act.me.zone),
        title=fact.title,
        place=place.name if place else None,
    )


def in_words(act: Act, fact: Fact, zone: ZoneInfo) -> str:
    """Return a clause such as "Nora is 25 minutes late"."""
    who = act.members[fact.member_id].name if fact.member_id else ""
    task, minutes = f"“{fact.title}”", counted(fact.minutes or 0, "minute")
    start, end = (time_of(act, moment, zone) if moment else "" for moment in (fact.start, fact.end))
    return {
        "late": f"{who} is {minutes} late",
        "out": f"{who} is out {_absence_in_words(act, fact, zone)}",
        "takes": f"{task} takes {minutes}",
        "moves": f"{task} moves to {start}",
        "due": f"{task} can finish as late as {end}",
        "added": f"{task} is added, for {minutes}",
        "done": f"{task} is done",
        "cancelled": f"{task} is cancelled",
        "restored": f"{task} goes back to how it was",
    }[fact.kind]


def _absence_in_words(act: Act, fact: Fact, zone: ZoneInfo) -> str:
    """Return when someone is out. Whole days are named, since 12:00 am is unclear."""
    if not (fact.start and fact.end):
        return ""
    start, end = fact.start.astimezone(zone), fact.end.astimezone(zone)
    last_day = end.date() - _DAY
    if start.time() == end.time() == time() and start.date() == last_day:
        return f"all day on {wording.day(last_day)}"
    since = wording.day(start.date()) if start.time() == time() else time_of(act, start, zone)
    if end.time() == time() and last_day > act.now.astimezone(zone).date():
        return f"from {since} until the end of {wording.day(last_day)}"
    return f"from {since} until {time_of(act, end, zone)}"


def time_of(act: Act, moment: datetime, zone: ZoneInfo) -> str:
    """Return a time in words, with its day unless that is today."""
    today = act.now.astimezone(zone).date()
    if moment == datetime.combine(today + _DAY, time(), zone):
        return "midnight"
    return text.clock_or_when(moment, zone, act.now)
