"""Finds the task or handoff that a few words, a day or "it" refers to."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import TypeVar

from mcp_bridge.contract.handoffs import Asked, HandoffView, Stage
from mcp_bridge.contract.household import TaskView
from mcp_bridge.language.meaning import Meaning, Need
from mcp_bridge.language.names import fold
from mcp_bridge.language.tasks import best_fits, find_task
from mcp_bridge.skill.replies import Reply, ask_for, say
from mcp_bridge.skill.speech import missing, tasks
from mcp_bridge.skill.turn import Turn

Item = TypeVar("Item", TaskView, HandoffView)


def one_task(
    turn: Turn, meaning: Meaning, prefer: Callable[[TaskView], bool] = lambda task: True
) -> TaskView | Reply:
    """The task, still to be done, that is meant; or else the reply that asks or explains."""
    found = pick(turn, meaning, upcoming(turn), prefer)
    return found or say(tasks.not_found(meaning, turn.now))


def upcoming(turn: Turn) -> list[TaskView]:
    """Open tasks. Of a repeat, one that is over gives way to the next."""
    return _to_come(turn, turn.household.tasks)


def own_upcoming(turn: Turn) -> list[TaskView]:
    return _to_come(turn, [task for task in turn.outline.tasks if task.owner == turn.me])


def _to_come(turn: Turn, among: list[TaskView]) -> list[TaskView]:
    return [
        task
        for task in among
        if task.state == "open" and not (task.series_id and _is_over(task, turn.now))
    ]


def past_and_present(turn: Turn) -> list[TaskView]:
    everything = (*turn.household.earlier, *turn.household.tasks)
    return [task for task in everything if task.state != "cancelled"]


def invitations(turn: Turn) -> list[HandoffView]:
    """What the speaker has been asked, and has not answered."""
    return [
        handoff
        for handoff in turn.household.handoffs
        if any(c.name == turn.me and c.state is Asked.INVITED for c in handoff.candidates)
    ]


def requests(turn: Turn) -> list[HandoffView]:
    """The handoffs in view. A draft that never got its yes gives way to a namesake that did."""
    handoffs = turn.household.handoffs
    confirmed = {h.title for h in handoffs if h.stage is not Stage.DRAFT and h.actions}
    return [h for h in handoffs if h.stage is not Stage.DRAFT or h.title not in confirmed]


def pick(
    turn: Turn,
    meaning: Meaning,
    items: Sequence[Item],
    prefer: Callable[[Item], bool] = lambda item: True,
    *,
    looking_back: bool = False,
) -> Item | Reply | None:
    """The one item that is meant, a question if several are, or None.

    The words decide first. `prefer` only chooses among equally good fits, so that naming
    somebody else's task never lands on a vaguely similar one of the speaker's own.
    """
    if _is_school_run(meaning.title) and not best_fits(meaning.title, items):
        children = {fold(m.name) for m in turn.household.members if m.role == "child"}
        items = [item for item in items if children & set(fold(item.title).split())]
        items = [item for item in items if prefer(item)] or items
        return pick(turn, replace(meaning, title=""), items, looking_back=looking_back)
    if meaning.title:
        titles = {item.title for item in find_task(meaning.title, items, on=meaning.on)}
        named = [item for item in items if item.title in titles]
        pool = [item for item in named if prefer(item)]
        pool = pool if find_task(meaning.title, pool, on=meaning.on) else named
    else:
        pool = [item for item in items if prefer(item)]
        pool = [item for item in pool if is_it(turn, item) and not meaning.on] or pool

    fits = find_task(meaning.title, pool, on=meaning.on)
    if len(fits) > 1:
        question = missing.which_of([item.title for item in fits])
        return ask_for(Need.TITLE, replace(meaning, title="", need=Need.TITLE), question)
    if not fits:
        return None
    found = fits[0]
    if looking_back and not meaning.on:
        found = min(pool, key=lambda item: _distance_back(item.start, turn.now))
    turn.memory.subject = found.id
    return found


def is_it(turn: Turn, item: TaskView | HandoffView) -> bool:
    """Whether this was last spoken of: in this session, or else in the last ten minutes."""
    recent = turn.household.recent
    subject = turn.memory.subject or (recent.subject_id if recent else None)
    same = {subject}
    for handoff in turn.household.handoffs:
        if subject in (handoff.id, handoff.task_id or handoff.id):
            same |= {handoff.id, handoff.task_id}
    return item.id in same


def _is_school_run(words: str) -> bool:
    """What families call a task whose title only says which child to take or fetch."""
    return re.search(r"\b(school|nursery) (run|pick ?up|drop ?off)\b", fold(words)) is not None


def _is_over(task: TaskView, now: datetime) -> bool:
    return task.start is not None and (now - task.start).total_seconds() > 60 * (task.minutes or 0)


def _distance_back(start: datetime | None, now: datetime) -> tuple[int, float]:
    """Orders today's first, then the days before, and only then the days to come."""
    if start is None:
        return 0, 0
    day = start.astimezone(now.tzinfo).date()
    return (day != now.date()) + (day > now.date()), abs((start - now).total_seconds())
