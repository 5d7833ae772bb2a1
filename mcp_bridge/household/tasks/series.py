"""Repeating tasks. Each occurrence is an ordinary task, made a few weeks ahead in local time."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

from dateutil import rrule
from sqlalchemy import select

from mcp_bridge.contract.common import Repeat
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task, TaskState
from mcp_bridge.household.tasks import details, records
from mcp_bridge.household.timers import timer
from mcp_bridge.refusal import Refusal
from mcp_bridge.storage import new_id

AHEAD = timedelta(weeks=5)
INHERITED = (
    *("title", "minutes", "setup_minutes", "place_id", "optional", "fixed"),
    *("needs_driver", "needs_nearby", "child_id", "eligible", "needs_cover", "time_agreed"),
)


def days(repeat: Repeat, first: date, since: date | None = None) -> Iterator[date]:
    """The days of a series that is counted from `first`, leaving out any before `since`."""
    begins = datetime.combine(first, time())
    if repeat.every == "month":
        # A repeat on the 31st falls on the last day of a shorter month.
        on = (first.day, -1)
        rule = rrule.rrule(rrule.MONTHLY, begins, repeat.interval, bymonthday=on, bysetpos=1)
    elif repeat.every == "week":
        weekdays = [getattr(rrule, code) for code in repeat.weekdays] or None
        rule = rrule.rrule(rrule.WEEKLY, begins, repeat.interval, byweekday=weekdays)
    else:
        rule = rrule.rrule(rrule.DAILY, begins, repeat.interval)
    moments = rule.xafter(datetime.combine(since or first, time()), inc=True)
    return up_to(repeat.last_day or date.max, (moment.date() for moment in moments))


def up_to(last: date, in_order: Iterable[date]) -> Iterator[date]:
    return takewhile(lambda day: day <= last, in_order)


def first_start(act: Act, start: datetime | None, repeat: Repeat) -> datetime:
    """The first occurrence at or after `start`, which need not fall on one of the days."""
    if start is None:
        raise Refusal("needs_time", "A repeating task needs a time.", field="start")
    details.check_day(act, repeat.last_day, "last_day")
    local = start.astimezone(act.me.zone)
    if (first := next(days(repeat, local.date()), None)) is None:
        raise Refusal("bad_window", "The last day comes before the first.", field="last_day")
    return datetime.combine(first, local.time(), act.me.zone)


def begin(act: Act, first: Task, repeat: Repeat) -> None:
    assert first.start
    local = first.start.astimezone(act.me.zone)
    series = Series(
        id=new_id("series"),
        household_id=act.household.id,
        owner_id=first.owner_id,
        details={name: getattr(first, name) for name in INHERITED},
        rule=repeat.model_dump(mode="json"),
        first_day=local.date(),
        local_time=local.time(),
        time_zone=act.me.time_zone,
        made_until=local.date(),
    )
    act.session.add(series)
    act.session.flush()
    first.series_id, first.occurs_on = series.id, local.date()
    extend(act, series.id)


def of(act: Act, task: Task) -> Series:
    if task.series_id is None:
        raise Refusal("not_repeating", "That task doesn't repeat.", about=task.id)
    return act.session.get_one(Series, task.series_id)


def rule_of(series: Series) -> Repeat:
    return Repeat.model_validate(series.rule)


def repeat_of(act: Act, task: Task) -> Repeat | None:
    return rule_of(of(act, task)) if task.series_id else None


def upcoming(act: Act, series: Series, *, covered_too: bool = False) -> list[Task]:
    """Occurrences still to come, but not, unless asked, those that someone else is covering."""
    rows = select(Task).filter_by(series_id=series.id)
    ahead = rows.where(Task.start >= act.now, Task.state.in_((TaskState.OPEN, TaskState.PAUSED)))
    found = act.session.scalars(ahead.order_by(Task.start))
    return [each for each in found if covered_too or each.owner_id == series.owner_id]


def typical(act: Act, task: Task, whole_series: bool) -> Task:
    """What a request is about: the task, or an unsaved one as its series stands, on that day.

    An occurrence may be over, moved or covered, so it cannot speak for its series.
    """
    if not whole_series:
        return task
    series = of(act, task)
    assert task.occurs_on
    return Task(
        id=task.id,
        version=task.version,
        series_id=series.id,
        owner_id=series.owner_id,
        asker_id=series.asker_id,
        start=start_on(series, task.occurs_on),
        state=TaskState.CANCELLED if series.ended else TaskState.OPEN,
        **series.details,
    )


def is_typical(act: Act, task: Task) -> bool:
    usual = typical(act, task, True)
    assert task.start
    assert usual.start
    return task.start.timestamp() == usual.start.timestamp() and all(
        getattr(task, name) == getattr(usual, name) for name in ("title", "minutes", "place_id")
    )


def has_a_place(act: Act, task: Task) -> bool:
    """Whether it falls on one of the days of a series that is still going."""
    if task.series_id is None or (series := of(act, task)).ended:
        return False
    return next(days(rule_of(series), series.first_day, task.occurs_on), None) == task.occurs_on


def first_asked(act: Act, task: Task, whole_series: bool) -> Task:
    """Where a request begins. One for a series takes in all that are to come, so at the next."""
    if not whole_series:
        return task
    due = (each for each in upcoming(act, of(act, task)) if each.state == TaskState.OPEN)
    return next((each for each in due if is_typical(act, each)), task)


def reach(act: Act, task: Task, whole_series: bool) -> list[Task]:
    """The tasks that a change to this one applies to."""
    return upcoming(act, of(act, task)) if whole_series else [task]


def set_columns(act: Act, task: Task, whole_series: bool, **columns: object) -> None:
    """Sets columns on a task, or on what is left of its series and all it will yet make."""
    for each in reach(act, task, whole_series):
        for name, value in columns.items():
            setattr(each, name, value)
    if whole_series:
        series = of(act, task)
        series.details = series.details | {k: v for k, v in columns.items() if k in INHERITED}


def start_on(series: Series, day: date) -> datetime:
    return datetime.combine(day, series.local_time, ZoneInfo(series.time_zone))


def pause(act: Act, series: Series, since: date | None, until: date) -> None:
    """Leaves out occurrences from `since` to before `until`, in place of any earlier pause."""
    series.paused_since, series.paused_until = since, until
    for task in upcoming(act, series, covered_too=True):
        assert task.occurs_on
        task.state = _state_on(series, task.occurs_on)


def paused(act: Act) -> list[Task]:
    """The latest occurrence of each series with a pause that is not over."""
    pausing = select(Series).filter_by(household_id=act.household.id, ended=False)
    found = act.session.scalars(pausing.where(Series.paused_until > records.midnight(act).date()))
    return [task for series in found for task in upcoming(act, series)[-1:]]


def _state_on(series: Series, day: date) -> TaskState:
    is_paused = (series.paused_since or day) <= day < (series.paused_until or day)
    return TaskState.PAUSED if is_paused else TaskState.OPEN


def today(act: Act, series: Series) -> date:
    return act.now.astimezone(ZoneInfo(series.time_zone)).date()


def is_over(act: Act, series: Series) -> bool:
    last_day = rule_of(series).last_day
    return last_day is not None and last_day < today(act, series)


def make(act: Act, series: Series, day: date) -> None:
    records.create(
        act,
        series.owner_id,
        asker_id=series.asker_id,
        series_id=series.id,
        occurs_on=day,
        start=start_on(series, day),
        state=_state_on(series, day),
        **series.details,
    )


@timer("extend_series")
def extend(act: Act, series_id: str) -> None:
    """Makes the occurrences that have come within reach, and books its own next run."""
    series = act.session.get(Series, series_id)
    if series is None or series.ended:
        return
    repeat, until = rule_of(series), today(act, series) + AHEAD
    since = max(series.made_until + timedelta(days=1), today(act, series))
    for day in up_to(until, days(repeat, series.first_day, since)):
        make(act, series, day)
    series.made_until = max(series.made_until, until)
    again = act.now + timedelta(weeks=1)
    act.schedule("extend_series", again, key=f"extend:{series.id}", series_id=series.id)
    if repeat.last_day:
        over = datetime.combine(
            repeat.last_day + timedelta(days=1), time(), ZoneInfo(series.time_zone)
        )
        act.schedule("series_over", over, key=f"over:{series.id}", series_id=series.id)
