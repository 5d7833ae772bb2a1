"""Fields for times, lengths, days and zones. They read what people type, and show it back."""

import re
from calendar import monthrange
from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any, NamedTuple, Self
from zoneinfo import ZoneInfo, available_timezones

from wtforms import DateField, Field, SelectField
from wtforms.validators import InputRequired, ValidationError
from wtforms.widgets import TextInput

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted, listed
from mcp_bridge.companion import filters, typed_times
from mcp_bridge.language.lengths import parse_minutes
from mcp_bridge.language.numbers import read_number

YEARS = range(2000, 2200)
LONGEST_PERIOD = 365
REGIONS = [
    "Africa",
    "America",
    "Antarctica",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
]


class _TypedField(Field):  # type: ignore[misc]
    """A field that reads free text. Empty is None, and an error for the rest gives an example."""

    widget = TextInput()
    example = ""

    def read(self, typed: str) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        raise NotImplementedError

    def process_formdata(self, values: list[str]) -> None:
        typed = values[0].strip() if values else ""
        self.data = self.read(typed) if typed else None
        if typed and self.data is None:
            raise ValueError(_named(self, f"write it like {self.example}."))

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else self.write(self.data)


class ClockField(_TypedField):
    """A time of day. Where am or pm is left out and is not evident, it asks.

    If one of a form's times `opens` or `closes` a stretch, they are all read together, so that each
    settles the others. An `overnight` stretch is one that people usually sleep through.
    """

    example = "3.30pm or 15:30"

    def __init__(
        self,
        *args: Any,
        opens: bool = False,
        closes: bool = False,
        overnight: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(*args, **options)
        self.opens, self.closes, self.overnight = opens, closes, overnight
        self.typed: typed_times.TypedTime | None = None

    def read(self, typed: str) -> time | None:
        self.typed = typed_times.read(typed)
        return self.typed.likely[0] if self.typed else None

    def write(self, value: time) -> str:
        return filters.clock(value)

    def pre_validate(self, form: Iterable[Field]) -> None:
        if self.typed is None:
            return
        meant = self._meanings(self.typed, form)
        if len(meant) > 1:
            raise ValidationError(_named(self, am_or_pm(meant)))
        [self.data] = meant

    def _meanings(self, typed: typed_times.TypedTime, form: Iterable[Field]) -> set[time]:
        filled = [field for field in form if isinstance(field, ClockField) and field.typed]
        filled.sort(key=lambda field: field.closes - field.opens)
        if len(filled) < 2 or not (filled[0].opens or filled[-1].closes):
            return set(typed.alone)
        times = [field.typed for field in filled if field.typed]
        if filled[-1].overnight:
            readings = typed_times.overnight(*times)
        else:
            readings = typed_times.in_order(times, has_length=filled[-1].closes)
        return {reading[filled.index(self)] for reading in readings}


def am_or_pm(meanings: Iterable[time]) -> str:
    either = " or ".join(filters.clock(each) for each in sorted(meanings))
    return f"is that {either}? Add am or pm."


class ClocksField(_TypedField):
    """Several times of day. It asks about any whose am or pm is not evident."""

    example = "8am and 8pm"

    def read(self, typed: str) -> list[time] | None:
        times = set()
        for words in filter(str.strip, re.split(r"[,;&]|\band\b|(?<=[\d .][ap]m) ", typed.lower())):
            if (found := typed_times.read(words)) is None:
                return None
            if len(found.alone) > 1:
                raise ValueError(_named(self, am_or_pm(found.alone)))
            times.add(found.alone[0])
        return sorted(times) or None

    def write(self, value: list[time]) -> str:
        return listed(map(filters.clock, value))


class Period(NamedTuple):
    number: int
    unit: str

    @classmethod
    def of_days(cls, days: int) -> Self:
        return cls(days, "day") if days % 7 else cls(days // 7, "week")

    @property
    def days(self) -> int:
        """The length of a period of days or weeks."""
        return self.number * (7 if self.unit == "week" else 1)


class PeriodField(_TypedField):
    """A whole number of one of the `units`, such as "8 hours" or "three weeks"."""

    def __init__(
        self,
        *args: Any,
        units: tuple[str, ...] = ("hour", "day", "week", "month", "year"),
        **options: Any,
    ) -> None:
        super().__init__(*args, **options)
        self.units = units
        self.example = listed((f"3 {unit}s" for unit in units[:3]), "or")

    def read(self, typed: str) -> Period | None:
        found = re.fullmatch(r"(?:every )?(.*?) *(hour|day|week|month|year)s?", typed[:40].lower())
        if not found or found[2] not in self.units:
            return None
        words = ["1"] if found[1] in ("", "a", "an") else found[1].split()
        digits, taken = read_number(words, 0) or (words[0], 1)
        if taken < len(words) or not digits.isdecimal():
            return None
        if not 1 <= int(digits) <= LONGEST_PERIOD:
            raise ValueError(_named(self, f"give a number from 1 to {LONGEST_PERIOD}."))
        return Period(int(digits), found[2])

    def write(self, value: Period) -> str:
        return counted(*value)


class LengthField(_TypedField):
    """A number alone is minutes. If it is small and `may_be_hours`, the field asks which."""

    example = "20 minutes or 1 hour"

    def __init__(self, *args: Any, may_be_hours: bool = False, **options: Any) -> None:
        super().__init__(*args, **options)
        self.may_be_hours = may_be_hours

    def pre_validate(self, form: Iterable[Field]) -> None:
        if not (self.may_be_hours and self.raw_data and self.data and self.data < 10):
            return
        if parse_minutes(f"{self.raw_data[0]} hours"):
            either = f"{filters.duration(self.data)} or {filters.duration(self.data * 60)}"
            raise ValidationError(_named(self, f"is that {either}? Add minutes or hours."))

    def read(self, typed: str) -> int | None:
        return parse_minutes(typed)

    def write(self, value: int) -> str:
        return filters.duration(value)


class DayField(DateField):  # type: ignore[misc]
    data: date | None

    def __call__(self, **attributes: Any) -> Any:
        """Show a date that could not be read as text, since a browser's date box would drop it."""
        is_unread = self.data is None and self.raw_data and self.raw_data[0].strip()
        return TextInput()(self, **attributes) if is_unread else super().__call__(**attributes)

    def process_formdata(self, values: list[str]) -> None:
        self.data = None
        if not (values and (typed := values[0].strip())):
            return
        found = re.fullmatch(r"(\d{4})-(0[1-9]|1[0-2])-(0[1-9]|[1-9]\d)", typed)
        if found is None:
            raise ValueError(_named(self, "choose a real date, or write it like 2027-03-31."))
        year, month, day = map(int, found.groups())
        if year not in YEARS:
            raise ValueError(_named(self, f"choose a year from {YEARS[0]} to {YEARS[-1]}."))
        if day > (days := monthrange(year, month)[1]):
            has = f"{date(year, month, 1):%B %Y} has only {days} days"
            raise ValueError(_named(self, f"choose a real date. {has}."))
        self.data = date(year, month, day)


class ZoneField(SelectField):  # type: ignore[misc]
    def __init__(self, label: str = "Time zone", **options: Any) -> None:
        chosen = InputRequired("Choose the nearest city that keeps the same time.")
        super().__init__(label, [chosen], choices={}, validate_choice=False, **options)

    def post_process(self, formdata: Any = None) -> None:
        """Offer the current zone even if the list has it under another name."""
        super().post_process(formdata)
        current = {self.data: _zones().get(self.data, self.data)} if self.data else {}
        self.choices = {"": "Choose a city"} | _zones() | current


@cache
def _zones() -> dict[str, str]:
    """Return each zone's label, city first, so that typing a city's first letters finds it."""
    labels = {
        zone: f"{filters.city(zone)} ({region})"
        for zone in sorted(available_timezones())
        if (region := zone.partition("/")[0]) in REGIONS
    }
    return dict(sorted(labels.items(), key=lambda entry: entry[1]))


def moment(day: date, clock: time, zone: ZoneInfo, field: str) -> datetime:
    """Return that time on that day, or refuse if the clocks skip it."""
    local = datetime.combine(day, clock, zone)
    if local.astimezone(UTC).astimezone(zone).time() != clock:
        sentence = f"The clocks go forward that night, so there is no {filters.clock(clock)}."
        raise Refusal("no_such_time", f"{sentence} Choose another time.", field=field)
    return local


def _named(field: Field, complaint: str) -> str:
    return f"{field.label.text.rstrip('?')}: {complaint}"
