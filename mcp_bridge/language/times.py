"""Reads spoken and typed times. What the grammar does not know is unclear, never a guess."""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from mcp_bridge.language.clocks import ClockFace, Clocks, UnknownClockError, take_clocks
from mcp_bridge.language.days import Days, UnknownDayError, take_days
from mcp_bridge.language.lengths import LENGTH, ROUGHLY, minutes_in
from mcp_bridge.language.phrase import LONGEST_SENTENCE, Phrase, phrase
from mcp_bridge.language.repeats import (
    ONCE,
    Repeat,
    UnknownRepeatError,
    last_day_of,
    refuse_other_limits,
)
from mcp_bridge.language.scanner import TAKEN, Scanner
from mcp_bridge.language.when import Unclear, When

_PART = (
    r"(?:(?:in|during) the |at |around |(?<=\x00 )|(?=\w+s at \d))"
    r"(morning|afternoon|evening|night|lunch ?time)s? "
    r"|(?:for |by )?(tonight) (?:'s )?|(?:1th thing)(?: in the morning)? "
)
# Straight after a time: "London time", "her time", "New York time", "GMT".
_ANOTHER_ZONE = (
    r"(?:(?:(?:new|los|san|hong|south|east|west) )?[^\x00 ]+ (?:'s |standard )?time"
    r"|[ecmp][sd]?t|gmt|utc|bst|eastern|pacific|central) "
)
# Words that the grammar left unread, and that make what it did read mean some other time.
_UNREAD = "|".join(
    (
        # "an hour before my 3 pm meeting"
        r"(?=(?:minutes|hour|days?|weeks?|night) (?:before|after|ahead|earlier|prior) )",
        rf"(?:after|not|until|except|any day but|past|every|the following) (?={TAKEN})",
        rf"(?<=\x00 )(?:to|past|(?:or|and) \d+|after next) (?=$|{TAKEN})",  # "at twenty to"
        # The time of something else: "cancel my 3 pm appointment", "tickets for the 7 pm show"
        rf"(?=(?:cancel|confirm|reschedule|move|change|book|tickets for) (?:the|my|a) {TAKEN})",
    )
)
# These name a day that only a calendar could find.
_UNKNOWN_DAY = (
    r"(?=(?:christmas|easter|thanksgiving|new year) )"
    r"|(?:(?:in (?:\S+ ){1,3}|next )(?:month|year)s?|in the (?:spring|summer|autumn|fall|winter)"
    r"|(?:on )?the (?:next|following|same) (?:day|morning|evening|night)|(?:1|some) day"
    r"|(?:on|next) (?:\S+ ){0,3}(?:(?:week|pay|holi|birth)?day|eve|anniversary|halloween)"
    rf") (?=$|{TAKEN})"
)
_AND_BETWEEN_TIMES = rf"(?<=\x00 )and (?:again )?(?={TAKEN})"
_THROUGHOUT = "(?:all|whole|throughout|rest of) "
_SO_MANY_DAYS = r"for (?:the next )?(?:\d+|a) (?:day|night|week)s? "
_FROM_DAY_TO_DAY = rf"{_SO_MANY_DAYS}|\S+day (?:to|until) \D"
_SCHOOL = "(?:school|nursery) "
_MORNING = "(?:breakfast|wake|early|school run|to school|mornings?) "
_EVENING = "(?:dinner|supper|tea|bed|bedtime|evenings?|party|drinks|nights?) "


def parse_clock(text: str) -> time | None:
    """Return a typed time of day, or None. A colon with no am or pm means the 24-hour clock."""
    if len(text) > LONGEST_SENTENCE:
        return None
    scanner = Scanner(phrase(text))
    part = _take_part(scanner)
    try:
        clocks = take_clocks(scanner, bare=True)
    except UnknownClockError:
        return None
    if clocks is None or clocks.end or scanner.rest:
        return None
    clock = clocks.start
    written = "am" if ":" in text and clock.hour < 12 else None
    return clock.at(_half_in(part, clock) or written or _usual_half(clock) or "am")


def take_when(words: Phrase, now: datetime, *, bare: bool = False) -> tuple[When | None, Phrase]:
    """Return the time in a phrase, wherever its pieces stand, and the other words."""
    scanner = Scanner(words)
    length = f"{ROUGHLY}{LENGTH}(?:'s )?"
    if found := (
        scanner.take(f"(?:in|within) {length}(?:time |from now )?")
        or scanner.take(f"{length}from now ")
    ):
        start = (now.astimezone(UTC) + timedelta(minutes=minutes_in(found))).astimezone(now.tzinfo)
        start = start.replace(second=0, microsecond=0)
        when = When(scanner.taken.tidy, start, day=start.date(), clock=start.time())
        if scanner.take(_UNREAD) or take_when(scanner.rest, now)[0]:
            return _unknown(scanner)
        return when, scanner.rest
    days = Days()
    try:
        days = take_days(scanner, now.date())
        part = _take_part(scanner)
        clocks = take_clocks(scanner, bare=bare)
        if days.repeat.every:
            refuse_other_limits(scanner)
    except (UnknownRepeatError, UnknownDayError, UnknownClockError) as error:
        # These would otherwise stay in the title.
        with suppress(UnknownRepeatError, UnknownDayError):
            take_days(scanner, now.date())
        with suppress(UnknownClockError):
            take_clocks(scanner, bare=False)
        twice_a_day = days.repeat.every and scanner.take(_AND_BETWEEN_TIMES)
        when, rest = _unknown(scanner)
        cannot_repeat = isinstance(error, UnknownRepeatError) or bool(twice_a_day)
        return replace(when, cannot_repeat=cannot_repeat), rest
    if not scanner.taken:
        return None, words
    if clocks and scanner.take(rf"(?<=\x00 )(?:in )?{_ANOTHER_ZONE}(?=$|{TAKEN})"):
        when, rest = _unknown(scanner)
        return replace(when, names_a_zone=True), rest
    if clocks and (scanner.take(_UNREAD) or (days == Days() and scanner.take(_UNKNOWN_DAY))):
        return _unknown(scanner)
    said = Scanner(words)
    hint = "am" if said.peek(_MORNING) else "pm" if said.peek(_EVENING) else None
    return _resolve(scanner.taken.tidy, days, part, clocks, hint, now), scanner.rest


def as_daily(when: When | None, title: str, now: datetime) -> When | None:
    """Return a new task's time as a series, if it says that the task is for each day of a range."""
    if when is None or when.every or when.unclear is not Unclear.RANGE:
        return when
    said = Scanner(phrase(when.words))
    if not (said.peek(_THROUGHOUT) or (when.clock and said.peek(_FROM_DAY_TO_DAY))):
        return when
    on_school_days = Scanner(phrase(title)).peek(_SCHOOL) and not said.peek("weekend ")
    every = "every weekday" if on_school_days else "every day"
    return take_when(phrase(f"{every} {when.words}"), now, bare=True)[0]


def from_tomorrow_if_counted(when: When) -> When:
    """Return "for three days" as the three after today. Days that were named stay as they are."""
    said = Scanner(phrase(when.words))
    if not (when.day and when.last_day and said.take(_SO_MANY_DAYS)) or said.rest:
        return when
    return replace(when, day=when.day + timedelta(1), last_day=when.last_day + timedelta(1))


def amend(old: When | None, new: When, now: datetime) -> When:
    """Return `new`, with whatever it leaves unsaid taken from `old`: "Thursday", then "at ten"."""
    if old is None or old.cannot_repeat or new.unclear is Unclear.UNKNOWN:
        return new
    if (
        old.unclear is Unclear.RANGE
        and old.day
        and new.day
        and f"{new.day:%A}" in new.words.title()
    ):
        # "Next week", then "Tuesday", is next week's Tuesday.
        new = replace(new, day=old.day + timedelta(days=(new.day - old.day).days % 7))
    dated = new if new.day or new.weekdays else old
    repeat = _amended_repeat(old, new)
    term = (new.term or old.term) if repeat.every else None
    days = Days(dated.day, None if term else dated.last_day, repeat, term=term)
    part = new.part or (None if new.clock and _says_half(new) else old.part)
    clocks, hint = None, None
    timed = new if new.clock else old
    if timed.clock and (new.clock or not new.part or old.unclear is Unclear.AM_OR_PM):
        fixed = _says_half(timed) or (timed is old and old.unclear is not Unclear.AM_OR_PM)
        start = _face(timed.clock, fixed=fixed)
        end = _face(timed.end.time(), fixed=True) if timed.end else None
        clocks = Clocks(start, end, timed.deadline)
        if old.start and abs(old.start.hour % 12 - timed.clock.hour % 12) <= 3:
            hint = "pm" if old.start.hour >= 12 else "am"  # "at 7 pm", then "make it eight"
    words = new.words if dated is timed else f"{dated.words} {timed.words}"
    when = _resolve(words, days, part, clocks, hint, now)
    if old.half_is_guessed and timed.half_is_guessed and clocks and not part:
        return replace(when, half_is_guessed=True)  # A guess that is carried over is still one.
    return when


def _amended_repeat(old: When, new: When) -> Repeat:
    """A new day moves a series that has one day, and makes any other a single task."""
    if new.every:
        lacked_its_day = old.every == new.every and not (old.weekdays or old.day)
        interval = max(old.interval, new.interval) if lacked_its_day else new.interval
        return Repeat(new.every, interval, new.weekdays)
    if new.day is None:
        return Repeat(old.every, old.interval, old.weekdays)
    if old.term:  # "Every day for a week", then "no, tomorrow", only begins later.
        return Repeat(old.every, old.interval, old.weekdays if len(old.weekdays) > 1 else ())
    return Repeat(old.every, old.interval) if len(old.weekdays) <= 1 else ONCE


def _unknown(scanner: Scanner) -> tuple[When, Phrase]:
    return When(scanner.taken.tidy, unclear=Unclear.UNKNOWN), scanner.rest


def _says_half(when: When) -> bool:
    scanner = Scanner(phrase(when.words))
    return bool(scanner.peek(r"(?:[ap]m|noon|midday|midnight|in) |(?:1[3-9]|2[0-3]|0\d)[:.]"))


def _face(clock: time, *, fixed: bool) -> ClockFace:
    half = "pm" if clock.hour >= 12 else "am"
    return ClockFace(clock.hour % 12 or 12, clock.minute, half if fixed else None)


def _take_part(scanner: Scanner) -> str | None:
    found = scanner.take(_PART)
    if found is None:
        return None
    return "night" if found[2] else (found[1] or "morning").replace(" ", "")


def _resolve(
    words: str, days: Days, part: str | None, clocks: Clocks | None, hint: str | None, now: datetime
) -> When:
    repeat = days.repeat
    if repeat.every == "week" and days.first and not repeat.weekdays:
        repeat = replace(repeat, weekdays=(days.first.weekday(),))
        days = replace(days, repeat=repeat)
    when = When(
        words,
        day=days.first,
        last_day=days.last,
        part=part,
        weekdays=repeat.weekdays,
        every=repeat.every,
        interval=repeat.interval,
        term=days.term,
        deadline=bool(clocks and clocks.deadline),
    )
    if repeat.every:
        ranged = repeat.every != "day" and not (days.first or repeat.weekdays)
    else:
        ranged = days.last is not None and days.last != days.first
    if clocks is None:
        past = (days.last or days.first or now.date()) < now.date()
        unclear = Unclear.PAST if past else Unclear.RANGE if ranged else Unclear.NO_CLOCK
        return replace(when, unclear=unclear)
    half = _choose_half(clocks, part, hint, days, now)
    clock = clocks.start.at(half or "am")
    when = replace(when, half_is_guessed=_half_said(clocks, part, hint) is None)
    if ranged or half is None:
        return replace(when, clock=clock, unclear=Unclear.RANGE if ranged else Unclear.AM_OR_PM)
    # Midnight on Friday, or one o'clock on Friday night, is early on Saturday.
    overnight = clock == time() or (part == "night" and clock.hour < 5)
    either_day = days.first and part != "night" and "midnight" not in words.lower()  # "12 am"
    if overnight and (either_day or 0 < len(repeat.weekdays) < 7):
        return replace(when, unclear=Unclear.UNKNOWN)
    start = _first_start(days, clock, now)
    if overnight and days.first and not repeat.weekdays:
        start += timedelta(days=1)
    if start < now:
        return replace(when, clock=clock, unclear=Unclear.PAST)
    if start.astimezone(UTC).astimezone(now.tzinfo).time() != clock:
        return replace(when, unclear=Unclear.UNKNOWN)  # The clocks go forward over it.
    end = None
    if clocks.end:
        ends = (
            datetime.combine(start.date() + timedelta(days=later), clocks.end.at(h), now.tzinfo)
            for later in (0, 1)
            for h in ("am", "pm")
        )
        end = min(moment for moment in ends if moment > start)
    day = start.date() if days.first else None
    last = last_day_of(repeat, days.term, start.date()) if days.term else days.last
    while (
        last and repeat.weekdays and last > start.date() and last.weekday() not in repeat.weekdays
    ):
        last -= timedelta(days=1)  # "Every weekday next week" ends on the Friday.
    return replace(when, start=start, end=end, clock=clock, day=day, last_day=last)


def _half_said(clocks: Clocks, part: str | None, hint: str | None) -> str | None:
    clock, end = clocks.start, clocks.end
    if said := clock.half or _half_in(part, clock):
        return said
    if end and end.half:  # "from 11 to 1 pm"
        other = "am" if end.half == "pm" else "pm"
        return end.half if clock.hour % 12 <= end.hour % 12 else other
    return hint if 5 <= clock.hour <= 11 else None


def _choose_half(
    clocks: Clocks, part: str | None, hint: str | None, days: Days, now: datetime
) -> str | None:
    if said := _half_said(clocks, part, hint):
        return said
    clock = clocks.start
    if 7 <= clock.hour <= 11 and not days.repeat.every and clock.at("am") < now.time():
        if days.first == now.date() and not days.by_weekday:
            return "pm"
        if days.first is None and clock.at("pm") > now.time():
            return "pm" if clock.hour <= 8 else None  # Tonight, or tomorrow morning?
    if clock.hour in (7, 8) and days == Days() and now.time() <= clock.at("am"):
        return "am" if now.hour >= 5 else None
    return _usual_half(clock)


def _usual_half(clock: ClockFace) -> str | None:
    """Families do things from nine in the morning to six at night; seven and eight are both."""
    return None if clock.hour in (7, 8) else "am" if 9 <= clock.hour <= 11 else "pm"


def _half_in(part: str | None, clock: ClockFace) -> str | None:
    if part == "night" and (clock.hour == 12 or clock.hour < 5):
        return "am"
    if part == "morning" and clock.hour == 12 and clock.minutes < 0:
        return "pm"  # "Ten to twelve in the morning" counts back from noon.
    if part == "lunchtime" and clock.hour == 11:
        return "am"
    return part and ("am" if part == "morning" else "pm")


def _first_start(days: Days, clock: time, now: datetime) -> datetime:
    def on(day: date) -> datetime:
        return datetime.combine(day, clock, now.tzinfo)

    first = days.first or now.date()
    if weekdays := days.repeat.weekdays:
        coming = (on(max(first, now.date()) + timedelta(days=n)) for n in range(8))
        return next(start for start in coming if start.weekday() in weekdays and start >= now)
    if on(first) < now and days.by_weekday:
        return on(first + timedelta(days=7))
    if on(first) < now and (days.first is None or (days.repeat.every == "day" and days.last)):
        return on(first + timedelta(days=1))
    return on(first)
