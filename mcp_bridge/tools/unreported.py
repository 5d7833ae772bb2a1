"""Tools for what did not happen, or is only somebody's word. None changes who owns a task."""

from typing import Annotated

from pydantic import Field

from mcp_bridge.common.wording import capitalised
from mcp_bridge.contract.care import MessageResult
from mcp_bridge.contract.common import Result
from mcp_bridge.contract.household import TaskList, TaskResult
from mcp_bridge.contract.unreported import Outcome, WatchDraft
from mcp_bridge.household import cover_flags, lateness, settling
from mcp_bridge.household.act import Act
from mcp_bridge.household.members import MOST_MEMBERS
from mcp_bridge.household.tasks.overdue import MOST_PILES
from mcp_bridge.household.unreported import watches
from mcp_bridge.tools.arguments import TaskId
from mcp_bridge.tools.toolbox import Toolbox, ToolContext


def settle_tasks(
    call: ToolContext,
    task_ids: Annotated[list[TaskId], Field(max_length=MOST_PILES)],
    outcome: Outcome,
    with_earlier: Annotated[bool, Field(description="Also a repeat's older overdue days.")] = False,
) -> TaskList:
    """Record the member's word on tasks, such as those under `overdue` in get_household.

    `done` may be said of anyone's task, and is never shown as the owner's own report.
    `could_not` is for the owner, and tells whoever asked. `let_go` clears overdue tasks.
    """
    return call.change(
        lambda act: settling.settle(act, task_ids, outcome, with_earlier=with_earlier)
    )


def note_stand_in(
    call: ToolContext,
    task_id: TaskId,
    name: Annotated[str | None, Field(description="Anyone's; null removes the note.")] = None,
) -> TaskResult:
    """Record the member's word that someone agreed to do a task. Its owner stays the same."""
    return call.change(lambda act: cover_flags.note_stand_in(act, task_id, name))


def propose_late_message(call: ToolContext, task_id: TaskId, minutes: int) -> MessageResult:
    """Draft a message to whoever waits for the member's task, saying how late they will be.

    It changes no task: propose_change replans the day. Send it with send_notification.
    """
    return call.change(lambda act: lateness.draft(act, task_id, minutes))


def propose_watch(
    call: ToolContext,
    task_id: TaskId,
    people: Annotated[list[str], Field(max_length=MOST_MEMBERS)],
    minutes: Annotated[int, Field(description="After its time; 15 to 1440.")] = watches.USUAL,
) -> WatchDraft:
    """Draft who is told when the member's own repeat goes unreported. Then request_approval."""

    def draft(act: Act) -> WatchDraft:
        proposal = watches.draft(act, task_id, people, minutes)
        return WatchDraft(proposal_id=proposal.id, sentence=f"{capitalised(proposal.title)}.")

    return call.change(draft)


def end_watch(call: ToolContext, task_id: TaskId) -> Result:
    """Stop telling those whom the member chose with propose_watch. They hear that it has ended."""
    return call.change(lambda act: watches.end(act, task_id))


def register(tools: Toolbox) -> None:
    for tool in (note_stand_in, propose_late_message, propose_watch):
        tools.writes(tool)
    tools.writes(settle_tasks, destructive=True)
    tools.writes(end_watch, destructive=True)
