"""Missed check-ins, purely by schedule: a nudge, a wait, and then only the people they chose."""

from datetime import date, timedelta
from typing import Literal

from sqlalchemy import select

from mcp_bridge.contract.care import AlertView, Told
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import circle, routines, standing, telling
from mcp_bridge.household.care.circle import Person
from mcp_bridge.household.care.models import Alert, CheckIn, Saying
from mcp_bridge.household.models import Member
from mcp_bridge.household.timers import timer
from mcp_bridge.jobs import uptime
from mcp_bridge.refusal import Refusal
from mcp_bridge.storage import new_id

Evidence = Literal["spoke", "saw", "heard"]
EVIDENCE: dict[Evidence, str] = {
    "spoke": "has spoken to",
    "saw": "has seen",
    "heard": "has had word of",
}

# A restart in the small hours stopped nobody from checking in. A longer or later outage may have.
_BRIEF_OUTAGE = timedelta(minutes=15)
_CLOSE_TO_DEADLINE = timedelta(hours=1)


@timer(routines.DUE_TIMER)
def _nudge(act: Act, author_id: str, day: str) -> None:
    author = act.members.get(author_id)
    if author is None or not author.has_account:
        return
    routine = routines.of(act, author)
    routines.schedule_next(act, author)
    if routine.deadline is None:
        return
    # After days of downtime it is the last deadline that counts, however the first one went.
    due_day, due_at = routines.nearest_deadline(act, author, routine, ahead=False)
    if due_day < date.fromisoformat(day) or routines.is_paused(routine, due_day):
        return
    if _checked_in(act, author, due_day) or _on_day(act, author, due_day):
        return
    alert = Alert(id=new_id("alert"), author_id=author.id, day=due_day, due_at=due_at)
    act.session.add(alert)
    grace = timedelta(minutes=routine.grace_minutes)
    alert.downtime = _was_down(act, author, alert)
    # After downtime contacts hear on time, since that notice says nothing against anybody.
    raise_at = max(due_at + grace, act.now) if alert.downtime else act.now + grace
    act.schedule("check_in_missed", raise_at, alert_id=alert.id)
    line = f"{author.name} was reminded to check in."
    history.record(act, "nudged", line, about=alert.id, readers=[author.id])
    named = standing.recipients(act, author, Saying.MISSED)
    notices.tell(
        act,
        author,
        "care_nudge",
        path="/check-ins",
        about=f"nudge:{author.id}",
        urgent=True,
        quiet_hours=False,
        downtime=alert.downtime,
        raise_at=raise_at,
        names=[person.name for person in named if telling.wants(act, person, Saying.MISSED)],
    )


@timer("check_in_missed")
def _raise(act: Act, alert_id: str) -> None:
    alert = act.session.get(Alert, alert_id)
    if alert is None or alert.closed_at:
        return
    author = act.members[alert.author_id]
    routine = routines.of(act, author)
    approval = standing.get(act, author, Saying.MISSED)
    paused = routines.is_paused(routine, standing.today(act, author))
    if approval is None or paused or not author.has_account:
        alert.closed_at = act.now
        return
    for earlier in _open(act, author):
        earlier.closed_at = None if earlier.day >= alert.day else act.now
    people = circle.reachable(act, author, approval.recipient_ids)
    alert.recipient_ids = [person.id for person in people]
    alert.downtime = _was_down(act, author, alert)
    saying, words = Saying.MISSED, approval.sentence
    if alert.downtime:
        saying, words = Saying.DOWNTIME, downtime_sentence(author.name)
    approval.used = True
    telling.tell(act, author, people, saying, words, about=alert.id)


def downtime_sentence(name: str) -> str:
    return f"We could not receive check-ins for a while, so we have no news of {name} either way."


def _was_down(act: Act, author: Member, alert: Alert) -> bool:
    return any(
        outage.end - outage.start > _BRIEF_OUTAGE or outage.end >= alert.due_at - _CLOSE_TO_DEADLINE
        for outage in uptime.outages(act.session, standing.midnight(author, alert.day), act.now)
    )


def _checked_in(act: Act, author: Member, day: date) -> bool:
    rows = select(CheckIn.id).filter_by(author_id=author.id)
    since = rows.where(CheckIn.at >= standing.midnight(author, day)).limit(1)
    return act.session.scalar(since) is not None


def _on_day(act: Act, author: Member, day: date) -> Alert | None:
    return act.session.scalar(select(Alert).filter_by(author_id=author.id, day=day))


def _open(act: Act, author: Member) -> list[Alert]:
    rows = select(Alert).filter_by(author_id=author.id, closed_at=None).order_by(Alert.day)
    return list(act.session.scalars(rows))


def close_by_check_in(act: Act) -> list[Person]:
    """Returns who had been alerted, and is now told that the check-in has come."""
    outbox.cancel(act.session, f"nudge:{act.me.id}")
    words = f"{act.me.name} has now checked in."
    return [p for alert in _open(act, act.me) for p in _close(act, alert, Saying.LATE, words)]


def _close(act: Act, alert: Alert, saying: Saying, words: str, by: str = "") -> list[Person]:
    """Someone whose alert is still held by quiet hours gets neither it nor its ending."""
    alert.closed_at = act.now
    author, unaware = act.members[alert.author_id], telling.unsay(act, alert.id)
    aware = [each for each in alert.recipient_ids if each not in unaware and each != by]
    people = circle.reachable(act, author, aware)
    telling.tell(act, author, people, saying, words, about=alert.id)
    return people


def sent_to(act: Act, reader: Person) -> list[Alert]:
    """Open alerts that this person was chosen for."""
    authors = [each.id for each in act.members.values() if each.has_account]
    rows = select(Alert).filter_by(closed_at=None).where(Alert.author_id.in_(authors))
    found = act.session.scalars(rows.order_by(Alert.due_at))
    return [alert for alert in found if reader.id in alert.recipient_ids]


def view(act: Act, reader: Person, alert: Alert) -> AlertView:
    return AlertView(
        id=alert.id,
        about=act.members[alert.author_id].name,
        due_at=alert.due_at.astimezone(reader.zone),
        downtime=alert.downtime,
        on_it=alert.on_it,
    )


def _get(act: Act, reader: Person, alert_id: str) -> Alert:
    for alert in sent_to(act, reader):
        if alert.id == alert_id:
            return alert
    raise Refusal("not_found", "That alert is no longer open, so there is nothing to do.")


def on_it(act: Act, reader: Person, alert_id: str) -> Told:
    alert = _get(act, reader, alert_id)
    if alert.on_it:
        who = "You have" if alert.on_it == reader.name else f"{alert.on_it} has"
        return Told(sentence=f"{who} already said “I'm on it”.", told=[])
    author, alert.on_it = act.members[alert.author_id], reader.name
    others = circle.reachable(act, author, [i for i in alert.recipient_ids if i != reader.id])
    words = f"{reader.name} is getting in touch with {author.name}."
    telling.tell(act, author, others, Saying.ON_IT, words, about=alert.id)
    return _answered(act, alert, "alert_taken", words, "You're on it.", others)


def all_clear(act: Act, reader: Person, alert_id: str, evidence: Evidence) -> Told:
    """It is the reader's word, in their name. It never counts as a check-in."""
    alert = _get(act, reader, alert_id)
    author = act.members[alert.author_id]
    words = f"{reader.name} {EVIDENCE[evidence]} {author.name}, and gives the all-clear."
    others = _close(act, alert, Saying.ALL_CLEAR, words, by=reader.id)
    return _answered(act, alert, "all_clear", words, "You gave the all-clear.", others)


def _answered(act: Act, alert: Alert, kind: str, line: str, said: str, told: list[Person]) -> Told:
    history.record(act, kind, line, about=alert.id, readers=[alert.author_id])
    names = circle.names(told)
    return Told(
        sentence=f"{said} {text.listed(names)} will be told." if names else said, told=names
    )
