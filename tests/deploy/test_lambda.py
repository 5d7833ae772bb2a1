"""`ask deploy` against a stand-in for Amazon and AWS, and then the zip that it uploaded."""

import importlib
import io
import json
import os
import platform
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from mcp_bridge.alexa.simulator.signing import SKILL_ID
from tests.support import amazon, amazon_schema, ask_cli, function
from tests.support.loopback import serving
from tests.support.voice import Echo

pytestmark = pytest.mark.long

URL = "https://relay.example.test"


def ask_cli_stories() -> list:
    """Every test that replays one of tests/dialogs/*.json against the server's own endpoint."""
    tests = amazon.CHECKOUT / "tests"
    paths = sorted([*tests.glob("dialogs/test_*.py"), *tests.glob("*/test_dialogs.py")])
    names = [f"tests.{path.parent.name}.{path.stem}" for path in paths]
    return [
        story
        for module in map(importlib.import_module, names)
        for name, story in vars(module).items()
        if name.startswith("test_") and "replay" in story.__code__.co_names
    ]


@pytest.fixture(scope="module")
def deployed(tmp_path_factory) -> amazon.Received:
    project, home = (
        amazon.copy_project(tmp_path_factory.mktemp("clone")),
        tmp_path_factory.mktemp("home"),
    )
    configure = [sys.executable, "-m", "mcp_bridge", "skill", "configure", "--lambda"]
    subprocess.run(configure, cwd=project, env={**os.environ, "FAMILY_RELAY_URL": URL}, check=True)
    (home / ".aws").mkdir()
    (home / ".aws" / "credentials").write_text(
        "[default]\naws_access_key_id = stand-in\naws_secret_access_key = stand-in\n"
    )
    for_pip = {k: v for k, v in os.environ.items() if re.match(r"(?i)pip_|ssl_cert", k)}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    app, received = amazon.stand_in()
    with serving(app) as url:
        finished = ask_cli.run("deploy", url=url, home=home, cwd=project, PATH=path, **for_pip)
    if "pip could not fetch" in finished.stderr:
        pytest.skip(f"pip could not fetch the function's libraries: {finished.stderr[-500:]}")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return received


@pytest.fixture(scope="module")
def unpacked(deployed, tmp_path_factory) -> Path:
    if (sys.platform, platform.machine()) != ("linux", "x86_64"):
        pytest.skip("the zip holds wheels for Lambda's x86-64 Linux")
    folder = tmp_path_factory.mktemp("task")
    with zipfile.ZipFile(io.BytesIO(deployed.code)) as archive:
        archive.extractall(folder)
    return folder


def test_deploy_uploads_the_package_and_enables_the_skill(deployed):
    models = {f"interactionModels/custom/{locale}.json" for locale in ("en-US", "en-GB")}
    assert models | {"assets/images/icon-108.png"} <= set(deployed.package)
    assert deployed.skill.enabled


def test_conversations_go_to_the_function_and_skill_events_to_the_server(deployed):
    manifest = deployed.manifest["manifest"]
    assert manifest["apis"]["custom"]["endpoint"] == {"uri": amazon.FUNCTION}
    assert manifest["events"]["endpoint"]["uri"] == f"{URL}/alexa"
    assert amazon_schema.faults(deployed.manifest, amazon_schema.MANIFEST) == []


def test_the_function_knows_the_server_and_only_our_skill_may_call_it(deployed):
    assert deployed.function["Environment"] == {"Variables": {"FAMILY_RELAY_URL": URL}}
    assert deployed.function["Handler"] == "lambda_function.handler"
    assert deployed.function["Timeout"] >= 8
    assert deployed.trigger["EventSourceToken"] == SKILL_ID


def test_the_zip_holds_nothing_of_the_server(deployed):
    with zipfile.ZipFile(io.BytesIO(deployed.code)) as archive:
        paths = [Path(name).parts for name in archive.namelist()]
    libraries = {parts[0].lower() for parts in paths}
    assert {"mcp", "ask_sdk_core", "lambda_function.py"} <= libraries
    assert not libraries & {"ortools", "sqlalchemy", "flask", "alembic", "authlib", "psycopg"}
    ours = {parts[1] for parts in paths if parts[0] == "mcp_bridge" and len(parts) > 2}
    assert ours == {"__pycache__", "common", "contract", "language", "skill"}


@pytest.mark.parametrize("story", ask_cli_stories(), ids=lambda story: story.__name__)
def test_the_ask_cli_dialogs_pass_through_the_zip(relay, unpacked, story):
    with function.running(unpacked, relay.url) as relay.voice.talk.endpoint:
        story(relay)


def test_the_zip_draws_a_screen_and_ignores_what_it_does_not_know(relay, unpacked):
    echo = Echo(relay, "Priya", screen=True)
    with function.running(unpacked, relay.url) as echo.endpoint:
        reply = echo.say("ask Sam to bring the package in", "yes")
        assert "pathData" in json.dumps(reply.response)
        assert echo.send({"type": "Alexa.Invented.Tomorrow"}).response["response"] == {}


def test_the_zip_gives_emergency_guidance_when_the_server_is_down(relay, unpacked):
    with serving(amazon.stand_in()[0]) as stopped:
        echo = Echo(relay, "Ruth")
    with function.running(unpacked, stopped) as echo.endpoint:
        assert "911" in echo.say("I've fallen and I can't get up").speech.replace(" ", "")
        assert "reach" in echo.say("what's on today").speech
