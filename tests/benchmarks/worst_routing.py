"""Scores the labelled sentences under the simulator's usual routing, and then under its worst.

    python -m tests.benchmarks.worst_routing [SEEDS] [OUTCOME...]

Each sentence that had one of the OUTCOMEs, such as "missed" or "wrong write", is listed.
"""

import sys
import time

from mcp_bridge.alexa.simulator.matching import match, ranked
from tests.support.routing import Score, labelled, score_cries, score_ordinary


def main(seeds: int, listed: list[str]) -> None:
    cries, ordinary = labelled()
    match("warm up")
    started = time.process_time()
    for text in (*cries, *ordinary):
        match(text)
    each = 1000 * (time.process_time() - started) / (len(cries) + len(ordinary))
    print(f"{len(cries)} cries and {len(ordinary)} ordinary sentences; routing takes {each:.2f} ms")
    sampled = sum(any(found.likeness > 0.999 for found in ranked(text)) for text in cries)
    print(f"cries that the model holds word for word: {sampled}")

    for name, runs in (("usual", [None]), ("worst", range(1, seeds + 1))):
        of_cries, of_ordinary = Score(), Score()
        for seed in runs:
            heard, read = score_cries(cries, seed), score_ordinary(ordinary, seed)
            share = heard.share("guidance", "question")
            print(f"{name}, seed {seed}: {share:.1%} of cries get guidance or the question")
            of_cries.counts += heard.counts
            of_ordinary.counts += read.counts
            for outcome, text, found in heard.examples + read.examples:
                if outcome in listed:
                    print(f"  {outcome}: {text!r} as {found.intent} {found.slots}")
        for label, score in (("cries", of_cries), ("ordinary", of_ordinary)):
            parts = (f"{o} {n} ({score.share(o):.2%})" for o, n in score.counts.most_common())
            print(f"{name}, {label}: {', '.join(parts)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5, sys.argv[2:])
