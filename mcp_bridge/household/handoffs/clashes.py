"""The days of a series on which whoever is taking it is busy."""

from collections.abc import Mapping

from mcp_bridge.contract.personal import Answer
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.tasks import series

Calendar = Mapping[str, Answer]
"""What one member's calendar has just said, by task. A task that is missing counts as unknown."""

MOST_NAMED = 5


def to_ask_about(act: Act, task: Task, whole_series: bool) -> list[Task]:
    """The task as it was shown and, for a series, each later occurrence that would go with it."""
    shown = series.typical(act, task, whole_series)
    if not whole_series:
        return [shown]
    due = (each for each in series.reach(act, task, True) if each.state == TaskState.OPEN)
    return [shown, *(each for each in due if each is not task and series.is_typical(act, each))]


def among(act: Act, task: Task, whole_series: bool, calendar: Calendar) -> list[Task]:
    busy = {task_id for task_id, answer in calendar.items() if answer.status == "busy"}
    return [each for each in to_ask_about(act, task, whole_series)[1:] if each.id in busy]


def days(tasks: list[Task]) -> str:
    named = [text.day(each.occurs_on) for each in tasks[:MOST_NAMED] if each.occurs_on]
    more = [f"{len(tasks) - MOST_NAMED} more"] if len(tasks) > MOST_NAMED else []
    return text.listed(named + more)


def left_out(act: Act, left: list[Task]) -> str:
    """A sentence to add, with its leading space, for the history and for mail."""
    if not left:
        return ""
    cover = ", as needing cover" if all(each.needs_cover for each in left) else ""
    return f" {act.members[left[0].owner_id].name} still has {days(left)}{cover}."


def warning(act: Act, clashes: list[Task]) -> str:
    """A sentence to add, with its leading space, for the member whose calendar it is."""
    if not clashes:
        return ""
    owner = act.members[clashes[0].owner_id]
    whose = "yours" if owner is act.me else f"{owner.name}'s"
    stay = "that one stays" if len(clashes) == 1 else "those stay"
    cover = ", as needing cover" if clashes[0].needs_cover else ""
    return f" Your calendar says busy on {days(clashes)}, so {stay} {whose}{cover}."
