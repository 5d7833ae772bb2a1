"""The two ways in which the simulator reaches the skill."""

import json

from ask_sdk_core.skill import CustomSkill
from flask import Flask

from mcp_bridge.alexa.simulator.dialog import Endpoint
from mcp_bridge.alexa.simulator.reply import Json
from mcp_bridge.alexa.simulator.responses import InvalidResponse
from mcp_bridge.alexa.simulator.signing import Signer
from mcp_bridge.skill.device.invoke import invoke


def signed(app: Flask, signer: Signer) -> Endpoint:
    """Return an endpoint that posts to /alexa on the caller's thread, where calls are recorded."""

    def post(envelope: Json) -> Json:
        body = json.dumps(envelope).encode()
        client = app.test_client(use_cookies=False)
        answer = client.post("/alexa", data=body, headers=signer.headers(body))
        if answer.status_code != 200:
            raise InvalidResponse(f"/alexa answered with status {answer.status_code}.")
        response: Json = answer.get_json()
        return response

    return post


def direct(skill: CustomSkill) -> Endpoint:
    """Return an endpoint that calls the skill itself, for a server whose /alexa is Amazon's."""
    return lambda envelope: invoke(skill, envelope)
