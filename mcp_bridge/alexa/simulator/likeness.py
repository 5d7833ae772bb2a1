"""Measures how like a sentence is to each of many samples, from 0 to 1.

Two texts are alike if they share words and pairs of neighbouring words, and the rarer those are
among the samples, the more they count. This knows nothing of meaning, so it finds "I can do it"
very like "I can't do it", as a statistical recogniser may.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

Feature = str | tuple[str, str]

_PUNCTUATION = ',.!?;:"“”'
_CONTRACTIONS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'s": "is"}
_SPELLINGS = {"can't": ("can", "not"), "cannot": ("can", "not"), "won't": ("will", "not")}


class SampleIndex:
    """An index of samples. Results refer to each by its position in the list given."""

    def __init__(self, samples: Sequence[str]) -> None:
        holders: dict[Feature, list[int]] = defaultdict(list)
        features = [[f for new in _features(sample.split()) for f in new] for sample in samples]
        for position, held in enumerate(features):
            for feature in held:
                holders[feature].append(position)
        self._holders = dict(holders)
        self._weights = {f: math.log(1 + len(samples) / len(held)) for f, held in holders.items()}
        self._unknown_weight = math.log(1 + len(samples))
        self._sizes = [sum(self._weights[feature] for feature in held) for held in features]

    def like_whole(self, words: Sequence[str]) -> dict[int, float]:
        """Return the likeness of all the words to each sample that shares any of them."""
        shared: dict[int, float] = defaultdict(float)
        size = sum(self._add(new, shared) for new in _features(words))
        return {at: 2 * weight / (size + self._sizes[at]) for at, weight in shared.items()}

    def like_start(self, words: Sequence[str]) -> Iterator[tuple[int, int, float]]:
        """Yield (count, sample, likeness) for the first `count` words, if the last is shared."""
        shared: dict[int, float] = defaultdict(float)
        size = 0.0
        for count, new in enumerate(_features(words), start=1):
            size += self._add(new, shared)
            for at in self._holders.get(_spelt_out(words[count - 1])[-1], ()):
                yield count, at, 2 * shared[at] / (size + self._sizes[at])

    def _add(self, features: list[Feature], shared: dict[int, float]) -> float:
        """Credit each feature's weight to the samples that hold it, and return the total."""
        total = 0.0
        for feature in features:
            weight = self._weights.get(feature, self._unknown_weight)
            total += weight
            for position in self._holders.get(feature, ()):
                shared[position] += weight
        return total


def plain(word: str) -> str:
    """Return a word as it sounds, with no case or punctuation."""
    return word.strip().strip(_PUNCTUATION).lower().replace("’", "'")


def _features(words: Sequence[str]) -> Iterator[list[Feature]]:
    """Yield, for each word, the features that it adds to those of the words before it."""
    seen: Counter[Feature] = Counter()
    before = ""
    for word in words:
        parts = _spelt_out(word)
        new: list[Feature] = [*parts, *pairwise((before, *parts))]
        if len(parts) > 1:
            new.append(plain(word))  # "I'm" is like "I am", and still more like itself.
        before = parts[-1]
        seen.update(new)
        # A repeat is a feature of its own, or "help help" would be the same as "help".
        yield [each if seen[each] == 1 else f"{each} {seen[each]}" for each in new]


@lru_cache(maxsize=4096)
def _spelt_out(word: str) -> tuple[str, ...]:
    word = plain(word)
    if word in _SPELLINGS:
        return _SPELLINGS[word]
    for ending, meant in _CONTRACTIONS.items():
        if word.endswith(ending):
            return word.removesuffix(ending), meant
    return (word,)
