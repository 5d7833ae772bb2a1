"""Reads repeats: "every weekday", "every other Friday", "on the first of every month"."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, islice

from mcp_bridge.language.scanner import Scanner
from mcp_bridge.language.weekdays import FULL_WEEKDAY, PART_OF_DAY, WEEKDAY, weekday_of
from mcp_bridge.language.when import Term

LONGEST_INTERVAL = 12

_EVERY = "(?:on )?(?:every|each) "
_NTH = r"(?:(?P<nth>other|2th|3th|4th|\d{1,3}) )?"
_LISTED = f"(?:{WEEKDAY}|weekend)s? (?:(?:and |or )?{WEEKDAY}s? )*"
# "Weekly" is a repeat in "weekly at six", but not in "the weekly shop".
_ADVERB = r"(?=on |at |from |starting |for |until |after |before |with |in |by |\d|\x00|$)"
_UNIT = f"(?:minute|hour|day|week ?day|morning|afternoon|evening|night|week|month|year|{WEEKDAY})s?"
_SEVERAL_TIMES = (
    r"(?:twice|thrice|(?:\d+ (?:or|to) )?\d+ times|(?:a couple of|a few|several) times)"
)
_DAYS = "(?:day|night|morning|evening)s"
_UNSUPPORTED = "|".join(
    (
        rf"(?:\d+|a few|a couple of|several) {_DAYS} (?:a|per|each|every) (?:week|month) ",
        r"at \d+ (?:hour|minutes)\S* intervals |on (?:odd|even) days |day and night ",
        f"{_SEVERAL_TIMES} (?:(?:a|an|per|every|each) {_UNIT}|daily|nightly|weekly|monthly) ",
        rf"(?:on )?(?:the |every )?(?:\d+th|last) (?:{WEEKDAY}|day) (?:of|in) "
        "(?:every|each|the) month ",
        f"(?:{_EVERY}|in the )?mornings? and (?:in the |at |every )?(?:afternoon|evening|night)s? ",
        r"at (?:\S+ ){1,3}in the morning and (?:again )?(?:at )?(?:\S+ ){1,3}"
        "(?:at night|in the afternoon|in the evening) ",
        f"{_EVERY}afternoon and (?:evening|night) |bi ?(?:weekly|monthly) ",
    )
)
# Whatever still speaks of a repeat, once every repeat that a series can hold has been taken.
_LEFT_OVER = "|".join(
    (
        rf"(?:on )?(?:every|each|alternate|once an?|once per) (?:[^\s\x00]+ ){{0,3}}?{_UNIT} ",
        "(?:(?:after|before|with|at) )?(?:every|each) (?:meal|mealtime|term|quarter|season) ",
        f"(?:once|{_SEVERAL_TIMES}) (?:a|per) (?:term|quarter|season|fortnight) ",
        "(?:every hour )?on the hour ",
        "(?:after|before) meals |at meal ?times ",
        "every (?:so often|now and (?:then|again)) ",
        "(?:on )?most (?:days|mornings|evenings|nights) ",
        rf"(?:\d+ )?(?:hourly|yearly|annually|quarterly|regularly) {_ADVERB}",
    )
)
# A limit on a series that only a calendar could work out: "until Easter", "in term time".
_UNREAD_LIMIT = (
    r"(?:until|except|excluding|apart from) (?:[^\s\x00]+ )+|(?:in|during) term time "
    "|(?:for )?(?:this|next|all) term "
)
_NUMBER = r"(?P<number>\d{1,3}|a|(?:a )?couple of)"
_IN_A_ROW = "(?:running|in a row|straight) "
_PARTS_OF_DAYS = "(?:morning|afternoon|evening|night)s"
_EACH_DAY_AT = rf"(?<!\d )(?<!day )(?<!days )(?<!weekend ){_PARTS_OF_DAYS} at \d"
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
    if found := scanner.take(
        r"(?:on |once )?(?:every (?P<nth>other|2th|3th|4th|couple of|\d{1,3})|alternat(?:e|ing)) "
        f"(?:days? |{PART_OF_DAY})"
    ):
        return Repeat("day", _interval(found, unsaid=2))
    weeks = 0
    if scanner.take("(?:every|once a) fortnight |fortnightly |(?:on )?alternate weeks "):
        weeks = 2
    elif found := scanner.take(
        f"(?:(?:once )?every|each|once a) {_NTH}weeks? (?!day)|weekly {_ADVERB}"
    ):
        weeks = _interval(found)
    if scanner.take(f"(?:on )?(?:every (?:other|2th)|alternat(?:e|ing)) (?={WEEKDAY}|weekend)"):
        weeks, days = 2, _days_in(scanner.take(_LISTED))
    else:
        days = _take_weekdays(scanner, repeating=bool(weeks))
    if days:
        days -= _days_in(scanner.take(f"(?:except|but|apart from|not) (?:not |on |at )*{_LISTED}"))
        if not days:
            raise UnknownRepeatError
    return Repeat("week", weeks or 1, tuple(sorted(days))) if days or weeks else ONCE


def take_term(scanner: Scanner) -> Term | None:
    """Take the words for how long a series runs. Call this only once a repeat has been taken."""
    found = scanner.take(
        f"(?:for|over) (?:the next )?{_NUMBER} (?:more )?"
        r"(?P<unit>day|night|morning|evening|week|fortnight|month|\x00+)s? "
    ) or scanner.take(
        rf"(?:for |on )?(?P<number>\d{{1,3}}) (?P<unit>time|day|night|morning|evening)s "
        f"(?:(?<=times )|{_IN_A_ROW})"
    )
    if found is None:
        return None
    said, unit = found["number"], found["unit"]
    number = int(said) if said.isdecimal() else 2 if "couple" in said else 1
    if number == 0:
        raise UnknownRepeatError
    if unit == "fortnight":
        return Term(2 * number, "week")
    if unit in ("week", "month"):
        return Term(number, unit)
    # In "for the next three Fridays", the repeat has already taken the unit.
    return Term(number, "day" if unit.isalpha() and unit != "time" else "time")


def refuse_other_repeats(scanner: Scanner) -> None:
    """Raise if words about a repeat would otherwise stay in a title."""
    if scanner.take(_LEFT_OVER):
        raise UnknownRepeatError


def refuse_other_limits(scanner: Scanner) -> None:
    """Raise if a series would otherwise go on through days that the speaker ruled out."""
    if scanner.take(_UNREAD_LIMIT):
        raise UnknownRepeatError


def last_day_of(repeat: Repeat, term: Term, first: date) -> date:
    """Return the last day of a series whose first occurrence is on `first`."""
    most_days = len(repeat.weekdays) >= 5 and repeat.interval == 1
    if term.unit == "time" or (term.unit == "day" and most_days):
        days = (first + timedelta(days=ahead) for ahead in count())
        occurrences = (day for day in days if _occurs_on(day, repeat, first))
        return next(islice(occurrences, term.number - 1, None))
    if term.unit == "month":
        year, month = divmod(first.year * 12 + first.month - 1 + term.number, 12)
        day = min(first.day, monthrange(year, month + 1)[1])
        return date(year, month + 1, day) - timedelta(days=1)
    return first + timedelta(days=term.number * (7 if term.unit == "week" else 1) - 1)


def _occurs_on(day: date, repeat: Repeat, first: date) -> bool:
    if repeat.every == "day":
        return (day - first).days % repeat.interval == 0
    if repeat.every == "month":
        months = (day.year - first.year) * 12 + day.month - first.month
        date_in_month = min(first.day, monthrange(day.year, day.month)[1])
        return day.day == date_in_month and months % repeat.interval == 0
    weeks = ((day - first).days + first.weekday()) // 7
    return day.weekday() in (repeat.weekdays or [first.weekday()]) and weeks % repeat.interval == 0


def _take_weekdays(scanner: Scanner, *, repeating: bool) -> set[int]:
    run = f"(?P<first>{WEEKDAY})s? (?:to|through) (?P<last>{WEEKDAY})s? "
    if found := (
        scanner.take(f"{_EVERY}{run}")
        or scanner.take(f"(?:on |from )?(?=mon\\S* (?:to|through) fri){run}")
        or scanner.take(f"(?:on )?(?={WEEKDAY}s? (?:to|through) {FULL_WEEKDAY}s){run}")
    ):
        first, last = weekday_of(found["first"]), weekday_of(found["last"])
        return {(first + n) % 7 for n in range((last - first) % 7 + 1)}
    if scanner.take(
        f"{_EVERY}(?:week ?day|week ?night|(?:school|work|working) day) "
        f"|(?:on )?(?:week ?days|week ?nights|school days) |(?:on )?weekday {PART_OF_DAY}"
    ):
        return set(range(5))
    if scanner.take(
        f"{_EVERY}(?:single )?(?:day |{PART_OF_DAY})"
        f"|(?:once )?(?:everyday|daily|nightly) {_ADVERB}"
        "|once (?:a|per) (?:day|night) |every 24 hour "
    ) or scanner.peek(rf"\d+ {_DAYS} {_IN_A_ROW}|{_EACH_DAY_AT}"):
        return set(range(7))
    plural = f"(?:{FULL_WEEKDAY}s|weekends|{FULL_WEEKDAY} {_PARTS_OF_DAYS}) (?!'s)"
    lead = f"{_EVERY}|(?:on |at )?(?={plural})" + ("|on " if repeating else "")
    return _days_in(scanner.take(f"(?:{lead}){_LISTED}"))


def _days_in(found: re.Match[str] | None) -> set[int]:
    words = found[0].split() if found else []
    days = {weekday_of(word) for word in words if re.match(f"{WEEKDAY}|sat|sun", word)}
    return days | _WEEKEND if any(word.startswith("weekend") for word in words) else days


def _interval(found: re.Match[str], unsaid: int = 1) -> int:
    nth = found["nth"] or str(unsaid)
    interval = 2 if nth in ("other", "couple of") else int(nth.removesuffix("th"))
    if not 1 <= interval <= LONGEST_INTERVAL:
        raise UnknownRepeatError
    return interval
