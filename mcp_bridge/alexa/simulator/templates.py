"""Expands the sentence templates into the samples that Alexa is given."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

import yaml
from hassil import Sentence, parse_sentence
from hassil.sample import sample_sentence

from mcp_bridge.common.bundled import bundled

LOCALES = ("en-US", "en-GB")


@dataclass(frozen=True)
class Samples:
    invocation_name: str
    intents: dict[str, list[str]]
    types: dict[str, list[str]]


@cache
def samples(locale: str) -> Samples:
    if locale not in LOCALES:
        raise ValueError(f"There is no model for {locale}. Use {' or '.join(LOCALES)}.")
    shared, local = _load("sentences"), _load(locale)
    rules = {name: parse_sentence(text) for name, text in shared["expansion_rules"].items()}

    def section(key: str) -> dict[str, list[str]]:
        return {
            name: _expand([*templates, *local[key].get(name, ())], rules)
            for name, templates in shared[key].items()
        }

    return Samples(shared["invocation_name"], section("intents"), section("types"))


def _load(name: str) -> Any:
    return yaml.safe_load((bundled("interaction_models") / f"{name}.yaml").read_text("utf-8"))


def _expand(templates: Iterable[str], rules: dict[str, Sentence]) -> list[str]:
    sentences = (
        " ".join(sentence.split())
        for template in templates
        for sentence in sample_sentence(parse_sentence(template), None, rules, expand_lists=False)
    )
    return sorted(set(sentences))
