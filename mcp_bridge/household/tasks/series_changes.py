"""Checks a change to a whole series, and works out what it means for the series' days."""

from dataclasses import replace
from datetime import date
from itertools import islice

from dateutil.relativedelta import relativedelta

from mcp_bridge.common import repeat_words, wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task
from mcp_bridge.household.tasks import (
    details,
    occurrences,
    pauses,
    records,
    rescheduling,
    series,
    timing,
)
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.household.tasks.recurrence import Schedule
from mcp_bridge.household.tasks.rescheduling import NewDays

_WHEN = {"start", "day"}


def occurrence_to_change(act: Act, task: Task, change: Change) -> Task:
    """Return the series' next occurrence in place of one that has another owner.

    A new time is given on one occurrence's day, so a change of time stays with that one.
    """
    if not change.whole_series or change.details.given.keys() & {*_WHEN, *series.WINDOW}:
        return task
    repeating = series.of(act, task)
    if repeating.owner_id == task.owner_id:
        return task
    theirs = (each for each in series.upcoming(act, repeating) if records.can_see(act.me, each))
    return next(theirs, task)


def checked(act: Act, task: Task, change: Change) -> Change:
    """Return the change as it will be made, which is what its card must show.

    Its details must have been checked already. Checking the result again leaves it the same.
    """
    repeating, given = series.of(act, task), change.details.given
    if repeating.ended:
        raise Refusal("wrong_stage", "That series has ended. Add it again.", about=task.id)
    if repeating.owner_id != task.owner_id:
        sentence = "That one has a different owner from its series. Choose another of them."
        raise Refusal("not_allowed", sentence, about=task.id)
    if given.keys() & _WHEN and not (change.details.start or change.details.day):
        raise Refusal("needs_time", "A repeating task needs a day or a time.", field="start")
    change = _with_times_of_repeat(act, task, change)
    if "after" in given:
        sentence = "What must be done first is set one day at a time. Choose “Just this one”."
        raise Refusal("bad_repeat", sentence, field="after")
    if change.paused_until:
        change = _with_pause(act, repeating, change, change.paused_until)
    if change.resumes_on:
        day = max(change.resumes_on, series.today(act, repeating))
        change = change.model_copy(update={"resumes_on": series.pause_on(repeating, day) and day})
    if change.days:
        change = change.model_copy(
            update={"days": rescheduling.checked(act, repeating, change.days)}
        )
    return change


def _with_times_of_repeat(act: Act, task: Task, change: Change) -> Change:
    """Return the change with a new start folded into its days, where the repeat sets the times."""
    repeating, start, days = series.of(act, task), change.details.start, change.days
    schedule, was = Schedule.of(repeating), occurrences.of_task(repeating, task)
    repeat = days.repeat if days else schedule.repeat
    if change.details.day and repeat.has_times:
        if not (days and repeat.times):
            sentence = "That repeats at set times, so it needs a time. Or change how it repeats."
            raise Refusal("needs_time", sentence, field="start")
        days = NewDays(repeat=repeat, first_day=change.details.day)
    elif start and days and (repeat.has_times or schedule.repeat.has_times):
        local = start.astimezone(schedule.zone)
        days = NewDays(repeat=repeat, first_day=local.date(), clock=local.time())
    elif start and repeat.every == "hour":
        # The next one moves as far as this one does, so that none before this one is lost.
        later = start.astimezone(schedule.zone) - schedule.start_on(*was)
        local = schedule.start_on(*next(schedule.to_come(act.now), was)) + later
        days = NewDays(repeat=repeat, first_day=local.date(), clock=local.time())
    else:
        clock = start and series.local_time(repeating, start)
        if clock and clock != was.clock and clock in repeat.times:
            sentence = f"It already repeats at {wording.clock(clock)}. Choose another time."
            raise Refusal("bad_repeat", sentence, field="start")
        return change
    rest = {name: value for name, value in change.details.given.items() if name not in _WHEN}
    return change.model_copy(update={"days": days, "details": Details(**rest)})


def with_days_of_new_start(act: Act, task: Task, change: Change) -> Change:
    """Return a checked change with the days that follow from a new start on another day."""
    start = change.details.start
    if change.days or not (change.whole_series and (start or change.details.day)):
        return change
    repeating, given = series.of(act, task), change.details.given
    schedule, clock = Schedule.of(repeating), occurrences.of_task(repeating, task).clock
    day = timing.day_of(change.details, schedule.zone)
    if day is None or day == task.occurs_on:
        return change
    keeps_its_time = clock == (start and series.local_time(repeating, start))
    was_moved_there = day == series.day_of(repeating, task) and not keeps_its_time
    # If this one was moved by itself, only its start as it stands moves the rest to its day too.
    stands = timing.is_at_same_time(task, change.details)
    if was_moved_there and (schedule.falls_on(day) or not stands):
        return change
    if schedule.falls_on(day) and not _can_begin_later(act, schedule, task):
        # A tool cannot give a time without a date, and any of the series' days will do for one.
        if act.actor.channel != "page" and not keeps_its_time:
            return change
        raise _cannot_move(f"It already falls on {wording.day(day)}.")
    if keeps_its_time and given.keys().isdisjoint(series.WINDOW):
        given = {name: value for name, value in given.items() if name not in _WHEN}
    assert task.occurs_on
    moved = _keeping_its_length(act, schedule, _moved(act, schedule, task.occurs_on, day))
    days = rescheduling.checked(
        act, repeating, NewDays(repeat=moved.repeat, first_day=moved.first_day)
    )
    return change.model_copy(update={"days": days, "details": Details(**given)})


def _can_begin_later(act: Act, schedule: Schedule, task: Task) -> bool:
    """Return True for a series' first occurrence, as long as its second has not come."""
    days = schedule.days()
    first, second = next(days, None), next(days, None)
    return task.occurs_on == first and (second is None or schedule.start_on(second) >= act.now)


def _moved(act: Act, schedule: Schedule, was: date, day: date) -> Schedule:
    """Return the schedule once the occurrence on `was`, and those like it, have moved to `day`."""
    repeat, coming = schedule.repeat, list(islice(schedule.days_to_come(act.now), 7))
    if schedule.falls_on(day):  # It begins later.
        return replace(schedule, first_day=day)
    if repeat.nth or repeat.month_days or repeat.days_on:
        raise _cannot_move(f"It repeats {repeat_words.how_often(repeat, schedule.first_day)}.")
    if repeat.every == "year":
        return replace(schedule, first_day=day)
    if repeat.every == "week":
        return _with_weekday_moved(schedule, coming, was, day)
    if repeat.every == "day":
        return replace(schedule, first_day=min(day, coming[0] + (day - was)) if coming else day)
    # Count back by as many occurrences as come before the moved one, to a month that has that day.
    months = repeat.interval * sum(each < was for each in coming)
    while (first := day - relativedelta(months=months)).day != day.day:
        months += repeat.interval
    return replace(schedule, first_day=first)


def _with_weekday_moved(schedule: Schedule, coming: list[date], was: date, day: date) -> Schedule:
    """Move one weekday: of a series on Tuesdays and Fridays, a Tuesday moves only the Tuesdays."""
    repeat = schedule.repeat.with_weekday_moved(was, day)
    if repeat == schedule.repeat and day.weekday() != was.weekday():
        # An earlier start, or the other week of a fortnight.
        return replace(schedule, repeat=repeat, first_day=day)
    wanted = [each + (day - was) if each.weekday() == was.weekday() else each for each in coming]
    moved = replace(schedule, repeat=repeat, first_day=min([day, *wanted]))
    if not all(map(moved.with_repeat(last_day=None).falls_on, (day, *wanted))):
        raise _cannot_move("Its days would no longer be in the same week.")
    return moved


def _keeping_its_length(act: Act, before: Schedule, moved: Schedule) -> Schedule:
    """Move the last day if need be, so that a course with seven left still has seven."""
    left = len(list(before.days_to_come(act.now))) if before.repeat.last_day else 0
    if not left or len(list(moved.days())) == left:
        return moved
    *_, last_day = islice(moved.with_repeat(last_day=None).days(), left)
    return moved.with_repeat(last_day=last_day)


def _cannot_move(why: str) -> Refusal:
    sentence = f"{why} Move just this one, pause the repeat, or change its days."
    return Refusal("bad_repeat", sentence, field="day")


def _with_pause(act: Act, repeating: Series, change: Change, until: date) -> Change:
    """Return the change with its pause checked, and joined to any pause that it touches.

    A first day back that has come, with no first day off, ends the current or next pause.
    """
    since, has_come = change.paused_since, until <= timing.midnight(act).date()
    details.check_day(act, until, "until")
    if since and since >= until:
        raise Refusal("bad_window", "A pause must end after it begins.", field="until")
    no_pause = change.model_copy(update={"paused_since": None, "paused_until": None})
    if has_come and not since:
        ahead = pauses.ahead(act, repeating)
        return no_pause.model_copy(update={"resumes_on": ahead[0].since if ahead else None})
    if has_come or until <= series.today(act, repeating):
        raise Refusal("in_the_past", "Those days have already passed.", field="until")
    pause = pauses.joined(act, repeating, since, until)
    if not pauses.would_change(act, repeating, pause):
        return no_pause
    return change.model_copy(update={"paused_since": pause.since, "paused_until": pause.until})
