"""Swapping one of the speaker's tasks for somebody else's."""

from dataclasses import replace
from datetime import timedelta

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.household import TaskView
from mcp_bridge.contract.offers import OfferDraft
from mcp_bridge.language.building import task_fields
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.language.phrase import phrase
from mcp_bridge.language.tasks import find_task
from mcp_bridge.skill import further
from mcp_bridge.skill.dialogs.putting_up import confirm_draft
from mcp_bridge.skill.finding import pick
from mcp_bridge.skill.lists import own_upcoming, upcoming
from mcp_bridge.skill.replies import EarlyReply, Reply, say
from mcp_bridge.skill.routing import on
from mcp_bridge.skill.speech.tasks import days_meant, like, title_and_time
from mcp_bridge.skill.turn import Turn


@on(Kind.SWAP)
def swap(turn: Turn, meaning: Meaning) -> Reply:
    if meaning.about == turn.me:
        return say("You can't swap with yourself. Say whose task you want instead.")
    mine = pick(turn, meaning, own_upcoming(turn))
    if mine is None:
        what = like(meaning.title) + days_meant(meaning.on, turn.now)
        return say(f"I can't find a task of yours{what}, so nothing has changed.")
    theirs = _other_task(turn, meaning, mine)
    draft = turn.write("propose_swap", OfferDraft, task_id=mine.id, other_task_id=theirs.id)
    return confirm_draft(
        draft.proposal_id,
        f"Swap your {title_and_time(mine, turn.now)} "
        f"for {theirs.owner}'s {title_and_time(theirs, turn.now)}.",
        f"Both move if {theirs.owner} accepts.",
        "It is for those days only." if mine.series_id and theirs.series_id else "",
    )


def _other_task(turn: Turn, meaning: Meaning, mine: TaskView) -> TaskView:
    """Return the task that the speaker would take. With no title, it is a turn at the same job."""
    named = task_fields(Kind.SWAP, phrase(meaning.text), turn.now) if meaning.text else {}
    title, when = named.get("title", ""), named.get("on")
    further.bring_days_into_view(turn, when, title)
    others = [t for t in upcoming(turn) if t.owner != turn.me and meaning.about in (None, t.owner)]
    if when and when.day == turn.today and when.words.lower().endswith(f"{when.day:%A}".lower()):
        # "Monday", said on a Monday, is next week's if today has no such task.
        later = replace(when, day=turn.today + timedelta(weeks=1))
        days = (day for day in (when, later) if find_task(title or mine.title, others, on=day))
        when = next(days, when)
    same_job = [] if title else find_task(mine.title, others, on=when)
    match same_job or (find_task(title, others, on=when) if title or when else []):
        case [only]:
            return only
        case []:
            whose = f"{meaning.about}'s" if meaning.about else "anyone else's"
            what = like(title or ("" if when else mine.title)) + days_meant(when, turn.now)
            raise EarlyReply(say(f"I can't find a task of {whose}{what}, so nothing has changed."))
        case several:
            either = listed((title_and_time(task, turn.now) for task in several[:3]), "or")
            raise EarlyReply(say(f"That could be {either}.", "Say the swap again with its name."))
