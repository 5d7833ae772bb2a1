"""Stands in for Alexa's language understanding: picks an intent and fills its slot.

It goes by likeness to the built model's samples, and knows nothing of how the skill reads a
sentence. As on an Echo, only a slot passes words on: a sentence that is taken for a sample with
no slot reaches the skill as an intent's name and nothing more.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from mcp_bridge.alexa.simulator.built import language_model
from mcp_bridge.alexa.simulator.invocation import without_invocation
from mcp_bridge.alexa.simulator.likeness import SampleIndex

# A slot of a custom type takes any words, so a sample that is only that slot never scores less.
CATCH_ALL = 0.8
# What the fixed words before a slot score at best. They vouch for only part of the sentence.
OPENING = 0.9
LONGEST_OPENING = 10
MOST_WORDS = 200

# Amazon trains its built-in intents itself, so a model lists only what it adds to these.
BUILT_IN_SAMPLES = {
    "AMAZON.YesIntent": ("yes", "yes please", "yeah", "yep", "sure"),
    "AMAZON.NoIntent": ("no", "no thanks", "no thank you", "nope"),
    "AMAZON.RepeatIntent": ("repeat", "repeat that", "say that again"),
    "AMAZON.MoreIntent": ("more", "tell me more"),
    "AMAZON.HelpIntent": ("help", "help me", "can you help me"),
    "AMAZON.CancelIntent": ("cancel", "never mind", "forget it"),
    "AMAZON.StopIntent": ("stop", "off", "shut up"),
}

_WORD = re.compile(r"\S+\s*")
_SAMPLE = re.compile(r"(?P<fixed>.*?) ?(?:\{(?P<slot>\w+)\})?")


@dataclass(frozen=True)
class Match:
    intent: str
    slots: dict[str, str] = field(default_factory=dict)
    likeness: float = field(default=0.0, compare=False)


@dataclass(frozen=True)
class _Sample:
    fixed: str
    intent: str
    slot: str | None = None


def match(text: str, locale: str = "en-US", eliciting: str | None = None) -> Match:
    """Return the intent that Alexa would pick, with the slot that it would fill."""
    return ranked(text, locale, eliciting)[0]


def ranked(text: str, locale: str = "en-US", eliciting: str | None = None) -> list[Match]:
    """Return the best match of each intent that is at all like the text, likeliest first.

    "Alexa, tell Family Relay to" may come first. `eliciting` is the intent for whose slot the
    skill has just asked: that slot beats all but a built-in intent, said word for word.
    """
    text = without_invocation(text, locale)
    model = _model(locale)
    best: dict[str, Match] = {}
    for found in model.matches(text):
        if found.intent not in best or found.likeness > best[found.intent].likeness:
            best[found.intent] = found
    if eliciting:
        best[eliciting] = Match(eliciting, {model.elicited_slot[eliciting]: text}, 1.0)

    def precedence(found: Match) -> tuple[float, bool, bool]:
        # On a tie a skill's own sample beats a built-in one, but a question can always be left.
        is_built_in = found.intent.startswith("AMAZON.")
        return round(found.likeness, 6), is_built_in == bool(eliciting), found.intent == eliciting

    return sorted(best.values(), key=precedence, reverse=True)


class _Model:
    """A locale's samples, indexed. A slot always ends its sample."""

    def __init__(self, locale: str) -> None:
        language = language_model(locale)
        values = {
            kind["name"]: [value["name"]["value"] for value in kind["values"]]
            for kind in language["types"]
        }
        self.elicited_slot: dict[str, str] = {}
        self._catch_alls: list[_Sample] = []
        self._wholes: list[_Sample] = []
        self._openings: list[_Sample] = []
        for intent in language["intents"]:
            name, slots = intent["name"], intent.get("slots", [])
            types = {slot["name"]: slot["type"] for slot in slots}
            for slot in slots:
                if slot.get("samples"):
                    self.elicited_slot[name] = slot["name"]
            for text in (*intent["samples"], *BUILT_IN_SAMPLES.get(name, ())):
                parts = _SAMPLE.fullmatch(text)
                assert parts is not None
                sample = _Sample(parts["fixed"], name, parts["slot"])
                if sample.slot is None:
                    self._wholes.append(sample)
                elif sample.fixed:
                    self._openings.append(sample)
                else:
                    self._catch_alls.append(sample)
                    typical = values[types[sample.slot]]
                    self._wholes += [_Sample(value, name, sample.slot) for value in typical]
        self._whole_index = SampleIndex([sample.fixed for sample in self._wholes])
        self._opening_index = SampleIndex([sample.fixed for sample in self._openings])

    def matches(self, text: str) -> Iterator[Match]:
        words = _WORD.findall(text)[:MOST_WORDS]
        for sample in self._catch_alls:
            yield _match(sample, text, CATCH_ALL)

        wholes: dict[str, tuple[float, int]] = {}
        for at, likeness in self._whole_index.like_whole(words).items():
            intent = self._wholes[at].intent
            if intent not in wholes or likeness > wholes[intent][0]:
                wholes[intent] = likeness, at
        for likeness, at in wholes.values():
            yield _match(self._wholes[at], text, likeness)

        openings: dict[str, tuple[float, int, int]] = {}
        for count, at, likeness in self._opening_index.like_start(words[:-1][:LONGEST_OPENING]):
            # Of two openings that fit equally, the longer wins: "I'm not able to" over "I'm not".
            found, intent = (
                (OPENING * likeness + count / 10_000, count, at),
                self._openings[at].intent,
            )
            openings[intent] = max(found, openings.get(intent, found))
        for likeness, count, at in openings.values():
            yield _match(self._openings[at], text[len("".join(words[:count])) :], likeness)


def _match(sample: _Sample, rest: str, likeness: float) -> Match:
    return Match(sample.intent, {sample.slot: rest} if sample.slot and rest else {}, likeness)


@cache
def _model(locale: str) -> _Model:
    return _Model(locale)
