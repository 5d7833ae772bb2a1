"""Validates against the API specification that Amazon publishes in ask-smapi-model."""

import json
from functools import cache

from jsonschema import Draft4Validator

from tests.support import programs

MANIFEST = "v1.skill.Manifest.SkillManifestEnvelope"
MODEL = "v1.skill.interactionModel.InteractionModelData"
ACCOUNT_LINKING = "v1.skill.accountLinking.AccountLinkingRequest"


@cache
def _definitions() -> dict:
    spec = programs.npm_package("ask-smapi-model") / "spec.json"
    definitions = json.loads(spec.read_bytes())["definitions"]
    for definition in definitions.values():
        # Swagger lets a misspelt field pass. A base type must stay open to its subtypes' fields.
        if "properties" in definition and "discriminator" not in definition:
            definition.setdefault("additionalProperties", False)
    return definitions


def faults(document: dict, definition: str) -> list[str]:
    schema = {"$ref": f"#/definitions/{definition}", "definitions": _definitions()}
    errors = Draft4Validator(schema).iter_errors(document)
    return [f"{error.json_path}: {error.message[:200]}" for error in errors]
