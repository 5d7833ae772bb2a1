"""Alexa's intents, and the words that each stands for.

Alexa drops a sample's fixed words and sends only the slot, so all the samples of one intent
have to mean the same. Putting the intent's opening back gives a sentence that can be read.
"""

from dataclasses import dataclass

from mcp_bridge.language.actions import ACTION_FILES
from mcp_bridge.language.compiled import FILES
from mcp_bridge.language.kinds import Kind

WORDS = "words"  # The slot for whatever follows an intent's fixed words.
SENTENCE = "sentence"  # The slot of FREE_SPEECH, which has no fixed words.
ANSWER = "answer"  # The slot that every intent of ours has for the answer to a question.
ANSWER_TYPE = "Answer"
FREE_SPEECH = "FreeSpeechIntent"
FALLBACK = "AMAZON.FallbackIntent"  # Not in our models, but Amazon's console adds it to its own.


@dataclass(frozen=True)
class Intent:
    opening: str = ""  # Words that mean the same as the fixed words of every sample.
    plain: bool = False  # The opening means nothing by itself, so this is free speech.
    denies: bool = False  # The slot means the opposite on its own: "I'm not" and "bleeding".
    takes_a_clause: bool = False  # The slot may have its own subject: "I think {I fell}".
    always_has_words: bool = False  # Every sample has a slot, so an empty one lost its words.


INTENTS = {
    name: Intent(**intent)
    for file in (*ACTION_FILES.values(), FILES["en/alexa"])
    for name, intent in file["intents"].items()
}

# An action's intent that has no opening means that action, whatever was said.
FIXED = {
    name: kind
    for kind, file in ACTION_FILES.items()
    for name in file["intents"]
    if not INTENTS[name].opening
} | {FALLBACK: Kind.UNKNOWN}


def intent_named(name: str) -> Intent:
    """Return the intent, or one with no opening if our models do not have it."""
    return INTENTS.get(name, Intent())
