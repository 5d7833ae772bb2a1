"""Judges whether what somebody said is near to a sentence that they approved beforehand."""

from enum import IntEnum

from mcp_bridge.language.patterns import Pattern, word_set
from mcp_bridge.language.phrase import LONGEST_SENTENCE, phrase
from mcp_bridge.language.tasks import is_title_of

MOST_OTHER_WORDS = 4

_AT_LEISURE = Pattern(
    "(when|if|as soon as) (you|he|she|they|someone) (can|(have|has|get|gets|is|are) *) $"
)
# Ways of asking for a thing, and words that carry nothing.
_FILLER = word_set(
    """i we am are is have has be will would could can like going to a an the my our some any more
    of for me us you someone please bit little now running run out need want get got pick up buy
    bring fetch give sorry collect getting picking picked buying bringing fetching collecting"""
)
_DENIALS = word_set("not no never")


class Nearness(IntEnum):
    FAR = 0
    NEAR = 1  # One says a little more than the other.
    SAME = 2


def nearness(said: str, approved: str) -> Nearness:
    """Compare the words that matter, so "we're out of milk" is "could someone get milk" again."""
    ours, theirs = _gist(said), _gist(approved)
    if bool(_DENIALS & {*ours}) != bool(_DENIALS & {*theirs}):
        return Nearness.FAR
    says_all = is_title_of(" ".join(theirs), " ".join(ours))
    adds_nothing = is_title_of(" ".join(ours), " ".join(theirs))
    if says_all and adds_nothing:
        return Nearness.SAME
    says_more = says_all and len(ours) - len(theirs) <= MOST_OTHER_WORDS
    return Nearness(says_more or (adds_nothing and 2 * len(ours) >= len(theirs)))


def lists_more(said: str, approved: str) -> bool:
    """Return True for "milk and bread", of which "could someone get milk" is only a part."""
    return _gist(said).count("and") > _gist(approved).count("and")


def shared_words(said: str, approved: str) -> float:
    """Return the share of their words that both have, which is 1 for the very same sentence."""
    ours, theirs = ({*phrase(each[:LONGEST_SENTENCE]).words} for each in (said, approved))
    return len(ours & theirs) / max(len(ours | theirs), 1)


def _gist(text: str) -> list[str]:
    words = _AT_LEISURE.split(phrase(text[:LONGEST_SENTENCE]))[0].words
    return [word for word in words if word not in _FILLER] or words
