"""Plays Alexa at her worst: she mishears, drops a word, and may pick the second-best intent.

The same seed and sentence always give the same result.
"""

from collections import defaultdict
from functools import cache
from random import Random

import jellyfish

from mcp_bridge.alexa.simulator.built import language_model
from mcp_bridge.alexa.simulator.invocation import CONNECTING_WORDS, without_invocation
from mcp_bridge.alexa.simulator.likeness import plain
from mcp_bridge.alexa.simulator.matching import Match, ranked

MISHEARD_SHARE = 1 / 3
# The best intent loses if it leads by less than a margin, drawn for each sentence from 0 to this.
WIDEST_DOUBT = 0.4

# Pairs that recognisers confuse, although they differ in a consonant.
_CONFUSED = (
    *(("can't", "can"), ("haven't", "have"), ("didn't", "did"), ("isn't", "is"), ("not", "now")),
    *(("thirteen", "thirty"), ("fourteen", "forty"), ("fifteen", "fifty"), ("won't", "want")),
)


def worst_match(text: str, seed: int, locale: str = "en-US", eliciting: str | None = None) -> Match:
    """Return what the skill gets for a sentence on a bad day. Otherwise as `matching.match`."""
    chance = Random(f"{seed} {text}")
    words = [plain(word) for word in without_invocation(text, locale).split()]
    if len(words) > 1 and words[0] in CONNECTING_WORDS and not eliciting:
        del words[0]
    if words and chance.random() < MISHEARD_SHARE:
        words = _misheard(words, chance, locale)
    best, *others = ranked(" ".join(words), locale, eliciting)
    if others and best.likeness - others[0].likeness < chance.uniform(0, WIDEST_DOUBT):
        return others[0]
    return best


def _misheard(words: list[str], chance: Random, locale: str) -> list[str]:
    """Change one word for another that sounds like it, or lose it if there is none."""
    at = chance.randrange(len(words))
    word = words[at]
    alike = [other for pair in _CONFUSED if word in pair for other in pair]
    alike = alike or _words_by_sound(locale).get(jellyfish.metaphone(word), [])
    others = [other for other in alike if other != word]
    heard = [chance.choice(others)] if others else []
    return [*words[:at], *heard, *words[at + 1 :]] or words


@cache
def _words_by_sound(locale: str) -> dict[str, list[str]]:
    """Alexa leans towards the words of the skill's own model, so those are what she hears."""
    language = language_model(locale)
    samples = [sample for intent in language["intents"] for sample in intent["samples"]]
    values = [value["name"]["value"] for kind in language["types"] for value in kind["values"]]
    by_sound = defaultdict(list)
    for word in sorted({plain(word) for text in samples + values for word in text.split()}):
        if not word.startswith("{"):
            by_sound[jellyfish.metaphone(word)].append(word)
    return dict(by_sound)
