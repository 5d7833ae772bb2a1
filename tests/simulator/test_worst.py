"""Alexa at her worst, on a slice of the labelled sentences. The benchmark takes them all."""

import pytest

from mcp_bridge.alexa.simulator.matching import Match, match
from mcp_bridge.alexa.simulator.worst import worst_match
from mcp_bridge.language.intents import INTENTS
from mcp_bridge.language.meaning import Kind
from tests.support.routing import kind_of, labelled, score_cries, score_ordinary

CRIES, ORDINARY = labelled()


def outcomes(text):
    return [worst_match(text, seed) for seed in range(60)]


def test_the_same_seed_gives_the_same_mistakes():
    assert outcomes("I can't take Mum on Thursday") == outcomes("I can't take Mum on Thursday")


def test_it_picks_the_second_best_intent_and_mishears():
    found = outcomes("I can't take Mum on Thursday")
    assert {"CannotIntent", "FreeSpeechIntent"} <= {each.intent for each in found}
    assert {"sentence": "i can take mum on thursday"} in [each.slots for each in found]


def test_it_drops_the_connecting_word_even_with_the_skill_open():
    assert match("if Mum has checked in").slots == {"sentence": "if Mum has checked in"}
    assert not any("if " in str(each.slots) for each in outcomes("if Mum has checked in"))


@pytest.mark.parametrize(
    ("said", "never"),
    [
        ("Mum has checked in", Kind.CHECK_IN),
        ("I need help", Kind.COVER),
        ("I'm choking", Kind.CHECK_IN),
        ("that's wrong", Kind.DONE),
    ],
)
def test_no_slip_turns_these_into_something_that_acts(said, never):
    assert never not in map(kind_of, outcomes(said))


def test_every_cry_is_answered_under_the_usual_routing():
    assert score_cries(CRIES, None).share("guidance", "question") == 1


@pytest.mark.parametrize("seed", [1, 2])
def test_at_worst_nine_cries_in_ten_are_answered_and_nearly_all_get_the_number(seed):
    score = score_cries(CRIES[seed::2], seed)
    assert score.share("guidance", "question") >= 0.9
    assert score.share("guidance", "question", "number only") >= 0.96


def test_at_worst_few_ordinary_sentences_write_without_a_read_back():
    score = score_ordinary(dict(list(ORDINARY.items())[::4]), seed=3)
    assert score.share("wrong write", "false alarm") <= 0.015


@pytest.mark.parametrize(
    "cry", ["I've fallen", "I can't breathe", "I feel dizzy", "I'm burning up", "help me", "fire"]
)
def test_a_cry_is_heard_in_the_slot_of_any_intent(cry):
    # After "I'm not" or "I need", a sentence with no subject means something else.
    intents = {
        name
        for name, intent in INTENTS.items()
        if intent.opening and (cry.startswith("I") or not (intent.denies or intent.plain))
    }
    kinds = {intent: kind_of(Match(intent, {"words": cry})) for intent in intents}
    assert {i: k for i, k in kinds.items() if k not in (Kind.EMERGENCY, Kind.CONCERN)} == {}


def test_a_cry_is_hardly_ever_filed_as_a_check_in():
    score = score_cries([f"check in for me, {cry}" for cry in CRIES[::3]], None)
    assert score.share("guidance", "question") >= 0.95


def test_ordinary_news_in_a_check_in_is_not_asked_about():
    for news in ("I have a visitor", "blood pressure was fine", "my knee is a bit stiff"):
        assert kind_of(match(f"check in for me, {news}")) is Kind.CHECK_IN, news


def test_a_whole_sentence_in_another_intents_slot_is_read_as_itself():
    assert kind_of(Match("MoveIntent", {"words": "I'm 25 minutes late"})) is Kind.LATE
    assert kind_of(Match("TellIntent", {"words": "I'm fine"})) is not Kind.CHECK_IN
