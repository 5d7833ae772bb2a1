"""How long people have to approve and to answer. A series goes by its first occurrence."""

from datetime import UTC, datetime, timedelta

from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs.terms import Terms
from mcp_bridge.household.models import Member, Task
from mcp_bridge.household.tasks import details, timing

USUAL_WAIT = timedelta(hours=24)
LONGEST_WAIT = timedelta(days=7)
SHORTEST_TURN = timedelta(minutes=30)
SHORTEST_WAIT = timedelta(minutes=15)
TIME_TO_ACT = timedelta(hours=3)
A_NIGHT = timedelta(hours=12)


def approve_by(act: Act, terms: Terms) -> datetime | None:
    """Return when a draft expires: when its task starts, but not before the shortest wait."""
    closes = _closes_at(act, terms)
    return closes and max(closes, act.now + SHORTEST_WAIT)


def answer_by(act: Act, task: Task, terms: Terms, member: Member, turns: int) -> datetime:
    """Return when the member must have answered, counting from when they can first hear.

    The time is shared among the `turns` still to come, and some is kept for the owner to act.
    """
    hears = first_hears(act, terms, member)
    if terms.whole_series or not is_too_late(act, terms, hears):
        # Whoever is asked just before their quiet hours gets the morning too, if there is one.
        wakes = first_hears(act, terms, member, hears + SHORTEST_WAIT)
        if wakes > hears + SHORTEST_WAIT and not is_too_late(act, terms, wakes):
            hears = wakes
        return _counted_from(act, task, terms, hears, turns)
    return _counted_from(act, task, terms, act.now, turns)


def approve_next_by(act: Act, task: Task, terms: Terms, asker: Member) -> datetime:
    """Return when the card for asking the next person expires, if possible not in quiet hours."""
    until = answer_by(act, task, terms, asker, turns=1)
    wakes = first_hears(act, terms, asker, until)
    if wakes > until and not is_too_late(act, terms, wakes):
        return _counted_from(act, task, terms, wakes, turns=1)
    return until


def open_until(act: Act, terms: Terms) -> datetime:
    """Return when a request closes to late answers. One with no time has to be withdrawn."""
    return _closes_at(act, terms) or act.now + details.FURTHEST_AHEAD


def last_chance_to_act(act: Act, task: Task, terms: Terms) -> datetime | None:
    """Return the last moment that leaves the owner time to arrange something else, if any."""
    due = _next_due(act, task, terms, act.now)
    return due and due - _kept_to_act(due - act.now)


def first_hears(act: Act, terms: Terms, member: Member, at: datetime | None = None) -> datetime:
    """Return when a request that is posted `at` (or now) gets past the member's quiet hours."""
    return notices.first_reaches(act, member, at, urgent=is_urgent(act, terms))


def is_too_late(act: Act, terms: Terms, hears: datetime) -> bool:
    """Return True if quiet hours that end at `hears` leave no time to answer before the task."""
    closes = _closes_at(act, terms)
    return closes is not None and hears > act.now and closes - hears < SHORTEST_WAIT


def is_urgent(act: Act, terms: Terms) -> bool:
    """Return True if the answer is needed within a night, so that waiting for morning costs."""
    return terms.start is not None and terms.start - TIME_TO_ACT - act.now < A_NIGHT


def _closes_at(act: Act, terms: Terms) -> datetime | None:
    """Return the task's start or, if it has a day and no time, the end of that day."""
    return terms.start or timing.due_by(act, terms)


def _counted_from(act: Act, task: Task, terms: Terms, since: datetime, turns: int) -> datetime:
    due = _next_due(act, task, terms, since)
    if due is None:
        has_begun = _closes_at(act, terms) is not None and not terms.whole_series
        return since + (SHORTEST_WAIT if has_begun else USUAL_WAIT)
    left = due - since
    share = min((left - _kept_to_act(left)) / turns, _longest_wait(left, is_last=turns == 1))
    return since + timedelta(minutes=max(1, share // timedelta(minutes=1)))


def _longest_wait(left: timedelta, *, is_last: bool) -> timedelta:
    """Return a wait that fits the time left. It is short while others have yet to be asked."""
    if is_last:
        return min(max(left / 3, USUAL_WAIT), LONGEST_WAIT)
    return min(max(left / 20, SHORTEST_TURN), USUAL_WAIT)


def _next_due(act: Act, task: Task, terms: Terms, since: datetime) -> datetime | None:
    """Return when the owner must set out or, failing that, start. None if neither is to come.

    For a day with no time, it is halfway through what is left of that day.
    """
    if terms.start is None:
        begins, ends = timing.begins_at(act, terms), timing.due_by(act, terms)
        if not (begins and ends and since < ends):
            return None
        begins = max(begins, since).astimezone(UTC)
        return begins + (ends - begins) / 2
    moments = (timing.time_to_leave(act, task, terms.start), terms.start)
    # Someone who has only just woken cannot answer in the minute before the owner sets out.
    after = since if since == act.now else since + SHORTEST_WAIT - timedelta.resolution
    return next((at.astimezone(UTC) for at in moments if at > after), None)


def _kept_to_act(left: timedelta) -> timedelta:
    """Return how much of the time that is left is kept for the owner to arrange something."""
    return min(TIME_TO_ACT, left / 3)


def task_end(act: Act, terms: Terms) -> datetime | None:
    """Return when the task is over, or None for a series or a task with no date."""
    if terms.whole_series:
        return None
    if terms.start is None:
        return timing.due_by(act, terms)
    return timing.busy_span(terms.start, terms.minutes)[1]


def is_over(act: Act, terms: Terms) -> bool:
    end = task_end(act, terms)
    return end is not None and act.now >= end
