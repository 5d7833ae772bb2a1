"""A sentence to offer when one was not understood. It is only ever offered, never acted on."""

from mcp_bridge.language.patterns import Pattern
from mcp_bridge.language.phrase import Phrase
from mcp_bridge.language.rules.rule import PARTS

_WANTED = Pattern(
    """(i|we|@) ([have|has|'s|am|are|is] [run|running] (out of|low on)|(need|needs) (some|more))
        {thing: !(to|a|an|the|my|you|@|someone|help|it|that) _ [_]}"""
)
_OFFERS = tuple(
    (Pattern(cue, PARTS), sentence)
    for cue, sentence in (
        ("@ * (late|behind|delay~)", "{name} is 20 minutes late"),
        ("(are|be) [both] (out|away|busy)", "{name} is out this afternoon"),
        ("late|behind|delay~|traffic", "I'm 20 minutes late"),
        ("(remind|chase|nudge) (@|him|her|them) [again] $", "has {name} seen it"),
        ("^ (call|ring|phone) @|(talk|speak) to @", "ask {name} to ring me"),
        ("^ (stop|end) (the|my)", "cancel it for good"),
        ("i [have] had (my|some) (breakfast|lunch|dinner|tea)", "check in for me"),
        ("cover~|swap|replace~|<cannot>", "find cover, and the task's name"),
        ("week~|summar~", "give me the weekly summary"),
        ("tell|message|know|text|email|send", "tell {name} I'm all right"),
        ("check~ in|feel~|status", "check in for me"),
        ("done|finish~|complet~", "mark it done"),
        ("cancel~|withdraw~", "withdraw my request"),
        ("move~|resched~|chang~", "move it to three o'clock"),
        ("remind~|add|task~|job~|list", "add a task"),
        ("request~|waiting|approv~", "what's waiting for me"),
        ("ask~|@|someone", "ask {name} to do something"),
        ("today|tomorrow|schedule|plan~|calendar", "what's on today"),
    )
)


def suggest(words: Phrase) -> str | None:
    name = next((token.people[0] for token in words.tokens if token.people), "someone")
    if wanted := _WANTED.fits(words):
        return f"can someone get some {wanted['thing'].tidy}"
    offer = next((sentence for cue, sentence in _OFFERS if cue.occurs_in(words)), None)
    return offer and offer.format(name=name)
