"""Reads one sentence."""

import re
from dataclasses import replace
from functools import partial

from mcp_bridge.language import joins, replies, rules
from mcp_bridge.language.answers import answer_in
from mcp_bridge.language.building import build
from mcp_bridge.language.clauses import readings, without_slips, without_wake_words
from mcp_bridge.language.denials import without_the_left_out
from mcp_bridge.language.distress import distress_of
from mcp_bridge.language.meaning import Context, Kind, Meaning, Need
from mcp_bridge.language.naming import mark_names
from mcp_bridge.language.patterns import Pattern
from mcp_bridge.language.phrase import LONGEST_SENTENCE, Phrase, phrase
from mcp_bridge.language.relevance import is_meant, is_other_business
from mcp_bridge.language.suggestions import suggest
from mcp_bridge.language.unease import sounds_hurt, sounds_uneasy

_AFTERTHOUGHT = Pattern("(actually|no|sorry|wait)+ [make (it|that)]|make that|i mean|or rather")
_ON_ANY_SUBJECT = (Kind.ADD_TASK, Kind.ASK, Kind.TELL, Kind.DONE, Kind.CHECK_IN)
_STATEMENTS = (
    *(Kind.DONE, Kind.NOT_DONE, Kind.ACKNOWLEDGE, Kind.DISPUTE, Kind.DECLINE, Kind.COVER),
    *(Kind.LATE, Kind.OUT, Kind.CANCEL_TASK, Kind.ACCEPT, Kind.ALL_CLEAR, Kind.WITHDRAW),
)
# "The plumber is late" does not say that the speaker is.
_NOT_ME = Pattern(
    """^ !(* (i|me|my|we|us|our|it|things|everything|traffic|train|bus|meeting|work|road~))
    [the] _ (is|'s|are|will|has)"""
)
_MINE = Pattern("for me|(do|have|am) i|what i|my (jobs|tasks|chores|errands)")
# "We're out of milk, can someone get some" names its errand only in the reason.
_RUN_OUT = Pattern(
    "* (out of|low on|need|needs) [some|more] {thing: !(to|@|someone) _ [!(so|and) _]} [so|and] "
    "(can|could|ask) *"
)
_SOME = re.compile(r"\b(?:some|more)(?= up$| in$|$)")
_HE_OR_SHE = Pattern("he|she")
_PLAIN_YES = Pattern("yes|yeah|yep")


def read(text: str, context: Context) -> Meaning:
    words = without_wake_words(phrase(text[:LONGEST_SENTENCE]))
    alarm = distress_of(words)
    if alarm is Kind.EMERGENCY or (alarm and not context.reassured):
        return Meaning(alarm)
    if len(text) > LONGEST_SENTENCE:
        return Meaning(Kind.TOO_LONG)
    if not words:
        return Meaning(Kind.UNKNOWN)
    named = mark_names(words, context.people, expected=context.asked is Need.PERSON)
    reply = answer_in(words)
    meaning = _answer(named, reply, context)
    if meaning is None and reply:
        return Meaning(reply)
    meaning = meaning or replies.correction(named, context) or _requests(named, context)
    if not context.reassured and _worrying(named, meaning):
        return Meaning(Kind.CONCERN)
    return meaning or Meaning(Kind.UNKNOWN, suggestion=suggest(named))


def _worrying(words: Phrase, meaning: Meaning | None) -> bool:
    """A cry can have the shape of a report ("I've done my ankle in") or of a refusal."""
    if meaning is None:
        return sounds_uneasy(words) and not is_other_business(words)
    return (meaning.kind in _STATEMENTS or bool(meaning.postponed)) and sounds_hurt(words)


def _answer(words: Phrase, reply: Kind | None, context: Context) -> Meaning | None:
    """The answer to an open question. "No" and "cancel" are never stored as one."""
    previous = context.previous
    if previous is None or context.asked is None:
        return None
    if context.asked is Need.TEXT:
        # "Fine" is a yes to a read-back, but an answer to "how are you?".
        fine = reply is Kind.YES and not _PLAIN_YES.occurs_in(words)
        said = fine or reply in (None, Kind.HELLO, Kind.THANKS)
        return replies.free_answer(words, previous, context) if said else None
    if context.asked is Need.TITLE:
        if reply or _request(words, context, loosely=False):
            return None
        if words.words == ["@"] and previous.kind is Kind.ASK:
            return replies.short_answer(words, previous, replace(context, asked=Need.PERSON))
        return replies.free_answer(words, previous, context)
    if reply is Kind.UNSURE and (previous.kind, context.asked) == (Kind.ADD_TASK, Need.MINUTES):
        return replace(previous, minutes=0, need=None)
    if reply and context.asked is not Need.TIME:
        return None
    return replies.short_answer(words, previous, context)


def _requests(words: Phrase, context: Context) -> Meaning | None:
    read_one = partial(_corrected_request, context=context)
    if context.confirming and (yes := joins.yes_and_more(words, read_one)):
        return yes
    whole = read_one(words)
    return joins.two_requests(words, whole, read_one) or whole


def _corrected_request(words: Phrase, context: Context) -> Meaning | None:
    first, afterthought = _AFTERTHOUGHT.split(words)
    if first and afterthought and (earlier := _request(first, context)):
        changed = replies.correction(afterthought, replace(context, previous=earlier))
        if changed and earlier.kind not in (Kind.TELL, Kind.CHECK_IN):
            return replace(changed, corrects=False)
        again = _request(_AFTERTHOUGHT.after(afterthought) or first, context, loosely=False)
        if again and again != earlier and again.kind is earlier.kind is Kind.ASK and again.title:
            return again  # "Ask Sam to get milk, no, ask Eli to get milk."
    meaning = _addressed_request(without_slips(words), context)
    if meaning and context.previous and not first and meaning.kind is context.previous.kind:
        return replace(meaning, corrects=True)  # "Actually, I'm forty minutes late."
    return meaning


def _addressed_request(words: Phrase, context: Context) -> Meaning | None:
    """A request, with whom it concerns settled, or asked about if the words leave that in doubt."""
    others = without_the_left_out(words)
    if others and (meaning := _request(others, context)) and meaning.kind in replies.ADDRESSED:
        return replace(meaning, people=(), everyone=False, need=Need.PERSON)
    meaning = joins.about_several(words, context.speaker, partial(_request, context=context))
    if meaning is None or meaning.about:
        return meaning
    if meaning.kind is Kind.ASK and (lacked := _RUN_OUT.fits(words)):
        title = _SOME.sub(lambda some: f"{some[0]} {lacked['thing'].tidy}", meaning.title, count=1)
        return replace(meaning, title=title)
    if meaning.kind is Kind.LATE and _NOT_ME.occurs_in(words):
        return replace(meaning, need=Need.PERSON)
    if meaning.kind is Kind.AGENDA and _MINE.occurs_in(words):
        return replace(meaning, about=context.speaker)
    if meaning.kind in (Kind.STATUS, Kind.SUMMARY) and _HE_OR_SHE.occurs_in(words):
        whom = context.previous.person if context.previous else None
        return replace(meaning, about=whom, need=None if whom else Need.PERSON)
    return meaning


def _request(words: Phrase, context: Context, *, loosely: bool = True) -> Meaning | None:
    clauses = list(readings(words, context.now))
    elsewhere = is_other_business(words)
    tiers = [(rules.CLEAR, clauses)]
    if loosely and not elsewhere:
        tiers += [(rules.LOOSE, clauses), (rules.LAST, clauses[:1])]
    for tier, said in tiers:
        for clause in said:
            for rule in tier:
                meaning = build(rule, clause, context.now)
                if meaning and is_meant(meaning, clauses[0], clearly=tier is rules.CLEAR):
                    return None if elsewhere and meaning.kind not in _ON_ANY_SUBJECT else meaning
    return None


def warm_up() -> None:
    """Compiles every rule, so that a server's first turn is as quick as the rest."""
    for rule in (*rules.CLEAR, *rules.LOOSE, *rules.LAST):
        rule.pattern.fits(Phrase())
