import json
import re
import threading

import pytest
import segno
from flask import Flask, jsonify, request

from mcp_bridge.language.intents import ANSWER_TYPE
from mcp_bridge.skill.device import extras, screens, zone
from tests.support.loopback import serving
from tests.support.voice import Echo, directives

REQUEST = "ask Sam to bring the package in"
RENDER = "Alexa.Presentation.APL.RenderDocument"
NAMES = "Dialog.UpdateDynamicEntities"


def amend(echo: Echo, **system) -> Echo:
    """Adds what a real Echo would to each request's context."""
    endpoint = echo.endpoint

    def amended(whole: dict) -> dict:
        whole["context"]["System"].update(system)
        return endpoint(whole)

    echo.endpoint = amended
    return echo


def components(value):
    if isinstance(value, dict) and "type" in value:
        yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from components(each)


def shown(reply) -> str:
    [screen] = directives(reply, RENDER)
    return "\n".join(each.get("text", "") for each in components(screen["document"]))


def test_an_unlinked_echo_is_offered_linking_and_still_gives_emergency_guidance(relay):
    for token in (None, "revoked"):
        echo = Echo(relay, "Ruth", token=token)
        assert echo.say("what's on today").response["response"]["card"] == {"type": "LinkAccount"}
        assert "911" in echo.say("I can't breathe").speech.replace(" ", "")


def test_the_card_gives_the_address_and_not_what_waits(relay):
    card = Echo(relay, "Priya").say(REQUEST, "yes").response["response"]["card"]
    assert f"{relay.url}/approvals" in card["content"]
    assert "package" not in json.dumps(card)


def test_an_unknown_voice_hears_in_whose_name_the_skill_acts(relay):
    assert "Priya" in Echo(relay, "Priya", recognised=False).say(REQUEST).speech
    known_but_unlinked = amend(Echo(relay, "Priya"), person={"personId": "visitor"})
    assert "Priya" in known_but_unlinked.say(REQUEST).speech


def test_a_recognised_person_acts_as_themselves_on_anothers_echo(relay):
    nora = {"personId": "nora", "accessToken": Echo(relay, "Nora").speaker.token}
    amend(Echo(relay, "Priya"), person=nora).say(REQUEST, "yes")
    assert relay.call("Nora", "get_household")["waiting"]
    assert not relay.call("Priya", "get_household")["waiting"]


def test_names_are_sent_once_a_session(relay):
    echo = Echo(relay, "Maya")
    [[sent], again] = (directives(echo.say(text), NAMES) for text in ("open Family Relay", REQUEST))
    [names] = sent["types"]
    assert names["name"] == ANSWER_TYPE
    nicknames = {each["name"]["value"]: each["name"]["synonyms"] for each in names["values"]}
    assert "Mum" in nicknames["Ruth"]
    assert "Priya" not in nicknames
    assert again == []


def test_names_and_nicknames_stop_at_alexas_limit():
    members = [{"id": f"m{n}", "name": f"N{n}", "nicknames": ["a", "b"]} for n in range(60)]
    [names] = extras.names(members).types
    assert sum(1 + len(each.name.synonyms) for each in names.values) == 100


def test_a_screen_shows_today_and_a_speaker_is_sent_none(relay):
    today = shown(Echo(relay, "Priya", screen=True).say("what's on today"))
    assert re.search(r"(?i)pickup\n\d:\d\d pm · Nora", today)
    assert directives(Echo(relay, "Priya").say("what's on today"), RENDER) == []


def test_a_waiting_approval_is_shown_with_nothing_to_press(relay):
    reply = Echo(relay, "Priya", screen=True).say(REQUEST, "yes")
    assert "bring the package in" in shown(reply)
    [screen] = directives(reply, RENDER)
    assert screen["document"]["graphics"]["code"] == screens.qr_code(f"{relay.url}/approvals")
    kinds = {each["type"] for each in components(screen["document"]["mainTemplate"])}
    assert kinds == {"Container", "Text", "VectorGraphic"}
    assert not re.search(r'"on[A-Z]|SendEvent', json.dumps(screen))


def test_a_title_stays_text_on_a_screen(relay):
    relay.call("Priya", "add_task", title="@shop M&S <3 ${viewport}")
    today = shown(Echo(relay, "Priya", screen=True).say("what's on today"))
    assert "&#64;shop M&amp;S &lt;3 &#36;{viewport}" in today


def test_a_screen_that_would_not_fit_is_left_out_and_the_answer_is_still_spoken(relay):
    for number in range(screens.MOST_ROWS + 4):
        relay.call("Ruth", "add_task", title=f"{number} {'🧺' * 110}")
    assert "🧺" in Echo(relay, "Ruth", screen=True).say("what's on today").speech


def test_the_drawn_code_has_every_module_of_the_real_one():
    url = "https://relay.example.test/approvals"
    strokes = re.findall(r"M(\d+) (\d+)h(\d+)", screens.qr_code(url)["items"][1]["pathData"])
    drawn = {(int(x) + step, int(y)) for x, y, length in strokes for step in range(int(length))}
    rows = segno.make_qr(url, error="m").matrix_iter()
    assert drawn == {(x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark}


@pytest.fixture
def settings_api(monkeypatch):
    """Stands in for Alexa's settings API. A test sets what it answers, and reads who asked."""
    app, finished = Flask(__name__), threading.Event()
    app.config.update(ZONE="America/Los_Angeles", ASKED=[])

    @app.get("/v2/devices/<device>/settings/System.timeZone")
    def time_zone(device):
        app.config["ASKED"].append(request.headers["Authorization"])
        if app.config["ZONE"] == "never answers":
            finished.wait(20)
        return jsonify(app.config["ZONE"])

    with serving(app) as app.config["URL"]:
        monkeypatch.setitem(zone.ALEXA_APIS, "NA", app.config["URL"])
        yield app.config
        finished.set()


def start_asked_for(echo: Echo) -> str:
    reply = echo.say("ask Sam to feed the cat tomorrow at 6 pm")
    return next(call.arguments["start"] for call in reply.calls if call.name == "create_handoff")


def test_a_spoken_time_is_in_the_devices_zone_which_is_asked_once(relay, settings_api):
    echo = amend(Echo(relay, "Priya"), apiEndpoint=settings_api["URL"], apiAccessToken="api")
    assert {start_asked_for(echo), start_asked_for(echo)} == {"2027-03-09T18:00:00-08:00"}
    assert settings_api["ASKED"] == ["Bearer api"]


@pytest.mark.parametrize("answer", ["never answers", "Nowhere/Land", "../secret", None])
def test_without_a_usable_zone_the_members_own_serves(relay, settings_api, monkeypatch, answer):
    settings_api["ZONE"] = answer
    if answer == "never answers":
        monkeypatch.setattr(zone, "WAIT_SECONDS", 0.1)
    echo = amend(Echo(relay, "Priya"), apiEndpoint=settings_api["URL"], apiAccessToken="api")

    assert start_asked_for(echo) == "2027-03-09T18:00:00-05:00"


def test_alexas_token_is_sent_to_amazons_addresses_only(relay, settings_api, monkeypatch):
    monkeypatch.delitem(zone.ALEXA_APIS, "NA")
    start_asked_for(
        amend(Echo(relay, "Priya"), apiEndpoint=settings_api["URL"], apiAccessToken="a")
    )
    assert settings_api["ASKED"] == []
