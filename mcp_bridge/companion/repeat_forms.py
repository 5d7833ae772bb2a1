"""The fields that say how a task repeats: one list of choices, and what a choice goes on to ask."""

from dataclasses import dataclass, replace
from typing import Any, get_args

from pydantic import ValidationError
from wtforms import Field, SelectField

from mcp_bridge.common import repeat_words
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import filters
from mcp_bridge.companion.fields import ClocksField, DayField, Period, PeriodField
from mcp_bridge.companion.forms import CheckboxesField, Form
from mcp_bridge.contract.common import Repeat, Weekday

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
DAY_NAMES = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
WEEKS_OF_A_MONTH = {1: "First", 2: "Second", 3: "Third", 4: "Fourth", 5: "Fifth", -1: "Last"}
REPEAT_FIELDS = ("repeats", "period", "times", "on_for", "off_for", "nth", "weekdays", "last_day")


@dataclass(frozen=True)
class Choice:
    """One answer to "How often?". `asks` names the fields that complete its `rule`."""

    label: str
    rule: Repeat
    asks: tuple[str, ...] = ()


_DAILY, _WEEKLY, _MONTHLY = Repeat(every="day"), Repeat(every="week"), Repeat(every="month")
CHOICES = {
    "daily": Choice("Every day", _DAILY),
    "times": Choice("Several times a day", _DAILY, ("times",)),
    "alternate": Choice("Every other day", Repeat(every="day", interval=2)),
    "weekdays": Choice("Every weekday", Repeat(every="week", weekdays=list(WEEKDAYS[:5]))),
    "weekly": Choice("Every week", _WEEKLY),
    "fortnightly": Choice("Every other week", Repeat(every="week", interval=2)),
    "monthly": Choice("Monthly, on the same date", _MONTHLY),
    "nth": Choice("Monthly, such as the first Tuesday", _MONTHLY, ("nth", "weekdays")),
    "month_end": Choice("Monthly, on the last day", Repeat(every="month", month_days=[-1])),
    "yearly": Choice("Every year", Repeat(every="year")),
    "period": Choice("Every few hours, days or weeks", _DAILY, ("period",)),
    "cycle": Choice("Some days on, then some off", _DAILY, ("on_for", "off_for")),
}
_MISSING = {
    "times": "Give the times of day, such as 8am and 8pm.",
    "nth": "Tick which one of the month it is, such as the first.",
    "weekdays": "Tick the day of the week.",
    "period": "Say how far apart they are, such as 8 hours.",
    "on_for": "Say how long it is on for, such as 3 weeks.",
    "off_for": "Say how long it is off for, such as 1 week.",
}


class RepeatForm(Form):
    """Everything that is filled in becomes part of the repeat, or is refused. None is ignored."""

    choices = CHOICES

    repeats = SelectField(
        "How often?",
        choices={"": "Just once"} | {key: choice.label for key, choice in CHOICES.items()},
        default="",
    )
    period = PeriodField("How far apart?", description="Such as 8 hours, 3 days or 6 months")
    times = ClocksField("At what times?", description="Such as 8am and 8pm")
    on_for = PeriodField("On for", description="Such as 3 weeks", units=("day", "week"))
    off_for = PeriodField("Then off for", description="Such as 1 week", units=("day", "week"))
    nth = CheckboxesField("Which one of the month?", choices=WEEKS_OF_A_MONTH, coerce=int)
    weekdays = CheckboxesField(
        "On which days?", choices=dict(zip(WEEKDAYS, DAY_NAMES, strict=True))
    )
    last_day = DayField("Last day", description="Leave it empty to go on for good.")

    def repeat(self) -> Repeat | None:
        """Return the repeat that the fields add up to, or None for something that happens once."""
        if "repeats" not in self:
            return None
        key = self.repeats.data or ("weekly" if self.weekdays.data else "")
        choice = self.choices.get(key)
        self._check_fields_suit(choice)
        if choice is None:
            return None
        rule = dict(choice.rule) | {
            "weekdays": [*{*choice.rule.weekdays, *(self.weekdays.data or ())}],
            "nth": self.nth.data or [],
            "times": self.times.data or [],
            "last_day": self.last_day.data,
        }
        if self.last_day.data != choice.rule.last_day:
            rule["times_on_last_day"] = None
        if period := self.period.data:
            rule |= {"every": period.unit, "interval": period.number}
        if self.on_for.data and self.off_for.data:
            rule |= {"days_on": self.on_for.data.days, "days_off": self.off_for.data.days}
        if rule["weekdays"] and not rule["nth"]:
            if rule["every"] == "day" and choice.asks and not period:  # On those days only.
                rule["every"] = "week"
            elif rule["every"] != "week":
                sentence = "Days go with a weekly repeat. Untick them, or choose “Every week”."
                raise Refusal("bad_repeat", sentence, field="weekdays")
        try:
            return Repeat.model_validate(rule)
        except ValidationError as error:
            reason = filters.sentence(error.errors()[0]["msg"].removeprefix("Value error, "))
            raise Refusal("bad_repeat", reason, field=(*choice.asks, "repeats")[0]) from None

    @property
    def repeat_fields(self) -> list[Field]:
        return [self[name] for name in REPEAT_FIELDS]

    def drop_repeat(self) -> None:
        for name in REPEAT_FIELDS:
            del self[name]

    def _check_fields_suit(self, choice: Choice | None) -> None:
        """Refuse if a field that the choice needs is empty, or one that it cannot use is not."""
        asked = choice.asks if choice else ()
        for name in asked:
            if not self[name].data:
                raise Refusal("bad_repeat", _MISSING[name], field=name)
        if self.last_day.data and not choice:
            sentence = "A last day goes with a repeat. Clear it, or choose how often."
            raise Refusal("bad_repeat", sentence, field="last_day")
        spare = {"weekdays", "times"} if choice else set()
        if "period" in asked:  # The first Tuesday of every third month.
            spare.add("nth")
        for other in CHOICES.values():
            for name in other.asks:
                if self[name].data and name not in (*asked, *spare):
                    label = self[name].label.text
                    sentence = f"“{label}” goes with “{other.label}”. Clear it, or choose that."
                    raise Refusal("bad_repeat", sentence, field=name)


def showing(repeat: Repeat) -> tuple[dict[str, Choice], dict[str, Any]]:
    """Return the choices and the form's values that show a stored repeat.

    One that the list lacks, such as the 1st and 15th of the month, is added to it.
    """
    values = {name: getattr(repeat, name) for name in ("weekdays", "nth", "last_day")}
    values["times"] = repeat.times or None
    plain = Repeat(every=repeat.every, interval=repeat.interval, month_days=repeat.month_days)
    # The days are ticked on the form, so "Every weekday" would put back any that were unticked.
    choices = {key: choice for key, choice in CHOICES.items() if not choice.rule.weekdays}
    key = next((key for key, choice in choices.items() if choice.rule == plain), "period")
    if repeat.days_on and repeat.days_off:
        key = "cycle"
        choices[key] = Choice(choices[key].label, plain, choices[key].asks)
        on_for, off_for = Period.of_days(repeat.days_on), Period.of_days(repeat.days_off)
        values |= {"on_for": on_for, "off_for": off_for}
    elif key == "period" and repeat.month_days:
        key = "own"
        choices[key] = Choice(filters.sentence(repeat_words.how_often(plain)), plain)
    elif key == "period" or (repeat.nth and key != "monthly"):
        key, values["period"] = "period", Period(repeat.interval, repeat.every)
    elif repeat.nth or (repeat.times and key == "daily"):
        key = "nth" if repeat.nth else "times"
    # A course that ends partway through a day still does, unless its last day is changed.
    ending = repeat.model_dump(include={"last_day", "times_on_last_day"})
    choices[key] = replace(choices[key], rule=choices[key].rule.model_copy(update=ending))
    return choices, values | {"repeats": key}
