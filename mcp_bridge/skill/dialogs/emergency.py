"""A cry for help, and what may be one. The guidance depends on nothing outside this process."""

import logging
from typing import Any

from pydantic import BaseModel

from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.skill.conversation import begin
from mcp_bridge.skill.memory import Heard
from mcp_bridge.skill.replies import Reply, confirm, farewell, later, say
from mcp_bridge.skill.routing import on, step
from mcp_bridge.skill.speech import emergency as words
from mcp_bridge.skill.turn import Turn
from mcp_bridge.skill.understanding import understand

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
    assert turn.heard is not None
    no = later(carry_on, heard=turn.heard.abridged().model_dump(), asked=turn.memory.need)
    return confirm("", words.NEED_HELP_NOW, yes=later(guide), unsure=later(guide), no=no)


@step
def guide(turn: Turn) -> Reply:
    turn.memory.postponed = ""  # The guidance is all that is said.
    turn.bridge.hurry(MOST_SECONDS)
    try:
        alerted = turn.write("asked_for_help", _Alerted)
    except Exception as error:  # Nothing may come between the speaker and the guidance.
        logger.warning("Gave guidance without the household (%s)", type(error).__name__)
        alerted = _Alerted()
    number = alerted.emergency_number or turn.memory.emergency_number
    return farewell(words.guidance(number, turn.locale), alerted.sentence if alerted.told else "")


@step
def carry_on(turn: Turn, *, heard: dict[str, Any], asked: str | None) -> Reply:
    """No help is needed, so whatever else the worrying sentence asked for is now answered."""
    meaning = understand(turn, Heard(**heard), Need(asked) if asked else None, reassured=True)
    if meaning.kind in (Kind.CONCERN, Kind.UNKNOWN):
        return say(words.NOT_NEEDED)
    return begin(turn, meaning)
