"""Answers the four calls that `ask dialog` makes to Amazon. The profile's token says who speaks."""

import json
from typing import Any

from flask import Blueprint
from pydantic import AliasPath, BaseModel, Field
from werkzeug.exceptions import NotFound

from mcp_bridge.alexa.simulator import conversations
from mcp_bridge.alexa.simulator.conversations.models import StoredTurn
from mcp_bridge.alexa.simulator.dialog import take_turn
from mcp_bridge.alexa.simulator.envelopes import Speaker
from mcp_bridge.alexa.simulator.reply import EchoReply, Json
from mcp_bridge.alexa.simulator.routes import authenticate, known_locale, parse_body
from mcp_bridge.alexa.simulator.talk import Talk
from mcp_bridge.common.bundled import bundled

CONVERSATION = "ask-dialog"
_SKILL = "/skills/<skill_id>/stages/development"


class _Simulation(BaseModel):
    text: str = Field(validation_alias=AliasPath("input", "content"))
    locale: str = Field(validation_alias=AliasPath("device", "locale"))
    mode: str = Field(default="DEFAULT", validation_alias=AliasPath("session", "mode"))


def blueprint(talk: Talk) -> Blueprint:
    routes = Blueprint("smapi", __name__)

    @routes.get(f"/v1{_SKILL}/manifest")
    def manifest(skill_id: str) -> Json:
        authenticate(talk)
        whole: Json = json.loads((bundled("skill_package") / "skill.json").read_bytes())
        return whole

    @routes.get(f"/v1{_SKILL}/enablement")
    def enablement(skill_id: str) -> tuple[str, int]:
        authenticate(talk)
        return "", 204

    @routes.post(f"/v2{_SKILL}/simulations")
    def simulate(skill_id: str) -> Json:
        actor, token = authenticate(talk)
        asked = parse_body(_Simulation)
        speaker = Speaker(actor.member_id, token, known_locale(asked.locale))
        state = {} if asked.mode == "FORCE_NEW_SESSION" else talk.state_of(actor, CONVERSATION)
        reply = take_turn(talk.endpoint, speaker, asked.text, state)
        result = _simulation_result(reply)
        with talk.db.write() as session:
            turn = conversations.record(session, actor, CONVERSATION, asked.text, reply, result)
        return {"id": str(turn.id), "status": "IN_PROGRESS"}

    @routes.get(f"/v2{_SKILL}/simulations/<int(max=9007199254740991):turn_id>")
    def simulation(skill_id: str, turn_id: int) -> Json:
        actor, _ = authenticate(talk)
        with talk.db.read() as session:
            turn = session.get(StoredTurn, turn_id)
        if turn is None or turn.assistant_id != actor.assistant_id or not turn.exchange:
            raise NotFound("There is no such simulation.")
        return {"id": str(turn.id), **turn.exchange}

    return routes


def _simulation_result(reply: EchoReply) -> Json:
    if reply.fault:
        return {"status": "FAILED", "result": {"error": {"message": reply.fault}}}
    invocation = {
        "invocationRequest": {"body": _without_tokens(reply.request)},
        "invocationResponse": {"body": reply.response},
    }
    return {
        "status": "SUCCESSFUL",
        "result": {
            "alexaExecutionInfo": {
                "alexaResponses": [{"type": "Speech", "content": {"caption": reply.speech}}]
            },
            "skillExecutionInfo": {"invocations": [invocation] if reply.request else []},
        },
    }


def _without_tokens(value: Any) -> Any:
    """Return a request without its tokens, since it is stored and may be saved to a file."""
    if not isinstance(value, dict):
        return value
    return {key: _without_tokens(each) for key, each in value.items() if key != "accessToken"}
