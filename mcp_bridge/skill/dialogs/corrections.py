"""Undoing or correcting the last change, which the server remembers from session to session."""

import re

from mcp_bridge.contract.handoffs import HandoffResult
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill.dialogs import drafts, plans, tasks
from mcp_bridge.skill.finding import is_it
from mcp_bridge.skill.further import bring_it_into_view
from mcp_bridge.skill.lists import upcoming
from mcp_bridge.skill.replies import Reply
from mcp_bridge.skill.routing import answer, on
from mcp_bridge.skill.speech.conversation import WHAT_NEXT
from mcp_bridge.skill.task_times import new_time
from mcp_bridge.skill.turn import Turn

NOTHING_TO_CORRECT = "I'm not sure what you want to change. Please say the whole thing again."

_UNDO_IT = re.compile(r"\b(undo|revert|reverse) (it|that|this)\b(?!.*(plan|schedule))", re.I)
_OPPOSITES = {
    "create_handoff": Kind.WITHDRAW,
    "propose_transfer": Kind.WITHDRAW,
    "update_handoff": Kind.WITHDRAW,
    "send_invitation": Kind.WITHDRAW,
    "flag_for_cover": Kind.WITHDRAW,
    "report_done": Kind.REOPEN,
    "acknowledge_handoff": Kind.DISPUTE,
}


@on(Kind.UNDO_PLAN)
def undo(turn: Turn, meaning: Meaning) -> Reply:
    """Undo the last plan, unless the speaker said "undo that" after some other change."""
    said = " ".join(filter(None, turn.heard.slots.values())) if turn.heard else ""
    recent = turn.household.recent
    if not (_UNDO_IT.search(said) and recent and recent.tool in (*_OPPOSITES, "add_task")):
        return plans.undo(turn)
    turn.memory.subject = recent.subject_id
    if recent.tool == "add_task":
        return tasks.cancel_task_just_added(turn, meaning)
    return answer(turn, Meaning(_OPPOSITES[recent.tool]))


@on(Kind.CORRECTION)
def correct(turn: Turn, meaning: Meaning) -> Reply:
    """Answer "actually make that forty", in a later session than the change that it corrects."""
    if reply := plans.correct_last_change(turn, meaning):
        return reply
    if turn.last_changed_by("add_task", "update_task") and (meaning.when or meaning.minutes):
        bring_it_into_view(turn)
        for task in upcoming(turn):
            if is_it(turn, task):
                return tasks.correct_time(turn, meaning, task)
    draft = drafts.draft_to_correct(turn)
    start = new_time(draft, meaning, turn.now) if draft and meaning.when else None
    has_a_change = start if meaning.when else meaning.people or meaning.minutes
    if not (draft and has_a_change):
        return Reply(NOTHING_TO_CORRECT, WHAT_NEXT)
    changes = {"recipients": meaning.people or None, "start": start, "minutes": meaning.minutes}
    draft = turn.write("update_handoff", HandoffResult, handoff_id=draft.id, **changes)
    return drafts.read_back(turn, draft, corrects=True)
