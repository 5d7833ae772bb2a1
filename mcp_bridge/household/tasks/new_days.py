"""Giving a series other days, or another last day."""

from collections.abc import Iterator
from datetime import date
from itertools import islice

from pydantic import BaseModel

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task, TaskState
from mcp_bridge.household.tasks import details, series


class NewDays(BaseModel):
    repeat: Repeat
    first_day: date | None = None  # to count from, in place of the series' own


def checked(act: Act, repeating: Series, new: NewDays) -> NewDays | None:
    """Return `new`, or None if the series already has these days."""
    details.check_day(act, new.first_day, "first_day")
    details.check_day(act, new.repeat.last_day, "last_day")
    if next(_to_come(act, repeating, new), None) is None:
        sentence = "That leaves no day to come. Choose a later last day, or end the repeat."
        raise Refusal("bad_window", sentence, field="last_day")
    is_same = series.with_weekday_named(new.repeat, repeating.first_day) == series.rule_in_full(
        repeating
    )
    return None if is_same and new.first_day in (None, repeating.first_day) else new


def to_come(act: Act, repeating: Series) -> Iterator[date]:
    """Return the days that a series still has, as it stands."""
    return _to_come(act, repeating, _as_it_is(repeating))


def adds_any(act: Act, repeating: Series, new: NewDays, old: NewDays | None = None) -> bool:
    """Return True if `new` has a day to come that `old`, or else the series as it is, has not."""
    old = old or _as_it_is(repeating)
    if (new.repeat.last_day or date.max) > (old.repeat.last_day or date.max):
        return True
    # Four years: beyond any last day, and long enough for two repeats to fall out of step.
    horizon = act.now.date() + details.FURTHEST_AHEAD * 4 / 3
    wanted, agreed = (set(series.up_to(horizon, _to_come(act, repeating, d))) for d in (new, old))
    return not wanted <= agreed


def dropped(act: Act, repeating: Series, new: NewDays) -> list[Task]:
    """Return the coming occurrences that lose their day, even if someone else is covering them."""
    lost = _made(act, repeating) - _within_reach(act, repeating, new)
    coming = series.upcoming(act, repeating, covered_too=True)
    return [task for task in coming if task.occurs_on in lost]


def apply(act: Act, repeating: Series, new: NewDays) -> None:
    """A day that it had before keeps its occurrence, so one that was skipped stays skipped."""
    wanted = _within_reach(act, repeating, new)
    brought_back = {task.occurs_on for task in series.upcoming(act, repeating, covered_too=True)}
    missing = wanted - _made(act, repeating) - brought_back
    for task in dropped(act, repeating, new):
        task.state = TaskState.CANCELLED
    act.household.revision += 1
    repeating.rule = new.repeat.model_dump(mode="json")
    repeating.first_day = new.first_day or repeating.first_day
    for day in sorted(missing):
        if series.start_on(repeating, day) >= act.now:
            series.make(act, repeating, day)
    repeating.made_until = max([*wanted, series.today(act, repeating) + series.AHEAD])
    series.extend(act, repeating)


def _as_it_is(repeating: Series) -> NewDays:
    return NewDays(repeat=series.rule_of(repeating))


def _from_today(act: Act, repeating: Series, days: NewDays) -> Iterator[date]:
    first, today = days.first_day or repeating.first_day, series.today(act, repeating)
    return series.days(days.repeat, first, today)


def _to_come(act: Act, repeating: Series, days: NewDays) -> Iterator[date]:
    found = _from_today(act, repeating, days)
    return (day for day in found if series.start_on(repeating, day) >= act.now)


def _made(act: Act, repeating: Series) -> set[date]:
    days = _from_today(act, repeating, _as_it_is(repeating))
    return set(series.up_to(repeating.made_until, days))


def _within_reach(act: Act, repeating: Series, new: NewDays) -> set[date]:
    """Return the days that get occurrences now. The next always does, so the series is seen."""
    horizon = series.today(act, repeating) + series.AHEAD
    near = series.up_to(horizon, _from_today(act, repeating, new))
    return {*near, *islice(_to_come(act, repeating, new), 1)}
