"""Checks text that people type or say, and words times and repeats for a time zone."""

import re
import unicodedata
from datetime import date, datetime
from zoneinfo import ZoneInfo

from mcp_bridge.common import repeat_words, wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat

# Controls, lone surrogates, and the overrides that make text display other than it reads.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069\ufffe\uffff]")


def one_line(value: str, what: str, limit: int, *, field: str | None = None) -> str:
    """Return `value` as one tidy line. If it is empty or too long, refuse and name `what`."""
    if len(value) > limit:
        sentence = f"The {what} is too long. Keep it to {limit} characters."
        raise Refusal("too_long", sentence, field=field or what)
    line = _tidied(value)
    if not line.strip("\u200b\u200c\u200d\u2060\ufeff "):
        raise Refusal("empty", f"The {what} is empty. Say what it should be.", field=field or what)
    return line


def paragraphs(value: str, what: str, limit: int, *, field: str | None = None) -> str:
    """Check text as `one_line` does, but keep line breaks and single empty lines."""
    lines = value.splitlines()
    one_line(" ".join(lines), what, limit, field=field)
    return re.sub("\n{3,}", "\n\n", "\n".join(map(_tidied, lines))).strip("\n")


def _tidied(value: str) -> str:
    return " ".join(_UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", value)).split())


def optional_line(value: str | None, what: str, limit: int) -> str | None:
    return one_line(value, what, limit) if value and not value.isspace() else None


def optional_paragraphs(value: str | None, what: str, limit: int) -> str | None:
    return paragraphs(value, what, limit) if value and not value.isspace() else None


def mentions(title: str, name: str) -> bool:
    """Return True if the title has the name as a whole word, and not as in "Mia's coat"."""
    pattern = rf"(?<!\w){re.escape(name.casefold())}(?![\w'’])"
    return re.search(pattern, title.casefold()) is not None


def clock(moment: datetime, zone: ZoneInfo) -> str:
    return wording.clock(moment.astimezone(zone))


def when(moment: datetime, zone: ZoneInfo) -> str:
    """Return "Monday 8 March at 3:00 pm", never "today": mail and the history are read later."""
    return f"{wording.day(moment.astimezone(zone))} at {clock(moment, zone)}"


def clock_or_when(moment: datetime, zone: ZoneInfo, known: datetime) -> str:
    """Return only the time of day for a moment on the `known` one's day, or else the day too."""
    is_same_day = moment.astimezone(zone).date() == known.astimezone(zone).date()
    return clock(moment, zone) if is_same_day else when(moment, zone)


def repeating(repeat: Repeat, first_day: date | None = None) -> str:
    return repeat_words.describe(repeat, first_day)
