"""Works out a series' new days when "all that are to come" are moved to another day."""

from datetime import date
from itertools import islice

from dateutil.relativedelta import relativedelta

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task
from mcp_bridge.household.tasks import new_days, series
from mcp_bridge.household.tasks.new_days import NewDays


def is_usual_day(repeating: Series, day: date) -> bool:
    return series.falls_on(series.rule_of(repeating), repeating.first_day, day)


def can_begin_later(act: Act, repeating: Series, task: Task) -> bool:
    """Return True for a series' first occurrence, as long as its second has not come."""
    days = series.days(series.rule_of(repeating), repeating.first_day)
    first, second = next(days, None), next(days, None)
    is_under_way = second is not None and series.start_on(repeating, second) < act.now
    return task.occurs_on == first and not is_under_way


def days_after_moving(act: Act, task: Task, day: date) -> NewDays:
    """Return the series' days once this occurrence, and those like it, have moved to `day`.

    Of a series on Tuesdays and Fridays, moving a Tuesday moves only the Tuesdays.
    """
    repeating = series.of(act, task)
    repeat, coming = series.rule_of(repeating), list(islice(new_days.to_come(act, repeating), 7))
    assert task.occurs_on
    if is_usual_day(repeating, day):  # It begins later.
        new = NewDays(repeat=repeat, first_day=day)
    elif repeat.every == "week":
        new = _on_another_weekday(repeat, coming, task.occurs_on, day)
    else:
        new = NewDays(repeat=repeat, first_day=_first_day(repeat, coming, task.occurs_on, day))
    return _keeping_its_length(act, repeating, new)


def _on_another_weekday(repeat: Repeat, coming: list[date], was: date, day: date) -> NewDays:
    before, repeat = repeat, repeat.with_weekday_moved(was, day)
    if repeat == before and day.weekday() != was.weekday():
        # An earlier start, or the other week of a fortnight.
        return NewDays(repeat=repeat, first_day=day)
    wanted = [each + (day - was) if each.weekday() == was.weekday() else each for each in coming]
    first, unending = min([day, *wanted]), repeat.model_copy(update={"last_day": None})
    if not all(series.falls_on(unending, first, each) for each in (day, *wanted)):
        raise cannot("Its days would no longer be in the same week.")
    return NewDays(repeat=repeat, first_day=first)


def _first_day(repeat: Repeat, coming: list[date], was: date, day: date) -> date:
    """Count back from `day` by as many occurrences as come before the one that was moved."""
    steps = repeat.interval * sum(each < was for each in coming)
    if repeat.every == "day":
        return min(day, coming[0] + (day - was)) if coming else day
    # The first day gives the day of the month, so it must be in a month that has it.
    while (first := day - relativedelta(months=steps)).day != day.day:
        steps += repeat.interval
    return first


def _keeping_its_length(act: Act, repeating: Series, new: NewDays) -> NewDays:
    """A course of seven still has seven after it moves, so its last day may move too."""
    assert new.first_day
    if new.repeat.last_day is None or not (left := len(list(new_days.to_come(act, repeating)))):
        return new
    if len(list(series.days(new.repeat, new.first_day))) == left:
        return new
    unending = new.repeat.model_copy(update={"last_day": None})
    *_, last_day = islice(series.days(unending, new.first_day), left)
    repeat = new.repeat.model_copy(update={"last_day": last_day})
    return NewDays(repeat=repeat, first_day=new.first_day)


def cannot(why: str) -> Refusal:
    sentence = f"{why} Move just this one, pause the repeat, or change its days."
    return Refusal("bad_repeat", sentence, field="day")
