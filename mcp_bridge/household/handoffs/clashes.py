"""The times that a handoff asks for, and the days of a series on which its taker is busy."""

from mcp_bridge.common import wording
from mcp_bridge.common.wording import listed
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs import records
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Handoff, Task
from mcp_bridge.household.tasks import calendar_slots

MOST_NAMED = 5


def times_asked_for(act: Act, handoff: Handoff, terms: Terms) -> list[calendar_slots.TaskSlot]:
    """Return the times that a handoff would ask somebody for. An edit may have moved its task."""
    if terms.start is None:
        return []
    if handoff.task_id:
        subject = records.task_or_template(act, handoff)
        if calendar_slots.of([subject]) == [
            calendar_slots.at(terms.start, terms.minutes, subject.id)
        ]:
            return calendar_slots.to_take(act, records.task_of(act, handoff), terms.whole_series)
    zone = act.members[handoff.asker_id].zone
    return calendar_slots.of_new_task(terms.start, terms.minutes, terms.repeat, zone)


def days(tasks: list[Task]) -> str:
    """Return the days of some occurrences as a list in words."""
    named = [wording.day(each.occurs_on) for each in tasks[:MOST_NAMED] if each.occurs_on]
    more = [f"{len(tasks) - MOST_NAMED} more"] if len(tasks) > MOST_NAMED else []
    return listed(named + more)


def describe_days_left(act: Act, left: list[Task], reader_id: str | None = None) -> str:
    """Return a sentence, after a space, that names the days which stay with the old owner."""
    if not left:
        return ""
    cover = ", as needing cover" if all(each.needs_cover for each in left) else ""
    owner = act.members[left[0].owner_id]
    who = "You still have" if owner.id == reader_id else f"{owner.name} still has"
    return f" {who} {days(left)}{cover}."


def describe_busy_days(act: Act, clashes: list[Task]) -> str:
    """Return a sentence, after a space, that tells a taker on which days they are busy."""
    if not clashes:
        return ""
    owner = act.members[clashes[0].owner_id]
    whose = "yours" if owner is act.me else f"{owner.name}'s"
    stay = "that one stays" if len(clashes) == 1 else "those stay"
    cover = ", as needing cover" if clashes[0].needs_cover else ""
    return f" Your calendar says busy on {days(clashes)}, so {stay} {whose}{cover}."
