"""Checks the details that a member can give for a task, which exclude its owner and state."""

from datetime import date, datetime, timedelta
from typing import Any

from pydantic import BaseModel, ConfigDict

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import places, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Place, Role, Task
from mcp_bridge.household.tasks import about, timing

TITLE_LIMIT = 200
LONGEST_MINUTES = 24 * 60
FURTHEST_AHEAD = timedelta(days=3 * 365)
FURTHEST_BACK = timedelta(days=1)

_PAGE_ONLY = {"needs_driver", "needs_nearby", "child_id", "eligible"}


class Details(BaseModel):
    """A task's details. Only fields that were given count: None clears, and leaving out keeps."""

    model_config = ConfigDict(extra="forbid")

    title: str = ""
    start: datetime | None = None
    day: date | None = None  # for a task with a day and no time
    minutes: int | None = None
    place: str | None = None
    setup_minutes: int = 0
    earliest: datetime | None = None
    deadline: datetime | None = None
    after: list[str] = []
    optional: bool = False
    fixed: bool = False
    needs_driver: bool = False
    needs_nearby: bool = False
    child_id: str | None = None
    eligible: list[str] | None = None
    about_ids: list[str] | None = None  # or names, until they are checked

    @classmethod
    def of(cls, **values: Any) -> "Details":
        """Return the details in a tool's arguments, where None means "not given"."""
        if type(values.get("start")) is date:
            day = values.pop("start")
            _require_same_day(day, values.get("day"))
            values["day"] = day
        values.setdefault("about_ids", values.pop("about", None))
        return cls(**{name: value for name, value in values.items() if value is not None})

    @property
    def given(self) -> dict[str, Any]:
        return self.model_dump(exclude_unset=True)


def checked(act: Act, details: Details, task: Task | None = None) -> Details:
    """Return the details tidied and zoned, or refuse. With a `task`, keep only what differs."""
    given = details.given
    if "title" in given or task is None:
        given["title"] = checked_title(details.title)
    if "place" in given:
        given["place"] = text.optional_line(details.place, "place", places.NAME_LIMIT)
    for name in ("start", "earliest", "deadline"):
        if moment := given.get(name):
            given[name] = moment.replace(tzinfo=moment.tzinfo or act.me.zone)
    if start := given.get("start"):
        _require_same_day(start.date(), given.pop("day", None))
    elif given.get("day") and task:
        given["start"] = None
    if details.about_ids and details.about_ids != getattr(task, "about_ids", None):
        given["about_ids"] = about.ids_of(act, details.about_ids)
    if task:
        given = {
            name: value for name, value in given.items() if value != _stored_value(act, task, name)
        }
    if given.keys() & _PAGE_ONLY and act.actor.channel != "page":
        raise Refusal("page_only", "Who may do a task is set on the Family Relay page.")
    _check_times_and_lengths(act, given)
    _check_people(act, given)
    _check_window(given, task)
    _check_order(act, given.get("after", []), task)
    return Details(**given)


def checked_title(title: str | None) -> str:
    return text.one_line(title or "", "task", TITLE_LIMIT, field="title")


def columns(act: Act, details: Details) -> dict[str, Any]:
    """Return the task's columns for checked details, adding the place if it is a new one."""
    given = details.given
    if "place" in given:
        name = given.pop("place")
        given["place_id"] = name and places.find_or_add(act, name).id
    return given


def place_name(act: Act, place_id: str | None) -> str | None:
    return act.session.get_one(Place, place_id).name if place_id else None


def check_day(act: Act, day: date | None, field: str) -> None:
    if day and abs(day - act.now.date()) > FURTHEST_AHEAD:
        raise Refusal("too_far_ahead", "That is more than three years away.", field=field)


def _require_same_day(of_start: date, day: date | None) -> None:
    if day and day != of_start:
        sentence = "The start and the day are different days. Give only one of them."
        raise Refusal("bad_window", sentence, field="day")


def _stored_value(act: Act, task: Task, name: str) -> Any:
    return place_name(act, task.place_id) if name == "place" else getattr(task, name)


def _check_times_and_lengths(act: Act, given: dict[str, Any]) -> None:
    for name in ("start", "earliest", "deadline"):
        if (moment := given.get(name)) and moment < act.now - FURTHEST_BACK:
            raise Refusal("in_the_past", "That time has already passed.", field=name)
        if moment and moment > act.now + FURTHEST_AHEAD:
            raise Refusal("too_far_ahead", "That is more than three years away.", field=name)
    if (day := given.get("day")) and day < timing.today(act) - FURTHEST_BACK:
        raise Refusal("in_the_past", "That day has already passed.", field="day")
    check_day(act, day, "day")
    for name in ("minutes", "setup_minutes"):
        if not 0 <= (given.get(name) or 0) <= LONGEST_MINUTES:
            raise Refusal("bad_length", "A length must be between 0 and 24 hours.", field=name)


def _check_people(act: Act, given: dict[str, Any]) -> None:
    if not set(given.get("eligible") or ()) <= act.members.keys():
        raise Refusal("unknown_person", "Choose people from this household.", field="eligible")
    if child_id := given.get("child_id"):
        child = act.members.get(child_id)
        if child is None or child.role != Role.CHILD:
            raise Refusal("unknown_person", "Choose a child in this household.", field="child_id")


def _check_window(given: dict[str, Any], task: Task | None) -> None:
    if not given.keys() & {"earliest", "deadline"}:
        return
    start, minutes, earliest, deadline = (
        given.get(name, getattr(task, name, None))
        for name in ("start", "minutes", "earliest", "deadline")
    )
    first = start or earliest
    if earliest and start and start < earliest:
        raise Refusal("bad_window", "The task starts before its earliest time.", field="earliest")
    if deadline and first and timing.end_of(first, minutes) > deadline:
        raise Refusal("bad_window", "The task would end after its deadline.", field="deadline")


def _check_order(act: Act, after: list[str], task: Task | None) -> None:
    """Refuse if a task that must come first is unknown, or in turn waits for `task`."""
    waiting, seen = list(after), set()
    while waiting:
        earlier_id = waiting.pop()
        earlier = act.session.get(Task, earlier_id)
        if earlier is None or earlier.household_id != act.household.id:
            raise Refusal("not_found", "I can't find the task that comes first.", field="after")
        if task and earlier.id == task.id:
            raise Refusal("cycle", "Those tasks would each wait for the other.", field="after")
        seen.add(earlier_id)
        waiting += set(earlier.after) - seen
