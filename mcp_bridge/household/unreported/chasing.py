"""Asks the owner of an unreported task, and then tells those who rely on it.

Each household has one timer, set for the next thing that is due. A task that nobody relies on, and
the later misses of a repeat, get no mail from here: the lists and the morning digest carry them.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, or_, select
from sqlalchemy.orm import aliased

from mcp_bridge.household import notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Member, Task, TaskState
from mcp_bridge.household.store import on_new_revision
from mcp_bridge.household.tasks import overdue, records
from mcp_bridge.household.timers import timer
from mcp_bridge.household.unreported import telling, watches
from mcp_bridge.household.unreported.models import Watch

TIMER = "chase_unreported"
USUAL_WAIT = timedelta(hours=2)  # The owner is asked halfway through it.
UNTIL_MORNING = timedelta(hours=8)  # A task with no time ends at midnight, when nobody can answer.
LOOK_AHEAD = timedelta(days=1)

PileKey = tuple[str, str]


@dataclass(frozen=True)
class Chase:
    task: Task
    watch: Watch | None
    readers: list[Member]
    due: datetime  # for its next step

    @property
    def pile(self) -> PileKey:
        return self.task.series_id or self.task.id, self.task.owner_id

    @property
    def most_in_a_row(self) -> int:
        return watches.MAILED_IN_A_ROW if self.watch else 1


@on_new_revision
def book(act: Act) -> None:
    """Set the household's timer for the next step of any chase."""
    at = min([act.now + LOOK_AHEAD, *(chase.due for chase in _chases(act))])
    act.schedule(TIMER, at, key=f"{TIMER}:{act.household.id}")


@timer(TIMER)
def _chase(act: Act) -> None:
    """Take each step that is due. After an outage too, the owner is asked before others hear."""
    to_ask: dict[PileKey, Chase] = {}
    to_tell: dict[PileKey, Chase] = {}
    mailed = _mailed_in_a_row(act)
    for chase in _chases(act):
        if chase.due > act.now:
            break
        if chase.task.chased_at:
            chase.task.chase_over, to_tell[chase.pile] = True, chase
        elif chase.readers and mailed.get(chase.pile, 0) < chase.most_in_a_row:
            chase.task.chased_at, to_ask[chase.pile] = act.now, chase
        else:
            chase.task.chase_over = True
    for chase in to_ask.values():
        _ask_owner(act, chase)
    for chase in to_tell.values():
        _tell_readers(act, chase, mailed.get(chase.pile, 1))
    book(act)


def _ask_owner(act: Act, chase: Chase) -> None:
    task, watch = chase.task, chase.watch
    if _is_expected_of_owner(act, task):
        owner, names = act.members[task.owner_id], [each.name for each in chase.readers]
        options = {"urgent": bool(watch), "told_at": _next_step_at(act, task, watch)}
        telling.tell(act, owner, "unreported_question", task, watch, names=names, **options)


def _tell_readers(act: Act, chase: Chase, in_a_row: int) -> None:
    task, owner = chase.task, act.members[chase.task.owner_id]
    line = f"{owner.name} has not reported {records.describe(act, task)}."
    records.record(act, task, "not_reported", line)
    for reader in telling.with_earlier_askers(act, task, chase.readers):
        telling.tell(
            act,
            reader,
            "unreported_news",
            task,
            chase.watch,
            urgent=bool(chase.watch),
            was_expected=_is_expected_of_owner(act, task),
            in_a_row=in_a_row,
            is_last_mail=task.series_id and in_a_row >= chase.most_in_a_row,
        )


def _chases(act: Act) -> list[Chase]:
    """Return the unfinished chase of each open task that is past or near, soonest due first."""
    soon = act.now + LOOK_AHEAD
    rows = select(Task).filter_by(state=TaskState.OPEN, chase_over=False)
    near = or_(Task.start < soon, Task.day <= soon.date())
    its_watch = (Watch.series_id == Task.series_id) & (Watch.member_id == Task.owner_id)
    found = rows.where(Task.owner_id.in_(act.members), near).outerjoin(Watch, its_watch)
    chases = [
        Chase(task, watch, telling.relying_on(act, task, watch), _next_step_at(act, task, watch))
        for task, watch in act.session.execute(found.add_columns(Watch)).all()
    ]
    return sorted(chases, key=lambda chase: (chase.due, chase.task.start or act.now, chase.task.id))


def _next_step_at(act: Act, task: Task, watch: Watch | None) -> datetime:
    """Return when to ask the owner or, once they have been asked, when to tell the others."""
    half = (timedelta(minutes=watch.minutes) if watch else USUAL_WAIT) / 2
    if task.chased_at is None:
        end = overdue.ends_at(act, task)
        assert end
        return end + half + (timedelta(0) if task.start else UNTIL_MORNING)
    if not _is_expected_of_owner(act, task):
        return task.chased_at
    if watch:  # The wait that they approved holds, even in their quiet hours.
        return task.chased_at + half
    return notices.first_reaches(act, act.members[task.owner_id], task.chased_at) + half


def _is_expected_of_owner(act: Act, task: Task) -> bool:
    """Return False if the owner has left, or had said that the task needs somebody else."""
    return act.members[task.owner_id].has_account and task.time_agreed and not task.needs_cover


def _mailed_in_a_row(act: Act) -> dict[PileKey, int]:
    """Count each repeat's open days that have been chased since any of its days was reported."""
    other = aliased(Task)
    since = select(other.id).where(
        other.series_id == Task.series_id, other.reported_at > Task.chased_at
    )
    chased = select(Task.series_id, Task.owner_id, func.count()).where(
        Task.owner_id.in_(act.members),
        Task.state == TaskState.OPEN,
        Task.chased_at.is_not(None),
        ~since.exists(),
    )
    rows = act.session.execute(chased.group_by(Task.series_id, Task.owner_id))
    return {(series_id, owner_id): count for series_id, owner_id, count in rows if series_id}
