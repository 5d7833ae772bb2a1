"""Puts /alexa and the simulator's routes together as one Flask app."""

from dataclasses import dataclass
from functools import partial

from ask_sdk_core.skill import CustomSkill
from flask import Flask

from mcp_bridge.alexa import endpoint, events
from mcp_bridge.alexa.simulator import endpoints, routes, smapi
from mcp_bridge.alexa.simulator.signing import shared_signer
from mcp_bridge.alexa.simulator.talk import Model, Talk
from mcp_bridge.alexa.verifier import Verifier
from mcp_bridge.coordinator.services import Services

PATHS = ("/alexa", "/simulator/", "/v1/skills/", "/v2/skills/")


@dataclass(frozen=True)
class Voice:
    app: Flask
    talk: Talk


def create_voice(services: Services, skill: CustomSkill, model: Model | None = None) -> Voice:
    """Return the app. Its /alexa trusts only the simulator in a demo, and otherwise only Amazon."""
    on_event = partial(events.handle, services)
    if services.demo:
        signer = shared_signer()
        app = endpoint.create_app(skill, signer.verifier(), on_event)
        talk = Talk(services.db, endpoints.signed(app, signer), model, services.clock)
        app.register_blueprint(smapi.blueprint(talk))
    else:
        app = endpoint.create_app(skill, Verifier(services.settings.skill_id), on_event)
        talk = Talk(services.db, endpoints.direct(skill), model)
    app.register_blueprint(routes.blueprint(talk))
    return Voice(app, talk)
