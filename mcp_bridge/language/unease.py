"""Hears faint signs of trouble, which count only for want of a better reading.

The patterns are in `unease.yaml` and `everyday.yaml`, in `interaction_models/en/`.
"""

from mcp_bridge.language.distress import without_harmless_phrases
from mcp_bridge.language.patterns import Pattern, pattern_group
from mcp_bridge.language.phrase import Phrase

_HURT = pattern_group("unease", "hurt")
_UNEASY = pattern_group("unease", "uneasy")
_NEWS = pattern_group("unease", "news")
_SMALL_TALK = pattern_group("everyday", "small_talk", frame="[<opener>] ({}) [(<when>)+]")


def sounds_hurt(words: Phrase) -> bool:
    """Return True for a word of injury, which is the strongest of the faint signs."""
    return _has_sign(words, _HURT)


def names_trouble(words: Phrase) -> bool:
    """Return True for any word of injury, illness, danger or fear."""
    return _has_sign(words, _HURT, _UNEASY)


def sounds_uneasy(words: Phrase) -> bool:
    """Return True for a word of trouble, or for any unfamiliar news of a person."""
    return _has_sign(words, _NEWS, _HURT, _UNEASY)


def _has_sign(words: Phrase, *signs: Pattern) -> bool:
    rest = without_harmless_phrases(words)
    return any(sign.occurs_in(rest) for sign in signs) and _SMALL_TALK.fits(words) is None
