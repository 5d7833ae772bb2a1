"""Exactly what is asked, of whom and in what order: the content that an approval covers."""

from datetime import date, datetime
from operator import not_
from typing import Any

from pydantic import BaseModel, Field

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Handoff, Task
from mcp_bridge.household.tasks import details, series, timing
from mcp_bridge.household.tasks.details import Details

OF_THE_TASK = ("title", "start", "day", "minutes", "place", "about_ids")


class Terms(BaseModel):
    title: str
    start: datetime | None = None
    # These two are left out while they are empty, so that older digests still match.
    day: date | None = Field(default=None, exclude_if=not_)  # for a day with no time
    about_ids: list[str] | None = Field(default=None, exclude_if=lambda ids: ids is None)
    minutes: int | None = None
    place: str | None = None
    repeat: Repeat | None = None  # set when the whole series is asked for
    note: str | None = None
    candidates: list[str]
    all_at_once: bool = False
    ask_next: bool = False
    task_version: int | None = None
    was_flagged: bool = False  # the task needed cover before anybody was asked
    flagged_days: list[str] = []  # for a series, the IDs of the tasks that needed cover before
    marked_task: bool = False  # confirming this request is what marked it as needing cover
    others_told: bool = False  # those who rely on the task have heard of that mark

    @classmethod
    def of(cls, handoff: Handoff) -> "Terms":
        return cls.model_validate(handoff.terms)

    @property
    def content(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    @property
    def details(self) -> Details:
        return Details(**{name: getattr(self, name) for name in OF_THE_TASK})

    @property
    def whole_series(self) -> bool:
        return self.repeat is not None

    @property
    def is_in_turn(self) -> bool:
        return len(self.candidates) > 1 and not self.all_at_once

    def but(self, **changes: Any) -> "Terms":
        return self.model_copy(update=changes)

    def with_marks_of(self, other: "Terms") -> "Terms":
        """Return a copy that has the other's record of what needed cover before the request."""
        return self.but(was_flagged=other.was_flagged, flagged_days=other.flagged_days)


def task_terms(act: Act, task: Task, whole_series: bool) -> dict[str, Any]:
    """Return the part of a handoff's terms that comes from an existing task."""
    task = series.task_or_template(act, task, whole_series)
    return {
        "title": task.title,
        "start": task.start,
        "day": task.day,
        "about_ids": task.about_ids,
        "minutes": task.minutes,
        "place": details.place_name(act, task.place_id),
        "repeat": series.repeat_of(act, task) if whole_series else None,
        "task_version": task.version,
    }


def kind_of_cover(task: Task, terms: Terms) -> Kind:
    """Return whether a request is a hand-back, which asks only whoever handed it over."""
    return Kind.HAND_BACK if terms.candidates == [task.asker_id] else Kind.COVER


def who(act: Act, terms: Terms) -> str:
    """Return the names of those whom one approval of these terms may ask, in words."""
    names = [act.members[member_id].name for member_id in terms.candidates]
    if terms.all_at_once:
        return listed(names)
    return ", then ".join(names if terms.ask_next else names[:1])


def summary(act: Act, terms: Terms, reader_id: str) -> str:
    """Return a proposal's title, such as "ask Sam: “walk the dog” on Friday"."""
    at = timing.on_phrase(terms, act.members[reader_id].zone)
    again = f", {text.repeating(terms.repeat)}" if terms.repeat else ""
    return f"ask {who(act, terms)}: “{terms.title}”{at}{again}"
