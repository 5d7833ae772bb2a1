"""Expands the templates in `interaction_models/` into the samples that Alexa is given."""

import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from hassil import parse_sentence
from hassil.errors import HassilError
from hassil.parser import ParseError
from hassil.sample import sample_sentence

from mcp_bridge.alexa.action_files import LOCALES, SamplesEntry, SourceError, load_sources
from mcp_bridge.language.intents import SENTENCE, WORDS


@dataclass(frozen=True)
class LocaleSamples:
    invocation_name: str
    intents: dict[str, list[str]]
    types: dict[str, list[str]]


@cache
def samples(locale: str, folder: Path | None = None) -> LocaleSamples:
    """Return every intent's samples and every slot type's values, or raise SourceError."""
    if locale not in LOCALES:
        raise ValueError(f"There is no model for {locale}. Use {' or '.join(LOCALES)}.")
    sources = load_sources(folder)
    alexa = sources.alexa

    def expand(file: str, field: str, entry: SamplesEntry) -> list[str]:
        sentences: set[str] = set()
        for template in (*entry.samples, *entry.locales.get(locale, ())):
            try:
                said = sample_sentence(parse_sentence(template), None, rules, expand_lists=False)
                sentences.update(" ".join(sentence.split()) for sentence in said)
            except (HassilError, ParseError) as error:
                raise SourceError(
                    file, field, f'"{template}" cannot be expanded: {error}'
                ) from None
        return sorted(sentences)

    rules = {}
    for name, template in alexa.expansion_rules.items():
        try:
            rules[name] = parse_sentence(template)
        except ParseError as error:
            raise SourceError("en/alexa", f"expansion_rules.{name}", str(error)) from None

    intents: dict[str, list[str]] = {}
    declared = [
        (f"actions/{name}", "en.", file.en.intents) for name, file in sources.actions.items()
    ]
    for file, prefix, entries in (*declared, ("en/alexa", "", alexa.intents)):
        for name, intent in entries.items():
            field = f"{prefix}intents.{name}"
            if name in intents:
                raise SourceError(file, field, "another file has an intent of this name")
            intents[name] = expand(file, field, intent)
            if unknown := set(re.findall(r"{(\w+)}", " ".join(intents[name]))) - {WORDS, SENTENCE}:
                raise SourceError(file, field, f"use {{words}} in place of {{{min(unknown)}}}")
            if not intent.opening and any("{words}" in sample for sample in intents[name]):
                raise SourceError(file, field, "an intent with {words} needs an opening")
    types = {name: expand("en/alexa", f"types.{name}", each) for name, each in alexa.types.items()}
    return LocaleSamples(alexa.invocation_name, intents, types)
