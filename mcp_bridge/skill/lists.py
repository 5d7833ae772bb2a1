"""The lists of tasks, handoffs and cards that dialogs search or read out."""

from datetime import date, timedelta

from mcp_bridge.contract.handoffs import HandoffView, Stage
from mcp_bridge.contract.handoffs import Kind as HandoffKind
from mcp_bridge.contract.household import TaskView, Waiting
from mcp_bridge.language.meaning import Meaning
from mcp_bridge.language.names import fold, same_kin
from mcp_bridge.language.tasks import is_taking_medicine
from mcp_bridge.skill.turn import Turn

AHEAD = timedelta(days=14)  # How far `get_household` reaches.

_CALLING_IN = ("visit", "pop in", "pop round", "come", "call round", "drop in", "look in")


def upcoming(turn: Turn) -> list[TaskView]:
    """Return the household's open tasks, without the occurrences of repeats that are over."""
    return [task for task in turn.household.tasks if is_upcoming(turn, task)]


def left_open(turn: Turn) -> list[TaskView]:
    """Return the single tasks from earlier days that nobody has reported, moved or cancelled."""
    return [task for task in turn.household.earlier if task.state == "open" and not task.series_id]


def own_upcoming(turn: Turn) -> list[TaskView]:
    """Return the speaker's part of `upcoming`, from the brief read if that is all there is."""
    return [t for t in turn.outline.tasks if t.owner == turn.me and is_upcoming(turn, t)]


def own_between(turn: Turn, first: date, last: date) -> list[TaskView]:
    """Return the speaker's upcoming tasks on those days, both included."""
    return [t for t in own_upcoming(turn) if (day := day_of(turn, t)) and first <= day <= last]


def day_of(turn: Turn, task: TaskView | HandoffView) -> date | None:
    """Return a task's day where the speaker is, or None if it has no date."""
    return turn.day_of(task.start) if task.start else task.day


def is_upcoming(turn: Turn, task: TaskView) -> bool:
    return task.state == "open" and not (task.series_id and is_over(turn, task))


def is_over(turn: Turn, task: TaskView) -> bool:
    if task.start is None:
        return task.day is not None and task.day < turn.today
    return turn.now - task.start > timedelta(minutes=task.minutes or 0)


def all_in_view(turn: Turn) -> list[TaskView]:
    """Return the tasks that are not cancelled: three weeks' worth, and any far one meant."""
    everything = (*turn.household.earlier, *turn.household.tasks)
    return [task for task in everything if task.state != "cancelled"]


def reportable(turn: Turn, meaning: Meaning) -> list[TaskView]:
    """Return the tasks that a report may be about. "My tablets" are nobody else's."""
    if not is_taking_medicine(meaning.title):
        return all_in_view(turn)
    whose = meaning.about or turn.me
    return [t for t in all_in_view(turn) if t.owner == whose or whose in members_named_in(turn, t)]


def is_for(task: TaskView, name: str | None) -> bool:
    """Return True if the task is that member's own or is about them, or if `name` is None."""
    return name in (None, task.owner, *task.about)


def members_named_in(turn: Turn, task: TaskView) -> set[str]:
    """Return the members whom a task is about, or whom its title or place names."""
    return {*task.about, *members_in(turn, f"{task.title} {task.place or ''}")}


def members_in(turn: Turn, text: str) -> set[str]:
    """Return the members whom the text names, as in "give Mum's tablets"."""
    words = fold(text).split()
    said = f" {' '.join(map(same_kin, words))} "
    return {
        member.name
        for member in turn.household.members
        for name in (member.name, *member.nicknames)
        if any(f" {same_kin(fold(name))}{ending} " in said for ending in ("", "s"))
    }


def is_visit(turn: Turn, task: TaskView, host: str) -> bool:
    """Return True for another's task that names the host, or else looks like a visit to them."""
    if task.owner == host or fold(task.title).startswith(("ring ", "phone ", "text ")):
        return False
    if mentioned := members_named_in(turn, task):
        return host in mentioned
    by_a_carer = any(m.name == task.owner and m.role == "helper" for m in turn.household.members)
    return task.asker == host or by_a_carer or fold(task.title).startswith(_CALLING_IN)


def own_tasks_handed_over(turn: Turn, handoff: HandoffView) -> list[TaskView]:
    """Return the speaker's open tasks that a request for cover would give to somebody else."""
    if handoff.kind not in (HandoffKind.COVER, HandoffKind.HAND_BACK):
        return []
    own = [task for task in turn.outline.tasks if task.owner == turn.me and task.state == "open"]
    asked = [task for task in own if task.id == handoff.task_id]
    if handoff.repeat and asked:
        return [task for task in own_upcoming(turn) if task.series_id == asked[0].series_id]
    return asked


def invitations(turn: Turn) -> list[HandoffView]:
    """Return the requests to the speaker that they have not answered."""
    return [handoff for handoff in turn.household.handoffs if "decline" in handoff.actions]


def requests(turn: Turn) -> list[HandoffView]:
    """Return the handoffs in view, without drafts whose title a confirmed request has too."""
    handoffs = turn.household.handoffs
    confirmed = {h.title for h in handoffs if h.stage is not Stage.DRAFT and h.actions}
    return [h for h in handoffs if h.stage is not Stage.DRAFT or h.title not in confirmed]


def is_addressed_to(handoff: HandoffView, name: str | None) -> bool:
    """Return True if the request is for `name` to take, or for anyone if `name` is None."""
    return any(name in (None, candidate.name) for candidate in handoff.candidates)


def waiting_cards(turn: Turn, action: str) -> list[Waiting]:
    """Return the cards on the speaker's page that they can "approve", or else "accept"."""
    return [card for card in turn.household.waiting if card.action == action]
