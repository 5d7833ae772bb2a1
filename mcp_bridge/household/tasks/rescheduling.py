"""Gives a series other days or another last day, and adds and cancels occurrences to match."""

from dataclasses import replace
from datetime import date, time

from pydantic import BaseModel, Field

from mcp_bridge.common import repeat_words, wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task, TaskState
from mcp_bridge.household.tasks import details, occurrences, series
from mcp_bridge.household.tasks.recurrence import Schedule


class NewDays(BaseModel):
    repeat: Repeat
    first_day: date | None = None  # to count from, in place of the series' own
    # The first time on that day, for a repeat that gives the times. Older changes have none.
    clock: time | None = Field(default=None, exclude_if=lambda clock: clock is None)

    def in_words(self) -> str:
        """Return words such as "every 8 hours, from Tuesday 9 March at 6:00 am"."""
        since = f", from {wording.day(self.first_day)}" if self.first_day else ""
        at = f" at {wording.clock(self.clock)}" if self.clock and self.repeat.has_times else ""
        how_often = repeat_words.how_often(self.repeat, self.first_day)
        return how_often + since + at + repeat_words.until(self.repeat)


def schedule_with(repeating: Series, new: NewDays | None) -> Schedule:
    """Return the schedule that the series would have with these days."""
    old = Schedule.of(repeating)
    if new is None:
        return old
    is_same_start = new.first_day is None and new.repeat.times == old.repeat.times
    clock = new.clock or (old.clock if is_same_start else min(new.repeat.times, default=old.clock))
    return replace(old, repeat=new.repeat, first_day=new.first_day or old.first_day, clock=clock)


def checked(act: Act, repeating: Series, new: NewDays) -> NewDays | None:
    """Return `new`, or None if the series already has these days."""
    details.check_day(act, new.first_day, "first_day")
    details.check_day(act, new.repeat.last_day, "last_day")
    before, after = Schedule.of(repeating), schedule_with(repeating, new)
    if new.repeat.every == "hour" and after.clock is None:
        sentence = "A repeat every few hours needs the time of the first one."
        raise Refusal("needs_time", sentence, field="start")
    if next(after.days_to_come(act.now), None) is None:
        sentence = "That leaves no day to come. Choose a later last day, or end the repeat."
        raise Refusal("bad_window", sentence, field="last_day")
    is_same = after.repeat_with_weekday() == before.repeat_with_weekday()
    is_same_start = after.first_day == before.first_day and new.clock in (None, before.clock)
    return None if is_same and is_same_start else new


def adds_any(act: Act, repeating: Series, new: NewDays, old: NewDays | None = None) -> bool:
    """Return True if `new` has a turn to come that `old`, or else the series as it is, has not."""
    wanted, agreed = schedule_with(repeating, new), schedule_with(repeating, old)
    if (wanted.repeat.last_day or date.max) > (agreed.repeat.last_day or date.max):
        return True
    # Four years: beyond any last day, and long enough for two repeats to fall out of step.
    horizon = act.now.date() + details.FURTHEST_AHEAD * 4 / 3
    return not {*wanted.to_come(act.now, horizon)} <= {*agreed.to_come(act.now, horizon)}


def dropped(act: Act, repeating: Series, new: NewDays) -> list[Task]:
    """Return the coming occurrences that lose their day, even if someone else is covering them."""
    before, after = Schedule.of(repeating), schedule_with(repeating, new)
    today = series.today(act, repeating)
    return [
        task
        for task in series.upcoming(act, repeating, covered_too=True)
        if (turn := occurrences.of_task(repeating, task)).day >= today
        and before.has(turn)
        and not after.has(turn)
    ]


def apply(act: Act, repeating: Series, new: NewDays) -> None:
    """Store the new days. A day that stays keeps its occurrence, even one that was skipped."""
    before, after = Schedule.of(repeating), schedule_with(repeating, new)
    stored = occurrences.stored_since(act, repeating, series.today(act, repeating))
    turns = {task: occurrences.of_task(repeating, task) for task in stored}
    live = series.upcoming(act, repeating, covered_too=True)
    kept = {turn for task, turn in turns.items() if task in live or before.has(turn)}
    for task in dropped(act, repeating, new):
        task.state = TaskState.CANCELLED
    for task, turn in turns.items():
        task.occurs_at = turn.clock if new.repeat.has_times or turn.clock != after.clock else None
    act.household.revision += 1
    repeating.rule = new.repeat.model_dump(mode="json")
    repeating.first_day, repeating.local_time = after.first_day, after.clock
    repeating.made_until = series.made_ahead_until(act, repeating)
    wanted = {*after.to_come(act.now, repeating.made_until), *filter(after.has, turns.values())}
    for turn in sorted(wanted - kept):
        if after.start_on(*turn) >= act.now:
            series.add_occurrence(act, repeating, turn)
    series.extend(act, repeating)
