"""Repeats: "every weekday", "every other Friday", "on the first of every month"."""

import re
from dataclasses import dataclass

from mcp_bridge.language.scanner import Scanner
from mcp_bridge.language.weekdays import FULL_WEEKDAY, PART_OF_DAY, WEEKDAY, weekday_of

LONGEST_INTERVAL = 12

_EVERY = "(?:on )?(?:every|each) "
_NTH = r"(?:(?P<nth>other|2th|3th|4th|\d{1,3}) )?"
_LISTED = f"(?:{WEEKDAY}|weekend)s? (?:(?:and |or )?{WEEKDAY}s? )*"
_UNSUPPORTED = (
    rf"(?:every|each|once a) {_NTH}(?:year|hour|minute)s? |(?:twice|\d+ times) (?:a \S+|daily) "
    rf"|(?:on )?(?:the )?(?:\d+th|last) (?:{WEEKDAY}|day) (?:of|in) (?:every|each|the) month "
    f"|{_EVERY}(?:morning|afternoon) and (?:afternoon|evening|night) |bi ?(?:weekly|monthly) "
)
# "Weekly" is a repeat in "weekly at six", but not in "the weekly shop".
_ADVERB = "(?=on |at |from |starting |$)"
_WEEKEND = {5, 6}


class UnknownRepeatError(ValueError):
    """The words are about a repeat that no series can hold."""


@dataclass(frozen=True)
class Repeat:
    every: str | None = None  # "day", "week" or "month"; None for what happens once.
    interval: int = 1
    weekdays: tuple[int, ...] = ()  # Empty if the first day settles them.


ONCE = Repeat()


def take_repeat(scanner: Scanner) -> Repeat:
    if scanner.take(_UNSUPPORTED):
        raise UnknownRepeatError
    if found := scanner.take(f"(?:of )?(?:every|each|once a) {_NTH}months? |monthly {_ADVERB}"):
        return Repeat("month", _interval(found))
    if found := scanner.take(r"every (?P<nth>other|2th|3th|\d{1,3}) days? "):
        return Repeat("day", _interval(found))
    weeks = 0
    if scanner.take("(?:every|once a) fortnight |fortnightly |(?:on )?alternate weeks "):
        weeks = 2
    elif found := scanner.take(f"(?:every|each|once a) {_NTH}weeks? (?!day)|weekly {_ADVERB}"):
        weeks = _interval(found)
    if scanner.take(f"(?:on )?(?:every (?:other|2th)|alternate) (?={WEEKDAY}|weekend)"):
        weeks, days = 2, _days_in(scanner.take(_LISTED))
    else:
        days = _take_weekdays(scanner, repeating=bool(weeks))
    if days:
        days -= _days_in(scanner.take(f"(?:except|but|apart from|not) (?:not |on |at )*{_LISTED}"))
        if not days:
            raise UnknownRepeatError
    return Repeat("week", weeks or 1, tuple(sorted(days))) if days or weeks else ONCE


def _take_weekdays(scanner: Scanner, *, repeating: bool) -> set[int]:
    run = f"(?P<first>{WEEKDAY})s? (?:to|through) (?P<last>{WEEKDAY})s? "
    if found := (
        scanner.take(f"{_EVERY}{run}")
        or scanner.take(f"(?:on )?(?={WEEKDAY}s? (?:to|through) (?:fri|{FULL_WEEKDAY}s)){run}")
    ):
        first, last = weekday_of(found["first"]), weekday_of(found["last"])
        return {(first + n) % 7 for n in range((last - first) % 7 + 1)}
    if scanner.take(
        f"{_EVERY}(?:week ?day|week ?night|(?:school|work|working) day) "
        f"|(?:on )?(?:week ?days|week ?nights|school days) |(?:on )?weekday {PART_OF_DAY}"
    ):
        return set(range(5))
    if scanner.take(
        f"{_EVERY}(?:single )?(?:day |{PART_OF_DAY})|everyday |(?:daily|nightly) {_ADVERB}"
    ):
        return set(range(7))
    plural = f"(?:{FULL_WEEKDAY}s|weekends) (?!'s)"
    lead = f"{_EVERY}|(?:on |at )?(?={plural})" + ("|on " if repeating else "")
    return _days_in(scanner.take(f"(?:{lead}){_LISTED}"))


def _days_in(found: re.Match[str] | None) -> set[int]:
    words = found[0].split() if found else []
    days = {weekday_of(word) for word in words if re.match(f"{WEEKDAY}|sat|sun", word)}
    return days | _WEEKEND if any(word.startswith("weekend") for word in words) else days


def _interval(found: re.Match[str]) -> int:
    nth = found["nth"] or "1"
    interval = 2 if nth == "other" else int(nth.removesuffix("th"))
    if not 1 <= interval <= LONGEST_INTERVAL:
        raise UnknownRepeatError
    return interval
