"""A cry for help, and what may be one. The guidance depends on nothing outside this process."""

import logging
from typing import Any

from pydantic import BaseModel

from mcp_bridge.common.mcp_client import RateLimited, Unauthorised, Unreachable
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.skill.bridge import Refused
from mcp_bridge.skill.conversation import begin
from mcp_bridge.skill.memory import Heard
from mcp_bridge.skill.replies import Reply, confirm, farewell, later, say
from mcp_bridge.skill.routing import on, step
from mcp_bridge.skill.speech import emergency as words
from mcp_bridge.skill.turn import Turn
from mcp_bridge.skill.understanding import understand

logger = logging.getLogger(__name__)

MOST_SECONDS = 1.0  # The longest that someone who may need help waits for the server.


class _Alerted(BaseModel):
    """What `asked_for_help` adds, if it answers in time."""

    emergency_number: str | None = None
    sentence: str  # Who is being told, or that nobody is.


@on(Kind.EMERGENCY)
def cry_for_help(turn: Turn, meaning: Meaning) -> Reply:
    return guide(turn)


@on(Kind.CONCERN)
def concern(turn: Turn, meaning: Meaning) -> Reply:
    assert turn.heard is not None
    no = later(carry_on, heard=turn.heard.abridged().model_dump(), asked=turn.memory.need)
    turn.bridge.hurry(MOST_SECONDS)
    return confirm(
        words.FIRST_OF_ALL if turn.has_offered_help else "",
        words.need_help_now(turn.emergency_number()),
        yes=later(guide),
        no=no,
        unsure=later(guide),
        unanswered=later(report_silence),
    )


@step
def guide(turn: Turn) -> Reply:
    turn.memory.postponed = ""  # The guidance is all that is said.
    turn.bridge.hurry(MOST_SECONDS)
    try:
        alerted = turn.write("asked_for_help", _Alerted)
    except Exception as error:  # Nothing may come between the speaker and the guidance.
        logger.warning("Gave guidance without the household (%s)", type(error).__name__)
        surely_failed = isinstance(error, Refused | Unauthorised | Unreachable | RateLimited)
        alerted = _Alerted(sentence=words.NOBODY_TOLD if surely_failed else words.MAYBE_NOBODY_TOLD)
    number = alerted.emergency_number or turn.memory.emergency_number
    return farewell(words.guidance(words.number_to_dial(number, turn.locale)), alerted.sentence)


@step
def report_silence(turn: Turn) -> Reply:
    """Silence is not a no: whoever was asked may be unable to answer."""
    return farewell(turn.write("asked_for_help", _Alerted, unanswered=True).sentence)


@step
def carry_on(turn: Turn, *, heard: dict[str, Any], asked: str | None) -> Reply:
    """No help is needed, so whatever else the worrying sentence asked for is now answered."""
    meaning = understand(turn, Heard(**heard), Need(asked) if asked else None, reassured=True)
    if meaning.kind in (Kind.CONCERN, Kind.UNKNOWN):
        return say(words.NOT_NEEDED)
    return begin(turn, meaning)
