"""Tools for tasks. None sets an owner, a stage or who is eligible."""

from datetime import date
from typing import Annotated

from pydantic import Field

from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.household import TaskList, TaskResult
from mcp_bridge.household import cover_flags
from mcp_bridge.household.handoffs import editing
from mcp_bridge.household.tasks import adding
from mcp_bridge.household.tasks.changes import Change
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.tools.arguments import (
    About,
    Day,
    Minutes,
    NewTitle,
    PlaceName,
    Repeats,
    StartOrDay,
    TaskId,
    Title,
    WholeSeries,
)
from mcp_bridge.tools.toolbox import Toolbox, ToolContext


def add_task(
    call: ToolContext,
    title: Title,
    start: StartOrDay = None,
    minutes: Minutes = None,
    place: PlaceName = None,
    repeat: Repeats = None,
    day: Day = None,
    about: About = None,
) -> TaskResult:
    """Add a task that the member will do themselves. To ask someone else, use create_handoff."""
    given = Details.of(title=title, start=start, day=day, minutes=minutes, place=place, about=about)
    return call.change(lambda act: adding.add(act, given, repeat))


def update_task(
    call: ToolContext,
    task_id: TaskId,
    title: NewTitle = None,
    start: StartOrDay = None,
    minutes: Minutes = None,
    place: PlaceName = None,
    cancelled: Annotated[
        bool | None, Field(description="True cancels or skips it; false brings it back.")
    ] = None,
    whole_series: WholeSeries = False,
    repeat: Annotated[
        Repeat | None,
        Field(description="Replaces a series' days and last day; counted from `start` if given."),
    ] = None,
    day: Day = None,
    about: About = None,
) -> TaskResult:
    """Rename, move or cancel a task, skip one occurrence of a series, or change a series' days.

    With `whole_series`, a `start` on another day moves the series to that day.
    It applies at once only to the member's own task with no handoff. Otherwise `applied` is
    false, and nothing changes until they approve it at `approval_url`.
    """
    given = Details.of(title=title, start=start, day=day, minutes=minutes, place=place, about=about)
    change = Change(details=given, cancelled=cancelled, whole_series=whole_series)
    if repeat:
        return call.change(lambda act: editing.change_days(act, task_id, repeat, change))
    return call.change(lambda act: editing.update(act, task_id, change))


def pause_series(
    call: ToolContext,
    task_id: TaskId,
    until: Annotated[
        date, Field(description="The first day back. Today ends the current or next pause.")
    ],
    since: Annotated[date | None, Field(description="The first day off; default now.")] = None,
) -> TaskResult:
    """Pause a task's series, leaving no backlog. Approval is as in update_task.

    Its other pauses still hold. One that begins on the same day takes the new `until`.
    """
    return call.change(lambda act: editing.pause(act, task_id, until, since))


def flag_for_cover(
    call: ToolContext,
    task_ids: Annotated[list[TaskId] | None, Field(max_length=100)] = None,
    day: Annotated[date | None, Field(description="Used with no task_ids; default today.")] = None,
    needs_cover: Annotated[bool, Field(description="False takes the flag off.")] = True,
) -> TaskList:
    """Mark some tasks of the member's, or all of theirs on a day, as needing cover.

    Organisers and whoever asked are told, in fixed words. Nobody is asked, and the tasks stay
    the member's: use propose_transfer to ask.
    """
    return call.change(
        lambda act: cover_flags.flag_for_cover(
            act, task_ids=task_ids or (), day=day, needs_cover=needs_cover
        )
    )


def register(tools: Toolbox) -> None:
    tools.writes(add_task)
    tools.writes(update_task, destructive=True)
    tools.writes(pause_series)
    tools.writes(flag_for_cover)
