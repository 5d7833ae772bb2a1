"""Checks a change to a whole series, and works out all that it means for the series' days."""

from datetime import date

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task
from mcp_bridge.household.tasks import details, new_days, pauses, records, series, shifting
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.details import Details


def standing_for_series(act: Act, task: Task, change: Change) -> Task:
    """Return the series' next occurrence in place of one that has another owner.

    A new time is given on one occurrence's day, so a change of time stays with that one.
    """
    if not change.whole_series or change.details.given.keys() & {"start", *series.WINDOW}:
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
    if "start" in given and change.details.start is None:
        raise Refusal("needs_time", "A repeating task needs a time.", field="start")
    if "after" in given:
        sentence = "What must be done first is set one day at a time. Choose “Just this one”."
        raise Refusal("bad_repeat", sentence, field="after")
    if change.paused_until:
        change = _with_pause(act, repeating, change, change.paused_until)
    if change.resumes_on:
        day = max(change.resumes_on, series.today(act, repeating))
        change = change.model_copy(update={"resumes_on": pauses.on(repeating, day) and day})
    if change.days:
        change = change.model_copy(update={"days": new_days.checked(act, repeating, change.days)})
    return change


def with_days_of_new_start(act: Act, task: Task, change: Change) -> Change:
    """Return a checked change with the days that follow from a new start on another day."""
    if change.days or not (change.whole_series and (start := change.details.start)):
        return change
    repeating, given = series.of(act, task), change.details.given
    day = series.local_day(repeating, start)
    if day == task.occurs_on:
        return change
    keeps_its_time = start.timestamp() == series.start_on(repeating, day).timestamp()
    if day == series.day_of(repeating, task) and not keeps_its_time:
        # This one was moved by itself. Its start as it stands moves the rest to its day too.
        is_its_start = task.start and task.start.timestamp() == start.timestamp()
        if not is_its_start or shifting.is_usual_day(repeating, day):
            return change
    # A tool cannot give a time without a date, and any of the series' own days will do for one.
    may_be_only_a_time = act.actor.channel != "page" and not keeps_its_time
    if shifting.is_usual_day(repeating, day) and not shifting.can_begin_later(act, repeating, task):
        if may_be_only_a_time:
            return change
        raise shifting.cannot(f"It already falls on {wording.day(day)}.")
    if keeps_its_time and given.keys().isdisjoint(series.WINDOW):
        del given["start"]
    days = new_days.checked(act, repeating, shifting.days_after_moving(act, task, day))
    return change.model_copy(update={"days": days, "details": Details(**given)})


def _with_pause(act: Act, repeating: Series, change: Change, until: date) -> Change:
    """A first day back that has come, with no first day off, ends the current or next pause."""
    since, has_come = change.paused_since, until <= records.midnight(act).date()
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
