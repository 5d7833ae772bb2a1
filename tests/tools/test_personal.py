"""The personal endpoints, over HTTP with the official client, and as the coordinator asks them."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from mcp_bridge.accounts import tokens
from mcp_bridge.common.mcp_client import Unauthorised
from mcp_bridge.coordinator import availability
from mcp_bridge.household.tasks.calendar_slots import TaskSlot
from mcp_bridge.personal import answers
from tests.support import clinic

INTERVIEW = {"start": "2027-03-10T15:00:00-05:00", "end": "2027-03-10T17:00:00-05:00"}


def ask(relay, token, whose, tool="check_availability", **arguments):
    path = tokens.personal_path(relay.member(whose).id)
    return relay.client.call(token, tool, arguments or INTERVIEW, path=path, seconds=30)


def test_a_member_hears_busy_and_not_even_they_hear_why(relay):
    token = relay.token("Arun")
    assert ask(relay, token, "Arun").data == {"status": "busy", "conditions": []}
    assert ask(relay, token, "Arun", "free_windows").data == {
        "busy": [{"start": "2027-03-10T20:00:00Z", "end": "2027-03-10T21:00:00Z"}],
        "free": [{"start": "2027-03-10T21:00:00Z", "end": "2027-03-10T22:00:00Z"}],
        "unknown": [],
        "conditions": [],
    }


def test_an_endpoint_takes_no_token_meant_for_another(relay):
    for_elena = tokens.for_coordinator(relay.services.key, relay.member("Elena").id)
    assert ask(relay, for_elena, "Elena").data["status"] == "free"
    for token in (relay.token("Maya"), for_elena, "guess"):
        with pytest.raises(Unauthorised):
            ask(relay, token, "Arun")
    with pytest.raises(Unauthorised):
        relay.attempt_with(for_elena, "get_household")


def test_a_bad_window_is_refused_with_a_code_and_the_cause(relay):
    for change, why in [
        ({"end": INTERVIEW["start"]}, "end after it starts"),
        ({"end": "2028-01-01T00:00:00Z"}, "31 days"),
        ({"start": "2027-03-10T15:00:00"}, "timezone"),
        ({"start": "0001-01-01T00:00:00+14:00"}, "1900"),
        ({"member": "Elena"}, "no argument 'member'"),
    ]:
        result = ask(relay, relay.token("Arun"), "Arun", **INTERVIEW | change)
        assert (result.is_error, result.data["code"]) == (True, "invalid_arguments")
        assert why in result.data["sentence"]


def test_the_wall_shows_a_member_their_own_exchanges_and_nothing_of_a_draft(relay):
    relay.page("Arun").get("/calendar/conditions").press("Publish", conditions="needs <the> car")
    clinic.draft(relay)
    assert "Nothing has been asked" in relay.page("Arun").get("/privacy-wall").text

    relay.page("Maya").press("Approve")
    ask(relay, relay.token("Arun"), "Arun")
    wall = relay.page("Arun").get("/privacy-wall").text
    assert "Family Relay asked today at 3:00 pm Are you free Thursday 11 March, 10:00 am" in wall
    assert '{ "status": "free", "conditions": [ "needs <the> car" ] }' in wall
    assert "Test assistant asked" in wall
    assert "Nothing has been asked" in relay.page("Maya").get("/privacy-wall").text


def test_a_store_that_fails_is_unknown(relay, mocker):
    assert clinic.status(relay, "Arun") == "free"
    mocker.patch.object(relay.services.personal, "write", side_effect=OSError)
    assert clinic.status(relay, "Arun") == "unknown"


def test_members_are_asked_at_once(relay, mocker):
    everyone_is_being_asked, answer = threading.Barrier(3), answers.free_windows

    def together(*arguments):
        everyone_is_being_asked.wait(10)
        return answer(*arguments)

    mocker.patch.object(answers, "free_windows", together)
    members = [relay.member(name).id for name in ("Maya", "Arun", "Elena")]
    found = relay.services.availability.check_all(
        members, [TaskSlot(None, clinic.START, clinic.END)]
    )
    assert [each.status for each in found.values()] == ["free"] * 3


def test_an_endpoint_that_is_too_slow_is_unknown(relay, mocker):
    released, answer = threading.Event(), answers.free_windows
    mocker.patch.object(availability, "PATIENCE_SECONDS", 0.05)
    mocker.patch.object(answers, "free_windows", lambda *a: released.wait(10) and answer(*a))
    assert clinic.status(relay, "Arun") == "unknown"
    released.set()


def test_questions_asked_together_are_all_recorded(relay):
    token = relay.token("Arun")
    ask(relay, token, "Arun")
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda _: clinic.status(relay, "Arun"), range(16)))
    assert len(relay.services.personal.export(relay.member("Arun").id)["privacy_wall"]) == 17
