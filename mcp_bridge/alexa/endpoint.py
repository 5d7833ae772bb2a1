"""The Flask app that serves /alexa."""

import logging
from collections.abc import Callable

from ask_sdk_core.skill import CustomSkill
from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import BadRequest, HTTPException, RequestEntityTooLarge

from mcp_bridge.alexa.adapter import Adapter
from mcp_bridge.alexa.verifier import Unverified, Verifier
from mcp_bridge.skill.device.envelope import Envelope, acknowledgement

LARGEST_REQUEST = 128 * 1024

log = logging.getLogger(__name__)


def create_app(
    skill: CustomSkill, verifier: Verifier, on_event: Callable[[Envelope], None]
) -> Flask:
    """Return the app. `on_event` gets each verified request that is no part of a conversation."""
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    adapter = Adapter(app, skill)

    @app.post("/alexa")
    def alexa() -> Response:
        try:
            envelope = verifier.verify(
                request.get_data(),
                request.headers.get("SignatureCertChainUrl"),
                request.headers.get("Signature-256"),
            )
        except RequestEntityTooLarge as error:
            raise BadRequest(f"The request is over {LARGEST_REQUEST // 1024} KB.") from error
        except Unverified as error:
            log.warning("Refused a request to /alexa. %s", error)
            raise BadRequest(str(error)) from error
        if envelope.is_for_the_skill:
            return adapter.dispatch(envelope.for_sdk())
        on_event(envelope)
        return jsonify(acknowledgement())

    @app.errorhandler(HTTPException)
    def as_json(error: HTTPException) -> tuple[Response, int]:
        return jsonify(message=error.description), error.code or 500

    return app
