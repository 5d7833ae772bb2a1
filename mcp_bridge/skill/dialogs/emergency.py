"""A cry for help, and what may be one. The guidance depends on nothing outside this process."""

import logging

from pydantic import BaseModel

from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill.replies import Reply, confirm, farewell, later, say
from mcp_bridge.skill.routing import on, step
from mcp_bridge.skill.speech import emergency as words
from mcp_bridge.skill.turn import Turn

logger = logging.getLogger(__name__)

MOST_SECONDS = 1.0


class _Alerted(BaseModel):
    """What `asked_for_help` adds, if it answers in time."""

    emergency_number: str | None = None
    told: list[str] = []
    sentence: str = ""


@on(Kind.EMERGENCY)
def cry_for_help(turn: Turn, meaning: Meaning) -> Reply:
    return guide(turn)


@on(Kind.CONCERN)
def concern(turn: Turn, meaning: Meaning) -> Reply:
    return confirm("", words.NEED_HELP_NOW, yes=later(guide), unsure=later(guide), no=later(let_be))


@step
def guide(turn: Turn) -> Reply:
    turn.bridge.hurry(MOST_SECONDS)
    try:
        alerted = turn.write("asked_for_help", _Alerted)
    except Exception as error:  # Nothing may come between the speaker and the guidance.
        logger.warning("Gave guidance without the household (%s)", type(error).__name__)
        alerted = _Alerted()
    number = alerted.emergency_number or turn.memory.emergency_number
    return farewell(words.guidance(number, turn.locale), alerted.sentence if alerted.told else "")


@step
def let_be(turn: Turn) -> Reply:
    return say(words.NOT_NEEDED)
