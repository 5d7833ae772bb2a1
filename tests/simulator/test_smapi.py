import json

import httpx2

from mcp_bridge.alexa.simulator.signing import SKILL_ID
from tests.support import ask_cli
from tests.support.voice import Echo

SIMULATIONS = f"/v2/skills/{SKILL_ID}/stages/development/simulations"


def smapi(relay, name) -> httpx2.Client:
    token = Echo(relay, name).speaker.token
    return httpx2.Client(base_url=relay.url, headers={"Authorization": token})


def simulate(client, text, locale="en-US", **more) -> httpx2.Response:
    asked = {"input": {"content": text}, "device": {"locale": locale}, **more}
    return client.post(SIMULATIONS, json=asked)


def test_the_ask_cli_holds_a_dialog_and_saves_no_token(relay):
    turns = ask_cli.replay(relay, "Priya", ["open family relay", "ask Sam to feed the cat", "yes"])
    assert turns[0].intent == "LaunchRequest"
    assert "Dialog.ConfirmIntent" in turns[1].directives
    assert turns[2].request["request"]["intent"]["confirmationStatus"] == "CONFIRMED"
    assert "accessToken" not in json.dumps([turn.request for turn in turns])


def test_a_forced_new_session_forgets_the_question(relay):
    with smapi(relay, "Priya") as priya:
        simulate(priya, "ask Sam to feed the cat")
        started = simulate(priya, "yes", session={"mode": "FORCE_NEW_SESSION"}).json()
        assert "AMAZON.YesIntent" in priya.get(f"{SIMULATIONS}/{started['id']}").text


def test_a_simulation_is_read_only_by_whoever_spoke(relay):
    with smapi(relay, "Ruth") as ruth, smapi(relay, "Maya") as maya:
        path = f"{SIMULATIONS}/{simulate(ruth, 'help').json()['id']}"
        statuses = [each.get(path).status_code for each in (ruth, maya)]
    assert [*statuses, httpx2.get(relay.url + path).status_code] == [200, 404, 401]


def test_a_bad_simulation_is_refused_with_its_cause(relay):
    with smapi(relay, "Priya") as priya:
        assert "en-US and en-GB" in simulate(priya, "hallo", "de-DE").json()["message"]
        assert "input.content" in simulate(priya, 7).json()["message"]
