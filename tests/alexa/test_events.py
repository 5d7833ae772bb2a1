import json
import random
from dataclasses import replace
from datetime import timedelta

import pytest

from mcp_bridge.accounts import tokens
from mcp_bridge.alexa.events import DISABLED, LINKED, SUBSCRIPTION, UNLINKED
from mcp_bridge.alexa.simulator.envelopes import envelope
from mcp_bridge.alexa.simulator.signing import shared_signer
from mcp_bridge.common.clock import real_now
from mcp_bridge.delivery import destinations
from mcp_bridge.delivery.channels.alexa import EVENT
from tests.care.helpers import give, subjects
from tests.support.voice import Echo


class Account:
    """An Amazon account. Its events carry no token unless their body does."""

    def __init__(self, relay, name):
        self.relay, self.echo = relay, Echo(relay, name, recognised=False)

    def event(self, kind, minutes_ago=0, person=None, **body):
        at = real_now() - timedelta(minutes=minutes_ago)
        request = {"type": kind, "eventCreationTime": at.isoformat(), "body": body}
        whole = envelope(replace(self.echo.speaker, token=None), request)
        if person:
            whole["context"]["System"]["person"] = {"personId": person}
        assert self.echo.endpoint(whole) == {"version": "1.0", "response": {}}

    def link(self, minutes_ago=0):
        self.event(LINKED, minutes_ago, accessToken=self.echo.speaker.token)

    def allow_notifications(self, minutes_ago=0):
        self.event(SUBSCRIPTION, minutes_ago, subscriptions=[{"eventName": EVENT}])

    @property
    def is_linked(self):
        return tokens.verify(self.relay.services.db, self.echo.speaker.token) is not None

    @property
    def has_light(self):
        with self.relay.services.db.read() as session:
            return [d.kind for d in destinations.of(session, self.echo.speaker.id)] == ["alexa"]


@pytest.fixture
def ruth(relay):
    return Account(relay, "Ruth")


@pytest.mark.parametrize("ending", [DISABLED, UNLINKED])
def test_disabling_or_unlinking_ends_that_echos_access_and_no_other(relay, ruth, ending):
    maya = Account(relay, "Maya")
    maya.link()
    ruth.link()
    ruth.allow_notifications()
    ruth.event(ending)
    assert (ruth.is_linked, ruth.has_light, maya.is_linked) == (False, False, True)
    assert "Alexa was unlinked, because Amazon" in relay.page("Ruth").get("/history").text


def test_those_named_for_her_cries_hear_that_the_skill_was_disabled(relay, ruth):
    ruth.link()
    give(relay, "Ruth", "help", "Maya")
    ruth.event(DISABLED)
    assert ["not be told if Ruth asks for help" in s for s in subjects(relay, "Maya")] == [True]


def test_linking_anew_ends_the_link_that_her_cries_went_by_and_says_so(relay, ruth):
    ruth.link()
    give(relay, "Ruth", "help", "Maya")
    ruth.event(LINKED, accessToken=relay.new_token("Ruth", "Alexa again", channel="voice"))
    assert not ruth.is_linked
    assert ["not be told if Ruth asks for help" in s for s in subjects(relay, "Maya")] == [True]


def test_a_late_event_does_not_undo_a_newer_link(ruth):
    ruth.link()
    ruth.allow_notifications()
    ruth.event(DISABLED, minutes_ago=20)
    assert (ruth.is_linked, ruth.has_light) == (True, True)


def test_the_light_is_off_until_it_is_asked_for_and_after_it_is_turned_off(ruth):
    ruth.link()
    assert not ruth.has_light
    ruth.allow_notifications()
    assert ruth.has_light
    ruth.event(SUBSCRIPTION, subscriptions=[])
    assert (ruth.is_linked, ruth.has_light) == (True, False)


def test_notifications_may_be_allowed_before_the_account_is_linked(ruth):
    ruth.allow_notifications(minutes_ago=1)
    assert not ruth.has_light
    ruth.link()
    assert ruth.has_light


def test_a_recognised_persons_link_is_their_own_and_ends_with_the_skill(relay, ruth):
    maya, elena = Account(relay, "Maya"), Account(relay, "Elena")
    ruth.link()
    ruth.allow_notifications()
    ruth.event(LINKED, person="maya", accessToken=maya.echo.speaker.token)
    ruth.event(LINKED, person="elena", accessToken=elena.echo.speaker.token)
    assert (ruth.has_light, maya.has_light) == (True, False)

    ruth.event(UNLINKED, person="elena")
    assert (ruth.is_linked, maya.is_linked, elena.is_linked) == (True, True, False)
    ruth.event(DISABLED)
    assert (ruth.is_linked, maya.is_linked) == (False, False)


def test_an_event_that_no_database_could_store_gets_400_and_ends_no_link(relay, ruth):
    ruth.link()
    client, speaker = relay.voice.app.test_client(), ruth.echo.speaker
    events = [
        envelope(speaker, {"type": DISABLED, "eventCreationTime": "9999-12-31T23:59:59-23:00"})
    ]
    for odd in ("a\x00b", "a\ud800", random.Random(1).randbytes(5000).hex()):
        for part in ({"user": {"userId": odd}}, {"person": {"personId": odd}}):
            events.append(envelope(speaker, {"type": DISABLED}))
            events[-1]["context"]["System"] |= part
    for body in (json.dumps(event).encode() for event in events):
        answer = client.post("/alexa", data=body, headers=shared_signer().headers(body))
        assert answer.status_code == 400
    assert ruth.is_linked
