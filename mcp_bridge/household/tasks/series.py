"""Stores repeating tasks. Each occurrence is an ordinary task, made a few weeks ahead."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.household import Pause
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Series, Task, TaskState
from mcp_bridge.household.tasks import details, records, timing
from mcp_bridge.household.tasks.recurrence import Schedule
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs, new_id

AHEAD = timedelta(weeks=5)
CHECK_CALENDAR = "check_series"
INHERITED = (
    *("title", "minutes", "setup_minutes", "place_id", "optional", "fixed"),
    *("needs_driver", "needs_nearby", "child_id", "eligible", "needs_cover", "time_agreed"),
)
WINDOW = ("earliest", "deadline")

_MINUTE = timedelta(minutes=1)


def first_start(act: Act, start: datetime | None, repeat: Repeat) -> datetime:
    """Return the start of the repeat's first occurrence at or after `start`."""
    if start is None:
        raise Refusal("needs_time", "A repeating task needs a time.", field="start")
    details.check_day(act, repeat.last_day, "last_day")
    # "Every other Monday" begins on the next Monday, whichever week that is in.
    soonest = Schedule.starting(start, repeat, act.me.zone).with_repeat(interval=1)
    if (first := next(soonest.days(), None)) is None:
        raise Refusal("bad_window", "The last day comes before the first.", field="last_day")
    return soonest.start_on(first)


def begin(act: Act, first: Task, repeat: Repeat) -> None:
    """Start a series whose first occurrence is the task `first`."""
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
        leeway=_leeway(first.start, {name: getattr(first, name) for name in WINDOW}),
    )
    act.session.add(series)
    act.session.flush()
    first.series_id, first.occurs_on = series.id, local.date()
    extend(act, series)


def of(act: Act, task: Task) -> Series:
    if task.series_id is None:
        raise Refusal("not_repeating", "That task doesn't repeat.", about=task.id)
    return act.session.get_one(Series, task.series_id)


def rule_of(series: Series) -> Repeat:
    return Repeat.model_validate(series.rule)


def rule_with_weekday(series: Series) -> Repeat:
    return Schedule.of(series).repeat_with_weekday()


def repeat_of(act: Act, task: Task) -> Repeat | None:
    return rule_of(of(act, task)) if task.series_id else None


def upcoming(act: Act, series: Series, *, covered_too: bool = False) -> list[Task]:
    """Return the open and paused occurrences to come. Covered ones need `covered_too`."""
    rows = select(Task).filter_by(series_id=series.id)
    ahead = rows.where(Task.start >= act.now, Task.state.in_((TaskState.OPEN, TaskState.PAUSED)))
    found = act.session.scalars(ahead.order_by(Task.start))
    return [each for each in found if covered_too or each.owner_id == series.owner_id]


def task_or_template(act: Act, task: Task, whole_series: bool) -> Task:
    """Return the task or, for a whole series, an unsaved copy with the series' own details.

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
        state=TaskState.CANCELLED if series.ended else TaskState.OPEN,
        **times_on(series, task.occurs_on),
        **series.details,
    )


def matches_template(act: Act, task: Task) -> bool:
    """Return True if an occurrence has its series' time, title, length and place."""
    usual = task_or_template(act, task, True)
    return timing.is_same_moment(task.start, usual.start) and all(
        getattr(task, name) == getattr(usual, name) for name in ("title", "minutes", "place_id")
    )


def was_moved(act: Act, task: Task) -> bool:
    """Return True for an occurrence that has a time, but not the one that its series gave it."""
    usual = task_or_template(act, task, True)
    return task.start is not None and not timing.is_same_moment(task.start, usual.start)


def is_on_schedule(act: Act, task: Task) -> bool:
    """Return True if the task is on one of the days of a series that has not ended."""
    if task.series_id is None or (series := of(act, task)).ended:
        return False
    assert task.occurs_on
    return Schedule.of(series).falls_on(task.occurs_on)


def task_or_next(act: Act, task: Task, whole_series: bool) -> Task:
    """Return the task or, for a whole series, its next occurrence at the usual time."""
    if not whole_series:
        return task
    due = (each for each in upcoming(act, of(act, task)) if each.state == TaskState.OPEN)
    return next((each for each in due if matches_template(act, each)), task)


def tasks_in_scope(act: Act, task: Task, whole_series: bool) -> list[Task]:
    """Return the task or, for a whole series, the occurrences that its owner has to come."""
    return upcoming(act, of(act, task)) if whole_series else [task]


def set_columns(act: Act, task: Task, whole_series: bool, **columns: object) -> None:
    """Set columns on a task or, for a whole series, on all its occurrences to come."""
    for each in tasks_in_scope(act, task, whole_series):
        for name, value in columns.items():
            setattr(each, name, value)
    if whole_series:
        series = of(act, task)
        series.details = series.details | {k: v for k, v in columns.items() if k in INHERITED}


def start_on(series: Series, day: date) -> datetime:
    return Schedule.of(series).start_on(day)


def times_on(series: Series, day: date) -> dict[str, datetime]:
    """Return an occurrence's `start`, with its `earliest` and `deadline` if the series has them."""
    start = start_on(series, day)
    window = {name: start.astimezone(UTC) + n * _MINUTE for name, n in series.leeway.items()}
    return {"start": start, **window}


def set_times(act: Act, task: Task, given: Mapping[str, datetime | None]) -> None:
    """Give the task's whole series a new `start`, `earliest` or `deadline`.

    Each occurrence keeps its day. One that the new time would put in the past stays as it is.
    """
    series, new_start = of(act, task), given.get("start")
    day = local_day(series, new_start) if new_start else day_of(series, task)
    times = {**times_on(series, day), **given}
    start = new_start or start_on(series, day)
    series.local_time = local_time(series, start)
    series.leeway = _leeway(start, times)
    for each in upcoming(act, series):
        usual = times_on(series, day_of(series, each))
        if usual["start"] >= act.now and (new_start or usual["start"] == each.start):
            each.start = usual["start"]
            each.earliest, each.deadline = usual.get("earliest"), usual.get("deadline")


def drop_outgrown_window(series: Series) -> None:
    """Take away the series' window if its occurrences no longer fit in it."""
    minutes = series.details["minutes"] or 0
    if series.leeway.get("earliest", 0) > 0 or series.leeway.get("deadline", minutes) < minutes:
        series.leeway = {}


def _leeway(start: datetime, times: Mapping[str, datetime | None]) -> dict[str, int]:
    """Return `earliest` and `deadline`, where they are given, in minutes from `start`."""
    start = start.astimezone(UTC)
    return {name: (moment - start) // _MINUTE for name in WINDOW if (moment := times.get(name))}


def pauses_of(series: Series) -> list[Pause]:
    return [
        Pause(since=date.fromisoformat(since), until=date.fromisoformat(until))
        for since, until in sorted(series.pauses.items())
    ]


def pause_on(series: Series, day: date) -> Pause | None:
    """Return the pause that a day falls in, if there is one."""
    return next((pause for pause in pauses_of(series) if pause.covers(day)), None)


def local_day(series: Series, moment: datetime) -> date:
    return moment.astimezone(ZoneInfo(series.time_zone)).date()


def local_time(series: Series, moment: datetime) -> time:
    return moment.astimezone(ZoneInfo(series.time_zone)).time()


def day_of(series: Series, task: Task) -> date:
    """Return the day that an occurrence is to be done, which is not `occurs_on` if it moved."""
    assert task.occurs_on
    return timing.day_of(task, ZoneInfo(series.time_zone)) or task.occurs_on


def today(act: Act, series: Series) -> date:
    return local_day(series, act.now)


def is_over(act: Act, series: Series) -> bool:
    last_day = rule_of(series).last_day
    return last_day is not None and last_day < today(act, series)


def add_occurrence(act: Act, series: Series, day: date) -> Task:
    return records.insert(
        act,
        series.owner_id,
        asker_id=series.asker_id,
        series_id=series.id,
        occurs_on=day,
        state=TaskState.PAUSED if pause_on(series, day) else TaskState.OPEN,
        **times_on(series, day),
        **series.details,
    )


def check_calendar(act: Act, series: Series, new: list[Task]) -> None:
    """Book a job that asks the owner's calendar about the `new` occurrences and the near ones."""
    task_ids = [task.id for task in new]
    payload = {"household_id": act.household.id, "series_id": series.id, "task_ids": task_ids}
    jobs.enqueue(act.session, CHECK_CALENDAR, payload)


@timer("extend_series")
def _extend_weekly(act: Act, series_id: str) -> None:
    series = act.session.get(Series, series_id)
    if series and not series.ended:
        check_calendar(act, series, extend(act, series))


def extend(act: Act, series: Series) -> list[Task]:
    """Add and return the occurrences that are now near enough, and book the next run."""
    schedule, until = Schedule.of(series), today(act, series) + AHEAD
    since = max(series.made_until + timedelta(days=1), today(act, series))
    made = [add_occurrence(act, series, day) for day in schedule.days(since, until)]
    series.made_until = max(series.made_until, until)
    again = act.now + timedelta(weeks=1)
    act.schedule("extend_series", again, key=f"extend:{series.id}", series_id=series.id)
    if last_day := schedule.repeat.last_day:
        over = datetime.combine(last_day + timedelta(days=1), time(), schedule.zone)
        act.schedule("series_over", over, key=f"over:{series.id}", series_id=series.id)
    return made
