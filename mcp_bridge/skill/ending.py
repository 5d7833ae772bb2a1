"""What is left to do when a session ends with a question of ours unanswered."""

import logging

from mcp_bridge.common.mcp_client import CallFailed
from mcp_bridge.contract.common import Result
from mcp_bridge.skill import routing
from mcp_bridge.skill.bridge import Refused
from mcp_bridge.skill.turn import Turn

logger = logging.getLogger(__name__)


def session_ended(turn: Turn, *, by_the_speaker: bool) -> None:
    """Alexa has closed the session, after silence, a fault or "exit". Nothing can be said."""
    question = turn.memory.confirmation
    if question and question.unanswered and not by_the_speaker:
        routing.run(turn, question.unanswered)
    discard_drafts(turn)


def discard_drafts(turn: Turn) -> None:
    """Discard each draft that was read back in this session and got neither a yes nor a no."""
    for draft in turn.memory.drafts:
        try:
            turn.write("discard_draft", Result, proposal_id=draft)
        except Refused:
            continue  # It has been replaced or settled meanwhile.
        except CallFailed as failure:
            logger.warning("A draft is left to expire. %s", failure)
            return
