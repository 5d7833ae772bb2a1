"""Adds a task or a series for the actor to do, which needs nobody's approval."""

from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.household import TaskResult
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.tasks import details, records, series, views


def add(act: Act, given: details.Details, repeat: Repeat | None = None) -> TaskResult:
    given = details.checked(act, given)
    if repeat:
        given = series.on_first_day(act, given, repeat)
    task = records.from_details(act, given)
    if repeat:
        series.begin(act, task, repeat)
    again = f", {text.repeating(repeat, task.occurs_on)}" if repeat else ""
    line = f"{act.me.name} added {records.describe(act, task)}{again}."
    records.record(act, task, "task_added", line)
    return views.result(act, task, f"Added to your tasks: {views.spoken(act, task)}{again}.")
