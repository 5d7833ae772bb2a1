import copy
import json
import random
from collections import Counter

import httpx2
import pytest

from mcp_bridge.alexa.endpoint import LARGEST_REQUEST
from mcp_bridge.alexa.simulator.envelopes import Speaker, envelope, new_session
from mcp_bridge.alexa.simulator.signing import SKILL_ID, shared_signer
from mcp_bridge.common.clock import real_now
from tests.support.voice import Echo

LAUNCH = {"type": "LaunchRequest"}


def post(relay, request: dict) -> httpx2.Response:
    body = json.dumps(request).encode()
    return httpx2.post(f"{relay.url}/alexa", content=body, headers=shared_signer().headers(body))


def test_a_signed_request_is_answered_over_http(relay):
    answer = post(relay, envelope(Echo(relay, "Priya").speaker, LAUNCH, new_session()))
    assert answer.status_code == 200
    assert answer.json()["response"]["outputSpeech"]["ssml"].startswith("<speak>")


@pytest.mark.parametrize("server", ["relay", "empty_relay"])
def test_anything_unsigned_gets_400(request, server):
    url = request.getfixturevalue(server).url
    for body in (b"", b"{}", b"\xff\xfe", b"x" * (LARGEST_REQUEST + 1)):
        answer = httpx2.post(f"{url}/alexa", content=body)
        assert answer.status_code == 400
        assert answer.json()["message"]


def test_the_real_service_takes_nothing_from_the_simulator_and_has_no_smapi(empty_relay):
    assert post(empty_relay, envelope(Speaker("a", None), LAUNCH, new_session())).status_code == 400
    manifest = f"{empty_relay.url}/v1/skills/{SKILL_ID}/stages/development/manifest"
    assert httpx2.get(manifest).status_code == 404


def test_what_is_newer_than_the_sdk_is_no_error(relay):
    speaker = Echo(relay, "Priya").speaker
    launch = envelope(speaker, LAUNCH, new_session())
    launch["context"]["Viewport"] = {"mode": "HOLOGRAM", "shape": "SPHERE"}
    assert "outputSpeech" in post(relay, launch).json()["response"]

    for request in (
        {"type": "SessionEndedRequest", "reason": "BORED", "error": {"type": "NEW_KIND"}},
        {"type": "Alexa.Presentation.APL.UserEvent", "arguments": ["approve"]},
        {"type": "Alexa.Invented.Tomorrow"},
    ):
        answer = post(relay, envelope(speaker, request, new_session()))
        assert answer.status_code == 200
        assert "outputSpeech" not in answer.json()["response"]


def test_older_forms_with_less_context_nulls_and_a_numeric_time_are_answered(relay):
    request = LAUNCH | {"timestamp": int(real_now().timestamp() * 1000), "locale": None}
    launch = envelope(Echo(relay, "Priya").speaker, request, new_session())
    for context in (None, {}, {"System": {"device": {"supportedInterfaces": None}}}):
        answer = post(relay, launch | {"context": context})
        assert "Priya" in answer.json()["response"]["outputSpeech"]["ssml"]


ODD_VALUES = (
    *(None, True, 0, -1, 1e308, [], {}, [[]], {"": {}}, ["x"]),
    *("", "?", "x" * 5000, "M&S <3", "\x00", "\ud800", "0001-01-01T00:00:00+23:00"),
    *("CONFIRMED", "IntentRequest", "AMAZON.YesIntent", "AlexaSkillEvent.SkillDisabled"),
)


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def damaged(request: dict, chance: random.Random) -> dict:
    request = copy.deepcopy(request)
    for _ in range(chance.randint(1, 2)):
        *way, key = chance.choice(list(places(request)))
        parent = request
        for step in way:
            parent = parent[step]
        if chance.random() < 0.3:
            del parent[key]
        else:
            parent[key] = copy.deepcopy(chance.choice(ODD_VALUES))
    return request


def test_no_damaged_envelope_causes_a_500_or_sends_a_request(relay):
    echo = Echo(relay, "Priya", screen=True)
    echo.say("open Family Relay", "ask Sam to bring the package in", "yes", "exit")
    linked = {"type": "AlexaSkillEvent.SkillAccountLinked", "body": {"accessToken": "unknown"}}
    seeds = [reply.request for reply in echo.replies] + [envelope(echo.speaker, linked)]

    chance, client, statuses = random.Random(2), relay.voice.app.test_client(), Counter()
    for _ in range(250):
        request = damaged(chance.choice(seeds), chance)
        body = json.dumps(request).encode()
        answer = client.post("/alexa", data=body, headers=shared_signer().headers(body))
        assert answer.status_code in (200, 400), request
        statuses[answer.status_code] += 1

    assert min(statuses[200], statuses[400]) > 30
    assert relay.mail("Sam") == []
