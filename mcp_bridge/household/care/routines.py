"""The time that a member means to check in by."""

from datetime import UTC, date, datetime, time, timedelta

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import alerts, standing
from mcp_bridge.household.care.models import Routine, Saying
from mcp_bridge.household.models import Member
from mcp_bridge.storage import jobs

DUE_TIMER = "check_in_due"
MODEL_ASSISTANT = "Language model"
EVERY_DAY = list(range(7))
GRACE_MINUTES = range(10, 721)
# Somebody who says "by midnight" or "by 1 am" means the end of their day, not its start.
NIGHT_ENDS = time(4)


def of(act: Act, author: Member) -> Routine:
    """Unsaved, and with no deadline, for a member who has chosen nothing."""
    return act.session.get(Routine, author.id) or Routine(
        author_id=author.id, grace_minutes=60, weekdays=EVERY_DAY, model_may_read_messages=False
    )


def due_on(author: Member, deadline: time, day: date) -> datetime:
    """A time that the clocks skip falls an hour on; one that they repeat is its second coming.

    Either way nobody has less time than they were promised.
    """
    wall = datetime.combine(day, deadline, author.zone)
    return max(wall.replace(fold=fold).astimezone(UTC) for fold in (0, 1))


def deadline_for(author: Member, deadline: time, day: date) -> datetime:
    """Return when `day`'s check-in is due. A time in the small hours is the night after it."""
    return due_on(author, deadline, day + timedelta(days=deadline < NIGHT_ENDS))


def day_begins(author: Member, day: date) -> datetime:
    """Return the earliest that a check-in counts for `day`. Being up at 2 am settles nothing."""
    return due_on(author, NIGHT_ENDS, day)


def is_paused(routine: Routine, day: date) -> bool:
    return any(each.first_day <= day <= each.last_day for each in routine.pauses)


def expects(routine: Routine, day: date) -> bool:
    """Return True if a check-in is due on `day`."""
    is_chosen = routine.deadline is not None and day.weekday() in routine.weekdays
    return is_chosen and not is_paused(routine, day)


def set_deadline(act: Act, deadline: time, grace_minutes: int, weekdays: list[int]) -> None:
    if grace_minutes not in GRACE_MINUTES:
        sentence = "Choose a wait of between 10 minutes and 12 hours."
        raise Refusal("invalid", sentence, field="grace_minutes")
    if not weekdays or not set(weekdays) <= set(EVERY_DAY):
        raise Refusal("invalid", "Choose at least one day of the week.", field="weekdays")
    routine = of(act, act.me)
    routine.deadline, routine.grace_minutes = deadline, grace_minutes
    routine.weekdays = sorted(set(weekdays))
    act.session.add(routine)
    unticked = [a for a in alerts.still_open(act, act.me) if a.day.weekday() not in weekdays]
    alerts.call_off(act, unticked)
    # A later time counts afresh, unless somebody has already been alerted.
    next_day, _ = nearest_deadline(act, act.me, routine, ahead=True)
    if (alert := alerts.on_day(act, act.me, next_day)) and not alert.recipient_ids:
        outbox.cancel(act.session, alerts.nudge_key(act.me))
        act.session.delete(alert)
    schedule_next(act, act.me)
    line = f"{act.me.name} means to check in by {wording.clock(deadline)}."
    history.record(act, "routine_set", line)


def clear_deadline(act: Act) -> None:
    of(act, act.me).deadline = None
    schedule_next(act, act.me)
    standing.end(act, Saying.MISSED)
    alerts.call_off(act, alerts.still_open(act, act.me))
    history.record(act, "routine_ended", f"{act.me.name} no longer has a time to check in by.")


def schedule_next(act: Act, author: Member) -> None:
    """One timer at a time, and always ahead of now, so that downtime leaves no backlog."""
    routine, key = of(act, author), f"{DUE_TIMER}:{author.id}"
    if routine.deadline is None:
        jobs.cancel(act.session, key)
        return
    day, due = nearest_deadline(act, author, routine, ahead=True)
    act.schedule(DUE_TIMER, due, key, author_id=author.id, day=day.isoformat())


def nearest_deadline(
    act: Act, author: Member, routine: Routine, *, ahead: bool
) -> tuple[date, datetime]:
    """Return the day and moment of the next deadline if `ahead`, or else of the last one."""
    assert routine.deadline is not None
    day = standing.today(act, author) - timedelta(days=ahead)  # Last night's may be still to come.
    while True:
        due = deadline_for(author, routine.deadline, day)
        if day.weekday() in routine.weekdays and (due > act.now) == ahead:
            return day, due
        day += timedelta(days=1 if ahead else -1)


def may_quote(act: Act, author: Member, *, for_model: bool = False) -> bool:
    """Whether the author's shared words may go to this reader, who may be the operator's model."""
    to_model = for_model or act.actor.assistant_name == MODEL_ASSISTANT
    return not to_model or of(act, author).model_may_read_messages


def allow_model(act: Act, allowed: bool) -> None:
    routine = of(act, act.me)
    routine.model_may_read_messages = allowed
    act.session.add(routine)
    verb = "lets" if allowed else "does not let"
    line = f"{act.me.name} {verb} an AI model read their sent messages to word a summary."
    history.record(act, "model_choice", line)
