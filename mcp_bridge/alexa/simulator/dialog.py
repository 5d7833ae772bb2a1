"""Plays Alexa in a conversation. The caller keeps the state, so any process can take a turn."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from uuid import NAMESPACE_URL, uuid5

import httpx2

from mcp_bridge.alexa.simulator import invocation, responses
from mcp_bridge.alexa.simulator.built import dialog_slots
from mcp_bridge.alexa.simulator.envelopes import Speaker, envelope, intent_request, new_session
from mcp_bridge.alexa.simulator.matching import match
from mcp_bridge.alexa.simulator.reply import EchoReply, Json
from mcp_bridge.alexa.simulator.responses import CONFIRM, ELICIT, InvalidResponse
from mcp_bridge.alexa.simulator.worst import worst_match
from mcp_bridge.language.distress import distress
from mcp_bridge.language.phrase import LONGEST_SENTENCE
from mcp_bridge.skill.bridge import recording_calls
from mcp_bridge.skill.device.envelope import PERMISSION_ANSWER, SERVER_MESSAGE
from mcp_bridge.skill.device.reminders import answered_by

Endpoint = Callable[[Json], Json]
"""Takes a request to the skill, wherever that is hosted. May raise `InvalidResponse`."""

SILENCE = ".silence"
NOTHING_HEARD = "I didn't hear anything."
TOO_LONG = f"That was too long, so I did nothing. Please keep to {LONGEST_SENTENCE:,} characters."
PROBLEM = "There was a problem with the requested skill's response."
MAY_I = "Do you give Family Relay permission to update your reminders? You can say I approve or no."

_CONFIRMATIONS = {"AMAZON.YesIntent": "CONFIRMED", "AMAZON.NoIntent": "DENIED"}

log = logging.getLogger(__name__)


def take_turn(endpoint: Endpoint, speaker: Speaker, text: str, state: Json) -> EchoReply:
    """Say one sentence. `state` is the last reply's, or empty to begin a session."""
    text = " ".join(text.split())
    if len(text) > LONGEST_SENTENCE and distress(text[:LONGEST_SENTENCE]):
        text = text[:LONGEST_SENTENCE]
    if not text or len(text) > LONGEST_SENTENCE:
        again = state.get("reprompt") or "What would you like to do?"
        return EchoReply(f"{TOO_LONG if text else NOTHING_HEARD} {again}", state=state)

    if "permission_token" in state:
        return _answer_about_permission(endpoint, speaker, text, state["permission_token"])
    if text.lower() == SILENCE:
        return _stay_silent(endpoint, speaker, state)
    if invocation.only_opens(text, speaker.locale):
        if state:
            send(endpoint, speaker, _session_end("USER_INITIATED"), state)
        return send(endpoint, speaker, {"type": "LaunchRequest"}, {})
    if invocation.exits(text):
        return send(endpoint, speaker, _session_end("USER_INITIATED"), state)
    return send(endpoint, speaker, _request_for(text, speaker, state.get("question")), state)


def send(endpoint: Endpoint, speaker: Speaker, request: Json, state: Json) -> EchoReply:
    """Send a request as it is, with no matching."""
    session = state.get("session") or new_session()
    turns = state.get("turns", 0) + 1
    # Two presses of Yes at once are one request sent twice, which the skill carries out once.
    name = uuid5(NAMESPACE_URL, json.dumps([session["sessionId"], turns, request]))
    whole = envelope(speaker, {"requestId": f"amzn1.echo-api.request.{name}"} | request, session)
    intent = request.get("intent", {}).get("name", request["type"])
    with recording_calls() as calls, answered_by(_reminders_api(speaker)):
        try:
            response = endpoint(whole)
            heard = responses.read(whole, response)
        except InvalidResponse as fault:
            log.error("Alexa would refuse the answer to %s. %s", intent, fault)
            if request["type"] != "SessionEndedRequest":
                with suppress(InvalidResponse):
                    endpoint(envelope(speaker, _session_end("ERROR"), session | {"new": False}))
            return EchoReply(PROBLEM, calls, {}, intent, True, whole, fault=str(fault))

    if heard.permission_token is not None:
        asking = {"permission_token": heard.permission_token, "reprompt": MAY_I}
        speech = f"{heard.speech} {MAY_I}".strip()
        return EchoReply(speech, calls, asking, intent, False, whole, response)
    if heard.ended:
        return EchoReply(heard.speech, calls, {}, intent, True, whole, response)
    session = session | {"new": False, "attributes": response.get("sessionAttributes") or {}}
    state = {"session": session, "question": heard.question, "reprompt": heard.reprompt}
    return EchoReply(heard.speech, calls, state | {"turns": turns}, intent, False, whole, response)


def wake(endpoint: Endpoint, speaker: Speaker) -> None:
    """Deliver the server's message to the skill, with no session, as Skill Messaging does."""
    request = {"type": SERVER_MESSAGE, "message": {}}
    with answered_by(_reminders_api(speaker)):
        endpoint(envelope(replace(speaker, recognised=False), request))


def _reminders_api(speaker: Speaker) -> httpx2.MockTransport | None:
    return httpx2.MockTransport(speaker.reminders.answer) if speaker.reminders else None


def _answer_about_permission(
    endpoint: Endpoint, speaker: Speaker, text: str, token: str
) -> EchoReply:
    """Take the answer to Alexa's own question. The skill gets it in a new session."""
    intent = "AMAZON.YesIntent" if text.lower().rstrip(".") == "i approve" else None
    statuses = {"AMAZON.YesIntent": "ACCEPTED", "AMAZON.NoIntent": "DENIED"}
    status = statuses.get(intent or match(text, speaker.locale, None).intent, "NOT_ANSWERED")
    if speaker.reminders and status == "ACCEPTED":
        speaker.reminders.account.is_allowed = True
    answer = {"name": "AskFor", "status": {"code": "200"}, "payload": {"status": status}}
    return send(endpoint, speaker, {"type": PERMISSION_ANSWER, "token": token, **answer}, {})


def _stay_silent(endpoint: Endpoint, speaker: Speaker, state: Json) -> EchoReply:
    """Reprompt once without asking the skill, and the second time end the session."""
    if not state:  # With no session, all that can be heard is the reminders that have come due.
        return EchoReply(
            " ".join(speaker.reminders.sound() if speaker.reminders else ()), ended=True
        )
    if state["reprompt"] and not state.get("reprompted"):
        return EchoReply(state["reprompt"], state=state | {"reprompted": True})
    nobody = replace(speaker, recognised=False)  # Silence has no voice to recognise.
    return send(endpoint, nobody, _session_end("EXCEEDED_MAX_REPROMPTS"), state)


def _session_end(reason: str) -> Json:
    return {"type": "SessionEndedRequest", "reason": reason}


def _request_for(text: str, speaker: Speaker, question: Json | None) -> Json:
    """Return the request for a sentence. An answer continues the intent that asked for it."""
    eliciting = question["intent"] if question and question["type"] == ELICIT else None
    locale, seed = speaker.locale, speaker.worst_seed
    if seed is None:
        found = match(text, locale, eliciting)
    else:
        found = worst_match(text, seed, locale, eliciting)
    if question and question["type"] == CONFIRM and found.intent in _CONFIRMATIONS:
        status = _CONFIRMATIONS[found.intent]
        return intent_request(question["intent"], question["slots"], status, continues=True)
    if question and found.intent == eliciting and question["slot"] in found.slots:
        return intent_request(found.intent, question["slots"] | found.slots, continues=True)
    unfilled: dict[str, str | None] = dict.fromkeys(dialog_slots(locale).get(found.intent, ()))
    return intent_request(found.intent, unfilled | found.slots)
