import json
import logging
import queue
from contextlib import contextmanager

import pytest

from mcp_bridge.household.care import personal_data, status, summary
from mcp_bridge.storage import signals
from tests.care.helpers import ask_to_send, expect_check_ins, give, send, subjects

MARK = "zebra-quilt"
OTHERS = ("Maya", "Sarah", "Priya")


def all_that_tools_give(relay, name):
    """Every reading tool that needs no argument, and each again about Ruth where it can be."""
    answers = {}
    for tool in relay.tools(name):
        if tool.annotations.read_only_hint and not tool.input_schema.get("required"):
            answers[tool.name] = relay.attempt(name, tool.name).data
            if "person" in tool.input_schema["properties"]:
                answers[tool.name, "Ruth"] = relay.attempt(name, tool.name, person="Ruth").data
    return answers


@contextmanager
def signals_heard(db):
    """PostgreSQL delivers them late but in order, so a signal of our own marks each end."""
    arriving, heard = queue.SimpleQueue(), []

    def so_far():
        with db.write() as session:
            signals.publish(session, "mark")
        return list(iter(lambda: arriving.get(timeout=30), "mark"))

    unsubscribe = db.signals.subscribe(arriving.put)
    so_far()
    yield heard
    heard += so_far()
    unsubscribe()


def test_a_marked_check_in_appears_in_nothing_that_anyone_else_can_get(relay, caplog):
    caplog.set_level(logging.DEBUG, "mcp_bridge")
    expect_check_ins(relay, "Ruth", "4pm", "Maya")
    give(relay, "Ruth", "checked_in", "Maya")
    relay.page("Maya").get("/notifications").press("Save", weekly_email="y")
    relay.skip(120)

    relay.call("Ruth", "check_in", text=f"slept badly, {MARK}")
    ask_to_send(relay, "Ruth", "Sarah")  # drafted from it, and never approved
    relay.refused("Ruth", "propose_notify", recipients=["Nobody"], text=MARK)
    assert MARK in relay.page("Ruth").get("/check-ins").text

    for name in OTHERS:
        pages = relay.page(name).crawl("/")
        assert {"/history", "/check-ins", "/approvals"} <= pages.keys()
        assert [path for path, html in pages.items() if MARK in html] == []
        assert MARK not in str(all_that_tools_give(relay, name))
        with relay.services.store.reading(relay.actor(name)) as act:
            assert MARK not in json.dumps(personal_data.export(act))
            assert MARK not in str(summary.facts_for_model(act, summary.weekly(act)))
    relay.skip_to("2027-03-14T18:00-04:00")
    assert "Your weekly summary" in subjects(relay, "Maya")
    assert [mail.to for mail in relay.mailbox.messages if MARK in mail.text + mail.subject] == []
    assert MARK not in caplog.text


def test_a_private_check_in_changes_no_answer_and_wakes_no_page_of_anyone_elses(relay):
    send(relay, "Ruth", "hello", "Sarah")
    relay.settle()
    before = [all_that_tools_give(relay, name) for name in OTHERS]
    with signals_heard(relay.services.db) as signalled:
        relay.call("Ruth", "check_in", text=MARK)
        ask_to_send(relay, "Ruth", "Sarah")

    live = {topic for topic in signalled if not topic.startswith("jobs:")}
    assert live == {f"history:{relay.member('Ruth').id}"}
    assert [all_that_tools_give(relay, name) for name in OTHERS] == before


@pytest.mark.parametrize(
    "words", ["I didn't sleep, but don't tell Maya", "sore knee, keep that to yourself"]
)
def test_what_was_said_in_confidence_is_never_offered_as_a_message(relay, words):
    relay.call("Ruth", "check_in", text=words)

    assert relay.refused("Ruth", "propose_notify", recipients=["Maya"])["code"] == "confidential"


def test_a_cry_for_help_is_never_filed_as_a_check_in(relay):
    refusal = relay.refused("Ruth", "check_in", text="I have chest pain and can't breathe")
    page = relay.page("Ruth").get("/check-ins").press("Check in", words="I've fallen, help")

    assert refusal["code"] == "emergency"
    assert "cannot call emergency services" in refusal["sentence"]
    assert "Alexa, call for help" in page.text
    assert relay.call("Ruth", "get_status")["last_check_in"] is None


def test_a_cry_for_help_gets_guidance_even_in_a_text_that_is_too_long(relay):
    words = "I can't breathe. " + "And another thing. " * 60

    assert relay.refused("Ruth", "check_in", text=words)["code"] == "emergency"
    assert (
        relay.refused("Ruth", "propose_notify", recipients=["Maya"], text=words)["code"]
        == "emergency"
    )


def test_a_summary_holds_what_was_shared_with_its_reader_and_no_hint_of_the_rest(relay):
    give(relay, "Ruth", "checked_in", "Maya")
    for _ in range(3):
        relay.call("Ruth", "check_in", text=MARK)
        relay.skip(24 * 60)
    send(relay, "Ruth", "The roses are out", "Sarah")

    def week(name):
        return relay.call(name, "weekly_summary", person="Mum")["sentence"]

    assert week("Maya") == "Ruth shared a check-in on 3 of the last seven days."
    assert week("Sarah") == "Ruth sent you 1 message. On Thursday it said: The roses are out."
    assert week("Arun") == "Ruth hasn't shared any news with you in the last seven days."
    assert "3 of the last seven days" in relay.page("Maya").get("/check-ins").text
    assert relay.refused("Priya", "weekly_summary", person="Ruth")["code"] == "unknown_person"


def test_shared_words_reach_a_model_only_if_their_author_allowed_it(start_relay, mocker):
    reword = mocker.patch("mcp_bridge.assistant.wording.reword", return_value="In other words.")
    with start_relay(model_url=None) as relay:
        relay.settings.model_url = relay.url  # Never reached: `reword` is replaced.
        send(relay, "Ruth", "The roses are out", "Sarah")
        model = relay.new_token("Sarah", "Language model")

        def seen_by_model():
            page = relay.page("Sarah").get("/check-ins").press("Have an AI")
            assert "Written by AI In other words." in page.text
            calls = ("weekly_summary", "get_status")
            tools = [relay.attempt_with(model, tool, person="Ruth").text for tool in calls]
            return ["roses" in str(each) for each in (reword.call_args.args[2], *tools)]

        assert seen_by_model() == [False] * 3
        relay.page("Ruth").get("/sharing").press("Let it read")
        assert seen_by_model() == [True] * 3

        reword.return_value = None
        fallback = relay.page("Sarah").get("/check-ins").press("Have an AI").text
        assert "Written by AI" not in fallback
        assert "Ruth sent you 1 message" in fallback


def test_she_is_told_when_someone_she_counted_on_leaves(relay):
    expect_check_ins(relay, "Ruth", "4pm", "Arun")
    arun = relay.actor("Arun")

    relay.services.store.change(
        arun, "leave", lambda act: personal_data.forget(act, arun.member_id)
    )

    assert subjects(relay, "Ruth") == ["Arun will get no more updates"]
    assert subjects(relay, "Arun") == []


def test_leaving_erases_her_record_and_tells_those_who_relied_on_alerts(relay):
    expect_check_ins(relay, "Ruth", "4pm", "Maya")
    relay.call("Ruth", "check_in", text=MARK)
    ruth = relay.actor("Ruth")

    relay.services.store.change(
        ruth, "leave", lambda act: personal_data.forget(act, ruth.member_id)
    )
    relay.skip(48 * 60)

    with relay.services.store.reading(ruth) as act:
        assert not any(personal_data.export(act).values())
    assert subjects(relay, "Maya") == ["You will no longer be told if Ruth does not check in."]


def test_a_message_to_someone_who_has_left_is_not_shown_as_sent_or_turned_off(relay):
    send(relay, "Ruth", "The roses are out", "Arun")
    store, ruth, arun = relay.services.store, relay.actor("Ruth"), relay.actor("Arun")

    store.change(arun, "leave", lambda act: personal_data.forget(act, arun.member_id))

    with store.reading(ruth) as act:
        (shared,) = status.list_shared(act).shared
    assert (shared.state, shared.detail) == ("unknown", "no longer tracked")
