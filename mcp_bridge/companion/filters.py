"""Template filters that write times and lists as people do, in the viewer's own time zone."""

from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby
from typing import Any

from flask import Flask

from mcp_bridge.common import wording
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.companion import context
from mcp_bridge.household import text

NEARBY_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


def install(app: Flask) -> None:
    filters = local, clock, long_date, day, when, span, timed, days_of_a_month, duration, city
    for write in (*filters, listed, counted, text.repeating):
        app.add_template_filter(write)
    app.add_template_filter(wording.capitalised, "sentence")


def local(moment: datetime) -> datetime:
    return moment.astimezone(context.zone())


def clock(moment: datetime | time) -> str:
    """Return "3:05 pm"."""
    return wording.clock(local(moment) if isinstance(moment, datetime) else moment)


def long_date(moment: date) -> str:
    """Return "Thursday 11 March", with the year unless it is this one."""
    on = _local_date(moment)
    year = "" if on.year == context.now().year else f" {on.year}"
    return wording.day(on) + year


def day(moment: date) -> str:
    """Return "yesterday", "today", "tomorrow" or "Thursday 11 March"."""
    days_away = (_local_date(moment) - context.now().date()).days
    return NEARBY_DAYS.get(days_away) or long_date(moment)


def when(moment: datetime) -> str:
    """Return "tomorrow at 3:05 pm"."""
    return f"{day(moment)} at {clock(moment)}"


def span(start: datetime, minutes: int | None) -> str:
    """Return "Thursday 11 March, 10:00 am to 11:30 am"."""
    if not minutes:
        return when(start)
    end = start.astimezone(UTC) + timedelta(minutes=minutes)
    until = clock(end) if _local_date(end) == _local_date(start) else when(end)
    return f"{day(start)}, {clock(start)} to {until}"


def timed(job: Any, to_its_end: bool = False) -> str:
    """Return "tomorrow at 3:05 pm" for a task or request, only "tomorrow", or "" if undated."""
    if job.start:
        return span(job.start, job.minutes if to_its_end else None)
    return day(job.day) if getattr(job, "day", None) else ""


def days_of_a_month(days: Collection[date]) -> str:
    """Return "1 to 5, 8 and 9 March"."""
    parts = []
    for _, run in groupby(enumerate(sorted(days)), lambda each: each[1].day - each[0]):
        numbers = [str(on.day) for _, on in run]
        parts += [f"{numbers[0]} to {numbers[-1]}"] if numbers[2:] else numbers
    return f"{listed(parts)} {min(days):%B}"


def duration(minutes: int) -> str:
    """Return "1 hour 30 minutes"."""
    parts = zip(divmod(minutes, 60), ("hour", "minute"), strict=True)
    return " ".join(counted(count, unit) for count, unit in parts if count) or "0 minutes"


def city(zone: str) -> str:
    """Return "New York" for America/New_York."""
    return zone.rpartition("/")[2].replace("_", " ")


def sentence(words: str) -> str:
    return wording.capitalised(words)


def _local_date(moment: date) -> date:
    return local(moment).date() if isinstance(moment, datetime) else moment
