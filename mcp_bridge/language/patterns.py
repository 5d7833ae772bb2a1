"""A notation for patterns over plain words, close to that of Alexa's sample templates.

(a|b)     either          [a|b]   either or neither     <name>   words defined elsewhere
*         any words       _       one word              #        a number
word~     any ending      @       somebody's name       !(a|b)   not followed by
{slot}    some words, kept under that name              {slot: a|b}   these words, kept
^ and $   the sentence's start and end                  (a|b)+   once or more
~ing      any beginning   &(a|b)  one of these comes somewhere later
=(a|b)    followed by
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from itertools import count

from mcp_bridge.language import verbs
from mcp_bridge.language.compiled import FILES
from mcp_bridge.language.phrase import Phrase

SHARED_WORDS: dict[str, str] = verbs.TENSES | FILES["en/words"]["words"]

_SIGN = re.compile(r"\{\w+[:}]|<\w+>|[!&=]\(|\)\+|[()\[\]|}]|[^\s()\[\]|{}<>]+|\S")
# Each opening bracket, with the regex for it, its closing bracket, and the regex for that.
_BRACKETS = {
    "(": ("(?:", ")", ")"),
    "[": ("(?:", "]", ")?"),
    "!(": ("(?!", ")", ")"),
    "=(": ("(?=", ")", ")"),
    "&(": (r"(?=(?:\S+ )*?(?:", ")", "))"),
}
_SYMBOLS = {"|": "|", "*": r"(?:\S+ )*?", "_": r"\S+ ", "#": r"\d+ ", "^": "^", "$": "$"}
# Plain words have no capitals, punctuation or contractions, so no other word could ever match.
_PLAIN_WORD = re.compile(r"@|'s|~?[a-z\d]+(?:[./]\d+|'am)?~?")


class PatternError(ValueError):
    """A pattern breaks the notation."""


class Pattern:
    """A pattern is compiled on first use, which keeps a Lambda's cold start short."""

    def __init__(self, source: str, words: Mapping[str, str] | None = None) -> None:
        """`words` are definitions for <name>, in addition to the shared ones."""
        self.source = source
        self._words = words or {}

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(to_regex(self.source, {**SHARED_WORDS, **self._words}))

    def fits(self, words: Phrase) -> dict[str, Phrase] | None:
        """Return the slots if the pattern fits all of the words, and otherwise None."""
        found = self.regex.fullmatch(words.plain)
        if found is None:
            return None
        slots: dict[str, Phrase] = {}
        for group, value in found.groupdict().items():
            if value is not None:
                name = group.rpartition("_")[0]
                slots[name] = slots.get(name, Phrase()) + words.span(*found.span(group))
        return slots

    def occurs_in(self, words: Phrase) -> bool:
        return self.regex.search(words.plain) is not None

    def positions_of_slots(self, words: Phrase) -> set[int]:
        """Return the index of each word that a slot holds, in every occurrence of the pattern."""
        return {
            index
            for found in self.regex.finditer(words.plain)
            for group, value in found.groupdict().items()
            if value is not None
            for index in range(*(words.plain.count(" ", 0, at) for at in found.span(group)))
        }

    def split(self, words: Phrase) -> tuple[Phrase, Phrase]:
        """Return the words before the pattern's first occurrence, and those from there on."""
        found = self.regex.search(words.plain)
        cut = words.plain.count(" ", 0, found.start()) if found else len(words)
        return words[:cut], words[cut:]

    def after(self, words: Phrase) -> Phrase:
        """Return the words without the pattern at their start."""
        found = self.regex.match(words.plain)
        return words.span(found.end(), len(words.plain)) if found else words


def pattern_group(file: str, group: str, frame: str = "{}") -> Pattern:
    """Return the named patterns of a group in `interaction_models/en/` as one, inside `frame`."""
    compiled = FILES[f"en/{file}"]
    return Pattern(frame.format(compiled["groups"][group]), compiled["words"])


def to_regex(source: str, words: Mapping[str, str]) -> str:
    """Return the regex for a pattern, or raise PatternError. Slots are groups such as `task_0`."""
    return rf"(?<!\S)(?:{''.join(_translate(source, words, count()))})"


def _translate(
    source: str, words: Mapping[str, str], slots: Iterator[int], within: tuple[str, ...] = ()
) -> Iterator[str]:
    """Yield the pieces of a regex. `within` names the definitions that are being expanded."""
    closers: list[tuple[str, str]] = []
    for sign in _SIGN.findall(source):
        if sign in _BRACKETS:
            regex, closer, closing_regex = _BRACKETS[sign]
            closers.append((closer, closing_regex))
            yield regex
        elif sign in (")", ")+", "]", "}"):
            if not closers or closers[-1][0] != sign[0]:
                raise PatternError(f'"{sign[0]}" has no opening bracket to match it')
            yield closers.pop()[1] + sign[1:]
        elif sign[0] == "{" and sign[1:]:
            yield f"(?P<{sign[1:-1]}_{next(slots)}>"
            if sign.endswith("}"):
                yield r"(?:\S+ )+?)"
            else:
                closers.append(("}", ")"))
        elif sign[0] == "<" and (name := sign[1:-1]):
            if name not in words or name in within:
                raise PatternError(f"{sign} is not defined, or is defined in terms of itself")
            yield f"(?:{''.join(_translate(words[name], words, slots, (*within, name)))})"
        else:
            yield _SYMBOLS.get(sign) or _word(sign)
    if closers:
        raise PatternError(f'a "{closers[-1][0]}" is missing')


@cache
def _word(sign: str) -> str:
    if not _PLAIN_WORD.fullmatch(sign):
        raise PatternError(f'"{sign}" is not a plain word: write "can not" for "Can\'t"')
    word = re.escape(sign.strip("~"))
    return (r"\S+" if sign[0] == "~" else "") + word + (r"\S* " if sign[-1] == "~" else " ")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
