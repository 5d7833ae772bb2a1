"""Fields for times, lengths, days and zones. They read what people type, and show it back."""

from datetime import UTC, date, datetime, time
from functools import cache
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from wtforms import DateField, Field, SelectField
from wtforms.validators import InputRequired
from wtforms.widgets import TextInput

from mcp_bridge.companion import filters
from mcp_bridge.language.lengths import parse_minutes
from mcp_bridge.language.times import parse_clock
from mcp_bridge.refusal import Refusal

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
    """Empty is None. Anything that cannot be read is an error that gives an example."""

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
            raise ValueError(f"{self.label.text.rstrip('?')}: write it like {self.example}.")

    def _value(self) -> str:
        if self.raw_data:
            return str(self.raw_data[0])
        return "" if self.data is None else self.write(self.data)


class ClockField(_TypedField):
    example = "3.30pm or 15:30"

    def read(self, typed: str) -> time | None:
        return parse_clock(typed)

    def write(self, value: time) -> str:
        return filters.clock(value)


class LengthField(_TypedField):
    example = "20 minutes or 1 hour"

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
            raise ValueError(f"{self.label.text.rstrip('?')}: choose a real date.")
        self.data = day


class ZoneField(SelectField):  # type: ignore[misc]
    def __init__(self, label: str = "Time zone", **options: Any) -> None:
        chosen = InputRequired("Choose the nearest city that keeps the same time.")
        super().__init__(label, [chosen], choices={}, validate_choice=False, **options)

    def post_process(self, formdata: Any = None) -> None:
        """Offers the current zone even if the list has it under another name."""
        super().post_process(formdata)
        current = {self.data: _zones().get(self.data, self.data)} if self.data else {}
        self.choices = {"": "Choose a city"} | _zones() | current


@cache
def _zones() -> dict[str, str]:
    """By city, so that typing its first letters in the list finds it."""
    labels = {
        zone: f"{filters.city(zone)} ({region})"
        for zone in sorted(available_timezones())
        if (region := zone.partition("/")[0]) in REGIONS
    }
    return dict(sorted(labels.items(), key=lambda entry: entry[1]))


def moment(day: date, clock: time, zone: ZoneInfo, field: str) -> datetime:
    """That time on that day, unless the clocks skip it."""
    local = datetime.combine(day, clock, zone)
    if local.astimezone(UTC).astimezone(zone).time() != clock:
        sentence = f"The clocks go forward that night, so there is no {filters.clock(clock)}."
        raise Refusal("no_such_time", f"{sentence} Choose another time.", field=field)
    return local
