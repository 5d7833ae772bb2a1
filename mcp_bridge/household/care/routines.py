"""The time that a member means to check in by, and dated pauses of it."""

from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import select

from mcp_bridge import jobs
from mcp_bridge.contract.care import Pause
from mcp_bridge.household import history, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import circle, standing, telling
from mcp_bridge.household.care.models import Alert, Routine, Saying
from mcp_bridge.household.models import Member
from mcp_bridge.refusal import Refusal
from mcp_bridge.storage import new_id

DUE_TIMER = "check_in_due"
MODEL_ASSISTANT = "Language model"
EVERY_DAY = list(range(7))
GRACE_MINUTES = range(10, 721)
LONGEST_PAUSE = timedelta(days=90)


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


def is_paused(routine: Routine, day: date) -> bool:
    first, last = routine.paused_from, routine.paused_until
    return first is not None and last is not None and first <= day <= last


def paused_until(act: Act, author: Member) -> date | None:
    """The last day of a pause that has not ended."""
    last = of(act, author).paused_until
    return last if last and last >= standing.today(act, author) else None


def set_deadline(act: Act, deadline: time, grace_minutes: int, weekdays: list[int]) -> None:
    if grace_minutes not in GRACE_MINUTES:
        sentence = "Choose a wait of between 10 minutes and 12 hours."
        raise Refusal("invalid", sentence, field="grace_minutes")
    if not weekdays or not set(weekdays) <= set(EVERY_DAY):
        raise Refusal("invalid", "Choose at least one day of the week.", field="weekdays")
    routine = of(act, act.me)
    routine.deadline, routine.grace_minutes = deadline, grace_minutes
    routine.weekdays = sorted(set(weekdays))
    # A later time counts afresh today, unless somebody has already been alerted.
    today = standing.today(act, act.me)
    if due_on(act.me, deadline, today) > act.now:
        alert = act.session.scalar(select(Alert).filter_by(author_id=act.me.id, day=today))
        if alert and not alert.recipient_ids:
            act.session.delete(alert)
    act.session.add(routine)
    schedule_next(act, act.me)
    history.record(act, "routine_set", f"{act.me.name} means to check in by {clock(deadline)}.")


def clear_deadline(act: Act) -> None:
    of(act, act.me).deadline = None
    schedule_next(act, act.me)
    standing.end(act, Saying.MISSED)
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
    """The day and moment of the next one to come, or else of the last that has passed."""
    assert routine.deadline is not None
    day = standing.today(act, author)
    while True:
        due = due_on(author, routine.deadline, day)
        if day.weekday() in routine.weekdays and (due > act.now) == ahead:
            return day, due
        day += timedelta(days=1 if ahead else -1)


def pause(act: Act, last_day: date, first_day: date | None = None) -> Pause:
    """Those who get alerts hear the dates, and never the reason."""
    today = standing.today(act, act.me)
    first_day = max(first_day or today, today)
    if last_day < first_day:
        raise Refusal(
            "in_the_past",
            "The pause must end today or later, and after it starts.",
            field="last_day",
        )
    if last_day > today + LONGEST_PAUSE:
        sentence = f"A pause must end within {LONGEST_PAUSE.days} days."
        raise Refusal("too_long", sentence, field="last_day")
    routine = of(act, act.me)
    earlier = _span(act, routine) if paused_until(act, act.me) else None
    routine.paused_from, routine.paused_until = first_day, last_day
    act.session.add(routine)
    span = _span(act, routine)
    told = [] if span == earlier else _let_them_see(act, Saying.PAUSED, pause_sentence(act))
    said = [f"Missed check-in alerts are paused {span}, and start again by themselves."]
    if earlier not in (None, span):
        said.append("That replaces your earlier pause.")
    if told:
        said.append(f"{text.listed(told)} will see that, but not why.")
    return Pause(sentence=" ".join(said), told=told, first_day=first_day, last_day=last_day)


def pause_sentence(act: Act) -> str:
    return f"Missed check-in alerts for {act.me.name} are paused {_span(act, of(act, act.me))}."


def _span(act: Act, routine: Routine) -> str:
    first, last = routine.paused_from, routine.paused_until
    assert first
    assert last
    start = f"from {text.day(first)} " if first > standing.today(act, act.me) else ""
    return f"{start}until the end of {text.day(last)}"


def resume(act: Act) -> Pause:
    sentence, told = "Your missed check-in alerts weren't paused, so nothing has changed.", []
    if paused_until(act, act.me):
        routine = of(act, act.me)
        routine.paused_from = routine.paused_until = None
        words = f"Missed check-in alerts for {act.me.name} are no longer paused."
        told = _let_them_see(act, Saying.RESUMED, words)
        seen = f" {text.listed(told)} will see that." if told else ""
        sentence = f"Missed check-in alerts are no longer paused.{seen}"
    return Pause(sentence=sentence, told=told, first_day=None, last_day=None)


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


def clock(wall: time) -> str:
    return f"{wall.hour % 12 or 12}:{wall:%M} {'am' if wall.hour < 12 else 'pm'}"


def _let_them_see(act: Act, saying: Saying, words: str) -> list[str]:
    history.record(act, f"alerts_{saying}", words)
    people = standing.recipients(act, act.me, Saying.MISSED)
    telling.tell(act, act.me, people, saying, words, about=new_id("pause"))
    return circle.names(people)
