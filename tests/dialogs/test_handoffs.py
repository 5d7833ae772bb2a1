"""The handoff and cover stories, replayed by the real ASK CLI."""

import json
from pathlib import Path

from tests.support import ask_cli
from tests.support.stories import stage

HERE = Path(__file__).parent


def replay(relay, dialog):
    path = HERE / f"{dialog}.json"
    return ask_cli.replay(relay, json.loads(path.read_bytes())["speaker"], path)


def test_a_handoff_from_request_to_acknowledgement(relay):
    launch, request, yes, approve = replay(relay, "handoff-ask")
    assert launch.intent == "LaunchRequest"
    assert "Ask Sam to bring the package in." in request.speech
    assert "Dialog.ConfirmIntent" in request.directives
    assert yes.request["request"]["intent"]["confirmationStatus"] == "CONFIRMED"
    assert "Nothing is sent until you do" in yes.speech
    assert "I can't approve anything" in approve.speech
    assert stage(relay, "Priya") == "preview"

    relay.page("Priya").press("Approve")
    relay.page("Sam").press("Accept")
    _, report, _ = replay(relay, "handoff-report")
    assert "Dialog.ConfirmIntent" in report.directives
    assert stage(relay, "Priya") == "reported_done"

    launch, _, _ = replay(relay, "handoff-acknowledge")
    assert "Sam reported “bring the package in” done" in launch.speech
    assert stage(relay, "Priya") == "acknowledged"


def test_a_request_pieced_together_corrected_and_dropped(relay):
    _, what, which_eight, first, corrected, no = replay(relay, "handoff-correct")
    assert "Dialog.ElicitSlot" in what.directives
    assert "Dialog.ElicitSlot" in which_eight.directives
    assert "Ask Sam to walk the dog on Friday at 8 pm" in first.speech
    assert "Ask Eli to walk the dog on Friday at 8 pm" in corrected.speech
    assert no.request["request"]["intent"]["confirmationStatus"] == "DENIED"
    assert relay.call("Priya", "get_household")["waiting"] == []


def test_cover_is_sought_and_declined(relay):
    _, request, _ = replay(relay, "cover-ask")
    assert "Ask Arun, then Elena to cover “take Mum to the clinic”" in request.speech
    relay.page("Maya").press("Approve")

    launch, decline, _ = replay(relay, "cover-decline")
    assert "Maya is asking you" in launch.speech
    assert "Decline Maya's request" in decline.speech
    assert stage(relay, "Maya") == "declined"
