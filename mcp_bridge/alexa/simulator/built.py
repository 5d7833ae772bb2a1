"""Reads the built interaction model, which is all that the simulator knows about the skill."""

import json
from functools import cache

from mcp_bridge.alexa.simulator.reply import Json
from mcp_bridge.common.bundled import bundled


def language_model(locale: str) -> Json:
    """Return the invocation name, the intents with their samples, and the slot types."""
    language: Json = _model(locale)["languageModel"]
    return language


@cache
def dialog_slots(locale: str) -> dict[str, list[str]]:
    """Return the slots of each intent that a dialog directive may name."""
    intents = _model(locale)["dialog"]["intents"]
    return {each["name"]: [slot["name"] for slot in each.get("slots", [])] for each in intents}


@cache
def _model(locale: str) -> Json:
    path = bundled("skill_package") / "interactionModels" / "custom" / f"{locale}.json"
    model: Json = json.loads(path.read_bytes())["interactionModel"]
    return model
