"""A check-in that has not come, purely by schedule: a reminder, a wait, and then the alert."""

from datetime import date, datetime, time, timedelta

from sqlalchemy import select

from mcp_bridge.common import wording
from mcp_bridge.common.wording import listed
from mcp_bridge.contract.care import Overdue
from mcp_bridge.household import history, notices, text
from mcp_bridge.household.act import Act
from mcp_bridge.household.care import alerts, circle, routines, standing, telling
from mcp_bridge.household.care.models import Alert, CheckIn, Saying
from mcp_bridge.household.models import Member
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import new_id
from mcp_bridge.storage.jobs import uptime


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
    if due_at < standing.midnight(author, date.fromisoformat(day)):
        return
    counts_from = routines.day_begins(author, due_day)
    if routines.is_paused(routine, due_day) or _checked_in_since(act, author, counts_from):
        return
    if alerts.on_day(act, author, due_day):
        return
    alert = Alert(id=new_id("alert"), author_id=author.id, day=due_day, due_at=due_at)
    act.session.add(alert)
    grace, outages = timedelta(minutes=routine.grace_minutes), alerts.outages(act, alert)
    # Our own lateness must not put the alert off.
    raise_at = max(due_at + grace, act.now) if outages else act.now + grace
    act.schedule("check_in_missed", raise_at, alert_id=alert.id)
    line = f"{author.name} was reminded to check in."
    history.record(act, "nudged", line, about=alert.id, readers=[author.id])
    notices.call_off(act, alerts.nudge_key(author))  # An earlier day's, if mail is held up.
    notices.tell(
        act,
        author,
        "care_nudge",
        path="/check-ins",
        about=alerts.nudge_key(author),
        urgent=True,
        quiet_hours=False,
        due_at=due_at,
        unreachable=alerts.unreachable_sentence(outages, author.zone),
        raise_at=raise_at,
        names=_to_be_alerted(act, author),
    )


def still_due_today(act: Act) -> str:
    """Return what to say if a check-in at this moment is too early for today, and else nothing."""
    routine, today = routines.of(act, act.me), standing.today(act, act.me)
    if routine.deadline is None or not routines.expects(routine, today):
        return ""
    last_due = routines.deadline_for(act.me, routine.deadline, today - timedelta(days=1))
    if last_due <= act.now < routines.day_begins(act.me, today):
        return "At this hour that counts for yesterday, so check in again later today."
    return ""


@timer("check_in_missed")
def _raise(act: Act, alert_id: str) -> None:
    alert = act.session.get(Alert, alert_id)
    if alert is None or alert.closed_at:
        return
    author = act.members[alert.author_id]
    approval = standing.in_force(act, author, Saying.MISSED)
    routine = routines.of(act, author)
    wait_ends = alert.due_at + timedelta(minutes=routine.grace_minutes)
    if wait_ends > act.now:  # They chose a longer wait after the reminder.
        act.schedule("check_in_missed", wait_ends, alert_id=alert.id)
        return
    if approval is None or not routines.expects(routine, alert.day) or not author.has_account:
        alert.closed_at = act.now
        return
    alerts.take_over_from_earlier(act, alert)
    people = circle.reachable(act, author, approval.recipient_ids)
    alert.recipient_ids = [person.id for person in people]
    alert.downtime = _was_mostly_down(act, alert.due_at)
    saying, words = Saying.MISSED, approval.sentence
    if alert.downtime:
        saying, words = Saying.DOWNTIME, alerts.downtime_sentence(author.name)
    approval.used = True
    for person in people:
        view = alerts.view(act, person, alert)
        telling.tell(act, author, [person], saying, words, about=alert.id, missed=view)


def _was_mostly_down(act: Act, since: datetime) -> bool:
    """Return True if we were down for more than half of the time from `since` until now."""
    outages = uptime.outages(act.session, since, act.now)
    down = sum((min(each.end, act.now) - max(each.start, since) for each in outages), timedelta())
    return down > (act.now - since) / 2


def own(act: Act) -> Overdue | None:
    """Return the actor's missed deadline while its alert is open, or else for the rest of its day.

    Somebody else's all-clear is no check-in, so it does not end this.
    """
    latest = select(Alert).filter_by(author_id=act.me.id).order_by(Alert.day.desc()).limit(1)
    alert, routine = act.session.scalar(latest), routines.of(act, act.me)
    if alert is None or not routines.expects(routine, alert.day):
        return None
    due_at = alert.due_at.astimezone(act.me.zone)
    is_from_today = due_at.date() == standing.today(act, act.me)
    if alert.closed_at and (not is_from_today or _checked_in_since(act, act.me, alert.due_at)):
        return None
    if due_at.time() == time():
        by = f"midnight on {wording.day(alert.day)}"
    else:
        day = "today" if is_from_today else f"on {wording.day(due_at)}"
        by = f"{text.clock(due_at, act.me.zone)} {day}"
    said = f"Your check-in is overdue: it was due by {by}."
    return Overdue(due_at=due_at, sentence=f"{said} {_who_knows(act, alert)}".strip())


def _who_knows(act: Act, alert: Alert) -> str:
    if alert.closed_at:
        return ""
    if not alert.recipient_ids:
        names = listed(_to_be_alerted(act, act.me))
        return names and f"Unless you check in soon, {names} will be told."
    views = telling.views(act, telling.on(act, alert.id))
    if sent := dict.fromkeys(each.to for each in views if each.state == "sent"):
        return f"An alert has gone to {listed(sent)}."
    queued = dict.fromkeys(each.to for each in views if each.state == "queued")
    return f"An alert is waiting to go to {listed(queued)}." if queued else ""


def _to_be_alerted(act: Act, author: Member) -> list[str]:
    named = standing.recipients(act, author, Saying.MISSED)
    return [person.name for person in named if telling.wants(act, person, Saying.MISSED)]


def _checked_in_since(act: Act, author: Member, moment: datetime) -> bool:
    rows = select(CheckIn.id).filter_by(author_id=author.id).where(CheckIn.at >= moment)
    return act.session.scalar(rows.limit(1)) is not None
