"""Quotations, days, times and lengths as people say them."""

import calendar
from datetime import date, datetime

from mcp_bridge.common import wording
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.language.when import DAWN_HOUR


def joined(*sentences: str | None) -> str:
    """Return the sentences as one text, leaving out the empty ones."""
    return " ".join(filter(None, sentences))


def quoted(words: str) -> str:
    """Mark somebody's own words, such as a task's title, which may be any part of speech."""
    return f"“{words}”"


def quoted_message(text: str) -> str:
    """Return a message as a whole sentence, in quotation marks unless it has some already."""
    text = " ".join(text.split())
    ended = text if text.rstrip("”").endswith((".", "?", "!")) else f"{text}."
    return ended if "“" in text else quoted(ended)


def exactly(words: str) -> str:
    """Quote the words as one sentence, which no quotation mark of their own can end early."""
    words = " ".join(words.replace("“", "‘").replace("”", "’").split())
    return quoted(words if words.endswith((".’", "?’", "!’")) else sentence(words))


def sentence(text: str) -> str:
    """Return the text with a capital letter and a full stop."""
    return wording.capitalised(text) + ("" if text.endswith((".", "?", "!")) else ".")


def day_name(day: date, today: date) -> str:
    """Return "tomorrow" or "Thursday", or the date where a weekday could mean two days."""
    ahead = (day - today).days
    if -1 <= ahead <= 1:
        return ("yesterday", "today", "tomorrow")[ahead + 1]
    if 1 < ahead < 7:
        return calendar.day_name[day.weekday()]
    return wording.day(day) if abs(ahead) < 300 else f"{wording.day(day)} {day.year}"


def on_day(day: date, today: date) -> str:
    """Return "tomorrow" or "on Thursday"."""
    name = day_name(day, today)
    return name if name.islower() else f"on {name}"


def from_day(day: date, today: date) -> str:
    """Return " from Thursday", or "" if that day has already come."""
    return f" from {day_name(day, today)}" if day > today else ""


def moment(when: datetime, now: datetime) -> str:
    """Return "on Thursday at 10 am", in the zone of `now`."""
    local = when.astimezone(now.tzinfo)
    day = on_day(local.date(), now.date())
    if day == "tomorrow" and now.hour < DAWN_HOUR:  # Someone still up may mean the coming morning.
        day = f"on {calendar.day_name[local.weekday()]}"
    return f"{day} at {wording.spoken_clock(local)}"


def length(minutes: int) -> str:
    """Return "1 hour and 30 minutes"."""
    hours, rest = divmod(minutes, 60)
    parts = [counted(hours, "hour")] if hours else []
    return listed([*parts, counted(rest, "minute")] if rest or not hours else parts)
