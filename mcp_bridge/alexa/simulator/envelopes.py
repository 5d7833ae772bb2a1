"""Builds requests in the form that Alexa sends them."""

from dataclasses import dataclass
from uuid import uuid4

from mcp_bridge.alexa.simulator import reminders
from mcp_bridge.alexa.simulator.reminders import Reminders
from mcp_bridge.alexa.simulator.reply import Json
from mcp_bridge.alexa.simulator.signing import SKILL_ID
from mcp_bridge.common.clock import real_now
from mcp_bridge.skill.device.envelope import APL


@dataclass(frozen=True)
class Speaker:
    """Someone at an Echo. With no `token`, its account is not linked."""

    id: str
    token: str | None
    locale: str = "en-US"
    recognised: bool = True
    voice: str | None = None  # A voice profile with no linked account of its own.
    screen: bool = False
    worst_seed: int | None = None  # With a seed, Alexa mishears and misroutes this speaker.
    reminders: Reminders | None = None  # With none, their device has no Reminders API.


def envelope(speaker: Speaker, request: Json, session: Json | None = None) -> Json:
    application = {"applicationId": SKILL_ID}
    token = {"accessToken": speaker.token} if speaker.token else {}
    user = {"userId": f"amzn1.ask.account.{speaker.id}", **token}
    interfaces = {APL: {"runtime": {"maxVersion": "1.6"}}} if speaker.screen else {}
    system: Json = {
        "application": application,
        "user": user,
        "device": {"deviceId": "amzn1.ask.device.simulator", "supportedInterfaces": interfaces},
    }
    if speaker.reminders:
        api_token = reminders.IN_SESSION if session else reminders.OUT_OF_SESSION
        system |= {"apiEndpoint": reminders.ADDRESS, "apiAccessToken": api_token}
    if speaker.voice:
        system["person"] = {"personId": f"amzn1.ask.person.{speaker.voice}"}
    elif speaker.recognised:
        system["person"] = {"personId": f"amzn1.ask.person.{speaker.id}", **token}
    stamp = {
        "requestId": f"amzn1.echo-api.request.{uuid4()}",
        "timestamp": f"{real_now():%Y-%m-%dT%H:%M:%SZ}",
        "locale": speaker.locale,
    }
    whole: Json = {"version": "1.0", "context": {"System": system}, "request": stamp | request}
    if session:
        whole["session"] = {"application": application, "user": user, **session}
    return whole


def new_session() -> Json:
    return {"new": True, "sessionId": f"amzn1.echo-api.session.{uuid4()}", "attributes": {}}


def intent_request(
    name: str, slots: dict[str, str | None], confirmation: str = "NONE", *, continues: bool = False
) -> Json:
    """Return an IntentRequest. A slot that nothing filled is present, with no value."""
    filled = {
        slot: {"name": slot, "confirmationStatus": "NONE", **({"value": value} if value else {})}
        for slot, value in slots.items()
    }
    intent = {"name": name, "confirmationStatus": confirmation}
    request: Json = {
        "type": "IntentRequest",
        "intent": intent | ({"slots": filled} if slots else {}),
    }
    if not name.startswith("AMAZON."):
        request["dialogState"] = "IN_PROGRESS" if continues else "STARTED"
    return request
