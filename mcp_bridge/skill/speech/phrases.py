"""Lists, days, times and lengths as people say them."""

import calendar
from collections.abc import Sequence
from datetime import date, datetime

from mcp_bridge.common import wording
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.language.when import DAWN_HOUR


def quoted(words: str) -> str:
    """Marks somebody's own words, such as a task's title, which may be any part of speech."""
    return f"“{words}”"


def sentence(text: str) -> str:
    """With a capital letter and a full stop."""
    return wording.capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def day_name(day: date, today: date) -> str:
    """Today, tomorrow, Thursday, or with its date where a weekday could mean two days."""
    ahead = (day - today).days
    if -1 <= ahead <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    if 1 < ahead < 7:
        return calendar.day_name[day.weekday()]
    return wording.day(day) if abs(ahead) < 300 else f"{wording.day(day)} {day.year}"


def on_day(day: date, today: date) -> str:
    """Tomorrow, on Thursday."""
    name = day_name(day, today)
    return name if name.islower() else f"on {name}"


def moment(when: datetime, now: datetime) -> str:
    """On Thursday at 10 am, in the zone of `now`."""
    local = when.astimezone(now.tzinfo)
    day = on_day(local.date(), now.date())
    if day == "tomorrow" and now.hour < DAWN_HOUR:  # Someone still up may mean the coming morning.
        day = f"on {calendar.day_name[local.weekday()]}"
    return f"{day} at {wording.spoken_clock(local)}"


def length(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    parts = [counted(hours, "hour")] if hours else []
    return listed([*parts, counted(rest, "minute")] if rest or not hours else parts)


def repeat(weekdays: Sequence[int], every_weeks: int = 1) -> str:
    """Every weekday, every other Friday."""
    days = sorted(weekdays)
    names = {(0, 1, 2, 3, 4): "weekday", (0, 1, 2, 3, 4, 5, 6): "day"}.get(tuple(days))
    if every_weeks == 1:
        return f"every {names or listed(calendar.day_name[day] for day in days)}"
    if every_weeks == 2 and not names:
        return f"every other {listed(calendar.day_name[day] for day in days)}"
    return f"{repeat(days)}, one week in {every_weeks}"
