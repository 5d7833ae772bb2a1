"""Reads a skill's response as Alexa would, and refuses what Alexa would refuse."""

import json
from dataclasses import dataclass
from functools import cache
from xml.etree import ElementTree

from mcp_bridge.bundled import bundled
from mcp_bridge.simulator.reply import Json
from mcp_bridge.skill.device.envelope import APL

LONGEST_SPEECH = 8000
LARGEST_RESPONSE = 24 * 1024
CONFIRM, ELICIT = "Dialog.ConfirmIntent", "Dialog.ElicitSlot"


class InvalidResponse(Exception):
    """An Echo would say that there was a problem with the skill, and end the session."""


@dataclass(frozen=True)
class Heard:
    speech: str
    reprompt: str
    question: Json | None
    """The dialog directive that the next sentence answers: its type, intent, slots and slot."""
    ended: bool


@cache
def dialog_slots(locale: str) -> dict[str, list[str]]:
    """The slots of each intent in the dialog model that Amazon is given."""
    path = bundled("skill_package") / "interactionModels" / "custom" / f"{locale}.json"
    intents = json.loads(path.read_bytes())["interactionModel"]["dialog"]["intents"]
    return {each["name"]: [slot["name"] for slot in each.get("slots", [])] for each in intents}


def read(request: Json, response: Json) -> Heard:
    if len(json.dumps(response, separators=(",", ":"))) > LARGEST_RESPONSE:
        raise InvalidResponse(f"The response is over {LARGEST_RESPONSE // 1024} KB.")
    body = response.get("response") or {}
    directives = body.get("directives") or []
    has_screen = APL in request["context"]["System"]["device"]["supportedInterfaces"]
    if not has_screen and any(each["type"].startswith(APL) for each in directives):
        raise InvalidResponse("APL was sent to a device with no screen.")

    asked = [each for each in directives if each["type"] in (CONFIRM, ELICIT)]
    ends = body.get("shouldEndSession")
    if len(asked) > 1 or (asked and ends):
        raise InvalidResponse("A response may ask one question, and must then stay open.")
    return Heard(
        speech=spoken(body.get("outputSpeech")),
        reprompt=spoken(body.get("reprompt", {}).get("outputSpeech")),
        question=_question(request["request"], asked[0]) if asked else None,
        ended=not asked and ends is not False,
    )


def spoken(speech: Json | None) -> str:
    if not speech:
        return ""
    source: str = speech.get("ssml") or speech.get("text") or ""
    if len(source) > LONGEST_SPEECH:
        raise InvalidResponse(f"The speech is over {LONGEST_SPEECH} characters.")
    if speech["type"] != "SSML":
        return source
    try:
        root = ElementTree.fromstring(source)
    except (ElementTree.ParseError, UnicodeError) as error:
        raise InvalidResponse("The speech is not valid SSML.") from error
    for pause in root.iter("break"):
        pause.text = " "
    return " ".join("".join(root.itertext()).split())


def _question(request: Json, directive: Json) -> Json:
    intent = directive.get("updatedIntent") or request.get("intent") or {}
    name, slot = intent.get("name") or request["type"], directive.get("slotToElicit")
    declared = dialog_slots(request["locale"]).get(name)
    if declared is None:
        raise InvalidResponse(f"{directive['type']} was sent for {name}, which has no dialog.")
    values = {key: each.get("value") for key, each in (intent.get("slots") or {}).items()}
    if unknown := {*values, *([slot] if slot else [])} - set(declared):
        raise InvalidResponse(f"{name} has no slot named {min(unknown)}.")
    slots = dict.fromkeys(declared) | values
    return {"type": directive["type"], "intent": name, "slots": slots, "slot": slot}
