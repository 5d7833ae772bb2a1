"""Picks pieces out of a phrase and keeps track of what is left."""

import re

from mcp_bridge.language.phrase import Phrase

TAKEN = r"\x00+ "  # Matches a word that an earlier pattern took.


class Scanner:
    def __init__(self, words: Phrase) -> None:
        self._words = words
        self.plain = words.plain

    def peek(self, pattern: str) -> re.Match[str] | None:
        return re.search(rf"(?<!\S)(?:{pattern})", self.plain)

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
