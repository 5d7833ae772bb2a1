"""Hears a cry for help. It looks at words alone, and infers nothing about anyone's health.

The patterns, and what each group of them is for, are in `interaction_models/en/distress.yaml`.
"""

from mcp_bridge.language.meaning import Kind
from mcp_bridge.language.patterns import pattern_group
from mcp_bridge.language.phrase import LONGEST_SENTENCE, Phrase, phrase
from mcp_bridge.language.scanner import Scanner

_HARMLESS = pattern_group("distress", "harmless")
_EMERGENCY = pattern_group("distress", "emergency")
_DOUBTFUL = pattern_group("distress", "doubtful")
_ONGOING = pattern_group("distress", "ongoing")
_DECLINED = pattern_group("distress", "declined")
_CONCERN = pattern_group("distress", "concern")


def distress(text: str) -> Kind | None:
    """Return EMERGENCY for a cry for help, CONCERN for what only may be one, or else None."""
    return distress_of(phrase(text[:LONGEST_SENTENCE]))


def distress_of(words: Phrase) -> Kind | None:
    if words.plain == "help " and "please" in words.said.lower():
        return Kind.CONCERN
    words = without_harmless_phrases(words)
    if _EMERGENCY.occurs_in(words):
        doubtful = _DOUBTFUL.occurs_in(words) and not _ONGOING.occurs_in(words)
        return Kind.CONCERN if doubtful or _DECLINED.fits(words) is not None else Kind.EMERGENCY
    return Kind.CONCERN if _CONCERN.occurs_in(words) else None


def without_harmless_phrases(words: Phrase) -> Phrase:
    """Return the words without everyday phrases that hold an alarming word: "fell asleep"."""
    if not _HARMLESS.occurs_in(words):
        return words
    scanner = Scanner(words)
    while scanner.take(_HARMLESS.regex.pattern):
        pass
    return scanner.rest
