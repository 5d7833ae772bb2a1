import json

import pytest

from mcp_bridge.language.answers import answer
from mcp_bridge.language.meaning import Kind, Need
from mcp_bridge.language.saving import from_json, to_json
from tests.support.sentences import converse, hear, march


def test_only_a_yes_is_a_yes():
    for said in ("yes", "Yes, please send it.", "yep, that's right", "uh huh", "go ahead", "OK"):
        assert answer(said) is Kind.YES, said
    for said in (
        *("no", "not sure", "maybe", "yes but not Sam", "yes no wait", "that's not right"),
        *("is that right", "are you sure", "yes at four", "I'm fine", "yes, I'll do it", ""),
        *("yes approve it", "don't send it", "right, cancel that", "I guess", "sure thing Sam"),
    ):
        assert answer(said) is not Kind.YES, said


@pytest.mark.parametrize(
    ("turns", "start"),
    [
        (["ask Sam to ring the vet on Thursday", "at ten"], march(11, 10)),
        (["ask Sam to ring the vet on Friday at eight", "in the evening"], march(12, 20)),
        (["ask Sam to ring the vet on Friday at eight", "a.m."], march(12, 8)),
        (["ask Sam to ring the vet tomorrow morning", "seven"], march(9, 7)),
        (["ask Sam to ring the vet next week", "Tuesday", "half past two"], march(16, 14, 30)),
        (["ask Sam to ring the vet today at 4 am", "tomorrow"], march(9, 4)),
        (["ask Sam to ring the vet on Thursday at ten", "no, Friday"], march(12, 10)),
        (["ask Sam to ring the vet on Friday at 7 pm", "actually make it eight"], march(12, 20)),
        (["ask Sam to ring the vet on Friday at 3, no, 4"], march(12, 16)),
        (["ask Sam to ring the vet on Thursday", "any time"], None),
    ],
)
def test_a_time_is_completed_or_corrected_by_the_next_turn(turns, start):
    request = converse(*turns)
    assert (request.title, request.when.start, request.need) == ("ring the vet", start, None)


def test_each_missing_piece_is_asked_for_in_turn():
    request = converse("make a request", "Eli", "walk the dog at five")
    assert (request.people, request.title) == (("Eli",), "walk the dog")
    assert (request.when.start, request.need) == (march(8, 17), None)
    assert converse("I'm running late", "about twenty").minutes == 20
    assert converse("let Sarah know", "fine").text == "fine"
    assert converse("pause my check-ins", "Friday").when.last_day.day == 12


@pytest.mark.parametrize("question", ["ask Sam", "ask Zed to get milk", "tell Sarah", "I'm late"])
def test_no_cancel_and_a_cry_for_help_are_never_stored_as_an_answer(question):
    assert hear(question).need is not None
    assert converse(question, "no").kind is Kind.NO
    assert converse(question, "cancel").kind is Kind.CANCEL
    assert converse(question, "I can't breathe").kind is Kind.EMERGENCY


def test_a_new_request_replaces_an_open_question():
    assert converse("ask Sam", "what's on today").kind is Kind.AGENDA
    assert converse("ask Sam to get milk tomorrow", "I'm 10 minutes late").kind is Kind.LATE


def test_a_correction_changes_one_thing_and_keeps_the_rest():
    for correction in ("no, Eli", "not Sam, Eli", "ask Eli instead", "sorry I meant Eli"):
        request = converse("ask Sam to get milk at five", correction)
        assert (request.people, request.title, request.corrects) == (("Eli",), "get milk", True)
        assert request.when.start == march(8, 17)
    late = converse("Nora is twenty five minutes late", "actually make that forty")
    assert (late.kind, late.about, late.minutes, late.corrects) == (Kind.LATE, "Nora", 40, True)


def test_it_and_that_one_name_no_task():
    for said in ("I've done it", "acknowledge that one", "withdraw it", "move it to three"):
        assert hear(said).title == "", said


def test_a_meaning_survives_the_session_attributes():
    for said in ("ask Zed to get Leo from 3 to 4 every weekday", "tell Dana I'm all right"):
        meaning = hear(said)
        assert from_json(json.loads(json.dumps(to_json(meaning)))) == meaning
    assert hear("ask Zed to get Leo").need is Need.PERSON


def test_a_time_alone_corrects_the_request_before_it():
    request = converse("ask Sam to get milk at five", "at seven")
    assert (request.title, request.when.start, request.corrects) == ("get milk", march(8, 19), True)


def test_a_name_is_never_taken_for_a_title():
    request = converse("ask someone", "Sam")
    assert (request.people, request.title, request.need) == (("Sam",), "", "title")


def test_trying_somebody_else_after_no_answer_finds_cover():
    cover = converse("has Sam answered", "try Eli")
    assert (cover.kind, cover.people) == (Kind.COVER, ("Eli",))
