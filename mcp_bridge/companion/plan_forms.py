"""The form for reporting a change to a plan. Each kind of change keeps the fields it needs."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta

from wtforms import SelectChoice, SelectField, StringField

from mcp_bridge.companion import context, filters, typed_times
from mcp_bridge.companion.fields import ClockField, DayField, LengthField, moment
from mcp_bridge.companion.forms import Form, trimmed
from mcp_bridge.contract.plans import Change, ChangeKind
from mcp_bridge.household import members, places
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Role, TaskState
from mcp_bridge.household.plans.facts import FURTHEST_AHEAD
from mcp_bridge.household.tasks import records, timing

WAKING_HOURS = (8, 21)


@dataclass(frozen=True)
class ChangePrompt:
    kind: ChangeKind
    title: str
    hint: str
    labels: dict[str, str]


_TASK, _WHO, _DAY = {"task": "Which task?"}, {"person": "Who?"}, {"day": "Which day?"}
_SPAN = {"start": "From (optional)", "end": "Until (optional)"}
_ASKED = (
    ChangePrompt(
        "late",
        "Someone is late",
        "Counted from when they were due to set out.",
        _WHO | {"minutes": "How late?"},
    ),
    ChangePrompt("out", "Someone is out", "For some hours, or the whole day.", _WHO | _DAY | _SPAN),
    ChangePrompt(
        "takes",
        "A task takes longer",
        "Or less time than you thought.",
        _TASK | {"minutes": "How long in all?"},
    ),
    ChangePrompt(
        "moves",
        "A task moves",
        "Others make room for it.",
        _TASK | _DAY | {"start": "New start time"},
    ),
    ChangePrompt(
        "added",
        "Fit in a new task",
        "A start alone is exact. With an end, it goes where it fits.",
        {"title": "What is it?", "minutes": "How long?", "place": "Where?"} | _DAY | _SPAN,
    ),
    ChangePrompt("done", "A task is done early", "Its time is free for something else.", _TASK),
    ChangePrompt("cancelled", "A task is cancelled", "Whoever has it is told.", _TASK),
)
QUESTIONS: dict[str, ChangePrompt] = {question.kind: question for question in _ASKED}


class ChangeForm(Form):
    person = SelectField()
    task = SelectField()
    title = StringField(filters=[trimmed])
    minutes = LengthField(description="Such as 25 minutes, or 1 hour.", may_be_hours=True)
    place = SelectField()
    day = DayField()
    start = ClockField()
    end = ClockField(closes=True)

    def __init__(self, act: Act, question: ChangePrompt) -> None:
        self.kind = question.kind
        super().__init__(
            person=act.me.id, day=None if self.kind == "moves" else context.now().date()
        )
        if self.kind == "moves":
            self.day.description = "Leave it empty to keep the task on its own day."
        people = [act.me] if act.me.role == Role.HELPER else members.present(act)
        self.person.choices = [
            SelectChoice(each.id, each.name) for each in people if each.has_account
        ]
        self.task.choices, self._task_days = [], {}
        for task in records.between(act, timing.midnight(act), act.now + FURTHEST_AHEAD):
            if task.start and task.state == TaskState.OPEN:
                label = f"{filters.sentence(task.title)}, {filters.when(task.start)}"
                self.task.choices.append(SelectChoice(task.id, label))
                self._task_days[task.id] = filters.local(task.start).date()
        known = [] if act.me.role == Role.HELPER else places.listed(act)
        self.place.choices = [
            SelectChoice("", "No place in particular"),
            *(SelectChoice(place.id, place.name) for place in known),
        ]
        for name in ("person", "task", "title", "minutes", "place", "day", "start", "end"):
            if name in question.labels:
                self[name].label.text = question.labels[name]
            else:
                del self[name]

    def change(self) -> Change:
        given = {name: value or None for name, value in self.data.items()}
        now = context.now()
        day = given.pop("day", None) or self._task_days.get(given.get("task") or "", now.date())
        start, end = (
            moment(day, clock, context.zone(), name) if (clock := given.pop(name, None)) else None
            for name in ("start", "end")
        )
        begins = start.time() if start else now.time() if day == now.date() else time()
        if end and typed_times.ends_next_day(begins, end.time()):
            end += timedelta(days=1)
        if day != now.date() and start is None and self.kind in ("out", "added"):
            midnight = datetime.combine(day, time(), context.zone())
            first, last = WAKING_HOURS if self.kind == "added" else (0, 24)
            start, end = midnight + timedelta(hours=first), end or midnight + timedelta(hours=last)
        return Change.model_validate(given | {"kind": self.kind, "start": start, "end": end})
