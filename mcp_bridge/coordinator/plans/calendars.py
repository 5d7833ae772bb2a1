"""Asks calendars, just before a plan takes effect, about the tasks that people would gain."""

from mcp_bridge.contract.personal import Answer
from mcp_bridge.coordinator.availability import Question
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.plans import day, snapshots
from mcp_bridge.household.plans.outline import Outline


def ask_about_gains(
    services: Services, outline: Outline, usual: snapshots.Question
) -> dict[str, Answer]:
    """Return an answer for each task that changes hands. `usual` is what every plan asks.

    Someone who only agrees to a new time is not asked: their calendar may hold the task itself.
    """
    gained = {
        entry.task_id: Question(entry.after.owner_id, entry.task_id, *entry.after.span)
        for entry in outline.to_agree
        if entry.after.span and not (entry.before and entry.before.owner_id == entry.after.owner_id)
    }
    answers = dict(zip(gained, services.availability.check_each([*gained.values()]), strict=True))
    for task_id, question in gained.items():
        if answers[task_id].status == "busy" and _plan_frees(services, outline, question, usual):
            answers[task_id] = Answer(status="unknown")
    return answers


def _plan_frees(
    services: Services, outline: Outline, question: Question, usual: snapshots.Question
) -> bool:
    """Return True if all that makes them busy then is tasks of theirs that the plan moves."""
    member_id, _, start, end = question
    moved = [e.before for e in outline.moves if e.before and e.before.owner_id == member_id]
    if not moved:
        return False
    calendar = services.availability.free_windows([member_id], usual.start, usual.end)[member_id]
    in_the_way = [busy for busy in calendar.busy if busy.start < end and start < busy.end]
    return bool(in_the_way) and all(day.is_entry_for(busy, moved) for busy in in_the_way)
