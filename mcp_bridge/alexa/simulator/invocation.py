"""Strips the words that a skill never gets: "Alexa", the skill's name, and the word after it."""

import re
from functools import cache

from mcp_bridge.alexa.simulator.built import language_model

CONNECTING_WORDS = ("to", "that", "if", "whether", "about", "for")

_WAKE_WORD = r"\s*(?:(?:hey\W+)?alexa\b\W*)?"
_OPENING = "open|launch|start|begin|run|load|use|talk to"
_EXIT = re.compile(rf"{_WAKE_WORD}exit\W*", re.IGNORECASE)


def without_invocation(text: str, locale: str) -> str:
    """Return what is left for the skill: "ask Family Relay if I've paid" leaves "I've paid"."""
    return _invocation(locale).sub("", text, count=1).strip()


def only_opens(text: str, locale: str) -> bool:
    """Return True if the text names the skill and asks nothing of it."""
    return _launch(locale).fullmatch(text) is not None


def exits(text: str) -> bool:
    """Return True if Alexa would close the session without asking the skill."""
    return _EXIT.fullmatch(text) is not None


@cache
def _invocation(locale: str) -> re.Pattern[str]:
    name, connecting = _name(locale), "|".join(CONNECTING_WORDS)
    asking = rf"(?:ask|tell) {name}\W*(?:(?:{connecting})[,:]? )?"
    opening = rf"(?:{_OPENING}) {name}\W*(?:and|to) "
    return re.compile(rf"^{_WAKE_WORD}(?:(?:please\W+)?(?:{asking}|{opening}))?", re.IGNORECASE)


@cache
def _launch(locale: str) -> re.Pattern[str]:
    return re.compile(
        rf"{_WAKE_WORD}(?:(?:{_OPENING}|ask|tell) )?{_name(locale)}\W*", re.IGNORECASE
    )


def _name(locale: str) -> str:
    return rf"(?:the )?{re.escape(language_model(locale)['invocationName'])}\b"
