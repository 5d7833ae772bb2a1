"""A missed check-in, purely by schedule: the reminder, the alert, its answers and its end."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import AlertView, Overdue, Told
from mcp_bridge.delivery import outbox
from mcp_bridge.household import history, notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import address_book, disclosures, routines, standing
from mcp_bridge.household.care.address_book import Reader
from mcp_bridge.household.care.models import Alert, CheckIn, Disclosure, Saying
from mcp_bridge.household.models import Member
from mcp_bridge.household.timers import timer
from mcp_bridge.household.visitors import speakers
from mcp_bridge.storage import new_id
from mcp_bridge.storage.jobs import uptime
from mcp_bridge.storage.jobs.models import Outage

ALERT_TIMER = "check_in_missed"
Evidence = Literal["spoke", "saw", "heard"]
_EVIDENCE = {"spoke": "has spoken to", "saw": "has seen", "heard": "has had word of"}
# A restart in the small hours stopped nobody from checking in. A longer or later outage may have.
_BRIEF_OUTAGE = timedelta(minutes=15)
_CLOSE_TO_DEADLINE = timedelta(hours=1)


@timer(routines.DUE_TIMER)
def _remind(act: Act, author_id: str, day: str) -> None:
    """Remind a member whose deadline has passed with no check-in, and start the grace period."""
    author = act.members.get(author_id)
    if author is None or not author.has_account:
        return
    routine = routines.of(act, author)
    routines.schedule_next(act, author)
    if routine.deadline is None:
        return
    # After days of downtime it is the last deadline that counts, however the first one went.
    due_day, due_at = routines.nearest_deadline(act, author, ahead=False)
    if due_at < routines.midnight(author, date.fromisoformat(day)) or on_day(act, author, due_day):
        return
    counts_from = routines.day_begins(author, due_day)
    if not routine.expects(due_day) or _checked_in_since(act, author, counts_from):
        return
    alert = Alert(id=new_id("alert"), author_id=author.id, day=due_day, due_at=due_at)
    act.session.add(alert)
    grace, outages = timedelta(minutes=routine.grace_minutes), _outages(act, alert)
    # Our own lateness must not put the alert off.
    raise_at = max(due_at + grace, act.now) if outages else act.now + grace
    act.schedule(ALERT_TIMER, raise_at, alert_id=alert.id)
    line = f"{author.name} was reminded to check in."
    history.record(act, "nudged", line, about=alert.id, readers=[author.id])
    outbox.cancel(act.session, reminder_key(author))  # An earlier day's, if mail is held up.
    notices.tell(
        act,
        author,
        "care_nudge",
        path="/check-ins",
        about=reminder_key(author),
        urgent=True,
        quiet_hours=False,
        due_at=due_at,
        unreachable=_outage_sentence(outages, author.zone),
        raise_at=raise_at,
        names=_names_to_alert(act, author),
    )


@timer(ALERT_TIMER)
def _raise(act: Act, alert_id: str) -> None:
    """Tell the people named for missed check-ins, now that the grace period is over."""
    alert = act.session.get(Alert, alert_id)
    if alert is None or alert.closed_at:
        return
    author = act.members[alert.author_id]
    approval, routine = standing.in_force(act, author, Saying.MISSED), routines.of(act, author)
    wait_ends = alert.due_at + timedelta(minutes=routine.grace_minutes)
    if visit_ends := speakers.visit_ends(act, author):
        # They get their whole wait once the Echo is theirs again, but visits cannot go on adding.
        after_visit = visit_ends + timedelta(minutes=routine.grace_minutes)
        wait_ends = max(wait_ends, min(after_visit, wait_ends + speakers.VISIT_LASTS))
    if wait_ends > act.now:  # A visitor came, or they chose a longer wait after the reminder.
        act.schedule(ALERT_TIMER, wait_ends, alert_id=alert.id)
        return
    if approval is None or not routine.expects(alert.day) or not author.has_account:
        alert.closed_at = act.now
        return
    for earlier in still_open(act, author):
        if earlier.day < alert.day:  # Whatever ends this alert then also ends the earlier one.
            earlier.closed_at = act.now
            disclosures.refile(act, earlier.id, under=alert.id)
    people, outages = standing.named_in(act, approval), _outages(act, alert)
    alert.recipient_ids = [person.id for person in people]
    alert.downtime = _was_mostly_down(act, alert.due_at)
    saying, words = Saying.MISSED, approval.sentence
    if alert.downtime:
        saying, words = Saying.DOWNTIME, downtime_sentence(author.name)
    approval.used = True
    for person in people:
        missed = _view(act, alert, outages, person.zone)
        disclosures.tell(act, author, [person], saying, words, about=alert.id, missed=missed)


def _checked_in_since(act: Act, author: Member, moment: datetime) -> bool:
    rows = select(CheckIn.id).filter_by(author_id=author.id).where(CheckIn.at >= moment)
    return act.session.scalar(rows.limit(1)) is not None


def _names_to_alert(act: Act, author: Member) -> list[str]:
    named = standing.recipients(act, author, Saying.MISSED)
    return [person.name for person in named if disclosures.wants(act, person, Saying.MISSED)]


def _outages(act: Act, alert: Alert) -> list[Outage]:
    """Return the times that we were down which may have kept this check-in from us."""
    since = routines.midnight(act.members[alert.author_id], alert.day)
    return [
        each
        for each in uptime.outages(act.session, since, act.now)
        if each.end - each.start > _BRIEF_OUTAGE or each.end >= alert.due_at - _CLOSE_TO_DEADLINE
    ]


def _was_mostly_down(act: Act, since: datetime) -> bool:
    """Return True if we were down for more than half of the time from `since` until now."""
    outages = uptime.outages(act.session, since, act.now)
    down = sum((min(each.end, act.now) - max(each.start, since) for each in outages), timedelta())
    return down > (act.now - since) / 2


def _outage_sentence(outages: list[Outage], zone: ZoneInfo) -> str | None:
    if not outages:
        return None
    start, end = outages[0].start, outages[-1].end
    same_day = start.astimezone(zone).date() == end.astimezone(zone).date()
    until = text.clock(end, zone) if same_day else text.when(end, zone)
    if len(outages) == 1:
        return f"Family Relay could not be reached from {text.when(start, zone)} until {until}."
    between = f"between {text.when(start, zone)} and {until}"
    return f"Family Relay could not be reached {len(outages)} times {between}."


def _visitor_sentence(act: Act, alert: Alert, zone: ZoneInfo) -> str | None:
    author = act.members[alert.author_id]
    at = speakers.last_turned_away(act, author)
    if at is None or at < routines.day_begins(author, alert.day):
        return None
    return (
        f"The Echo took a check-in for a visitor's on {text.when(at, zone)}, and did not keep it."
    )


def downtime_sentence(name: str) -> str:
    return f"We could not receive check-ins for a while, so we have no news of {name} either way."


def reminder_key(author: Member) -> str:
    """Return what the reminder to check in is `about` in the outbox."""
    return f"nudge:{author.id}"


def on_day(act: Act, author: Member, day: date) -> Alert | None:
    return act.session.scalar(select(Alert).filter_by(author_id=author.id, day=day))


def still_open(act: Act, author: Member) -> list[Alert]:
    rows = select(Alert).filter_by(author_id=author.id, closed_at=None).order_by(Alert.day)
    return list(act.session.scalars(rows))


def own_overdue(act: Act) -> Overdue | None:
    """Return the actor's missed deadline while its alert is open, or else for the rest of its day.

    Somebody else's all-clear is no check-in, so it does not end this.
    """
    latest = select(Alert).filter_by(author_id=act.me.id).order_by(Alert.day.desc()).limit(1)
    alert = act.session.scalar(latest)
    if alert is None or not routines.of(act, act.me).expects(alert.day):
        return None
    due_at = alert.due_at.astimezone(act.me.zone)
    is_from_today = due_at.date() == routines.today(act, act.me)
    if alert.closed_at and (not is_from_today or _checked_in_since(act, act.me, alert.due_at)):
        return None
    day = "today" if is_from_today else f"on {wording.day(due_at)}"
    by = f"{wording.clock(due_at)} {day}"
    if due_at.time() == time():
        by = f"midnight on {wording.day(alert.day)}"
    said = f"Your check-in is overdue: it was due by {by}."
    return Overdue(due_at=due_at, sentence=f"{said} {_who_knows_sentence(act, alert)}".strip())


def _who_knows_sentence(act: Act, alert: Alert) -> str:
    if alert.closed_at:
        return ""
    if not alert.recipient_ids:
        names = listed(_names_to_alert(act, act.me))
        return names and f"Unless you check in soon, {names} will be told."
    told = disclosures.on_subject(act, alert.id)
    if sent := disclosures.names_in_state(told, "sent"):
        return f"An alert has gone to {listed(sent)}."
    queued = listed(disclosures.names_in_state(told, "queued"))
    return queued and f"An alert is waiting to go to {queued}."


def shown_to(act: Act, reader: Reader) -> list[AlertView]:
    """Return the open alerts that `reader` was sent, oldest first."""
    return [_view(act, each, _outages(act, each), reader.zone) for each in _sent_to(act, reader)]


def _sent_to(act: Act, reader: Reader) -> list[Alert]:
    authors = [each.id for each in act.members.values() if each.has_account]
    rows = select(Alert).filter_by(closed_at=None).where(Alert.author_id.in_(authors))
    found = act.session.scalars(rows.order_by(Alert.due_at))
    return [alert for alert in found if reader.id in alert.recipient_ids]


def _view(act: Act, alert: Alert, outages: list[Outage], zone: ZoneInfo) -> AlertView:
    return AlertView(
        id=alert.id,
        about=act.members[alert.author_id].name,
        due_at=alert.due_at.astimezone(zone),
        downtime=alert.downtime,
        unreachable=_outage_sentence(outages, zone) or _visitor_sentence(act, alert, zone),
        on_it=alert.on_it,
    )


def on_it(act: Act, reader: Reader, alert_id: str) -> Told:
    """Tell the others who were alerted that `reader` is getting in touch."""
    alert = _get(act, reader, alert_id)
    if alert.on_it:
        who = "You have" if alert.on_it == reader.name else f"{alert.on_it} has"
        return Told(sentence=f"{who} already said “I'm on it”.", told=[])
    author, alert.on_it = act.members[alert.author_id], reader.name
    others = address_book.reachable(act, author, [i for i in alert.recipient_ids if i != reader.id])
    words = f"{reader.name} is getting in touch with {author.name}."
    told = disclosures.tell(act, author, others, Saying.ON_IT, words, about=alert.id)
    history.record(act, "alert_taken", words, about=alert.id, readers=[author.id])
    return _reply("You're on it.", told)


def all_clear(act: Act, reader: Reader, alert_id: str, evidence: Evidence) -> Told:
    """Close an alert on `reader`'s word, in their name. That never counts as a check-in."""
    alert = _get(act, reader, alert_id)
    author = act.members[alert.author_id]
    words = f"{reader.name} {_EVIDENCE[evidence]} {author.name}, and gives the all-clear."
    told = _close(act, alert, Saying.ALL_CLEAR, words, by=reader.id)
    history.record(act, "all_clear", words, about=alert.id, readers=[author.id])
    return _reply("You gave the all-clear.", told)


def _get(act: Act, reader: Reader, alert_id: str) -> Alert:
    for alert in _sent_to(act, reader):
        if alert.id == alert_id:
            return alert
    raise Refusal("not_found", "That alert is no longer open, so there is nothing to do.")


def _reply(said: str, told: list[Disclosure]) -> Told:
    names = disclosures.names_in_state(told, "queued")
    return Told(sentence=f"{said} {listed(names)} will be told." if names else said, told=names)


def close_by_check_in(act: Act) -> list[Disclosure]:
    """Close the actor's alerts, and tell those who had been alerted that the check-in has come."""
    outbox.cancel(act.session, reminder_key(act.me))
    words = f"{act.me.name} has now checked in."
    return [d for alert in still_open(act, act.me) for d in _close(act, alert, Saying.LATE, words)]


def call_off(act: Act, alerts: Iterable[Alert], words: str | None = None) -> list[Reader]:
    """End the actor's alerts with no check-in. Return who had been alerted, and is told `words`."""
    words = words or f"{act.me.name} has called off the missed check-in alert."
    told = []
    for alert in alerts:
        outbox.cancel(act.session, reminder_key(act.me))
        told += _close(act, alert, Saying.CALLED_OFF, words)
    return address_book.reachable(act, act.me, [each.recipient_id for each in told])


def _close(act: Act, alert: Alert, saying: Saying, words: str, by: str = "") -> list[Disclosure]:
    """Close an alert with `words`. Someone whose alert can still be stopped gets neither."""
    alert.closed_at = act.now
    author, unaware = act.members[alert.author_id], disclosures.cancel_unsent(act, alert.id)
    aware = [each for each in alert.recipient_ids if each not in unaware and each != by]
    people = address_book.reachable(act, author, aware)
    return disclosures.tell(act, author, people, saying, words, about=alert.id)
