"""Finds a sentence to offer when one was not understood. An offer is never acted on."""

from mcp_bridge.language.actions import ACTION_FILES
from mcp_bridge.language.patterns import Pattern
from mcp_bridge.language.phrase import Phrase

_WANTED = Pattern(
    """(i|we|@) ([have|has|'s|am|are|is] [run|running] (out of|low on)|(need|needs) (some|more))
        {thing: !(to|a|an|the|my|you|@|someone|help|it|that) _ [_]}"""
)
_SUGGESTIONS: list[tuple[int, Pattern, str]] = [
    (each["priority"], Pattern(each["cue"], file["words"]), each["say"])
    for file in ACTION_FILES.values()
    for each in file["suggestions"]
]


def suggest(words: Phrase) -> str | None:
    """Return the suggestion of highest priority whose cue is among the words."""
    if wanted := _WANTED.fits(words):
        return f"can someone get some {wanted['thing'].tidy}"
    name = next((token.people[0] for token in words.tokens if token.people), "someone")
    cued = [(priority, say) for priority, cue, say in _SUGGESTIONS if cue.occurs_in(words)]
    return max(cued)[1].replace("{name}", name) if cued else None
