"""Lists, counts, days and times in English, for speech, pages and mail alike."""

from collections.abc import Iterable
from datetime import date, datetime, time


def listed(items: Iterable[str], last: str = "and") -> str:
    """Return "Sam", "Sam and Eli" or "Sam, Eli and Nora"."""
    *others, final = list(items) or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str) -> str:
    """Return "1 task" or "2 tasks"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, leave the names further on alone."""
    return words[:1].upper() + words[1:]


def printable(text: str) -> str:
    """Replace each character that could steer a terminal or hide words with a space."""
    return "".join(character if character.isprintable() else " " for character in text)


def day(moment: date) -> str:
    """Return "Monday 8 March"."""
    return f"{moment:%A} {moment.day} {moment:%B}"


def clock(moment: datetime | time) -> str:
    """Return "3:00 pm". The caller chooses the time zone."""
    return f"{moment.hour % 12 or 12}:{moment:%M} {'am' if moment.hour < 12 else 'pm'}"


def spoken_clock(moment: datetime | time) -> str:
    """Return "3 pm", "3:42 pm", "noon" or "midnight"."""
    short = clock(moment).replace(":00", "")
    return {"12 pm": "noon", "12 am": "midnight"}.get(short, short)
