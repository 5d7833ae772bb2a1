"""The forms for tasks. Fields have the household's names, so a refusal shows by its field."""

import secrets
from datetime import date, datetime, time, timedelta
from typing import Any

from wtforms import BooleanField, HiddenField, RadioField, SelectField, StringField, TextAreaField

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import context, filters, repeat_forms
from mcp_bridge.companion.editing_form import EditingForm
from mcp_bridge.companion.fields import ClockField, DayField, LengthField, moment
from mcp_bridge.companion.forms import CheckboxesField, Form, checked_by
from mcp_bridge.companion.repeat_forms import REPEAT_FIELDS, RepeatForm
from mcp_bridge.contract.common import Repeat
from mcp_bridge.household import members
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Role, Task
from mcp_bridge.household.tasks import details, records, series, timing, views
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.household.tasks.rescheduling import NewDays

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


class NewDaysForm(RepeatForm, OnePageForm, EditingForm):
    heading, lede, verb = "Change the days", "For all that are still to come.", "Save the days"

    first_day = DayField("New first day", description="Leave it empty to carry on from now.")

    def __init__(self, current: Repeat) -> None:
        self.choices, values = repeat_forms.showing(current)
        super().__init__(data=values)
        self.repeats.choices = {key: choice.label for key, choice in self.choices.items()}

    def days(self) -> NewDays:
        repeat = self.repeat()
        assert repeat
        return NewDays(repeat=repeat, first_day=self.first_day.data)


class JobForm(RepeatForm):
    """The fields that a task and a request share: what, when, where and whom it is about."""

    nonce = HiddenField(default=secrets.token_urlsafe)
    title = StringField(
        "What needs doing?",
        [checked_by(details.checked_title)],
        description="Such as “bring the package in”.",
    )
    day = DayField("Day", description="For a repeat, its first day.")
    start = ClockField("Time", description="Such as 3.30pm, or leave it empty")
    minutes = LengthField("How long?", description="Such as 20 minutes", may_be_hours=True)
    place = StringField("Where?")
    about_ids = CheckboxesField(
        "Who is it about?", description="With nobody ticked, it is about whoever it names."
    )

    def offer_people(self, act: Act) -> None:
        self.about_ids.choices = {member.id: member.name for member in members.present(act)}

    def validate(self, extra_validators: Any = None) -> bool:
        """Also check the fields against each other, so that all errors are shown at once."""
        super().validate(extra_validators)
        if self.errors.keys().isdisjoint(REPEAT_FIELDS):
            with self.showing_refusals():
                self.repeat()
        if self.errors.keys().isdisjoint(("day", *REPEAT_FIELDS, *MOMENTS)):
            with self.showing_refusals():
                self.job()
        return not self.errors

    def job(self) -> dict[str, Any]:
        start, repeat = self.moment_of("start"), self.repeat()
        if start and repeat and repeat.times and start.time() not in repeat.times:
            sentence = f"{filters.clock(start)} is not one of the repeat's times. Add it there, or"
            raise Refusal("bad_repeat", f"{sentence} leave the time empty.", field="start")
        day = None if start else self.day.data
        if repeat and not (start or day):
            if not (_names_its_days(repeat) or repeat.has_times):
                raise Refusal("needs_day", "Choose the first day of the repeat.", field="day")
            day = context.now().date()
        return {
            "title": self.title.data or "",
            "start": start,
            "day": day,
            "about_ids": self.about_ids.data or None,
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
        if (repeat := self.repeat()) and _names_its_days(repeat):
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
        self.offer_people(act)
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
        if self.shown:
            given["about_ids"] = self.about_ids.data or []
        changed = {name: value for name, value in given.items() if self._was_set(name)}
        if self.whole_series and self.was_moved_alone and not changed:
            return Details(start=given["start"], day=given["day"])  # The rest are to follow it.
        return Details(**changed)

    def _was_set(self, name: str) -> bool:
        """Return False for a field left as shown, whose stored value may be finer than it shows."""
        if not self.shown or (name in MOMENTS and self.day.data != self.shown["day"]):
            return True
        if name == "day":  # Taking the time away leaves the day.
            return self._was_set("start")
        if name in ("after", "eligible", "about_ids"):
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


def _names_its_days(repeat: Repeat) -> bool:
    """Return True if it is plain which days a repeat falls on, even with no first day given."""
    return bool(repeat.weekdays or repeat.month_days or repeat.every == "day")


def _values_of(act: Act, task: Task) -> dict[str, Any]:
    last_moment = task.deadline and task.deadline - timedelta.resolution  # Midnight ends a day.
    return {
        **{name: getattr(task, name) for name in ("title", "minutes", *SETTINGS)},
        **{name: day_and_time(getattr(task, name))[1] for name in MOMENTS},
        "day": task.day or day_and_time(task.start or task.earliest or last_moment)[0],
        "about_ids": views.view(act, task).about_ids,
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
