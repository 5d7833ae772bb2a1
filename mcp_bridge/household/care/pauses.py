"""Dated pauses of missed check-in alerts. Those who get the alerts hear the dates, never why."""

from datetime import date, timedelta

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import Pause
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import alerts, circle, routines, standing, telling
from mcp_bridge.household.care.circle import Person
from mcp_bridge.household.care.models import PausedDays, Saying
from mcp_bridge.household.models import Member

LONGEST = timedelta(days=90)


def not_ended(act: Act, author: Member) -> list[PausedDays]:
    """Return the pause that is running, if any, and those still to come, soonest first."""
    today = standing.today(act, author)
    ahead = (each for each in routines.of(act, author).pauses if each.last_day >= today)
    return sorted(ahead, key=lambda each: each.first_day)


def pause(act: Act, last_day: date, first_day: date | None = None) -> Pause:
    """Add a pause. It replaces any that it overlaps, and leaves the others as they are."""
    today = standing.today(act, act.me)
    first_day = max(first_day or today, today)
    if last_day < first_day:
        sentence = "The pause must end today or later, and after it starts."
        raise Refusal("in_the_past", sentence, field="last_day")
    if last_day > today + LONGEST:
        raise Refusal("too_long", f"A pause must end within {LONGEST.days} days.", field="last_day")
    new, earlier = PausedDays(first_day=first_day, last_day=last_day), not_ended(act, act.me)
    kept = [each for each in earlier if each.last_day < first_day or each.first_day > last_day]
    replaced = [span(act, act.me, each) for each in earlier if each not in kept]
    routine = routines.of(act, act.me)
    routine.pauses = [*kept, new]
    act.session.add(routine)

    dates, told = span(act, act.me, new), []
    said = [f"Missed check-in alerts are paused {dates}, and start again by themselves."]
    if replaced != [dates]:
        for each in set(earlier) - set(kept):
            outbox.cancel(act.session, _about(act, each))
        words = _sentence(act, new)
        history.record(act, "alerts_paused", words)
        ending = alerts.still_open(act, act.me) if first_day == today else []
        told_already = alerts.call_off(act, ending, words)
        people = standing.recipients(act, act.me, Saying.MISSED)
        for person in people:  # Held up, "no longer paused" could arrive after this.
            telling.withdraw(act, act.me, person.id, standing_only=Saying.RESUMED)
        announce(act, new, [person for person in people if person not in told_already])
        told = circle.names(people)
        said += ["That replaces your earlier pause."] if replaced else []
    said += _still_paused(act, kept)
    if told:
        said.append(f"{listed(told)} will see that, but not why.")
    return Pause(sentence=" ".join(said), told=told, first_day=first_day, last_day=last_day)


def resume(act: Act, last_day: date | None = None) -> Pause:
    """End the pause that runs until `last_day`, or else the soonest one."""
    ahead = not_ended(act, act.me)
    ended = next((each for each in ahead if last_day in (None, each.last_day)), None)
    if ended is None:
        sentence = "Your missed check-in alerts weren't paused, so nothing has changed."
        return Pause(sentence=sentence, told=[], first_day=None, last_day=None)
    kept = routines.of(act, act.me).pauses = [each for each in ahead if each is not ended]
    which = f" {span(act, act.me, ended)}" if kept else ""
    words = f"Missed check-in alerts for {act.me.name} are no longer paused{which}."
    history.record(act, "alerts_resumed", words)
    outbox.cancel(act.session, _about(act, ended))
    people = standing.recipients(act, act.me, Saying.MISSED)
    telling.tell(act, act.me, people, Saying.RESUMED, words, about=_about(act, ended))
    told = circle.names(people)
    said = [f"Missed check-in alerts are no longer paused{which}."]
    said += [f"{listed(told)} will see that."] if told else []
    said += _still_paused(act, kept)
    return Pause(sentence=" ".join(said), told=told, first_day=None, last_day=None)


def announce(act: Act, days: PausedDays, people: list[Person]) -> None:
    """Tell `people` of the actor's pause, unless it is over before the message can go."""
    words, ends = _sentence(act, days), standing.midnight(act.me, days.last_day + timedelta(days=1))
    about = _about(act, days)
    telling.tell(act, act.me, people, Saying.PAUSED, words, about=about, true_until=ends)


def span(act: Act, author: Member, days: PausedDays) -> str:
    """Return its dates as a phrase, without the first once that has come."""
    to_come = days.first_day > standing.today(act, author)
    start = f"from {wording.day(days.first_day)} " if to_come else ""
    return f"{start}until the end of {wording.day(days.last_day)}"


def _still_paused(act: Act, kept: list[PausedDays]) -> list[str]:
    return [f"Your pause {span(act, act.me, each)} still holds." for each in kept]


def _about(act: Act, days: PausedDays) -> str:
    return f"pause:{act.me.id}:{days.last_day}"


def _sentence(act: Act, days: PausedDays) -> str:
    return f"Missed check-in alerts for {act.me.name} are paused {span(act, act.me, days)}."
