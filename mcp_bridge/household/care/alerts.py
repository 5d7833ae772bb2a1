"""The alert for a missed check-in: who sees it, how they answer it, and how it ends."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import AlertView, Told
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import circle, standing, telling
from mcp_bridge.household.care.circle import Person
from mcp_bridge.household.care.models import Alert, Disclosure, Saying
from mcp_bridge.household.models import Member
from mcp_bridge.storage.jobs import uptime
from mcp_bridge.storage.jobs.models import Outage

Evidence = Literal["spoke", "saw", "heard"]
EVIDENCE: dict[Evidence, str] = {
    "spoke": "has spoken to",
    "saw": "has seen",
    "heard": "has had word of",
}

# A restart in the small hours stopped nobody from checking in. A longer or later outage may have.
_BRIEF_OUTAGE = timedelta(minutes=15)
_CLOSE_TO_DEADLINE = timedelta(hours=1)


def downtime_sentence(name: str) -> str:
    return f"We could not receive check-ins for a while, so we have no news of {name} either way."


def outages(act: Act, alert: Alert) -> list[Outage]:
    """Return the times that we were down which may have kept this check-in from us."""
    since = standing.midnight(act.members[alert.author_id], alert.day)
    return [
        each
        for each in uptime.outages(act.session, since, act.now)
        if each.end - each.start > _BRIEF_OUTAGE or each.end >= alert.due_at - _CLOSE_TO_DEADLINE
    ]


def unreachable_sentence(times: list[Outage], zone: ZoneInfo) -> str | None:
    if not times:
        return None
    start, end = times[0].start, times[-1].end
    same_day = start.astimezone(zone).date() == end.astimezone(zone).date()
    until = text.clock(end, zone) if same_day else text.when(end, zone)
    if len(times) == 1:
        return f"Family Relay could not be reached from {text.when(start, zone)} until {until}."
    between = f"between {text.when(start, zone)} and {until}"
    return f"Family Relay could not be reached {len(times)} times {between}."


def on_day(act: Act, author: Member, day: date) -> Alert | None:
    return act.session.scalar(select(Alert).filter_by(author_id=author.id, day=day))


def still_open(act: Act, author: Member) -> list[Alert]:
    rows = select(Alert).filter_by(author_id=author.id, closed_at=None).order_by(Alert.day)
    return list(act.session.scalars(rows))


def nudge_key(author: Member) -> str:
    """Return what the reminder to check in is `about` in the outbox."""
    return f"nudge:{author.id}"


def take_over_from_earlier(act: Act, alert: Alert) -> None:
    """Close earlier days' alerts. Whatever ends `alert` then also ends what was said of them."""
    for earlier in still_open(act, act.members[alert.author_id]):
        if earlier.day < alert.day:
            earlier.closed_at = act.now
            telling.refile(act, earlier.id, under=alert.id)


def close_by_check_in(act: Act) -> list[Disclosure]:
    """Tell those who had been alerted that the check-in has come."""
    outbox.cancel(act.session, nudge_key(act.me))
    words = f"{act.me.name} has now checked in."
    return [d for alert in still_open(act, act.me) for d in _close(act, alert, Saying.LATE, words)]


def call_off(act: Act, alerts: Iterable[Alert], words: str | None = None) -> list[Person]:
    """End the actor's alerts with no check-in. Return who had been alerted, and is told `words`."""
    words = words or f"{act.me.name} has called off the missed check-in alert."
    told = []
    for alert in alerts:
        outbox.cancel(act.session, nudge_key(act.me))
        told += _close(act, alert, Saying.CALLED_OFF, words)
    return circle.reachable(act, act.me, [each.recipient_id for each in told])


def _close(act: Act, alert: Alert, saying: Saying, words: str, by: str = "") -> list[Disclosure]:
    """Someone whose alert can still be stopped gets neither it nor its ending."""
    alert.closed_at = act.now
    author, unaware = act.members[alert.author_id], telling.unsay(act, alert.id)
    aware = [each for each in alert.recipient_ids if each not in unaware and each != by]
    people = circle.reachable(act, author, aware)
    return telling.tell(act, author, people, saying, words, about=alert.id)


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
        unreachable=unreachable_sentence(outages(act, alert), reader.zone),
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
    told = telling.tell(act, author, others, Saying.ON_IT, words, about=alert.id)
    return _answered(act, alert, "alert_taken", words, "You're on it.", told)


def all_clear(act: Act, reader: Person, alert_id: str, evidence: Evidence) -> Told:
    """It is the reader's word, in their name. It never counts as a check-in."""
    alert = _get(act, reader, alert_id)
    author = act.members[alert.author_id]
    words = f"{reader.name} {EVIDENCE[evidence]} {author.name}, and gives the all-clear."
    told = _close(act, alert, Saying.ALL_CLEAR, words, by=reader.id)
    return _answered(act, alert, "all_clear", words, "You gave the all-clear.", told)


def _answered(
    act: Act, alert: Alert, kind: str, line: str, said: str, told: list[Disclosure]
) -> Told:
    history.record(act, kind, line, about=alert.id, readers=[alert.author_id])
    names = telling.queued_for(act, told)
    return Told(sentence=f"{said} {listed(names)} will be told." if names else said, told=names)
