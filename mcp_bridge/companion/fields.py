"""Fields for times, lengths, days and zones. They read what people type, and show it back."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from wtforms import DateField, Field, SelectField
from wtforms.validators import InputRequired, ValidationError
from wtforms.widgets import TextInput

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import filters, typed_times
from mcp_bridge.language.lengths import parse_minutes

YEARS = range(2000, 2200)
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

    def process_formdata(self, values: list[str]) -> None:
        self.data = None
        if not (values and values[0].strip()):
            return
        try:
            day = date.fromisoformat(values[0].strip())
        except ValueError:
            day = None
        if day is None or day.year not in YEARS:
            raise ValueError(_named(self, "choose a real date."))
        self.data = day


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
