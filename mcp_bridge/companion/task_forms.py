"""The forms for tasks. Fields have the household's names, so a refusal shows by its field."""

import secrets
from datetime import date, datetime, time, timedelta
from typing import Any, get_args

from wtforms import BooleanField, HiddenField, RadioField, SelectField, StringField, TextAreaField

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context, filters
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.fields import ClockField, DayField, LengthField, moment
from mcp_bridge.companion.forms import CheckboxesField, Form, checked_by
from mcp_bridge.contract.common import Repeat, Weekday
from mcp_bridge.household import members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Role, Task
from mcp_bridge.household.tasks import details, records, series, timing
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.household.tasks.rescheduling import NewDays

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
DAY_NAMES = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
REPEATS = {
    "": ("Just once", None),
    "daily": ("Every day", Repeat(every="day")),
    "weekdays": ("Every weekday", Repeat(every="week", weekdays=list(WEEKDAYS[:5]))),
    "weekly": ("Every week", Repeat(every="week")),
    "fortnightly": ("Every other week", Repeat(every="week", interval=2)),
    "monthly": ("Every month", Repeat(every="month")),
}
MOMENTS = ("start", "earliest", "deadline")
NIGHT_ENDS = time(6)
SETTINGS = ("optional", "fixed", "needs_driver", "needs_nearby")


def scope_field(label: str) -> RadioField:
    choices = {"one": "Just this one", "series": "All that are still to come"}
    return RadioField(label, choices=choices, default="one")


class OnePageForm(Form):
    """A short form that is a whole page: `tasks/question.html`. `verb` is on its button."""

    heading: str
    lede: str
    verb: str


class RepeatForm(Form):
    repeats = SelectField(
        "How often?", choices={key: label for key, (label, _) in REPEATS.items()}, default=""
    )
    weekdays = CheckboxesField(
        "On which days?",
        choices=dict(zip(WEEKDAYS, DAY_NAMES, strict=True)),
        description="For a weekly repeat, or to add to “Every weekday”.",
    )
    last_day = DayField("Last day", description="Leave it empty to go on for good.")

    def repeat(self) -> Repeat | None:
        repeat, days, last_day = self._how_often(), self.weekdays.data, self.last_day.data
        if days and repeat and repeat.every != "week":
            sentence = "Days go with a weekly repeat. Untick them, or choose “Every week”."
            raise Refusal("bad_repeat", sentence, field="weekdays")
        if days:
            repeat = repeat or Repeat(every="week")
            days = list({*repeat.weekdays, *days})
            repeat = Repeat(every="week", interval=repeat.interval, weekdays=days)
        if last_day and not repeat:
            sentence = "A last day goes with a repeat. Clear it, or choose how often."
            raise Refusal("bad_repeat", sentence, field="last_day")
        return repeat and repeat.model_copy(update={"last_day": last_day})

    def drop_repeat(self) -> None:
        del self.repeats, self.weekdays, self.last_day

    def _how_often(self) -> Repeat | None:
        return REPEATS[self.repeats.data][1]


class NewDaysForm(RepeatForm, OnePageForm, EditingForm):
    heading, lede, verb = "Change the days", "For all that are still to come.", "Save the days"

    first_day = DayField("New first day", description="Leave it empty to carry on from now.")

    def __init__(self, current: Repeat) -> None:
        plain = Repeat(every=current.every, interval=current.interval)
        self.offered = {
            key: repeat for key, (_, repeat) in REPEATS.items() if repeat and not repeat.weekdays
        }
        if plain not in self.offered.values():  # One that was made by voice, such as every 3 days.
            self.offered["own"] = plain
        key = next(key for key, repeat in self.offered.items() if repeat == plain)
        super().__init__(
            data={"repeats": key, "weekdays": current.weekdays, "last_day": current.last_day}
        )
        self.weekdays.description = "For a weekly repeat."
        self.repeats.choices = {
            key: filters.sentence(text.repeating(each)) for key, each in self.offered.items()
        }

    def days(self) -> NewDays:
        repeat = self.repeat()
        assert repeat
        return NewDays(repeat=repeat, first_day=self.first_day.data)

    def _how_often(self) -> Repeat:
        return self.offered[self.repeats.data]


class JobForm(RepeatForm):
    """The fields that a task and a request share: what, when and where."""

    nonce = HiddenField(default=secrets.token_urlsafe)
    title = StringField(
        "What needs doing?",
        [checked_by(details.checked_title)],
        description="Such as “bring the package in”.",
    )
    day = DayField("Day")
    start = ClockField("Time", description="Such as 3.30pm")
    minutes = LengthField("How long?", description="Such as 20 minutes", may_be_hours=True)
    place = StringField("Where?")

    def validate(self, extra_validators: Any = None) -> bool:
        """Also check the fields against each other, so that all errors are shown at once."""
        super().validate(extra_validators)
        if "repeats" in self and self.errors.keys().isdisjoint(("repeats", "weekdays", "last_day")):
            with self.showing_refusals():
                self.repeat()
        if self.errors.keys().isdisjoint(("day", "repeats", *MOMENTS)):
            with self.showing_refusals():
                self.job()
        return not self.errors

    def job(self) -> dict[str, Any]:
        if self.day.data and not any(self[name].data for name in MOMENTS if name in self):
            sentence = "Give a time as well, or clear the day if any time will do."
            raise Refusal("needs_time", sentence, field="start")
        return {
            "title": self.title.data or "",
            "start": self.moment_of("start"),
            "minutes": self.minutes.data,
            "place": self.place.data or None,
        }

    def moment_of(self, name: str) -> datetime | None:
        if self[name].data is None:
            return None
        return moment(self.day.data or self._evident_day(), self[name].data, context.zone(), name)

    def _evident_day(self) -> date:
        """Return today or, for a repeat whose time has passed, the day to count from instead."""
        now, given = context.now(), ("start", "deadline", "earliest")
        clock = next(self[name].data for name in given if name in self and self[name].data)
        if clock >= now.time().replace(second=0, microsecond=0):
            return now.date()
        repeat = self.repeat() if "repeats" in self else None
        if repeat and (repeat.weekdays or repeat.every == "day"):
            return now.date() + timedelta(days=1)
        raise Refusal("needs_day", "Choose the day: that time has passed today.", field="day")


class TaskForm(JobForm, EditingForm):
    scope = scope_field("Which should change?")
    earliest = ClockField("Can start from", opens=True)
    deadline = ClockField("Must be done by", closes=True)
    setup_minutes = LengthField("Time to get ready")
    fixed = BooleanField("It can’t be moved")
    optional = BooleanField("It can be dropped on a hard day")
    after = CheckboxesField("What must be done first?")
    needs_driver = BooleanField("It needs someone who drives")
    needs_nearby = BooleanField("It needs someone who lives nearby")
    child_id = SelectField(
        "Which child is it for?",
        default="",
        description="Only those who may collect them are asked.",
    )
    eligible = CheckboxesField("Only these people", description="With none ticked, anyone may.")

    def __init__(self, act: Act, task: Task | None = None) -> None:
        self.shown = _values_of(act, task) if task else {}
        self.was_moved_alone = bool(task and task.series_id and series.was_moved(act, task))
        super().__init__(data=self.shown)
        people = members.present(act)
        children = {each.id: each.name for each in people if each.role == Role.CHILD}
        self.child_id.choices = {"": "None", **children}
        self.eligible.choices = {each.id: each.name for each in people if each.has_account}
        self.after.choices = _could_come_first(act, task)
        if task:
            self.drop_repeat()
        if not (task and task.series_id):
            del self.scope

    @property
    def whole_series(self) -> bool:
        return "scope" in self and self.scope.data == "series"

    def moment_of(self, name: str) -> datetime | None:
        """Read a deadline of midnight, or in the small hours after a later start, as that night."""
        at, opens = super().moment_of(name), self.start.data or self.earliest.data
        if at is None or name != "deadline" or at.time() >= NIGHT_ENDS:
            return at
        is_next_day = at.time() == time() or (opens is not None and at.time() < opens)
        return at + timedelta(days=is_next_day)

    def details(self) -> Details:
        given = self.job() | {name: self[name].data for name in SETTINGS}
        given |= {
            "earliest": self.moment_of("earliest"),
            "deadline": self.moment_of("deadline"),
            "setup_minutes": self.setup_minutes.data or 0,
            "after": self.after.data or [],
            "child_id": self.child_id.data or None,
            "eligible": self.eligible.data or None,
        }
        changed = {name: value for name, value in given.items() if self._was_set(name)}
        if self.whole_series and self.was_moved_alone and not changed:
            return Details(start=given["start"])  # The rest are to follow it.
        return Details(**changed)

    def _was_set(self, name: str) -> bool:
        """Return False for a field left as shown, whose stored value may be finer than it shows."""
        if not self.shown or (name in MOMENTS and self.day.data != self.shown["day"]):
            return True
        if name in ("after", "eligible"):
            offered = set(self[name].choices)
            return set(self[name].data or ()) != offered.intersection(self.shown[name])
        return bool(self[name].data != self.shown[name])


class PauseForm(OnePageForm):
    heading, lede, verb = "Pause the repeat", "It starts again by itself.", "Pause it"

    since = DayField("First day off", description="Leave it empty to pause from now.")
    until = DayField("First day back", description="Nothing piles up while it is paused.")

    def first_day_back(self) -> date:
        until: date | None = self.until.data
        if until is None or until <= (self.since.data or context.now().date()):
            sentence = "Choose a first day back that comes after the pause begins."
            raise Refusal("needs_day", sentence, field="until")
        return until


class StandInForm(OnePageForm):
    heading, verb = "Someone else agreed", "Note it"
    lede = "It is shown as your word, and the owner stays the same. No name removes a note."

    name = StringField("Who agreed?", description="Such as a neighbour who said yes on the phone.")
    noted_when_opened = HiddenField()


class DisputeForm(OnePageForm):
    heading, verb = "Dispute the report", "Dispute it"
    lede = "The task is reopened, with the same owner."

    reason = TextAreaField("What is wrong?", description="These words are sent as you write them.")


class ReasonForm(DisputeForm):
    heading, lede, verb = "Say what is wrong", "", "Send the reason"


def day_and_time(at: datetime | None) -> tuple[date | None, time | None]:
    if at is None:
        return None, None
    local = filters.local(at)
    return local.date(), local.time().replace(second=0, microsecond=0)


def _values_of(act: Act, task: Task) -> dict[str, Any]:
    last_moment = task.deadline and task.deadline - timedelta.resolution  # Midnight ends a day.
    return {
        **{name: getattr(task, name) for name in ("title", "minutes", *SETTINGS)},
        **{name: day_and_time(getattr(task, name))[1] for name in MOMENTS},
        "day": day_and_time(task.start or task.earliest or last_moment)[0],
        "place": details.place_name(act, task.place_id) or "",
        "setup_minutes": task.setup_minutes or None,
        "after": task.after,
        "child_id": task.child_id or "",
        "eligible": task.eligible or [],
    }


def _could_come_first(act: Act, task: Task | None) -> dict[str, str]:
    """Return the other tasks of the same day, which is today for a task that has none yet."""
    begins = timing.midnight(act, timing.day_of(task, act.me.zone) if task else None)
    return {
        other.id: f"{filters.sentence(other.title)}, {filters.when(other.start)}"
        for other in records.between(act, begins, begins + timedelta(days=1))
        if other is not task and other.start
    }
