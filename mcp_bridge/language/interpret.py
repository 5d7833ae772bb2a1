"""From Alexa's intent and slots to a meaning."""

from collections.abc import Mapping

from mcp_bridge.language.distress import distress
from mcp_bridge.language.intents import ANSWER, FIXED, OPENINGS, SENTENCE, WORDS
from mcp_bridge.language.meaning import Context, Kind, Meaning
from mcp_bridge.language.reading import read

Slots = Mapping[str, str | None]


def interpret(intent: str, slots: Slots, context: Context) -> Meaning:
    if intent in FIXED and not _filled(slots, ANSWER):
        return Meaning(FIXED[intent])
    return read(sentence_of(intent, slots), context)


def distress_in(intent: str, slots: Slots) -> Kind | None:
    """EMERGENCY or CONCERN. It needs no context, so it can run before any tool is called."""
    sentence = sentence_of(intent, slots)
    heard = distress(sentence) if sentence else None
    named = FIXED.get(intent)
    return (
        named if named in (Kind.EMERGENCY, Kind.CONCERN) and heard is not Kind.EMERGENCY else heard
    )


def sentence_of(intent: str, slots: Slots) -> str:
    """What was said in this turn, or words that mean the same."""
    restored = f"{OPENINGS.get(intent, '')} {_filled(slots, WORDS)}".strip()
    return _filled(slots, ANSWER) or _filled(slots, SENTENCE) or restored


def _filled(slots: Slots, name: str) -> str:
    """Alexa sends "?" for a slot that it heard but could not make out."""
    value = (slots.get(name) or "").strip()
    return "" if value == "?" else value
