"""Reads a skill's response as Alexa would, and refuses what Alexa would refuse."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

from mcp_bridge.alexa.simulator.built import dialog_slots, language_model
from mcp_bridge.alexa.simulator.reply import Json
from mcp_bridge.skill.device.envelope import APL
from mcp_bridge.skill.device.reminders import PERMISSION

LONGEST_SPEECH = 8000
LONGEST_CARD = 8000
LONGEST_IMAGE_ADDRESS = 2000
LARGEST_RESPONSE = 24 * 1024
MOST_ENTITIES = 100

CONFIRM, ELICIT = "Dialog.ConfirmIntent", "Dialog.ElicitSlot"
_ASK_FOR = "Connections.SendRequest"
_ENTITIES = "Dialog.UpdateDynamicEntities"
_RENDER = f"{APL}.RenderDocument"
_CARDS = ("Simple", "Standard", "LinkAccount", "AskForPermissionsConsent")
_SSML_TAGS = frozenset(
    ("audio", "break", "emphasis", "lang", "mark", "p", "phoneme", "prosody", "s", "say-as", "sub")
) | {"voice", "w"}


class InvalidResponse(Exception):
    """An Echo would say that there was a problem with the skill, and end the session."""


@dataclass(frozen=True)
class AcceptedResponse:
    speech: str
    reprompt: str
    question: Json | None
    """The dialog directive that the next sentence answers: its type, intent, slots and slot."""
    ended: bool
    permission_token: str | None = None
    """Set if Alexa goes on to ask for the permission to set reminders."""


def read(request: Json, response: Json) -> AcceptedResponse:
    """Return what the speaker hears. Raise `InvalidResponse` with the first rule broken."""
    for fault in _faults(request, response):
        raise InvalidResponse(fault)
    body = response.get("response") or {}
    asked = _questions(body)
    is_over = request["request"]["type"] == "SessionEndedRequest"
    return AcceptedResponse(
        speech=spoken(body.get("outputSpeech")),
        reprompt=spoken(body.get("reprompt", {}).get("outputSpeech")),
        question=_question(request["request"], asked[0]) if asked else None,
        ended=is_over or (not asked and body.get("shouldEndSession") is not False),
        permission_token=next(
            (
                each.get("token", "")
                for each in body.get("directives") or ()
                if each["type"] == _ASK_FOR
            ),
            None,
        ),
    )


def spoken(speech: Json | None) -> str:
    """Return the words of an `outputSpeech`, as plain text."""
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
    if root.tag != "speak":
        raise InvalidResponse("The speech is not inside <speak>.")
    if unknown := {element.tag for element in root.iterfind(".//*")} - _SSML_TAGS:
        raise InvalidResponse(f"Alexa's SSML has no <{min(unknown)}>.")
    for pause in root.iter("break"):
        pause.text = " "
    return " ".join("".join(root.itertext()).split())


def _faults(request: Json, response: Json) -> Iterator[str]:
    body = response.get("response") or {}
    if len(json.dumps(response, separators=(",", ":"))) > LARGEST_RESPONSE:
        yield f"The response is over {LARGEST_RESPONSE // 1024} KB."
    has_content = any(body.get(part) for part in ("outputSpeech", "reprompt", "card", "directives"))
    if has_content and request["request"]["type"] == "SessionEndedRequest":
        yield "Nothing can be said or shown once the session has ended."
    if body.get("card"):
        yield from _card_faults(body["card"])
    for directive in body.get("directives") or ():
        yield from _directive_faults(request, directive)
    if any(each["type"] == _ASK_FOR for each in body.get("directives") or ()):
        if body.get("shouldEndSession") is False or body.get("reprompt") or _questions(body):
            yield "A response that hands over to Alexa cannot also wait for an answer."
    elif _questions(body):
        if len(body["directives"]) > 1:
            yield "No other directives are allowed to be specified with a Dialog directive."
        if body.get("shouldEndSession"):
            yield "A response with a dialog directive must stay open."
        if not body.get("outputSpeech"):
            yield "A response with a dialog directive must speak its question."


def _card_faults(card: Json) -> Iterator[str]:
    images = list((card.get("image") or {}).values())
    texts = [card.get(part) or "" for part in ("title", "content", "text")]
    if sum(map(len, texts + images)) > LONGEST_CARD:
        yield f"The card is over {LONGEST_CARD} characters."
    if any(len(address) > LONGEST_IMAGE_ADDRESS for address in images):
        yield f"An image's address is over {LONGEST_IMAGE_ADDRESS} characters."
    if card.get("type") not in _CARDS:
        yield f"There is no card of the type {card.get('type')}."


def _directive_faults(request: Json, directive: Json) -> Iterator[str]:
    kind = directive["type"]
    if kind == _RENDER:
        if APL not in request["context"]["System"]["device"]["supportedInterfaces"]:
            yield "APL was sent to a device with no screen."
        if not directive.get("document"):
            yield "APL was sent with no document."
    elif kind == _ENTITIES:
        yield from _entity_faults(directive.get("types") or [], request["request"]["locale"])
    elif kind == _ASK_FOR:
        payload = directive.get("payload") or {}
        form = directive.get("name"), payload.get("@type"), payload.get("@version")
        scopes = [{"permissionScope": PERMISSION, "consentLevel": "ACCOUNT"}]
        if form != ("AskFor", "AskForPermissionsConsentRequest", "2"):
            yield "Only version 2 of the request for a permission is simulated."
        if payload.get("permissionScopes") != scopes:
            yield "Only the account's permission for reminders can be asked for."
    elif kind not in (CONFIRM, ELICIT):
        # Amazon refuses those of an interface that the manifest lacks. The rest are not simulated.
        yield f"The directive {kind} is not supported."


def _entity_faults(types: list[Json], locale: str) -> Iterator[str]:
    declared = {kind["name"] for kind in language_model(locale)["types"]}
    for name in sorted({kind["name"] for kind in types} - declared):
        yield f"The model has no slot type named {name}."
    names = [value["name"] for kind in types for value in kind["values"]]
    if sum(1 + len(name.get("synonyms") or ()) for name in names) > MOST_ENTITIES:
        yield f"There are over {MOST_ENTITIES} dynamic entities and synonyms."


def _questions(body: Json) -> list[Json]:
    return [each for each in body.get("directives") or () if each["type"] in (CONFIRM, ELICIT)]


def _question(request: Json, directive: Json) -> Json:
    intent = directive.get("updatedIntent") or request.get("intent") or {}
    name, slot = intent.get("name") or request["type"], directive.get("slotToElicit")
    declared = dialog_slots(request["locale"]).get(name)
    if declared is None:
        raise InvalidResponse(f"{directive['type']} was sent for {name}, which has no dialog.")
    if directive["type"] == ELICIT and not slot:
        raise InvalidResponse(f"{ELICIT} names no slot.")
    slots = {key: each.get("value") for key, each in (intent.get("slots") or {}).items()}
    if unknown := {*slots, *([slot] if slot else [])} - set(declared):
        raise InvalidResponse(f"{name} has no slot named {min(unknown)}.")
    if missing := set(declared) - set(slots):
        raise InvalidResponse(f"The updated {name} leaves out its slot {min(missing)}.")
    return {"type": directive["type"], "intent": name, "slots": slots, "slot": slot}
