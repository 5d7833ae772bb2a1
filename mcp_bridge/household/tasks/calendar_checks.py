"""Checks a series against its owner's calendar, and tells people of clashes.

Each occurrence is checked when it is new, and again as it comes near.
"""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import exists, select

from mcp_bridge.household import history, members, notices
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Event, Member, Role, Series, Task, TaskState
from mcp_bridge.household.tasks import calendar_slots, records, series

# The check is weekly, so this gives a week's notice of a clash that is already in the calendar.
NEAR = timedelta(weeks=2)

_BUSY, _ALWAYS_BUSY = "busy", "always_busy"


def due(act: Act, series_id: str, new_ids: Collection[str]) -> list[Task]:
    """Return the new and the near occurrences, except any whose clash the owner was told of."""
    repeating = act.session.get(Series, series_id)
    if repeating is None or not act.members[repeating.owner_id].has_account:
        return []
    return [
        task
        for task in _expected_of_owner(act, repeating)
        if task.id in new_ids or (task.start and task.start <= act.now + NEAR)
        if not _was_told(act, repeating, _BUSY, task.id, _clash_line(act, task))
    ]


def to_compare(act: Act, task: Task) -> list[calendar_slots.TaskSlot]:
    """Return the times of this task's series that show whether its owner is always busy for it."""
    not_made_yet = [
        slot for slot in calendar_slots.to_take(act, task, True) if slot.task_id is None
    ]
    return calendar_slots.of(_expected_of_owner(act, series.of(act, task))) + not_made_yet


def report(
    act: Act,
    series_id: str,
    owner_id: str,
    new_ids: Collection[str],
    calendar: calendar_slots.SlotAnswers,
) -> None:
    """Tell the owner of the occurrences for which they are busy.

    If somebody asked them for the series, new ones are also marked as needing cover. Others are
    not: the owner has had them for a while, and may have put the task itself in their calendar.
    """
    theirs = (task for task in due(act, series_id, new_ids) if task.owner_id == owner_id)
    busy = [task for task in theirs if calendar_slots.is_busy(calendar, task)]
    if not busy:
        return
    repeating = series.of(act, busy[0])
    is_known = _was_told(act, repeating, _ALWAYS_BUSY, repeating.id)
    # Once it is known that the calendar lists the task, a series' last days need no more proof.
    fewest = 0 if is_known else 2
    usual = [task for task in busy if _is_always_busy(repeating, task, calendar, fewest)]
    if usual and not is_known:
        _tell_always_busy(act, repeating, usual[0])
    clashes = [task for task in busy if task not in usual]
    to_cover = [task for task in clashes if repeating.asker_id and task.id in new_ids]
    if to_cover:
        _mark_for_cover(act, repeating, to_cover)
        _tell_clashes(act, to_cover)
    if rest := [task for task in clashes if task not in to_cover]:
        _tell_clashes(act, rest)


def _expected_of_owner(act: Act, repeating: Series) -> list[Task]:
    """Return the coming occurrences that everyone expects the series' owner to do."""
    return [
        task
        for task in series.upcoming(act, repeating)
        if task.state == TaskState.OPEN and not (task.needs_cover or task.stand_in)
    ]


def _is_always_busy(
    repeating: Series, task: Task, calendar: calendar_slots.SlotAnswers, fewest: int
) -> bool:
    """Return True if the calendar is busy for all others like it, and they are `fewest` or more."""
    weekday = series.day_of(repeating, task).weekday()
    others = [slot for slot in calendar if slot.task_id != task.id]
    alike = [
        each for each in others if series.local_day(repeating, each.start).weekday() == weekday
    ]
    compared = alike if len(alike) > 1 else others
    return len(compared) >= fewest and all(calendar[each].status == "busy" for each in compared)


def _was_told(act: Act, repeating: Series, kind: str, about: str, line: str | None = None) -> bool:
    """Return True if the owner's private history has such a line."""
    told = exists().where(
        Event.about == about, Event.kind == kind, Event.readers == repeating.owner_id
    )
    return bool(act.session.scalar(select(told.where(Event.text == line) if line else told)))


def _clash_line(act: Act, task: Task) -> str:
    """Return the history line for a clash. It has the time, so a moved task is checked afresh."""
    return f"Your calendar says busy for {records.describe(act, task)}."


def _tell_always_busy(act: Act, repeating: Series, task: Task) -> None:
    owner = act.members[repeating.owner_id]
    line = f"Your calendar is regularly busy at the time of “{task.title}”."
    history.record(act, _ALWAYS_BUSY, line, about=repeating.id, readers=[owner.id], private=True)
    notices.tell(
        act, owner, "series_always_busy", path=records.path(task), about=task.id, task=task
    )


def _tell_clashes(act: Act, clashes: list[Task]) -> None:
    owner = act.members[clashes[0].owner_id]
    for task in clashes:
        line = _clash_line(act, task)
        history.record(act, _BUSY, line, about=task.id, readers=[owner.id], private=True)
    _mail(act, owner, "series_clash", clashes)


def _mark_for_cover(act: Act, repeating: Series, clashes: list[Task]) -> None:
    owner = act.members[repeating.owner_id]
    for task in clashes:
        task.needs_cover = True
        line = (
            f"{owner.name} is not available for {records.describe(act, task)}, so it needs cover."
        )
        records.record(act, task, "needs_cover", line)
    for reader in members.present(act):
        if reader is not owner and (
            reader.id == repeating.asker_id or reader.role == Role.ORGANISER
        ):
            _mail(act, reader, "cover_after_clash", clashes)


def _mail(act: Act, reader: Member, template: str, clashes: list[Task]) -> None:
    notices.tell(
        act,
        reader,
        template,
        path=records.path(clashes[0]),
        about=clashes[0].id,
        true_until=clashes[-1].start,
        owner=act.members[clashes[0].owner_id],
        tasks=clashes,
    )
