"""Drafts the message that tells whoever is waiting that a member is running late."""

from datetime import timedelta

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted
from mcp_bridge.contract.care import MessageResult
from mcp_bridge.household import members, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import messages
from mcp_bridge.household.models import Member, Role, Task, TaskState
from mcp_bridge.household.tasks import about, details, records
from mcp_bridge.household.unreported import telling


def draft(act: Act, task_id: str, minutes: int) -> MessageResult:
    """Draft the message. Like any other, it goes only once its author has approved it."""
    task = records.get(act, task_id)
    if not 0 < minutes <= details.LONGEST_MINUTES:
        sentence = "Say how late you will be, from a minute to a day."
        raise Refusal("out_of_range", sentence, field="minutes")
    people = waiting_for(act, task)
    if not (people and task.start):
        sentence = f"I know of nobody who is waiting for you to do “{task.title}” at a set time."
        raise Refusal("nobody_waiting", sentence, about=task.id)
    # Its readers may be in other zones, or hear it much later.
    expected = text.when(task.start + timedelta(minutes=minutes), act.zone)
    late = f"I'm running about {counted(minutes, 'minute')} late for “{task.title}”."
    words = f"{late} That makes it {expected}."
    return messages.draft(act, [each.id for each in people], words)


def waiting_for(act: Act, task: Task) -> list[Member]:
    """Return who waits for the actor's timed task: its asker, and any adult whom it is about.

    A paid helper's task that nobody asked for is the organisers' concern.
    """
    if task.owner_id != act.me.id or task.state != TaskState.OPEN or not task.start:
        return []
    people = telling.relying_on(act, task, None)
    if not people and act.me.role == Role.HELPER:
        people = members.organisers(act)
    people += about.people(act, task)
    return [each for each in dict.fromkeys(people) if each.has_account and each is not act.me]
