"""A sentence in two forms at once: plain words to match, and what was really said to keep.

Plain words have no case, punctuation or contractions, and their numbers are digits, so a
typed sentence and a recogniser's transcript of it read alike.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from mcp_bridge.language.numbers import read_number

LONGEST_SENTENCE = 1000

_PIECE = re.compile(
    r"""\d{4}-\d\d-\d\d | [£$€]\d[\d.,]* | \d+(?:[:./]\d+)+ | \d+(?:st|nd|rd|th)\b | \d+
      | (?<![^\W\d])[ap]\.\s?m\b | (?<=\d)\s?[-–]\s?(?=\d) | [@&]
      | [^\s\d!-/:-@\[-`{-~‘’“”–—…¿¡、。，！？]+ (?:['’][a-z]+)*""",
    re.VERBOSE | re.IGNORECASE,
)
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
_PRONOUNS = ("he", "she", "it", "that", "what", "who", "how", "where", "when", "there", "here")
_NEGATED = ("do", "does", "did", "is", "are", "was", "were", "has", "have", "could", "would")
_SPELLINGS = {
    **{f"{word}{s}": f"{word} is" for word in _PRONOUNS for s in ("'s", "s")},
    **{f"{word}nt": f"{word} not" for word in _NEGATED},
    **dict.fromkeys(("can't", "cant", "cannot", "cannae"), "can not"),
    **dict.fromkeys(("won't", "wont", "shan't"), "will not"),
    **dict.fromkeys(("anyone", "anybody", "somebody"), "someone"),
    **dict.fromkeys(("tmrw", "tmr", "tomoz", "tomorow", "tommorow", "tommorrow"), "tomorrow"),
    **dict.fromkeys(("till", "til"), "until"),
    **dict.fromkeys(("min", "mins", "minute"), "minutes"),
    **dict.fromkeys(("hr", "hrs", "hours"), "hour"),
    **{"im": "i am", "ive": "i have", "youre": "you are", "theyre": "they are"},
    **{"ain't": "is not", "let's": "let us", "lets": "let us", "dunno": "do not know"},
    **{"gonna": "going to", "wanna": "want to", "gotta": "got to", "gimme": "give me"},
    **{"okay": "ok", "alright": "all right", "everybody": "everyone", "nevermind": "never mind"},
    **{"checkin": "check in", "checkins": "check ins", "todo": "to do", "anymore": "any more"},
    **{"o'clock": "oclock", "a.m": "am", "p.m": "pm", "@": "at", "&": "and"},
    **dict.fromkeys(("-", "–"), "until"),  # "10-11" is never ten to eleven.
    **{"canceled": "cancelled", "cos": "because", "cuz": "because", "cause": "because"},
    **{"pls": "please", "u": "you", "ya": "you", "til'": "until"},
}
_PAIRS = {
    ("no", "one"): "nobody",
    ("o", "clock"): "oclock",
    ("o", "k"): "ok",
    ("a", "k"): "ok",
    ("p", "m"): "pm",
    ("a", "m"): "am",
}
_ASIDES = frozenset(
    ("um", "umm", "uh", "uhh", "er", "erm", "ah", "please", "kindly", "just", "really", "possibly")
)


@dataclass(frozen=True)
class Token:
    word: str
    said: str  # With the punctuation and space that follow it.
    aside: str = ""  # The "um" or "please" before it.
    people: tuple[str, ...] = ()  # Whom it names, once `word` is "@".


@dataclass(frozen=True)
class Phrase:
    tokens: tuple[Token, ...] = ()

    @cached_property
    def plain(self) -> str:
        """Return the words with a space after each, so that patterns need no word boundaries."""
        return "".join(f"{token.word} " for token in self.tokens)

    @property
    def words(self) -> list[str]:
        return [token.word for token in self.tokens]

    @property
    def said(self) -> str:
        return _trim("".join(token.aside + token.said for token in self.tokens))

    @property
    def tidy(self) -> str:
        """Return what was said without asides or a closing mark, which is fit for a title."""
        return _trim("".join(token.said for token in self.tokens)).rstrip(".!?… ")

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> "Phrase":
        return Phrase(self.tokens[part])

    def __add__(self, other: "Phrase") -> "Phrase":
        if not (self and other):
            return self or other
        joined_on = other.tokens[0].said.lower().startswith(("'", "’", "n't", "n’t"))
        last = replace(self.tokens[-1], said=self.tokens[-1].said.rstrip() + " " * (not joined_on))
        return Phrase((*self.tokens[:-1], last, *other.tokens))

    def span(self, start: int, end: int) -> "Phrase":
        """Return the words between two offsets into `plain`."""
        return self[self.plain.count(" ", 0, start) : self.plain.count(" ", 0, end)]


@lru_cache(maxsize=8)
def phrase(text: str) -> Phrase:
    return Phrase(tuple(_numbered(list(_without_asides(_paired(_tokens(text)))))))


def _tokens(text: str) -> Iterator[Token]:
    pieces = list(_PIECE.finditer(text))
    for index, piece in enumerate(pieces):
        start = piece.start() if index else 0
        end = pieces[index + 1].start() if index + 1 < len(pieces) else len(text)
        said, word = text[start:end], "".join(piece[0].lower().replace("’", "'").split())
        if not word.isascii() and word.isdecimal():
            word = str(int(word[:9]))
        if index == 0 and word in ("ill", "id"):
            word = f"i'{word[1:]}"
        ending = next((e for e in (*_ENDINGS, "'s") if word.endswith(e)), None)
        if word in _SPELLINGS:
            first, *rest = _SPELLINGS[word].split()
            yield Token(first, said)
            yield from (Token(other, "") for other in rest)
        elif ending and word != ending:
            stem, cut = word.removesuffix(ending), piece.end() - len(ending) - start
            yield Token(_SPELLINGS.get(stem, stem).split()[0], said[:cut])
            yield Token(_ENDINGS.get(ending, ending), said[cut:])
        else:
            yield Token(word, said)


def _paired(tokens: Iterable[Token]) -> list[Token]:
    joined: list[Token] = []
    for token in tokens:
        if joined and (word := _PAIRS.get((joined[-1].word, token.word))):
            joined[-1] = Token(word, joined[-1].said + token.said)
        else:
            joined.append(token)
    return joined


def _without_asides(tokens: Iterable[Token]) -> Iterator[Token]:
    aside = ""
    for token in tokens:
        if token.word in _ASIDES:
            aside += token.said
        else:
            yield replace(token, aside=aside) if aside else token
            aside = ""


def _numbered(tokens: list[Token]) -> Iterator[Token]:
    words = [token.word for token in tokens]
    index = 0
    while index < len(tokens):
        digits, count = read_number(words, index) or (words[index], 1)
        if digits == words[index]:
            yield tokens[index]
        else:
            said = "".join(token.said for token in tokens[index : index + count])
            yield Token(digits, said, tokens[index].aside)
        index += count


def _trim(text: str) -> str:
    return " ".join(text.split()).strip(",;:-–— ")
