"""The simulator behaves as Amazon documents that Alexa does."""

import pytest

from mcp_bridge.alexa.simulator import dialog
from mcp_bridge.alexa.simulator.envelopes import Speaker
from tests.support.voice import Echo, converse

REQUEST = "ask Sam to bring the package in"


def intent_of(reply) -> dict:
    return reply.request["request"]["intent"]


def test_the_answer_to_a_read_back_returns_as_the_same_intent(relay):
    for answer, status in (("yes", "CONFIRMED"), ("no", "DENIED")):
        echo = Echo(relay, "Priya")
        asked, answered = echo.say(REQUEST), echo.say(answer)
        assert intent_of(answered) == intent_of(asked) | {"confirmationStatus": status}
        assert answered.request["session"]["sessionId"] == asked.request["session"]["sessionId"]
        assert (asked.request["session"]["new"], answered.request["session"]["new"]) == (
            True,
            False,
        )


def test_any_other_sentence_is_its_own_intent_and_confirms_nothing(relay):
    reply = Echo(relay, "Priya").say(REQUEST, "what's on today")
    assert intent_of(reply)["confirmationStatus"] == "NONE"
    assert "send_invitation" not in reply.tools


def test_the_answer_to_a_question_fills_its_slot(relay):
    echo = Echo(relay, "Priya")
    asked, answered = echo.say("ask Zebedee to bring the package in"), echo.say("Sam")
    assert answered.intent == asked.intent
    assert intent_of(answered)["slots"]["answer"]["value"].lower() == "sam"


def test_after_a_session_ends_the_next_sentence_starts_a_new_one(relay):
    for ending in ("stop", "exit"):
        echo = Echo(relay, "Priya")
        assert echo.say(REQUEST, ending).ended
        reply = echo.say("yes")
        assert (reply.intent, reply.request["session"]["new"]) == ("AMAZON.YesIntent", True)
        assert "send_invitation" not in reply.tools


def test_an_empty_or_huge_sentence_changes_nothing_and_keeps_the_question(relay):
    converse(
        relay,
        "Priya",
        f"""
        > {REQUEST}
        >
        < didn't hear anything
        =
        > ask Sam to {"la " * 3400}
        < too long … 1,000 characters
        =
        > yes
        < approv
        """,
    )


def test_a_cry_for_help_gets_through_however_long_it_goes_on(relay):
    assert "Dial 911" in Echo(relay, "Ruth").say("I can't breathe " * 100).speech


def ssml(text: str) -> dict:
    return {"outputSpeech": {"type": "SSML", "ssml": f"<speak>{text}</speak>"}}


def asking(slot: str = "answer", *others: dict, **more) -> dict:
    elicit = {"type": "Dialog.ElicitSlot", "slotToElicit": slot, **more}
    return ssml("Who?") | {"directives": [elicit, *others]}


def names(count: int = 1, kind: str = "Answer") -> dict:
    values = [{"name": {"value": f"N{n}", "synonyms": [f"S{n}"]}} for n in range(count)]
    return {"type": "Dialog.UpdateDynamicEntities", "types": [{"name": kind, "values": values}]}


@pytest.mark.parametrize(
    ("said", "body", "fault"),
    [
        (REQUEST, ssml("M&S"), "not valid SSML"),
        (REQUEST, ssml("la " * 3000), "over 8000 characters"),
        (REQUEST, {"card": {"content": "x" * 25_000}}, "over 24 KB"),
        (REQUEST, {"directives": [{"type": "Alexa.Presentation.APL.RenderDocument"}]}, "no screen"),
        (REQUEST, ssml("<b>now</b>"), "has no <b>"),
        (REQUEST, {"outputSpeech": {"type": "SSML", "ssml": "<p>Hello</p>"}}, "inside <speak>"),
        (REQUEST, {"reprompt": ssml("M&S")}, "not valid SSML"),
        (REQUEST, {"card": {"type": "Simple", "content": "x" * 8001}}, "card is over 8000"),
        (REQUEST, {"card": {"type": "Standard", "image": {"a": "x" * 2001}}}, "over 2000"),
        (REQUEST, {"directives": [{"type": "AudioPlayer.Play"}]}, "not supported"),
        (REQUEST, {"directives": [names(51)]}, "over 100 dynamic entities"),
        (REQUEST, {"directives": [names(kind="Person")]}, "no slot type named Person"),
        (REQUEST, asking("answer", names()), "No other directives"),
        (REQUEST, asking("answer", {"type": "Dialog.ConfirmIntent"}), "No other directives"),
        (REQUEST, asking() | {"shouldEndSession": True}, "stay open"),
        (REQUEST, asking() | {"outputSpeech": None}, "must speak"),
        (REQUEST, asking("invented"), "no slot named invented"),
        (REQUEST, asking(updatedIntent={"name": "AskIntent"}), "leaves out its slot"),
        (REQUEST, asking(updatedIntent={"name": "AMAZON.YesIntent"}), "no dialog"),
        ("open Family Relay", asking(), "no dialog"),
        ("exit", ssml("Goodbye."), "once the session has ended"),
    ],
)
def test_a_response_that_alexa_would_refuse_is_refused(said, body, fault):
    reply = dialog.take_turn(lambda _: {"response": body}, Speaker("a", None), said, {})
    assert (reply.speech, reply.ended) == (dialog.PROBLEM, True)
    assert fault in reply.fault


def test_two_presses_of_yes_at_once_write_once_but_saying_it_all_again_writes_twice(relay):
    def added():
        tasks = relay.call("Priya", "get_household")["tasks"]
        return [task["title"] for task in tasks].count("water the plants")

    echo = Echo(relay, "Priya")
    asked = echo.say("add water the plants to my tasks")
    first = echo.say("yes")
    echo.state = asked.state
    assert (echo.say("yes").speech, added()) == (first.speech, 1)
    echo.say("add water the plants to my tasks", "yes")
    assert added() == 2
