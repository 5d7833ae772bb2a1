"""A sentence to offer when one was not understood. It is only ever offered, never acted on."""

from mcp_bridge.language.lengths import take_length
from mcp_bridge.language.patterns import Pattern
from mcp_bridge.language.phrase import Phrase
from mcp_bridge.language.rules.rule import PARTS

# A change to the day is about one person, so these are offered back a person at a time.
SEVERAL = Pattern("(@|i|me) and (@|i|me) (are|will|have|both|running)")

_OFFERS = tuple(
    (Pattern(cue, PARTS), sentence)
    for cue, sentence in (
        ("@ * (late|behind|delay~)", "{name} is 20 minutes late"),
        ("(are|be) [both] (out|away|busy)", "{name} is out this afternoon"),
        ("late|behind|delay~|traffic", "I'm 20 minutes late"),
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
    if SEVERAL.occurs_in(words) and (minutes := take_length(words)[0]) and "late" in words.words:
        return f"{name} is {minutes} minutes late"
    offer = next((sentence for cue, sentence in _OFFERS if cue.occurs_in(words)), None)
    return offer and offer.format(name=name)
