"""A cry for help, and what may be one. The guidance depends on nothing outside this process."""

import logging
from typing import Any

from mcp_bridge.common.mcp_client import RateLimited, Unauthorised, Unreachable
from mcp_bridge.contract.common import Result
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.skill.bridge import ToolRefused
from mcp_bridge.skill.conversation import begin_dialog
from mcp_bridge.skill.memory import HeardIntent
from mcp_bridge.skill.replies import Confirmation, Reply, farewell, say
from mcp_bridge.skill.routing import call_tool, later, on, step
from mcp_bridge.skill.speech.emergency import NOT_NEEDED, number_to_dial
from mcp_bridge.skill.turn import Turn
from mcp_bridge.skill.understanding import understand

logger = logging.getLogger(__name__)

MOST_SECONDS = 1.0  # The longest that someone who may need help waits for the server.
NOBODY_TOLD = "I couldn't tell your family, so nobody has been told."
MAYBE_NOBODY_TOLD = "I don't know whether your family has been told, so don't wait for them."


class _Alerted(Result):
    """The result of `asked_for_help`. Its sentence says who is being told, or that nobody is."""

    emergency_number: str | None = None


@on(Kind.EMERGENCY)
def cry_for_help(turn: Turn, meaning: Meaning) -> Reply:
    return guide(turn)


@on(Kind.CONCERN)
def offer_help(turn: Turn, meaning: Meaning) -> Reply:
    assert turn.heard is not None
    turn.limit_wait(MOST_SECONDS)
    return Reply(
        "Before anything else, I need a yes or a no." if turn.has_offered_help else "",
        f"In an emergency, dial {turn.emergency_number()}. Do you need help now?",
        Confirmation(
            yes=later(guide),
            no=later(carry_on, heard=turn.heard.abridged().model_dump(), asked=turn.memory.need),
            unsure=later(guide),
            # Silence is not a no: whoever was asked may be unable to answer.
            unanswered=call_tool("asked_for_help", unanswered=True),
        ),
    )


@step
def guide(turn: Turn) -> Reply:
    """Give the number to dial, and say whether the family is being told."""
    turn.memory.postponed = ""  # The guidance is all that is said.
    turn.limit_wait(MOST_SECONDS)
    try:
        alerted = turn.write("asked_for_help", _Alerted)
    except Exception as error:  # Nothing may come between the speaker and the guidance.
        logger.warning("Gave guidance without the household (%s)", type(error).__name__)
        surely_failed = isinstance(error, ToolRefused | Unauthorised | Unreachable | RateLimited)
        alerted = _Alerted(sentence=NOBODY_TOLD if surely_failed else MAYBE_NOBODY_TOLD)
    number = number_to_dial(alerted.emergency_number or turn.memory.emergency_number, turn.locale)
    return farewell(
        f"Family Relay cannot call emergency services. Dial {number} on a phone now. "
        "If you have an Alexa emergency contact, you can also say, Alexa, call for help.",
        alerted.sentence,
    )


@step
def carry_on(turn: Turn, *, heard: dict[str, Any], asked: str | None) -> Reply:
    """Answer whatever else the worrying sentence asked for, now that no help is needed."""
    meaning = understand(turn, HeardIntent(**heard), Need(asked) if asked else None, reassured=True)
    if meaning.kind in (Kind.CONCERN, Kind.UNKNOWN) and not meaning.introduced_as:
        return say(NOT_NEEDED)
    return begin_dialog(turn, meaning)
