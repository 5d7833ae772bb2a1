"""Splits a report of done from the words that follow it, which the skill offers as a note."""

from dataclasses import replace
from itertools import islice

from mcp_bridge.language.actions import Trait, has_trait
from mcp_bridge.language.meaning import Context, Kind, Meaning
from mcp_bridge.language.patterns import Pattern
from mcp_bridge.language.phrase import Phrase
from mcp_bridge.language.requests import read_request

_WORDS = {
    "join": "and|but|though|although|so",
    "noun": "!(they|she|he|it|there|i|we|that|which|who|and|but|the|to|at|in|on|for|@) _",
    "verb": "<is>|will|said|says|say|need~|want~|seem~|look~|think~|gave|had|did|does|ate|came",
}
_NEWS = Pattern(
    """^ [<join>] [apparently|also] ((they|she|he|there) _
        |(it|@|[the|her|his|their|@ 's] [<noun>] <noun>) <verb> _)""",
    _WORDS,
)
_OWN_NEWS = Pattern("^ (<join> (i|we|no)|i|we|but) _", _WORDS)
_JOIN = Pattern("(and|so)")
_UNFINISHED = Pattern(
    """(the|a|an|my|our|his|their|'s|to|at|for|from|with|of|and|but|like|as|what|that|which|when
        |because|if|where|i|we|have|say|said|#) $"""
)
_COURTESY = Pattern(
    """[and|but|so] (thanks *|thank you *|cheers|love|dear|sorry *|no (problem|problems|bother)
        |(like|as) _ (said|asked)|[it is|that is] [all] (<done>|<fine>)|mark *)"""
)
_MARKS = (",", ";", ":", ".", "!", "-", "–", "—")
_MOST_CUTS = 4
# After one of these, the sentence as a whole says something else about the report.
_NOT_A_REPORT = (
    Kind.REOPEN,
    Kind.DISPUTE,
    Kind.CANCEL,
    Kind.WAS_DONE,
    Kind.NOT_DONE,
    Kind.ALL_CLEAR,
)
# These change the day, so they are a second request and no remark.
_CHANGES = (Kind.LATE, Kind.OUT, Kind.MOVE, Kind.CANCEL_TASK)


def report_with_remark(words: Phrase, whole: Meaning | None, context: Context) -> Meaning | None:
    """Return the report that the words begin with, and the rest as its `text`, or else None.

    `whole` is what the words mean uncut.
    """
    if whole and (
        whole.kind in _NOT_A_REPORT or has_trait(whole.kind, Trait.ADDRESSED, Trait.DICTATED)
    ):
        return None
    is_a_report = whole is not None and whole.kind is Kind.DONE
    cuts = (at for at in range(2, len(words) - 1) if _is_a_cut(words, at, is_a_report))
    for at in islice(cuts, _MOST_CUTS):
        report = read_request(words[:at], context)
        if report and _is_a_report(report) and _COURTESY.fits(words[at:]) is None:
            rest = _JOIN.after(words[at:])
            if (second := read_request(rest, context)) and second.kind in _CHANGES:
                return replace(report, postponed=rest.said)
            return replace(report, text=rest.said)
    return None


def _is_a_cut(words: Phrase, at: int, is_a_report: bool) -> bool:
    """Return True if a remark may begin here. News of another is the only sure sign of one."""
    is_marked = words.tokens[at - 1].said.rstrip().endswith(_MARKS)
    if not words.tokens[at].said or (not is_marked and _UNFINISHED.occurs_in(words[:at])):
        return False
    rest = words[at:]
    return _NEWS.occurs_in(rest) or (is_a_report and (is_marked or _OWN_NEWS.occurs_in(rest)))


def _is_a_report(meaning: Meaning) -> bool:
    for_another = meaning.kind is Kind.ACKNOWLEDGE and bool(meaning.about and meaning.title)
    return meaning.kind is Kind.DONE or for_another
