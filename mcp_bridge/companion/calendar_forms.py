"""The calendar page's forms, which take times as people type them."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta, tzinfo

from flask_wtf.file import FileField, FileRequired
from wtforms import StringField, TextAreaField
from wtforms.validators import InputRequired

from mcp_bridge.companion import filters
from mcp_bridge.companion.fields import DayField
from mcp_bridge.companion.forms import Form, trimmed
from mcp_bridge.household import text
from mcp_bridge.language.times import parse_clock
from mcp_bridge.personal.timetable import Hours
from mcp_bridge.refusal import Refusal

MIDNIGHT = time(0)
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MAX_STRETCHES = 6

_ALL_DAY = {"all day", "any time", "anytime"}
_NEVER = {"", "no", "none", "never", "-"}


class HoursForm(Form):
    monday = StringField("Monday")
    tuesday = StringField("Tuesday")
    wednesday = StringField("Wednesday")
    thursday = StringField("Thursday")
    friday = StringField("Friday")
    saturday = StringField("Saturday")
    sunday = StringField("Sunday")

    @classmethod
    def showing(cls, hours: Hours | None) -> "HoursForm":
        return cls(data={WEEKDAYS[day]: written(each) for day, each in (hours or {}).items()})

    def hours(self) -> Hours | None:
        """None if every day was left empty."""
        typed = [(self[name].data or "").strip().lower() for name in WEEKDAYS]
        if not any(typed):
            return None
        return {day: _stretches(words, WEEKDAYS[day]) for day, words in enumerate(typed)}


def written(stretches: Sequence[tuple[time, time]]) -> str:
    if (MIDNIGHT, MIDNIGHT) in stretches:
        return "all day"
    return ", ".join(f"{filters.clock(start)} to {filters.clock(end)}" for start, end in stretches)


def _stretches(words: str, field: str) -> list[tuple[time, time]]:
    if words in _NEVER | _ALL_DAY:
        return [(MIDNIGHT, MIDNIGHT)] if words in _ALL_DAY else []
    day = field.title()
    parts = re.split(r"[,;&]|\band\b", text.one_line(words, f"entry for {day}", 200, field=field))
    if len(parts) > MAX_STRETCHES:
        raise Refusal("too_many", f"Give {day} {MAX_STRETCHES} stretches at most.", field=field)
    stretches = []
    for part in filter(str.strip, parts):
        ends = re.split(r"[-–—]|\b(?:to|until|till)\b", part.strip().removeprefix("from "))
        clocks = [clock for end in ends if (clock := _clock(end)) is not None]
        if len(ends) != 2 or len(clocks) != 2:
            raise Refusal("unclear", f"Write {day}'s hours like 9 am to 5 pm.", field=field)
        start, end = clocks
        if end <= start and end != MIDNIGHT and not re.search(r"a\.?m|^\s*0", ends[1]):
            sentence = f"Add am or pm to {day}'s hours, like 9 am to 5 pm."
            raise Refusal("unclear", sentence, field=field)
        stretches.append((start, end))
    return stretches


def _clock(words: str) -> time | None:
    return MIDNIGHT if words.strip() == "24:00" else parse_clock(words.strip()[:40])


class BusyForm(Form):
    day = DayField("Day")
    start = StringField("From", description="Such as 2 pm", filters=[trimmed])
    end = StringField("Until", description="Such as 4.30 pm", filters=[trimmed])
    last_day = DayField("Last day, if it goes on for longer")
    note = StringField("Note (optional)", description="Nobody else in your household sees this.")

    def period(self, zone: tzinfo) -> tuple[datetime, datetime]:
        first = self.day.data
        if first is None:
            raise Refusal("empty", "Choose the day.", field="day")
        last = self.last_day.data or first
        if last < first:
            raise Refusal("unclear", "The last day must not be before the first.", field="last_day")
        start, end = self._time("start"), self._time("end")
        last += timedelta(days=end == MIDNIGHT)
        if (last, end) <= (first, start):
            sentence = (
                "It must end after it starts. Add am or pm, or a last day if it is overnight."
            )
            raise Refusal("ends_too_soon", sentence, field="end")
        return datetime.combine(first, start, zone), datetime.combine(last, end, zone)

    def _time(self, field: str) -> time:
        clock = _clock(self[field].data) if self[field].data else MIDNIGHT
        if clock is None:
            sentence = f"Write '{self[field].label.text}' as a time, such as 2 pm or 14:00."
            raise Refusal("unclear", sentence, field=field)
        return clock


class FeedForm(Form):
    address = StringField(
        "The calendar's private address",
        [InputRequired("Paste the calendar's address.")],
        description="It begins with https:// or webcal://.",
        filters=[trimmed],
    )
    name = StringField("What to call it (optional)", description="Such as Work")


class UploadForm(Form):
    file = FileField("Calendar file (.ics)", [FileRequired("Choose a calendar file.")])


class ConditionsForm(Form):
    conditions = TextAreaField(
        "Your conditions", description="One on each line, such as: needs the car"
    )

    def lines(self) -> list[str]:
        typed = filter(str.strip, (self.conditions.data or "").splitlines())
        return [text.one_line(line, "condition", 60, field="conditions") for line in typed]
