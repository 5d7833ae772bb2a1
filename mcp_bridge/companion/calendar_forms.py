"""The calendar page's forms, which take times as people type them."""

import re
from collections.abc import Sequence
from datetime import datetime, time, timedelta, tzinfo
from itertools import pairwise, product
from typing import Any

from flask_wtf.file import FileField, FileRequired
from wtforms import SelectField, StringField, TextAreaField
from wtforms.validators import InputRequired

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import filters, typed_times
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.fields import DayField, am_or_pm
from mcp_bridge.companion.forms import Form, trimmed
from mcp_bridge.household import text
from mcp_bridge.personal.tables import Source
from mcp_bridge.personal.timetable import Hours

MIDNIGHT, NOON = time(0), time(12)
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
MAX_STRETCHES = 6

_ALL_DAY = {"all day", "any time", "anytime"}
_NEVER = {"", "no", "none", "never", "-"}


class HoursForm(EditingForm):
    monday = StringField("Monday")
    tuesday = StringField("Tuesday")
    wednesday = StringField("Wednesday")
    thursday = StringField("Thursday")
    friday = StringField("Friday")
    saturday = StringField("Saturday")
    sunday = StringField("Sunday")

    @classmethod
    def showing(cls, hours: Hours | None) -> "HoursForm":
        return cls(data={WEEKDAYS[day]: format_hours(each) for day, each in (hours or {}).items()})

    def validate(self, extra_validators: Any = None) -> bool:
        """Also read each day, so that all errors are shown at once."""
        super().validate(extra_validators)
        for name in WEEKDAYS:
            with self.showing_refusals():
                _parse_day(self._typed(name), name)
        return not self.errors

    def hours(self) -> Hours | None:
        """Return the typed hours, or None if every day was left empty."""
        typed = [self._typed(name) for name in WEEKDAYS]
        if not any(typed):
            return None
        return {day: _parse_day(words, WEEKDAYS[day]) for day, words in enumerate(typed)}

    def _typed(self, name: str) -> str:
        return str(self[name].data or "").strip().lower()


def format_hours(stretches: Sequence[tuple[time, time]]) -> str:
    if (MIDNIGHT, MIDNIGHT) in stretches:
        return "all day"
    return ", ".join(f"{filters.clock(start)} to {filters.clock(end)}" for start, end in stretches)


def _parse_day(words: str, field: str) -> list[tuple[time, time]]:
    if words in _NEVER | _ALL_DAY:
        return [(MIDNIGHT, MIDNIGHT)] if words in _ALL_DAY else []
    day = field.title()
    parts = re.split(r"[,;&]|\band\b", text.one_line(words, f"entry for {day}", 200, field=field))
    if len(parts) > MAX_STRETCHES:
        raise Refusal("too_many", f"Give {day} {MAX_STRETCHES} stretches at most.", field=field)
    choices = [_parse_stretch(part, field) for part in parts if part.strip()]
    whole_days = list(product(*choices))
    # The 7 to 8.30 that is written before an afternoon's hours is in the morning.
    ordered = [each for each in whole_days if all(a[1] <= b[0] for a, b in pairwise(each))]
    meant, *others = ordered or whole_days
    if others:
        raise Refusal("unclear", f"Add am or pm to {day}'s hours, like 7 pm to 9 pm.", field=field)
    return [(start, end) for start, end in meant]


def _parse_stretch(stretch: str, field: str) -> list[typed_times.Reading]:
    ends = re.split(r"[-–—]|\b(?:to|until|till)\b", stretch.strip().removeprefix("from "))
    times = [typed for end in ends if (typed := typed_times.read(end))]
    if len(ends) != 2 or len(times) != 2:
        raise Refusal("unclear", f"Write {field.title()}'s hours like 9 am to 5 pm.", field=field)
    readings = typed_times.in_order(times)
    start, end = readings[0]
    if start >= end >= NOON:
        sentence = f"{field.title()}'s hours must end after they start. Check each am and pm."
        raise Refusal("unclear", sentence, field=field)
    return readings


class BusyForm(Form):
    day = DayField("Day", [InputRequired("Choose the day.")])
    start = StringField("From", description="Such as 2 pm", filters=[trimmed])
    end = StringField("Until", description="Such as 4.30 pm", filters=[trimmed])
    last_day = DayField("Last day, if it goes on for longer")
    note = StringField("Note (optional)", description="Nobody else in your household sees this.")

    def validate(self, extra_validators: Any = None) -> bool:
        """Also read each time, so that all errors are shown at once."""
        super().validate(extra_validators)
        for field in ("start", "end"):
            with self.showing_refusals():
                self._typed(field)
        return not self.errors

    def period(self, zone: tzinfo) -> tuple[datetime, datetime]:
        first = self.day.data
        assert first
        last = self.last_day.data or first
        if last < first:
            raise Refusal("unclear", "The last day must not be before the first.", field="last_day")
        start, end = self._times(on_one_day=last == first)
        if end == MIDNIGHT or (typed_times.ends_next_day(start, end) and not self.last_day.data):
            last += timedelta(days=1)
        if (last, end) <= (first, start):
            sentence = (
                "It must end after it starts. Add am or pm, or a last day if it is overnight."
            )
            raise Refusal("ends_too_soon", sentence, field="end")
        return datetime.combine(first, start, zone), datetime.combine(last, end, zone)

    def _times(self, *, on_one_day: bool) -> typed_times.Reading:
        """Return the start and end times. Only on one day can one settle the other's am or pm."""
        start, end = self._typed("start"), self._typed("end")
        readings: list[typed_times.Reading]
        if not (self.start.data and self.end.data):
            readings = list(product(start.likely, end.likely))
        elif on_one_day:
            readings = typed_times.in_order([start, end])
        else:
            readings = list(product(start.possible, end.possible))
        for field, meanings in zip(("start", "end"), zip(*readings, strict=True), strict=True):
            if len(set(meanings)) > 1:
                sentence = f"{self[field].label.text}: {am_or_pm(set(meanings))}"
                raise Refusal("unclear", sentence, field=field)
        return readings[0]

    def _typed(self, field: str) -> typed_times.TypedTime:
        typed = typed_times.read(self[field].data or "midnight")
        if typed is None:
            sentence = f"Write '{self[field].label.text}' as a time, such as 2 pm or 14:00."
            raise Refusal("unclear", sentence, field=field)
        return typed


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
    replaces = SelectField("This file is", default="", validate_choice=False)

    def __init__(self, uploads: Sequence[Source], replaces: str) -> None:
        super().__init__(replaces=replaces)
        fresh_copies = {each.id: f"A fresh copy of {each.name}" for each in uploads}
        self.replaces.choices = {"": "Another calendar", **fresh_copies}


class ConditionsForm(EditingForm):
    conditions = TextAreaField(
        "Your conditions", description="One on each line, such as: needs the car"
    )

    def lines(self) -> list[str]:
        typed = filter(str.strip, (self.conditions.data or "").splitlines())
        return [text.one_line(line, "condition", 60, field="conditions") for line in typed]
