"""Requests, cover and declining."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from mcp_bridge.common.wording import counted, listed, spoken_clock
from mcp_bridge.contract.handoffs import Candidate, HandoffView, Kind
from mcp_bridge.contract.household import MemberView, TaskView
from mcp_bridge.language.meaning import Meaning
from mcp_bridge.skill.speech.phrases import day_name, quoted
from mcp_bridge.skill.speech.tasks import days_meant, in_full, named, schedule

FLAG_FOR_COVER = "Shall I flag that as needing cover?"
ANY_TIME_BEFORE = "Any time up to then will do."
DROPPED_WHOLE = "Okay, I've dropped the whole request. Ask again if you still want it."
AWAITS_APPROVAL = (
    "It's waiting for you to approve on your Family Relay page. Nothing is sent until you do."
)
ASKING_AWAITS_APPROVAL = (
    "The request is waiting for you to approve on your Family Relay page. "
    "Nobody is asked until you do."
)
TO_TAKE_IT_ON = (
    "It needs cover, and nothing has changed. "
    "To take it on, an organiser opens the task on their Family Relay page."
)
ONLY_TWO_WEEKS = "I can see only two weeks ahead, so ask again nearer the time for the rest."


def draft(handoff: HandoffView, members: list[MemberView], now: datetime, *, replaces: bool) -> str:
    asked, whom = handoff.candidates, _whom(handoff)
    when = schedule(handoff.start, handoff.repeat, now, handoff.minutes)
    match handoff.kind:
        case Kind.REQUEST:
            opening = f"Ask {whom} to {_to_do(handoff.title)}{when}."
        case Kind.HAND_BACK:
            opening = f"Hand {quoted(handoff.title)}{when} back to {whom}."
        case _:
            whose = "" if handoff.owner == handoff.asker else f"{handoff.owner}'s task "
            when = schedule(handoff.start, handoff.repeat, now)
            opening = f"Ask {whom} to cover {whose}{quoted(handoff.title)}{when}."
    notes = [
        handoff.note,
        "This replaces your earlier request." if replaces else "",
        "The first to accept has it." if handoff.all_at_once and len(asked) > 1 else "",
        _their_time(asked[0], handoff.start, members, now) if len(asked) == 1 else "",
    ]
    return " ".join(filter(None, (opening, *notes)))


def covering_days(handoff: HandoffView, days: list[TaskView], now: datetime) -> str:
    return f"Ask {_whom(handoff)} to cover {quoted(handoff.title)} {_on_days(days, now)}."


def withdrawing_days(days: list[HandoffView], now: datetime) -> str:
    return f"Withdraw your requests for {quoted(days[0].title)} {_on_days(days, now)}."


def days_withdrawn(number: int) -> str:
    return f"I've withdrawn {counted(number, 'request')}. Anyone who was asked is being told."


def yes_marks(tasks: list[TaskView], told: list[str]) -> str:
    """What the yes does at once, unlike the asking. Empty if they are marked already."""
    if not tasks:
        return ""
    telling = f", and tells {listed(told)}" if told else ""
    return (
        f"Your yes marks {'it' if len(tasks) == 1 else 'them'} as needing cover on the board"
        f"{telling}. Only the asking waits for your approval."
    )


def days_await_approval(number: int) -> str:
    if number == 1:
        return ASKING_AWAITS_APPROVAL
    return (
        f"{number} requests, one for each day, are waiting for you to approve on your "
        "Family Relay page. Nobody is asked until you do."
    )


def days_left_out(refusals: list[str]) -> str:
    return f"I left out {counted(len(refusals), 'day')}. {refusals[0]}" if refusals else ""


def all_or_one(task: TaskView) -> str:
    return (
        f"I can find cover for every {quoted(task.title)}, or for one day at a time, "
        "but not for only some days of each week."
    )


def too_late_to_correct(handoff: HandoffView) -> str:
    return (
        f"The request {quoted(handoff.title)} has already been approved. "
        "Say withdraw it, then ask again."
    )


def declining(handoff: HandoffView, now: datetime) -> str:
    return f"Decline {handoff.asker}'s request, {in_full(handoff, now)}."


def nothing_to_give_up(meaning: Meaning, now: datetime) -> str:
    what = f" like {quoted(meaning.title)}" if meaning.title else ""
    return f"I can't find a task of yours or a request to you{what}{days_meant(meaning.on, now)}."


def cannot_come(tasks: list[TaskView], now: datetime) -> str:
    first = [named(task, now) for task in tasks[:3]]
    others = [counted(len(tasks) - 3, "other task")] if len(tasks) > 3 else []
    return f"You're down for {listed([*first, *others])}."


def _on_days(days: Sequence[TaskView | HandoffView], now: datetime) -> str:
    dates = sorted(each.start.astimezone(now.tzinfo).date() for each in days if each.start)
    if not dates:
        return f"{len(days)} times"
    first, last = day_name(dates[0], now.date()), day_name(dates[-1], now.date())
    return f"on {len(days)} days, from {first} to {last}"


def _whom(handoff: HandoffView) -> str:
    names = [candidate.name for candidate in handoff.candidates]
    return listed(names) if handoff.all_at_once else ", then ".join(names)


def _to_do(title: str) -> str:
    """A title may name a thing, such as "a lift to the shops", and not what is to be done."""
    is_a_thing = title.lower().startswith(("a ", "an ", "the ", "my ", "some "))
    return f"help with {title}" if is_a_thing else title


def _their_time(
    candidate: Candidate, start: datetime | None, members: list[MemberView], now: datetime
) -> str:
    zone = next((member.time_zone for member in members if member.id == candidate.id), None)
    if start is None or zone is None:
        return ""
    theirs = spoken_clock(start.astimezone(ZoneInfo(zone)))
    mine = spoken_clock(start.astimezone(now.tzinfo))
    return "" if theirs == mine else f"That's {theirs} for {candidate.name}."
