"""A task that goes back down a chain of handoffs."""

from mcp_bridge.contract.handoffs import Kind
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import records, stages
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Task
from mcp_bridge.household.tasks import series


def resume(act: Act, task: Task, whole_series: bool) -> None:
    """Make live again the handoff by which a task's owner first had it, now that it is back."""
    owner_id = series.task_or_template(act, task, whole_series).owner_id
    held = [
        each
        for each in records.in_scope(act, task, whole_series, stages.PASSED_ON)
        if each.recipient_id == owner_id and each.kind != Kind.HAND_BACK
    ]
    if held:
        last = max(held, key=lambda each: (each.updated_at, Terms.of(each).task_version or 0))
        stages.move(act, last, "resume")
        asker_id = None if last.asker_id == owner_id else last.asker_id
        series.set_columns(act, task, whole_series, asker_id=asker_id)
        if whole_series:
            series.of(act, task).asker_id = asker_id
    elif task.series_id and not whole_series and series.of(act, task).owner_id == owner_id:
        task.asker_id = series.of(act, task).asker_id
