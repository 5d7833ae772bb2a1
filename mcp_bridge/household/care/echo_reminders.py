"""The record of the reminders that members have set on their Echos, and which have gone stale.

Amazon keeps the reminders, and only the skill can remove one. So when a task changes, the skill is
woken to do that. If the reminder is still there a little later, a person is told.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import select

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.common.wording import counted
from mcp_bridge.contract.care import NewReminder, ReminderList, ReminderView
from mcp_bridge.contract.common import Result
from mcp_bridge.household import history, members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.care.models import EchoReminder
from mcp_bridge.household.models import Task, TaskState
from mcp_bridge.household.store import on_new_revision
from mcp_bridge.household.tasks import records as tasks
from mcp_bridge.household.timers import timer
from mcp_bridge.storage import jobs, new_id

WAKE_SKILL = "wake_skill"
MOST = 100
TIME_TO_REMOVE = timedelta(minutes=10)
LAST_LOOK = timedelta(hours=1)


def has_any(act: Act) -> bool:
    return act.actor.channel == "voice" and bool(of(act, member_id=act.me.id))


def of(act: Act, **columns: object) -> list[EchoReminder]:
    rows = select(EchoReminder).filter_by(household_id=act.household.id, **columns)
    return list(act.session.scalars(rows.order_by(EchoReminder.start, EchoReminder.id)))


def list_own(act: Act) -> ReminderList:
    views = [
        ReminderView(
            id=each.id,
            title=each.title,
            start=each.start.astimezone(act.me.zone),
            minutes_before=each.minutes_before,
            weekdays=each.weekdays,
            stale=each.stale,
            alert_token=each.alert_token,
            account=each.account,
        )
        for each in of(act, member_id=act.me.id)
    ]
    return ReminderList(sentence=f"You have {counted(len(views), 'reminder')}.", reminders=views)


def record(act: Act, new: NewReminder) -> Result:
    """Keep a reminder that the skill has just set, with the task as it was read back."""
    _require_echo(act)
    task = tasks.get(act, new.task_id)
    if len(of(act, member_id=act.me.id)) >= MOST:
        raise Refusal("too_many", f"You can have {MOST} reminders at most. Cancel one first.")
    reminder = EchoReminder(
        id=new_id("rem"),
        household_id=act.household.id,
        member_id=act.me.id,
        series_id=task.series_id if new.weekdays else None,
        owner_id=task.owner_id,
        title=task.title,
        stale=False,
        **new.model_dump(),
    )
    act.session.add(reminder)
    if not _is_true(act, reminder):
        raise Refusal("stale", "That task has just changed, so I haven't set a reminder.")
    _watch(act, reminder)
    line = f"{act.me.name} set a reminder on an Echo for “{task.title}”."
    history.record(act, "reminder_set", line, about=reminder.id)
    return Result(sentence="The reminder is set.")


def forget(act: Act, ids: Collection[str], *, said: bool) -> Result:
    """Drop the records of reminders that the skill has removed, and `said` so if it could."""
    _require_echo(act)
    for reminder in of(act, member_id=act.me.id):
        if reminder.id in ids:
            notices.call_off(act, reminder.id)
            if said:
                notices.call_off(act, f"ended:{reminder.id}")
            line = f"The Echo's reminder for “{reminder.title}” was removed."
            history.record(act, "reminder_removed", line, about=reminder.id)
            act.session.delete(reminder)
    return Result(sentence="The reminder is removed.")


def distrust_all(act: Act) -> None:
    """After a restore, have the skill remove each reminder and offer it again when next spoken to.

    Any of them may have been removed since the backup, and must not be said to be set.
    """
    for reminder in of(act):
        reminder.stale = True


def _require_echo(act: Act) -> None:
    if act.actor.channel != "voice":
        raise Refusal("voice_only", "Only an Echo can set or remove its reminders.")


def _sounds_at(reminder: EchoReminder) -> datetime:
    return reminder.start - timedelta(minutes=reminder.minutes_before)


def _watch(act: Act, reminder: EchoReminder) -> None:
    """Look again shortly before it sounds, since not every change to a task raises the revision."""
    sounds = _sounds_at(reminder)
    at = sounds - LAST_LOOK if sounds - LAST_LOOK > act.now else sounds
    act.schedule("echo_reminder_due", at, f"due:{reminder.id}", reminder_id=reminder.id)


def _is_true(act: Act, reminder: EchoReminder) -> bool:
    """Return True if the task that it will next speak of stands as it did when it was set."""
    which = {"series_id": reminder.series_id} if reminder.series_id else {"id": reminder.task_id}
    same = select(Task).filter_by(
        **which, start=reminder.start, owner_id=reminder.owner_id, title=reminder.title
    )
    # One dose that is reported early is no reason to end every later reminder.
    done_early = (TaskState.REPORTED, TaskState.DONE) if reminder.series_id else ()
    stands = same.where(Task.state.in_((TaskState.OPEN, *done_early)), ~Task.needs_cover)
    return act.session.scalar(stands.limit(1)) is not None


@on_new_revision
def _review_all(act: Act) -> None:
    for reminder in of(act, stale=False):
        _review(act, reminder)


def _review(act: Act, reminder: EchoReminder) -> None:
    if reminder.stale or _sounds_at(reminder) <= act.now or _is_true(act, reminder):
        return
    reminder.stale = True
    address = {"user_id": reminder.account, "api": reminder.api}
    jobs.enqueue(act.session, WAKE_SKILL, address, key=f"wake:{reminder.member_id}")
    wait = min(TIME_TO_REMOVE, (_sounds_at(reminder) - act.now) / 2)
    act.schedule("echo_reminder_stuck", act.now + wait, reminder_id=reminder.id)
    # The skill may remove it with nobody listening, and they must not go on counting on it.
    task = act.session.get(Task, reminder.task_id)
    if reminder.weekdays or not (task and task.reported_at):
        member, about = act.members[reminder.member_id], f"ended:{reminder.id}"
        notices.tell(act, member, "reminder_ended", path=None, about=about, reminder=reminder)


@timer("echo_reminder_due")
def _follow(act: Act, reminder_id: str) -> None:
    """Check a reminder before it sounds. Afterwards, move on to its next day or forget it."""
    reminder = act.session.get(EchoReminder, reminder_id)
    if reminder is None:
        return
    while _sounds_at(reminder) <= act.now:
        start = reminder.start.astimezone(act.members[reminder.member_id].zone)
        days = (start + timedelta(days=n) for n in range(1, 8))
        following = next((each for each in days if each.weekday() in reminder.weekdays), None)
        if following is None or following.date() > (reminder.last_day or following.date()):
            act.session.delete(reminder)
            return
        reminder.start = following
    _review(act, reminder)
    _watch(act, reminder)


@timer("echo_reminder_stuck")
def _tell_somebody(act: Act, reminder_id: str) -> None:
    """Tell the member or, if only that Echo could tell them, the organisers."""
    reminder = act.session.get(EchoReminder, reminder_id)
    if reminder is None:
        return
    member, sounds = act.members[reminder.member_id], _sounds_at(reminder)
    others = [each for each in members.organisers(act) if each is not member]
    for reader in others if others and not member.email else [member]:
        notices.tell(
            act,
            reader,
            "reminder_stuck",
            path=None,
            about=reminder.id,
            urgent=sounds - act.now < timedelta(days=1),
            true_until=None if reminder.weekdays else sounds,
            member=member,
            sounds=sounds,
        )
