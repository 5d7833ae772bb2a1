"""How long people have to approve and to answer. A series goes by its first occurrence."""

from datetime import datetime, timedelta

from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Task
from mcp_bridge.household.tasks import records as tasks

LONGEST_WAIT = timedelta(hours=24)
WAIT_ONCE_BEGUN = timedelta(minutes=15)
TIME_TO_ACT = timedelta(hours=3)
A_NIGHT = timedelta(hours=12)


def approve_by(act: Act, terms: Terms) -> datetime | None:
    """An approval given after the task's time would ask for something already missed."""
    return terms.start and max(terms.start, act.now + WAIT_ONCE_BEGUN)


def answer_by(act: Act, task: Task, terms: Terms, turns: int) -> datetime:
    """Shares the time among the turns still to come, keeping some back for the owner to act."""
    if terms.start is None:
        return act.now + LONGEST_WAIT
    ahead = [at for at in (tasks.set_out(act, task, terms.start), terms.start) if at > act.now]
    if not ahead:
        return act.now + (LONGEST_WAIT if terms.whole_series else WAIT_ONCE_BEGUN)
    left = ahead[0] - act.now
    share = min((left - min(TIME_TO_ACT, left / 3)) / turns, LONGEST_WAIT)
    return act.now + timedelta(minutes=max(1, share // timedelta(minutes=1)))


def is_urgent(act: Act, answer_by: datetime) -> bool:
    """Whether quiet hours could hold an invitation back until it had expired."""
    return answer_by - act.now < A_NIGHT


def is_over(act: Act, terms: Terms) -> bool:
    if terms.start is None or terms.whole_series:
        return False
    return act.now >= tasks.window(terms.start, terms.minutes)[1]
