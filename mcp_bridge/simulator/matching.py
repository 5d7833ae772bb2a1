"""Stands in for Alexa's language understanding: picks an intent and fills its slot.

Our own intents match their samples word for word. Alexa knows far more ways to say its
built-in intents, and generalises from samples, so for those and for cries for help the
skill's own recognisers stand in.
"""

import re
from dataclasses import dataclass, field
from functools import cache

from mcp_bridge.language.answers import answer
from mcp_bridge.language.distress import distress
from mcp_bridge.language.intents import ANSWER, FALLBACK, FIXED, FREE_SPEECH, SENTENCE, WORDS
from mcp_bridge.language.meaning import Kind
from mcp_bridge.language.phrase import LONGEST_SENTENCE
from mcp_bridge.simulator.templates import samples

_INVOCATION = re.compile(
    r"\s*(?:(?:hey\W+)?alexa\b\W*)?(?:(?:ask|tell) family relay\b\W*(?:(?:to|that) )?)?",
    re.IGNORECASE,
)
_WORD = re.compile(r"\S+\s*")
_INTENT_OF = {kind: intent for intent, kind in reversed(FIXED.items())}
# These pass the speaker's words on, so the skill can still use them if no help is needed.
_CARRY_A_CONCERN = ("CheckInIntent", "TellIntent", "LetKnowIntent", "AskIntent")
_CHECKING_IN = re.compile(r"check(?:ing)?[ -]in\b", re.IGNORECASE)


@dataclass(frozen=True)
class Match:
    intent: str
    slots: dict[str, str] = field(default_factory=dict)


def match(text: str, locale: str = "en-US", eliciting: str | None = None) -> Match:
    """`eliciting` is the intent whose `answer` slot the skill has just asked for."""
    text = _INVOCATION.sub("", text, count=1).strip()
    if not text:
        return Match(FALLBACK)
    alarm = distress(text)
    sampled = _by_sample(text, locale)
    carried = sampled.intent in _CARRY_A_CONCERN or _CHECKING_IN.match(text)
    if alarm is Kind.EMERGENCY or (alarm and not carried):
        return Match(_INTENT_OF[alarm])
    reply = answer(text)
    # "Fine" is a yes to a read-back, but Alexa favours the slot that it is listening for.
    if eliciting and reply is Kind.YES and not text.lower().startswith("ye"):
        reply = None
    if reply in _INTENT_OF:
        return Match(_INTENT_OF[reply])
    return Match(eliciting, {ANSWER: text}) if eliciting else sampled


def _by_sample(text: str, locale: str) -> Match:
    """The sample that is the whole text, or else the longest that starts it."""
    intents, longest = _index(locale)
    pieces = _WORD.findall(text[:LONGEST_SENTENCE])
    words = [piece.strip().strip(",.!?;:").lower().replace("’", "'") for piece in pieces]
    if intent := intents.get(" ".join(words)):
        return Match(intent)
    for count in range(min(longest, len(words) - 1), 0, -1):
        if intent := intents.get(" ".join([*words[:count], f"{{{WORDS}}}"])):
            return Match(intent, {WORDS: text[len("".join(pieces[:count])) :]})
    return Match(FREE_SPEECH, {SENTENCE: text})


@cache
def _index(locale: str) -> tuple[dict[str, str], int]:
    intents = {s.lower(): name for name, said in samples(locale).intents.items() for s in said}
    return intents, max(sample.count(" ") for sample in intents)
