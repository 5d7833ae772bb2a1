"""Sets, clears and pauses a check-in time. Those who get the alerts hear the dates, never why."""

from datetime import date, time, timedelta

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import Pause
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book, alerts, disclosures, routines, standing
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.models import PausedDays, Saying

GRACE_MINUTES = range(10, 721)
LONGEST_PAUSE = timedelta(days=90)


def set_deadline(act: Act, deadline: time, grace_minutes: int, weekdays: list[int]) -> None:
    if grace_minutes not in GRACE_MINUTES:
        sentence = "Choose a wait of between 10 minutes and 12 hours."
        raise Refusal("invalid", sentence, field="grace_minutes")
    if not weekdays or not set(weekdays) <= set(routines.EVERY_DAY):
        raise Refusal("invalid", "Choose at least one day of the week.", field="weekdays")
    routine = routines.of(act, act.me)
    routine.deadline, routine.grace_minutes = deadline, grace_minutes
    routine.weekdays = sorted(set(weekdays))
    act.session.add(routine)
    unticked = [a for a in alerts.still_open(act, act.me) if a.day.weekday() not in weekdays]
    alerts.call_off(act, unticked)
    # A later time counts afresh, unless somebody has already been alerted.
    next_day, _ = routines.nearest_deadline(act, act.me, ahead=True)
    if (alert := alerts.on_day(act, act.me, next_day)) and not alert.recipient_ids:
        outbox.cancel(act.session, alerts.reminder_key(act.me))
        act.session.delete(alert)
    routines.schedule_next(act, act.me)
    line = f"{act.me.name} means to check in by {wording.clock(deadline)}."
    history.record(act, "routine_set", line)


def clear_deadline(act: Act) -> None:
    routines.of(act, act.me).deadline = None
    routines.schedule_next(act, act.me)
    standing.end(act, Saying.MISSED)
    alerts.call_off(act, alerts.still_open(act, act.me))
    history.record(act, "routine_ended", f"{act.me.name} no longer has a time to check in by.")


def pause(act: Act, last_day: date, first_day: date | None = None) -> Pause:
    """Add a pause. It replaces any that it overlaps, and leaves the others as they are."""
    today = routines.today(act, act.me)
    first_day = max(first_day or today, today)
    if last_day < first_day:
        sentence = "The pause must end today or later, and after it starts."
        raise Refusal("in_the_past", sentence, field="last_day")
    if last_day > today + LONGEST_PAUSE:
        sentence = f"A pause must end within {LONGEST_PAUSE.days} days."
        raise Refusal("too_long", sentence, field="last_day")
    new = PausedDays(first_day=first_day, last_day=last_day)
    earlier = routines.pauses_ahead(act, act.me)
    kept = [each for each in earlier if each.last_day < first_day or each.first_day > last_day]
    replaced = [each for each in earlier if each not in kept]
    routine = routines.of(act, act.me)
    routine.pauses = [*kept, new]
    act.session.add(routine)

    dates, told = _dates(act, new), []
    said = [f"Missed check-in alerts are paused {dates}, and start again by themselves."]
    if [_dates(act, each) for each in replaced] != [dates]:  # Saying it twice tells nobody twice.
        for each in replaced:
            outbox.cancel(act.session, _about(act, each))
        words = _sentence(act, new)
        history.record(act, "alerts_paused", words)
        ending = alerts.still_open(act, act.me) if first_day == today else []
        told_already = alerts.call_off(act, ending, words)
        people = standing.recipients(act, act.me, Saying.MISSED)
        for person in people:  # Held up, "no longer paused" could arrive after this.
            disclosures.withdraw(act, act.me, person.id, only=Saying.RESUMED)
        announce_pause(act, new, [person for person in people if person not in told_already])
        told = address_book.names(people)
        said += ["That replaces your earlier pause."] if replaced else []
    said += _still_paused(act, kept)
    if told:
        said.append(f"{listed(told)} will see that, but not why.")
    return Pause(sentence=" ".join(said), told=told, first_day=first_day, last_day=last_day)


def resume(act: Act, last_day: date | None = None) -> Pause:
    """End the pause that runs until `last_day`, or else the soonest one."""
    ahead = routines.pauses_ahead(act, act.me)
    ended = next((each for each in ahead if last_day in (None, each.last_day)), None)
    if ended is None:
        sentence = "Your missed check-in alerts weren't paused, so nothing has changed."
        return Pause(sentence=sentence, told=[], first_day=None, last_day=None)
    kept = routines.of(act, act.me).pauses = [each for each in ahead if each is not ended]
    which = f" {_dates(act, ended)}" if kept else ""
    words = f"Missed check-in alerts for {act.me.name} are no longer paused{which}."
    history.record(act, "alerts_resumed", words)
    outbox.cancel(act.session, _about(act, ended))
    people = standing.recipients(act, act.me, Saying.MISSED)
    disclosures.tell(act, act.me, people, Saying.RESUMED, words, about=_about(act, ended))
    told = address_book.names(people)
    said = [f"Missed check-in alerts are no longer paused{which}."]
    said += [f"{listed(told)} will see that."] if told else []
    said += _still_paused(act, kept)
    return Pause(sentence=" ".join(said), told=told, first_day=None, last_day=None)


def announce_pause(act: Act, days: PausedDays, people: list[Reader]) -> None:
    """Tell `people` of the actor's pause, unless it is over before the message can go."""
    words, about = _sentence(act, days), _about(act, days)
    ends = routines.midnight(act.me, days.last_day + timedelta(days=1))
    disclosures.tell(act, act.me, people, Saying.PAUSED, words, about=about, true_until=ends)


def _dates(act: Act, days: PausedDays) -> str:
    return routines.pause_dates(act, act.me, days)


def _still_paused(act: Act, kept: list[PausedDays]) -> list[str]:
    return [f"Your pause {_dates(act, each)} still holds." for each in kept]


def _about(act: Act, days: PausedDays) -> str:
    return f"pause:{act.me.id}:{days.last_day}"


def _sentence(act: Act, days: PausedDays) -> str:
    return f"Missed check-in alerts for {act.me.name} are paused {_dates(act, days)}."
