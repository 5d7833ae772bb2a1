"""Reads a sentence as the skill would, in the demo's households on the demo's afternoon."""

from dataclasses import replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from mcp_bridge.alexa.simulator.matching import match
from mcp_bridge.language.interpret import interpret
from mcp_bridge.language.meaning import Context, Meaning
from mcp_bridge.language.names import KnownPerson

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2027, 3, 8, 15, tzinfo=ZONE)  # A Monday; the clocks go forward on Sunday.
NAMES = "Priya Sam Nora Eli Maya Arun Elena Sarah Dana Ben Grace Tom Mia Leo"
CONTEXT = Context(NOW, (KnownPerson("Ruth", ("Mum",)), *map(KnownPerson, NAMES.split())))


def march(day: int, hour: int, minute: int = 0) -> datetime:
    return datetime(2027, 3, day, hour, minute, tzinfo=ZONE)


def hear(text: str, **context: Any) -> Meaning:
    matched = match(text, eliciting="AskIntent" if context.get("asked") else None)
    return interpret(matched.intent, matched.slots, replace(CONTEXT, **context))


def converse(*turns: str, **context: Any) -> Meaning:
    """The last turn's meaning, each turn answering or correcting the one before."""
    meaning = hear(turns[0], **context)
    for turn in turns[1:]:
        meaning = hear(turn, previous=meaning, asked=meaning.need, **context)
    return meaning
