"""A loopback stand-in for what `ask deploy` calls: SMAPI's package import, IAM and Lambda."""

import base64
import io
import json
import shutil
import zipfile
from dataclasses import dataclass, field
from pathlib import Path

from flask import Flask, request

from mcp_bridge.simulator.signing import SKILL_ID

CHECKOUT = Path(__file__).parents[2]
ROLE = "arn:aws:iam::000000000000:role/stand-in"
FUNCTION = "arn:aws:lambda:us-east-1:000000000000:function:stand-in"
_SKILL = f"/v1/skills/{SKILL_ID}"


@dataclass
class Received:
    package: dict[str, bytes] = field(default_factory=dict)
    manifest: dict = field(default_factory=dict)
    account_linking: dict = field(default_factory=dict)
    function: dict = field(default_factory=dict)
    code: bytes = b""
    trigger: dict = field(default_factory=dict)
    enabled: bool = False


def copy_project(folder: Path) -> Path:
    """What a fresh clone gives `ask deploy`."""
    for name in ("hooks", "lambda", "mcp_bridge", "skill_package"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("ask-resources.json", "constraints.txt"):
        if (CHECKOUT / name).exists():
            shutil.copy(CHECKOUT / name, folder)
    return folder


def stand_in() -> tuple[Flask, Received]:
    app, received = Flask(__name__), Received()
    _add_smapi(app, received)
    _add_aws(app, received)
    return app, received


def _add_smapi(app: Flask, received: Received) -> None:
    @app.post("/v1/skills/uploads")
    def upload_address():
        return {"uploadUrl": f"{request.host_url}upload", "expiresAt": "2099-01-01T00:00:00Z"}, 201

    @app.put("/upload")
    def upload():
        with zipfile.ZipFile(io.BytesIO(request.get_data())) as package:
            received.package = {name: package.read(name) for name in package.namelist()}
        received.manifest = json.loads(received.package["skill.json"])
        return ""

    @app.post("/v1/skills/imports")
    @app.post(f"{_SKILL}/imports")
    def start_import():
        return "", 202, {"Location": "/v1/skills/imports/1"}

    @app.get("/v1/skills/imports/1")
    def import_status():
        return {"status": "SUCCEEDED", "skill": {"skillId": SKILL_ID, "resources": []}}

    @app.route(f"{_SKILL}/stages/development/enablement", methods=["GET", "PUT"])
    def enablement():
        received.enabled |= request.method == "PUT"
        return ("", 204) if received.enabled else ({"message": "Not enabled."}, 404)

    @app.put(f"{_SKILL}/stages/development/accountLinkingClient")
    def account_linking():
        received.account_linking = request.get_json()
        return "", 204


def _add_aws(app: Flask, received: Received) -> None:
    configuration = {
        "FunctionArn": FUNCTION,
        "Role": ROLE,
        "State": "Active",
        "LastUpdateStatus": "Successful",
        "RevisionId": "1",
    }

    @app.post("/")
    def iam():
        action = request.form["Action"]
        result = f"<{action}Result><Role><Arn>{ROLE}</Arn></Role></{action}Result>"
        return f"<{action}Response>{result}</{action}Response>", {"Content-Type": "text/xml"}

    @app.post("/2015-03-31/functions")
    def create_function():
        received.function = request.get_json()
        received.code = base64.b64decode(received.function.pop("Code")["ZipFile"])
        return configuration, 201

    @app.get("/2015-03-31/functions/<name>")
    def get_function(name):
        return {"Configuration": configuration}

    @app.post("/2015-03-31/functions/<name>/policy")
    def add_trigger(name):
        received.trigger = request.get_json()
        return {}, 201
