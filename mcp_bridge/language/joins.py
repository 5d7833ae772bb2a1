"""What "and" can join in one breath: two requests, or the people whom one is about."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from mcp_bridge.language.building import NEW_TASKS
from mcp_bridge.language.intents import WRITING
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.language.patterns import Pattern
from mcp_bridge.language.phrase import Phrase, phrase
from mcp_bridge.language.rules.rule import PARTS

Reader = Callable[[Phrase], Meaning | None]

_PARTS = PARTS | {
    "join": "[oh] (and|then|also|plus)+",
    # These are said to us, even after words that are dictated and may be anything.
    "order": """[<can> you] ((ask|tell|remind|message|text|stop telling) (@|someone|everyone)
            |let (@|everyone) know|remind me|add a task|check (me in|in for me))""",
}
_MOST_JOINS = 6
_JOIN = Pattern("<join>|=(<order>|(can|could) (@|someone))", _PARTS)
_UNFINISHED = Pattern(
    "(to|help (me|us)|you|we|i|<can>|not|no|or|but|so|if|sorry|actually|wait|<join>) $", _PARTS
)
_ORDER = Pattern("^ <order>", _PARTS)
_CLAUSE = Pattern(
    """^ (<order>|<can> (@|someone)|(get|see if) @ (to|<can>)|what|who|when|how|has|i|the
        |@ (is|'s|will))""",
    _PARTS,
)
# After a new task's title, these may be more of that title: "ring the vet and cancel the visit".
_VERB = Pattern(
    "^ (add|check in|(cancel|skip|move|pause|stop|mark|acknowledge|dispute|decline|withdraw) _)"
)
# A clause leaves out the words that it shares with the one before.
_LEFT_OUT = {
    Kind.ASK: ("ask", Pattern("^ @ to <do>", PARTS)),
    Kind.DONE: ("I", Pattern("^ <did> [up|off|in|out] (the|@|my)", PARTS)),
}
# "I drove to the chemist and got the pills" and "…and can Sam take her" are one matter.
_LEADS_UP = Pattern("(drove|ran|walked|popped|nipped|been|stopped) [out|over|round] (to|at|by)")
_LEANS_BACK = Pattern("(it|her|him|them|that|instead|myself)")
_NEWS = Pattern("[so] (<order>|<can> (@|someone))", _PARTS)
_YES_AND = Pattern("(yes|yeah|yep) [thanks|thank you] <join> {rest}", _PARTS)
_SEVERAL = Pattern(
    """{before: *} {people: (@|i|me) [(@)+] and (@|i|me)}
        {after: (are|will|have|both|running) *}"""
)
_OF_EACH = ("both", "all", "each")

_DICTATED = (Kind.TELL, Kind.CHECK_IN)
_ABOUT_A_PERSON = (Kind.LATE, Kind.OUT, Kind.STOP_TELLING, Kind.AWAY, Kind.BACK, *_DICTATED)


def two_requests(words: Phrase, whole: Meaning | None, read: Reader) -> Meaning | None:
    """One request, with the other's words `postponed`. `whole` is how it reads if it is not cut."""
    for before, after in _cuts(words):
        first = read(before)
        if first is None or not _stands_alone(first) or _LEADS_UP.occurs_in(before):
            continue
        if len(before) + len(after) == len(words) and first.kind not in NEW_TASKS:
            continue  # With no joining word, only a title is known to end where an order begins.
        if first.kind in _LEFT_OUT and _LEFT_OUT[first.kind][1].occurs_in(after):
            after = phrase(_LEFT_OUT[first.kind][0]) + after
        second = read(after) if _may_follow(first.kind, after) else None
        if second and _is_another(first, second, after) and _accounts_for(whole, first, second):
            return replace(first, postponed=after.said)
    return whole and _with_the_news_before(words, whole, read)


def yes_and_more(words: Phrase, read: Reader) -> Meaning | None:
    """Reads "yes, and ask Eli to feed the cat". "Yes, and tell him to hurry" is no plain yes."""
    slots = _YES_AND.fits(words)
    if slots is None or _LEANS_BACK.occurs_in(slots["rest"]):
        return None
    more = read(slots["rest"])
    if more and _may_follow(Kind.YES, slots["rest"]) and _stands_alone(more):
        return Meaning(Kind.YES, postponed=slots["rest"].said)
    return None


def about_several(words: Phrase, speaker: str | None, read: Reader) -> Meaning | None:
    """Reads "Sam and Eli are late" as about Sam, and `also` Eli. It is never about one alone."""
    slots = _SEVERAL.fits(words)
    if slots is None:
        return read(words)
    named = [token for token in slots["people"].tokens if token.word == "@"]
    named.sort(key=lambda token: len(token.people) == 1)  # Only the first can be asked about.
    if named and all(len(token.people) == 1 for token in named[1:]):
        said = Phrase(tuple(token for token in slots["after"].tokens if token.word not in _OF_EACH))
        meaning = read(slots["before"] + Phrase((named[0],)) + said)
        if meaning and meaning.kind in (Kind.LATE, Kind.OUT):
            others = [token.people[0] for token in named[1:]]
            if speaker and {"i", "me"} & set(slots["people"].words):
                others.append(speaker)
            return replace(meaning, also=tuple(name for name in others if name != meaning.about))
    meaning = read(words)
    return None if meaning and meaning.kind in (Kind.LATE, Kind.OUT, Kind.MOVE) else meaning


def _cuts(words: Phrase) -> Iterator[tuple[Phrase, Phrase]]:
    for found in islice(_JOIN.regex.finditer(words.plain), _MOST_JOINS):
        before, after = words.span(0, found.start()), words.span(found.end(), len(words.plain))
        if before and after and not _UNFINISHED.occurs_in(before):
            yield before, after


def _may_follow(kind: Kind, words: Phrase) -> bool:
    if kind in _DICTATED:
        return _ORDER.occurs_in(words)
    return _CLAUSE.occurs_in(words) or (kind not in NEW_TASKS and _VERB.occurs_in(words))


def _stands_alone(meaning: Meaning) -> bool:
    if meaning.kind not in WRITING:
        return meaning.kind not in (Kind.NOT_DONE, Kind.ACCEPT, Kind.THANKS)
    if meaning.need not in (None, Need.TIME):
        return False
    return bool(meaning.title) or meaning.kind in _ABOUT_A_PERSON


def _is_another(first: Meaning, second: Meaning, said: Phrase) -> bool:
    if second.kind is Kind.TELL and (first.kind is Kind.CHECK_IN or second.text):
        return True
    if second.kind is Kind.CHECK_IN and not _ORDER.occurs_in(said) and said.words[0] != "check":
        return False  # "…and I'm tired" is a remark.
    if _LEANS_BACK.occurs_in(phrase(second.title)) or not _stands_alone(second):
        return False
    return first != second


def _accounts_for(whole: Meaning | None, first: Meaning, second: Meaning) -> bool:
    """Two clauses can together mean a third thing, such as a dispute."""
    return whole is None or whole.kind in (first.kind, second.kind)


def _with_the_news_before(words: Phrase, whole: Meaning, read: Reader) -> Meaning | None:
    """In "I'm ten minutes late, ask Sam to start dinner", the lateness matters by itself."""
    before, request = _NEWS.split(words)
    if whole.kind not in (Kind.ASK, Kind.ADD_TASK) or not (before and request):
        return None
    news = read(before)
    if news and news.kind in (Kind.LATE, Kind.DONE) and _stands_alone(news):
        return replace(whole, postponed=before.said)
    return None
