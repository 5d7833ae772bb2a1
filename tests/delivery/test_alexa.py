"""The Echo's light, against a loopback stand-in for Login with Amazon and its events API."""

import json
import queue
import re
from types import SimpleNamespace

import pytest
from ask_sdk_core.serialize import DefaultSerializer
from ask_sdk_model.services.proactive_events import CreateProactiveEventRequest
from flask import Flask, request
from pydantic import SecretStr

from mcp_bridge.alexa.events import LINKED, SUBSCRIPTION
from mcp_bridge.alexa.simulator.envelopes import envelope
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.channels import ChannelError, Letter, alexa
from tests.care.helpers import send, with_only_an_echo
from tests.support.loopback import serving
from tests.support.voice import Echo

LETTER = Letter("msg_01ab", "Sam", "Priya asks", "Please bring the package in", "/approvals")


@pytest.fixture
def amazon(monkeypatch):
    app, seen = Flask(__name__), SimpleNamespace(events=queue.Queue(), status=202)
    seen.scope = "alexa::proactive_events"

    @app.post("/auth/O2/token")
    def token():
        expected = {
            "grant_type": "client_credentials",
            "scope": seen.scope,
            "client_id": "skill",
            "client_secret": "right",
        }
        return (
            ({"access_token": "granted"}, 200) if request.form.to_dict() == expected else ({}, 401)
        )

    @app.post("/v1/skillmessages/users/amzn1.ask.account.sam")
    @app.post("/v1/proactiveEvents/stages/development")
    def event():
        if request.headers["Authorization"] != "Bearer granted":
            return "", 403
        seen.events.put(request.get_json())
        return "", seen.status

    with serving(app) as url:
        monkeypatch.setattr(alexa, "TOKEN_URL", f"{url}/auth/O2/token")
        monkeypatch.setattr(alexa, "APIS", dict.fromkeys(alexa.APIS, url))
        yield seen


def light(secret="right"):
    settings = Settings(_env_file=None, alexa_client_id="skill", alexa_client_secret=secret)
    return alexa.connect(settings, None, {"user_id": "amzn1.ask.account.sam", "api": None})


def test_the_event_goes_to_one_account_and_holds_none_of_the_words(amazon):
    light().send(LETTER)
    event = amazon.events.get_nowait()
    assert event["relevantAudience"]["payload"] == {"user": "amzn1.ask.account.sam"}
    assert re.fullmatch(r"[A-Za-z0-9~]{1,100}", event["referenceId"])
    assert not re.search("Priya|package|approvals", json.dumps(event))
    parsed = DefaultSerializer().deserialize(json.dumps(event), CreateProactiveEventRequest)
    assert parsed.relevant_audience.object_type.value == "Unicast"
    assert 300 <= (parsed.expiry_time - parsed.timestamp).total_seconds() <= 24 * 3600


def test_a_repeat_that_amazon_has_already_seen_counts_as_sent(amazon):
    light().send(LETTER)
    amazon.status = 409
    light().send(LETTER)
    assert len({amazon.events.get_nowait()["referenceId"] for _ in range(2)}) == 1


@pytest.mark.parametrize(("status", "permanent"), [(403, True), (429, False), (500, False)])
def test_only_a_refusal_is_permanent(amazon, status, permanent):
    amazon.status = status
    with pytest.raises(ChannelError, match=str(status)) as failure:
        light().send(LETTER)
    assert failure.value.permanent is permanent


@pytest.mark.parametrize(("secret", "reason"), [("wrong", "refused"), (None, "has no")])
def test_a_wrong_or_missing_secret_is_named(amazon, secret, reason):
    with pytest.raises(ChannelError, match=f"{reason} .*Alexa client ID"):
        light(secret).send(LETTER)


def test_the_skill_is_woken_for_one_account_with_its_own_scope(amazon):
    amazon.scope = "alexa:skill_messaging"
    settings = Settings(_env_file=None, alexa_client_id="skill", alexa_client_secret="right")

    alexa.wake_skill(settings, None, {"user_id": "amzn1.ask.account.sam", "api": alexa.APIS["EU"]})

    assert amazon.events.get_nowait()["data"] == {"operation": "remove_stale"}


def opt_in(relay, monkeypatch, echo):
    monkeypatch.setattr(relay.services.settings, "alexa_client_id", "skill")
    monkeypatch.setattr(relay.services.settings, "alexa_client_secret", SecretStr("right"))
    for kind, body in (
        (LINKED, {"accessToken": echo.speaker.token}),
        (SUBSCRIPTION, {"subscriptions": [{"eventName": alexa.EVENT}]}),
    ):
        echo.endpoint(envelope(echo.speaker, {"type": kind, "body": body}))


def test_a_message_lights_the_echo_of_someone_with_nothing_else(amazon, relay, monkeypatch):
    echo = with_only_an_echo(relay, "Ruth")
    opt_in(relay, monkeypatch, echo)

    send(relay, "Maya", "the roses are out", "Ruth")

    audience = amazon.events.get(timeout=20)["relevantAudience"]
    assert audience["payload"]["user"].endswith(echo.speaker.id)
    assert relay.call("Maya", "list_shared")["shared"][0]["state"] == "queued"


def test_a_waiting_approval_lights_an_echo_that_opted_in(amazon, relay, monkeypatch):
    echo = Echo(relay, "Priya", recognised=False)
    opt_in(relay, monkeypatch, echo)

    echo.say("ask Sam to bring the package in", "yes")
    relay.skip(5)
    audience = amazon.events.get(timeout=20)["relevantAudience"]
    assert audience["payload"]["user"].endswith(echo.speaker.id)
    assert relay.mailbox.wait_for("priya@example.test", "package")
