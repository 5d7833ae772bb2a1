"""Picks pieces out of a phrase and keeps track of what is left."""

import re
from functools import lru_cache

from mcp_bridge.language.phrase import Phrase

TAKEN = r"\x00+ "  # Matches a word that an earlier pattern took.


@lru_cache(maxsize=1024)
def _at_a_word(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\S)(?:{pattern})")


class Scanner:
    def __init__(self, words: Phrase) -> None:
        self._words = words
        self.plain = words.plain

    def peek(self, pattern: str) -> re.Match[str] | None:
        return _at_a_word(pattern).search(self.plain)

    def take(self, pattern: str) -> re.Match[str] | None:
        found = self.peek(pattern)
        if found:
            blank = re.sub(r"\S", "\x00", found[0])
            self.plain = self.plain[: found.start()] + blank + self.plain[found.end() :]
        return found

    @property
    def taken(self) -> Phrase:
        return self._select(taken=True)

    @property
    def rest(self) -> Phrase:
        return self._select(taken=False)

    def _select(self, *, taken: bool) -> Phrase:
        pairs = zip(self._words.tokens, self.plain.split(" "), strict=False)
        return Phrase(tuple(token for token, word in pairs if word.startswith("\x00") == taken))
