"""Adds a task or a series for the actor to do, which needs nobody's approval."""

from datetime import date

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.common import Repeat
from mcp_bridge.contract.household import TaskResult
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Task
from mcp_bridge.household.tasks import changes, details, overlaps, records, series, timing, views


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
    clash = overlaps.describe(act, task, whole_series=repeat is not None)
    return views.result(act, task, f"Added to your tasks: {views.spoken(act, task)}{again}.{clash}")


def make_repeat(act: Act, task: Task, given: details.Details, repeat: Repeat) -> TaskResult:
    """Change a single task that concerns only the actor, and make it the first of a series."""
    records.require_open(task)
    given = details.checked(act, given, task)
    dated = given if given.start or given.day else task
    first = series.on_first_day(act, details.Details(start=dated.start, day=dated.day), repeat)
    if (timing.day_of(first, act.me.zone) or date.max) < timing.midnight(act).date():
        sentence = "That task's day has passed. Give the repeat a first day."
        raise Refusal("in_the_past", sentence, field="start")
    when = {"start": first.start, "day": first.day}
    changes.apply(act, task, changes.Change(details=given.model_copy(update=when)))
    series.begin(act, task, repeat)
    again = text.repeating(repeat, task.occurs_on)
    line = f"{act.me.name} made {records.describe(act, task)} repeat {again}."
    records.record(act, task, "task_changed", line)
    clash = overlaps.describe(act, task, whole_series=True)
    return views.result(act, task, f"Changed. It is now {views.spoken(act, task)}, {again}.{clash}")
