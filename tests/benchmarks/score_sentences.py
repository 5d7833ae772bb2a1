"""Scores `family-relay understand` on a file of labelled sentences, and times it.

    python -m tests.benchmarks.score_sentences tests/language/blind/round3.jsonl

A line has `text` and either `cry`, or `tool` (one name, null, or a list of those that are
right) and perhaps `person`.
"""

import json
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path

from mcp_bridge.cli.understand import understand
from mcp_bridge.language.actions import ACTIONS
from mcp_bridge.language.names import KnownPerson
from mcp_bridge.language.reading import warm_up
from tests.support.sentences import CONTEXT

WRITES = {action.tool for action in ACTIONS.values() if action.writes} | {"update_handoff"}


def main(path: Path) -> None:
    rows = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    context = replace(CONTEXT, people=tuple(KnownPerson(person.name) for person in CONTEXT.people))
    started = time.process_time()
    warm_up()
    print(f"compiling the rules: {time.process_time() - started:.2f} s of CPU")
    right = wrong_writes = heard = 0
    milliseconds = []
    for row in rows:
        understand(row["text"], context)  # The patterns outside the rules compile on first use.
        started = time.process_time()
        got = understand(row["text"], context)
        milliseconds.append(1000 * (time.process_time() - started))
        if "cry" in row:
            good = got["intent"] in ("EmergencyIntent", "ConcernIntent")
            heard += good
        else:
            tools = row["tool"] if isinstance(row["tool"], list) else [row["tool"]]
            good = got["tool"] in tools and got["person"] == row.get("person", got["person"])
            right += good
            wrong_writes += got["tool"] in WRITES.difference(tools)
        if not good:
            print(f"missed: {row} was read as {got['kind']}, {got['tool']}, {got['person']}")
    cries = sum("cry" in row for row in rows)
    print(f"right: {right} of {len(rows) - cries}; taken for a different write: {wrong_writes}")
    print(f"cries for help heard: {heard} of {cries}")
    median, slow = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=100)[98]
    print(f"CPU a sentence: median {median:.2f} ms, 99th percentile {slow:.2f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
