"""Sets Alexa's own reminders for the speaker's tasks and visits, and removes stale ones."""

import calendar
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any, get_args
from zoneinfo import ZoneInfo

from pydantic import BaseModel, ValidationError

from mcp_bridge.common.mcp_client import CallFailed
from mcp_bridge.common.wording import listed, spoken_clock
from mcp_bridge.contract.care import NewReminder, ReminderList, ReminderView
from mcp_bridge.contract.common import Repeat, Result, Weekday
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill import lists
from mcp_bridge.skill.bridge import ToolRefused
from mcp_bridge.skill.device.reminders import NotDone, RemindersApi
from mcp_bridge.skill.replies import EarlyReply, Reply, confirm, farewell, say
from mcp_bridge.skill.routing import just_say, later, step
from mcp_bridge.skill.speech.phrases import length, moment, on_day, quoted
from mcp_bridge.skill.turn import Turn

NOTICE_MINUTES = 30
MOST_OFFERED = 7
MOST_REMOVED_AT_ONCE = 3  # Each is a call to Amazon, within one turn's time.
UNNAMED = "You have something coming up. Ask Family Relay what's on today."
NOT_SET = "Okay, I haven't set that reminder."
NOT_ALLOWED = (
    "I haven't set a reminder, because Alexa doesn't have your permission. "
    "Ask me again if you change your mind. You can always ask me what's on today."
)
_REFUSALS = {
    "MAX_REMINDERS_EXCEEDED": "Alexa has too many reminders already, so I couldn't set this one.",
    "DEVICE_NOT_SUPPORTED": "This device can't give reminders, so I haven't set one.",
    "TRIGGER_SCHEDULED_TIME_IN_PAST": "That time has now passed, so I haven't set a reminder.",
}


class _Wish(BaseModel):
    """A reminder as it was read back. It outlives the session while Alexa asks for permission."""

    task_id: str
    start: datetime
    minutes_before: int
    weekdays: list[int]
    last_day: date | None
    text: str
    has_others: bool = False  # More were to be offered after it.


def offer_for_new_task(turn: Turn, reply: Reply) -> Reply:
    """Offer a reminder for a task that has just been added, as by "remind me to…"."""
    added = next((c for c in turn.calls if c.name == "add_task" and not c.is_error), None)
    has_no_other = not turn.memory.has_page  # Nothing else would remind them.
    is_wanted = (turn.memory.wants_reminder or has_no_other) and turn.reminders
    if not (added and added.result.get("start") and is_wanted and reply.is_finished):
        return reply
    if turn.is_a_guest:
        return reply
    task = TaskView.model_validate(added.result)
    later_ones = [t for t in lists.upcoming(turn) if t.series_id and t.series_id == task.series_id]
    return offer_each(turn, later_ones or [task], Meaning(Kind.REMIND)).with_opening(reply.text)


def offer_each(turn: Turn, tasks: list[TaskView], meaning: Meaning) -> Reply:
    """Offer one reminder for each task, or for each time of day of a repeat."""
    if not tasks:
        return say("Nobody has said yes yet to such a visit, so I haven't set a reminder.")
    wishes: dict[object, _Wish] = {}
    once = bool(meaning.on and meaning.on.day and not meaning.on.every)
    for task in tasks:
        if task.start and task.start > turn.now and task.expected:
            wish = _wish(turn, task, task.start, meaning.minutes, once=once or task.moved)
            series_id = None if task.moved else task.series_id
            wishes.setdefault((series_id or task.id, task.start.time()), wish)
    if not wishes:
        why = "has no time still to come" if tasks[0].expected else "needs cover"
        return say(f"{quoted(tasks[0].title)} {why}, so I haven't set a reminder.")
    titles = {task.id: task.title for task in tasks}
    have = {(each.title, each.start) for each in list_own(turn) if not each.stale}
    wanted = [each for each in wishes.values() if (titles[each.task_id], each.start) not in have]
    if not wanted:
        return say("You already have a reminder for that.")
    # A repeat comes first, so that it is set even if the speaker stops listening after one.
    wanted.sort(key=lambda each: (not each.weekdays, each.start))
    return _offer(turn, wishes=[each.model_dump(mode="json") for each in wanted[:MOST_OFFERED]])


def _wish(turn: Turn, task: TaskView, start: datetime, minutes: int | None, *, once: bool) -> _Wish:
    is_an_outing = (
        task.owner != turn.me
        or task.place
        or ((task.minutes or 0) >= NOTICE_MINUTES and not task.repeat)
    )
    before = (NOTICE_MINUTES if is_an_outing else 0) if minutes is None else abs(minutes)
    who = "" if task.owner == turn.me else f", with {task.owner}"
    return _Wish(
        task_id=task.id,
        start=start,
        minutes_before=before if start - timedelta(minutes=before) > turn.now else 0,
        weekdays=[] if once or task.repeat is None else _weekdays(task.repeat, start),
        last_day=_last_day(task.repeat, start) if task.repeat else None,
        text=f"At {spoken_clock(start)}{who}: {task.title}",
    )


def _last_day(repeat: Repeat, start: datetime) -> date | None:
    """Return the last day with this time of day, so that no dose is announced after a course."""
    if not (repeat.last_day and repeat.times_on_last_day):
        return repeat.last_day
    earlier = sum(each < start.time() for each in repeat.times)
    earlier = start.hour // repeat.interval if repeat.every == "hour" else earlier
    return repeat.last_day - timedelta(days=earlier >= repeat.times_on_last_day)


def _weekdays(repeat: Repeat, start: datetime) -> list[int]:
    """Return the days of a repeat that is the same every week, or [] for any other."""
    is_daily = (repeat.every, repeat.interval) == ("day", 1) or (
        repeat.every == "hour" and 24 % repeat.interval == 0
    )
    if repeat.days_on or not (is_daily or (repeat.every, repeat.interval) == ("week", 1)):
        return []
    named = [get_args(Weekday).index(code) for code in repeat.weekdays]
    return list(range(7)) if is_daily else named or [start.weekday()]


@step
def _offer(turn: Turn, *, wishes: list[dict[str, Any]], after: str = "") -> Reply:
    if not wishes:
        return say(after)
    wish = _Wish.model_validate(wishes[0])
    reply = confirm(
        after,
        f"I can have this Echo remind you {when_it_sounds(turn, wish)}: {quoted(f'{wish.text}.')}",
        question="Shall I set that reminder?",
        yes=later(_ask_about_naming, wishes=wishes),
        no=just_say(NOT_SET),
    )
    return reply.or_instead(later(_offer, wishes=wishes[1:], after=NOT_SET))


@step
def _ask_about_naming(turn: Turn, *, wishes: list[dict[str, Any]]) -> Reply:
    reply = confirm(
        "Anyone in the room will hear it.",
        question="Should it say what it's for?",
        yes=later(_set, wishes=wishes),
        no=just_say(NOT_SET),
    )
    return reply.or_instead(later(_set, wishes=[wishes[0] | {"text": UNNAMED}, *wishes[1:]]))


@step
def _set(turn: Turn, *, wishes: list[dict[str, Any]], may_ask: bool = True) -> Reply:
    api, wish = require_api(turn), _Wish.model_validate(wishes[0])
    at, weekdays, last_day = _schedule(turn, wish)
    try:
        token = api.create(
            wish.text, turn.locale, turn.now.astimezone(at.tzinfo), at, weekdays, last_day
        )
    except NotDone as failure:
        if failure.status == 401 and may_ask:
            wish.has_others = len(wishes) > 1
            return replace(farewell(), asks_permission=wish.model_dump_json())
        return say(_explain(failure))
    new = NewReminder(**dict(wish), alert_token=token, account=api.account, api=api.address)
    try:
        turn.write("record_reminder", Result, reminder=new)
    except (ToolRefused, CallFailed):
        api.delete(token)  # Nothing would remove it when its task changed.
        raise
    turn.memory.has_reminders = True
    unnamed = " It won't say what it's for." if wish.text == UNNAMED else ""
    return _offer(
        turn, wishes=wishes[1:], after=f"I'll remind you {when_it_sounds(turn, wish)}.{unnamed}"
    )


def after_permission(turn: Turn, status: str | None, token: str | None) -> Reply:
    """Go on when Alexa has asked whether the skill may set reminders."""
    try:
        wish = _Wish.model_validate_json(token or "")
    except ValidationError:
        return say("I've lost track of that reminder, so it isn't set. Please ask again.")
    if status != "ACCEPTED":
        return say(NOT_ALLOWED)
    reply = _set(turn, wishes=[wish.model_dump(mode="json")], may_ask=False)
    others = "That was only the first. To set the rest, ask me again."
    return reply.with_closing(others if wish.has_others else "")


def _explain(failure: NotDone) -> str:
    if failure.status is None:
        return (
            "Alexa didn't answer, so I can't tell whether that reminder was set. "
            "To find out, ask: Alexa, what are my reminders?"
        )
    known = (sentence for code, sentence in _REFUSALS.items() if code in failure.code)
    otherwise = "Alexa wouldn't take that reminder, so it isn't set. Please try again later."
    return NOT_ALLOWED if failure.status == 401 else next(known, otherwise)


def _schedule(turn: Turn, wish: _Wish | ReminderView) -> tuple[datetime, list[int], date | None]:
    """Return when it first sounds, and its weekdays and last day. Those may be a task's eve."""
    zone = ZoneInfo(turn.outline.time_zone)
    at = (wish.start - timedelta(minutes=wish.minutes_before)).astimezone(zone)
    early = wish.start.astimezone(zone).date() - at.date()
    last_day = wish.last_day - early if isinstance(wish, _Wish) and wish.last_day else None
    return at, [(day - early.days) % 7 for day in wish.weekdays], last_day


def when_it_sounds(turn: Turn, wish: _Wish | ReminderView) -> str:
    at, weekdays, _ = _schedule(turn, wish)
    ahead = f", {length(wish.minutes_before)} ahead" if wish.minutes_before else ""
    if not weekdays:
        return moment(at, turn.now) + ahead
    days = "day" if len(weekdays) == 7 else listed(calendar.day_name[day] for day in weekdays)
    return f"every {days} at {spoken_clock(at)}{ahead}, starting {on_day(at.date(), turn.today)}"


def require_api(turn: Turn) -> RemindersApi:
    if turn.reminders is None:
        raise EarlyReply(say("Reminders can be set and cancelled only on an Echo."))
    if turn.is_a_guest:
        raise EarlyReply(say("This Echo is somebody else's. Ask your own about reminders."))
    return turn.reminders


def list_own(turn: Turn) -> list[ReminderView]:
    return turn.read("list_reminders", ReminderList).reminders


def remove_stale(turn: Turn, *, said: bool) -> list[ReminderView]:
    """Remove the reminders whose tasks have changed, and return those that are now gone."""
    stale = [each for each in list_own(turn) if each.stale]
    return remove(turn, stale[:MOST_REMOVED_AT_ONCE] if said else stale, said=said)


def mention_stale(turn: Turn, reply: Reply) -> Reply:
    """Remove stale reminders after a finished answer, say so, and offer new ones."""
    if not (turn.memory.has_reminders and turn.reminders and turn.calls and reply.is_finished):
        return reply
    gone = remove_stale(turn, said=True)
    for each in gone:
        reply = reply.with_closing(
            f"I've removed your reminder for {quoted(each.title)}, because that has changed."
        )
    # One skipped dose must not quietly be the end of the reminders for all the rest.
    titles = {each.title for each in gone}
    still_on = [
        task
        for task in (lists.upcoming(turn) if gone else ())
        if task.title in titles and task.expected and task.start and task.start > turn.now
        if task.owner == turn.me or lists.is_visit(turn, task, turn.me)
    ]
    if not still_on:
        return reply
    return offer_each(turn, still_on, Meaning(Kind.REMIND)).with_opening(reply.text)


def remove(turn: Turn, reminders: list[ReminderView], *, said: bool) -> list[ReminderView]:
    api, gone = turn.reminders, []
    # To another account's Echo, Amazon would only say that there is no such reminder.
    for each in (each for each in reminders if api and each.account == api.account):
        if not (api and api.delete(each.alert_token)):
            break
        gone.append(each)
    if gone:
        turn.write("forget_reminders", Result, ids=[each.id for each in gone], said=said)
    return gone
