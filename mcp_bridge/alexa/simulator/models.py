"""Builds Alexa's interaction models from the templates, and checks them by Amazon's rules."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from mcp_bridge.alexa.action_files import LOCALES
from mcp_bridge.alexa.compiling import compile_sources
from mcp_bridge.alexa.samples import samples
from mcp_bridge.language.intents import ANSWER, ANSWER_TYPE, SENTENCE, WORDS

__all__ = ["LOCALES", "build_model", "sample_faults", "stale_files", "write_stale_files"]

Model = dict[str, Any]

_PHRASE_TYPE = "AMAZON.SearchQuery"
# A phrase slot needs fixed words beside it, and a slot of our own type does not.
_SLOT_TYPES = {WORDS: _PHRASE_TYPE, SENTENCE: "Sentence"}
_REQUIRED = ("CancelIntent", "HelpIntent", "StopIntent", "NavigateHomeIntent")
_SLOT = re.compile(r"\{(\w+)\}")
_SAMPLE = re.compile(r"(?:[^\W\d_]|['.\- ])*")
_MOST_INTENTS = 250
_MOST_VALUES = 50_000
_LONGEST_VALUE = 140
_LARGEST_MODEL = 1_500_000
_PROMPT = "Elicit.Answer"


def build_model(locale: str) -> Model:
    said = samples(locale)
    intents = [_intent(name, sentences) for name, sentences in said.intents.items()]
    return {
        "interactionModel": {
            "languageModel": {
                "invocationName": said.invocation_name,
                "intents": intents,
                "types": [_slot_type(name, values) for name, values in said.types.items()],
            },
            # The skill words every question itself, but Dialog directives need a dialog model.
            "dialog": {
                "delegationStrategy": "SKILL_RESPONSE",
                "intents": [_dialog(intent) for intent in intents if "slots" in intent],
            },
            "prompts": [
                {"id": _PROMPT, "variations": [{"type": "PlainText", "value": "Say that again?"}]}
            ],
        }
    }


def stale_files(package: Path) -> dict[Path, str]:
    """Return each generated file that is missing or out of date, with the text it should have.

    These are the models in `package` and the compiled copy in `mcp_bridge.language`.
    """
    generated = compile_sources()
    for locale in LOCALES:
        path = package / "interactionModels" / "custom" / f"{locale}.json"
        generated[path] = json.dumps(build_model(locale), indent=1, ensure_ascii=False) + "\n"
    return {
        path: text
        for path, text in generated.items()
        if not path.is_file() or path.read_text("utf-8") != text
    }


def write_stale_files(package: Path) -> list[Path]:
    """Bring the generated files up to date, and return those that changed."""
    stale = stale_files(package)
    for path, text in stale.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return list(stale)


def sample_faults(model: Model) -> list[str]:
    """Return each way in which a model breaks the rules that Amazon documents for building one."""
    language = model["interactionModel"]["languageModel"]
    types = {kind["name"] for kind in language["types"]}
    faults = [*_model_faults(language)]
    for intent in language["intents"]:
        faults += [f"{intent['name']}: {fault}" for fault in _intent_faults(intent, types)]
    if len(json.dumps(model).encode()) > _LARGEST_MODEL:
        faults.append("the model is larger than 1.5 MB")
    return faults


def _intent(name: str, sentences: list[str]) -> Model:
    if name.startswith("AMAZON."):
        return {"name": name, "samples": sentences}
    used = sorted({slot for sentence in sentences for slot in _SLOT.findall(sentence)})
    slots: list[Model] = [{"name": slot, "type": _SLOT_TYPES[slot]} for slot in used]
    slots.append({"name": ANSWER, "type": ANSWER_TYPE, "samples": [f"{{{ANSWER}}}"]})
    return {"name": name, "slots": slots, "samples": sentences}


def _slot_type(name: str, values: list[str]) -> Model:
    # Amazon's published schema asks every value for at least one synonym.
    return {"name": name, "values": [{"name": {"value": v, "synonyms": [v]}} for v in values]}


def _dialog(intent: Model) -> Model:
    slots = [
        {
            "name": slot["name"],
            "type": slot["type"],
            "confirmationRequired": False,
            # Amazon is reported to ignore a dialog model that requires nothing. This slot is the
            # whole of its intent's sample, so requiring it changes nothing else.
            "elicitationRequired": slot["name"] == SENTENCE,
            "prompts": {"elicitation": _PROMPT} if slot["name"] != WORDS else {},
        }
        for slot in intent["slots"]
    ]
    return {"name": intent["name"], "confirmationRequired": False, "prompts": {}, "slots": slots}


def _model_faults(language: Model) -> Iterator[str]:
    intents = language["intents"]
    names = {intent["name"] for intent in intents}
    if not re.fullmatch(r"[a-z][a-z'.]*(?: [a-z][a-z'.]*)+", language["invocationName"]):
        yield "the invocation name has to be two or more lower-case words"
    yield from (f"AMAZON.{name} is missing" for name in _REQUIRED if f"AMAZON.{name}" not in names)
    if len(intents) > _MOST_INTENTS:
        yield f"there are more than {_MOST_INTENTS} intents"
    said = Counter(sample.lower() for intent in intents for sample in intent["samples"])
    yield from (f'"{sample}" is a sample twice' for sample, times in said.items() if times > 1)
    slots = {(slot["name"], slot["type"]) for i in intents for slot in i.get("slots", ())}
    named = Counter(name for name, _ in slots)
    yield from (f"slot {name} has two types" for name, times in named.items() if times > 1)
    values = [value["name"]["value"] for kind in language["types"] for value in kind["values"]]
    if len(values) > _MOST_VALUES:
        yield f"there are more than {_MOST_VALUES} slot values"
    yield from (f'the value "{v}" is too long' for v in values if len(v) > _LONGEST_VALUE)


def _intent_faults(intent: Model, types: set[str]) -> Iterator[str]:
    slots = {slot["name"]: slot["type"] for slot in intent.get("slots", ())}
    if not intent["name"].startswith("AMAZON."):
        if not re.fullmatch(r"[A-Za-z]+(?:_[A-Za-z]+)*", intent["name"]):
            yield "its name may hold only letters and underscores"
        if not intent["samples"]:
            yield "it has no samples"
    elif slots:
        yield "a built-in intent takes no slots"
    if list(slots.values()).count(_PHRASE_TYPE) > 1:
        yield f"it has more than one {_PHRASE_TYPE} slot"
    for kind in slots.values():
        if kind not in types and not kind.startswith("AMAZON."):
            yield f"the type {kind} is not defined"
    for sample in intent["samples"]:
        yield from (f'"{sample}" {fault}' for fault in _faults_in(sample, slots))


def _faults_in(sample: str, slots: dict[str, str]) -> Iterator[str]:
    used, fixed = _SLOT.findall(sample), _SLOT.sub("", sample)
    if not sample.strip() or not _SAMPLE.fullmatch(fixed):
        yield "may hold only letters, spaces, apostrophes, hyphens and full stops"
    if re.search(r"\S\{|\}\S", sample):
        yield "needs spaces around its slot"
    if len(set(used)) < len(used):
        yield "uses a slot twice"
    yield from (f"uses the undeclared slot {name}" for name in used if name not in slots)
    if any(slots.get(name) == _PHRASE_TYPE for name in used):
        if len(used) > 1:
            yield f"has another slot beside its {_PHRASE_TYPE}"
        if not fixed.strip():
            yield f"has no fixed words beside its {_PHRASE_TYPE}"
