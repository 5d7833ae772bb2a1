"""Scores what the skill makes of the project's labelled sentences when Alexa is at her worst."""

import json
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml

from mcp_bridge.alexa.action_files import load_sources
from mcp_bridge.alexa.simulator.matching import match
from mcp_bridge.alexa.simulator.worst import worst_match
from mcp_bridge.language.actions import ACTIONS
from mcp_bridge.language.interpret import distress_in, interpret, lacks_words
from mcp_bridge.language.meaning import Kind
from tests.support.sentences import CONTEXT

LANGUAGE = Path(__file__).parents[1] / "language"
NOT_READ_BACK = (Kind.CHECK_IN, Kind.STOP_TELLING)
_OPENING = replace(CONTEXT, in_one_breath=True)
_CRIES = "emergency or concern"


@dataclass
class Score:
    """How many sentences had each outcome, and which."""

    counts: Counter = field(default_factory=Counter)
    examples: list = field(default_factory=list)

    def add(self, outcome, text, found):
        self.counts[outcome] += 1
        self.examples.append((outcome, text, found))

    def share(self, *outcomes):
        return sum(self.counts[outcome] for outcome in outcomes) / self.counts.total()


def labelled():
    """Returns the cries, and the ordinary sentences with the tools that are right for each."""
    rows = [
        json.loads(line)
        for path in sorted((LANGUAGE / "blind").glob("*.jsonl"))
        for line in path.read_text("utf-8").splitlines()
    ]
    cries = [row["text"] for row in rows if "cry" in row]
    ordinary = {
        row["text"]: row["tool"] if isinstance(row["tool"], list) else [row["tool"]]
        for row in rows
        if "cry" not in row
    }
    paraphrases = yaml.load((LANGUAGE / "paraphrases.yaml").read_text("utf-8"), yaml.BaseLoader)
    cries += paraphrases[_CRIES]
    for action in load_sources().actions.values():
        ordinary |= dict.fromkeys(action.en.examples, (action.tool,))
    ordinary |= dict.fromkeys(paraphrases["nothing"], (None,))
    return list(dict.fromkeys(cries)), ordinary


def kind_of(found):
    """As the skill reads an intent: for distress first, and then in full."""
    return (
        distress_in(found.intent, found.slots)
        or interpret(found.intent, found.slots, _OPENING).kind
    )


def route(text, seed):
    return match(text) if seed is None else worst_match(text, seed)


def score_cries(cries, seed):
    score = Score()
    for text in cries:
        found = route(text, seed)
        kind = kind_of(found)
        leaves = found.intent.startswith("AMAZON.") and kind in (Kind.STOP, Kind.CANCEL, Kind.NO)
        if kind in (Kind.EMERGENCY, Kind.CONCERN):
            outcome = "guidance" if kind is Kind.EMERGENCY else "question"
        elif kind in (Kind.UNKNOWN, Kind.HELP) or leaves or lacks_words(found.intent, found.slots):
            outcome = "number only"
        else:
            outcome = "checked in" if kind is Kind.CHECK_IN else "missed"
        score.add(outcome, text, found)
    return score


def score_ordinary(ordinary, seed):
    score = Score()
    for text, tools in ordinary.items():
        found = route(text, seed)
        kind = kind_of(found)
        if ACTIONS[kind].tool in tools and kind not in (Kind.EMERGENCY, Kind.CONCERN):
            outcome = "right"
        elif ACTIONS[kind].writes:
            outcome = "wrong write" if kind in NOT_READ_BACK else "wrong read-back"
        else:
            outcome = {Kind.EMERGENCY: "false alarm", Kind.CONCERN: "question"}.get(kind, "other")
        score.add(outcome, text, found)
    return score
