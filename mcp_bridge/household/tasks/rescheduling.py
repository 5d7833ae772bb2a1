"""Gives a series other days or another last day, and adds and cancels occurrences to match."""

from dataclasses import replace
from datetime import date
from itertools import islice

from pydantic import BaseModel

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task, TaskState
from mcp_bridge.household.tasks import details, series
from mcp_bridge.household.tasks.recurrence import Schedule


class NewDays(BaseModel):
    repeat: Repeat
    first_day: date | None = None  # to count from, in place of the series' own


def schedule_with(repeating: Series, new: NewDays | None) -> Schedule:
    """Return the schedule that the series would have with these days."""
    old = Schedule.of(repeating)
    return replace(old, repeat=new.repeat, first_day=new.first_day or old.first_day) if new else old


def checked(act: Act, repeating: Series, new: NewDays) -> NewDays | None:
    """Return `new`, or None if the series already has these days."""
    details.check_day(act, new.first_day, "first_day")
    details.check_day(act, new.repeat.last_day, "last_day")
    before, after = Schedule.of(repeating), schedule_with(repeating, new)
    if next(after.days_to_come(act.now), None) is None:
        sentence = "That leaves no day to come. Choose a later last day, or end the repeat."
        raise Refusal("bad_window", sentence, field="last_day")
    is_same = after.repeat_with_weekday() == before.repeat_with_weekday()
    return None if is_same and after.first_day == before.first_day else new


def adds_any(act: Act, repeating: Series, new: NewDays, old: NewDays | None = None) -> bool:
    """Return True if `new` has a day to come that `old`, or else the series as it is, has not."""
    wanted, agreed = schedule_with(repeating, new), schedule_with(repeating, old)
    if (wanted.repeat.last_day or date.max) > (agreed.repeat.last_day or date.max):
        return True
    # Four years: beyond any last day, and long enough for two repeats to fall out of step.
    horizon = act.now.date() + details.FURTHEST_AHEAD * 4 / 3
    return not {*wanted.days_to_come(act.now, horizon)} <= {*agreed.days_to_come(act.now, horizon)}


def dropped(act: Act, repeating: Series, new: NewDays) -> list[Task]:
    """Return the coming occurrences that lose their day, even if someone else is covering them."""
    lost = _days_made(act, repeating) - _days_wanted(act, repeating, new)
    coming = series.upcoming(act, repeating, covered_too=True)
    return [task for task in coming if task.occurs_on in lost]


def apply(act: Act, repeating: Series, new: NewDays) -> None:
    """Store the new days. A day that stays keeps its occurrence, even one that was skipped."""
    wanted = _days_wanted(act, repeating, new)
    brought_back = {task.occurs_on for task in series.upcoming(act, repeating, covered_too=True)}
    missing = wanted - _days_made(act, repeating) - brought_back
    for task in dropped(act, repeating, new):
        task.state = TaskState.CANCELLED
    act.household.revision += 1
    repeating.rule = new.repeat.model_dump(mode="json")
    repeating.first_day = new.first_day or repeating.first_day
    for day in sorted(missing):
        if series.start_on(repeating, day) >= act.now:
            series.add_occurrence(act, repeating, day)
    repeating.made_until = max([*wanted, series.today(act, repeating) + series.AHEAD])
    series.extend(act, repeating)


def _days_made(act: Act, repeating: Series) -> set[date]:
    return set(Schedule.of(repeating).days(series.today(act, repeating), repeating.made_until))


def _days_wanted(act: Act, repeating: Series, new: NewDays) -> set[date]:
    """Return the days that get occurrences now. The next always does, so the series is seen."""
    schedule, today = schedule_with(repeating, new), series.today(act, repeating)
    return {*schedule.days(today, today + series.AHEAD), *islice(schedule.days_to_come(act.now), 1)}
