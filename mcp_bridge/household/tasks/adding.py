"""Adds a task or a series for the actor to do, which needs nobody's approval."""

from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.household import TaskResult
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.tasks import details, records, series, views


def add(act: Act, given: details.Details, repeat: Repeat | None = None) -> TaskResult:
    given = details.checked(act, given)
    if repeat:
        given = _on_first_day(act, given, repeat)
    task = records.from_details(act, given)
    if repeat:
        series.begin(act, task, repeat)
    again = f", {text.repeating(repeat)}" if repeat else ""
    line = f"{act.me.name} added {records.describe(act, task)}{again}."
    records.record(act, task, "task_added", line)
    return views.result(act, task, f"Added to your tasks: {views.spoken(act, task)}{again}.")


def _on_first_day(act: Act, given: details.Details, repeat: Repeat) -> details.Details:
    """Return the details with the start, and any window, moved to the repeat's first day."""
    first = series.first_start(act, given.start, repeat)
    assert given.start
    later = first.date() - given.start.astimezone(act.me.zone).date()
    window = {name: at + later for name in series.WINDOW if (at := getattr(given, name))}
    return given.model_copy(update={"start": first, **window})
