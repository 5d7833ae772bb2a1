"""The skill's output, judged by tools that share no code with it."""

import copy
import json
import subprocess
from pathlib import Path

from flask import Flask, request

from mcp_bridge.alexa.simulator.signing import SKILL_ID
from mcp_bridge.common.bundled import bundled
from tests.support import programs
from tests.support.loopback import serving
from tests.support.voice import Echo, directives

DIALOGS = sorted((Path(__file__).parents[1] / "dialogs").glob("*.json"))
RENDER = "Alexa.Presentation.APL.RenderDocument"
AWKWARD = (
    "ask Sam to buy M&S <3 cakes",
    "yes",
    'ask Sam to fetch the "</speak>" sign & ${more}',
    "repeat",
    "no",
    "what's on today",
    "help",
    "zzz",
    "I've fallen and I can't get up",
)


def checked_by(package: str, check: str, **job) -> list:
    programs.npm_package(package)
    finished = subprocess.run(
        [programs.node(), Path(__file__).with_name("independent.cjs")],
        input=json.dumps({"check": check, **job}),
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout.splitlines()[-1])


def test_all_speech_is_valid_ssml(relay):
    scripts = [("Priya", AWKWARD)]
    for path in DIALOGS:
        replay = json.loads(path.read_bytes())
        scripts.append((replay["speaker"], replay["userInput"][:-1]))
    speech = []
    for name, sentences in scripts:
        echo = Echo(relay, name)
        echo.say("open Family Relay", *sentences)
        for body in (reply.response["response"] for reply in echo.replies):
            parts = (body.get("outputSpeech"), body.get("reprompt", {}).get("outputSpeech"))
            speech += [part["ssml"] for part in parts if part]

    *ours, control = checked_by("ssml-check-core", "ssml", speech=[*speech, "<speak>M&S</speak>"])
    assert [(ssml, faults) for ssml, faults in zip(speech, ours, strict=True) if faults] == []
    assert control


def test_both_screens_are_valid_apl(relay):
    echo = Echo(relay, "Priya", screen=True)
    echo.say("what's on today", *AWKWARD[:2], "what's on today")
    screens = [each for reply in echo.replies for each in directives(reply, RENDER)]
    assert [screen["token"] for screen in screens] == ["today", "approval", "today"]
    documents = [screen["document"] for screen in screens]
    broken = copy.deepcopy(documents[0])
    broken["mainTemplate"]["items"][0]["direction"] = "sideways"

    *ours, control = checked_by("apl-suggester", "apl", documents=[*documents, broken])
    assert ours == [[], [], []]
    assert control


def test_virtual_alexa_can_hold_a_conversation_from_the_published_model(relay):
    echo, unsigned = Echo(relay, "Priya"), Flask(__name__)

    @unsigned.post("/")
    def sign_and_pass_on():
        whole = request.get_json()
        whole["context"]["System"]["application"] = {"applicationId": SKILL_ID}
        return echo.endpoint(whole)

    with serving(unsigned) as url:
        greeting, today, read_back = checked_by(
            "virtual-alexa",
            "virtualAlexa",
            model=str(bundled("skill_package") / "interactionModels" / "custom" / "en-US.json"),
            url=url,
            token=echo.speaker.token,
            # It takes any sentence with "ask" in it for a skill's invocation.
            sentences=["what's on today", "can someone feed the cat"],
        )
    assert "Priya" in greeting
    assert "pickup" in today
    assert "As Priya: Ask Sam, Nora and Eli to feed the cat" in read_back
