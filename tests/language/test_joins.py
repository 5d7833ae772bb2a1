import pytest

from mcp_bridge.language.meaning import Kind
from tests.support.sentences import converse, hear


@pytest.mark.parametrize(
    ("first", "join", "second"),
    [
        ("ask Sam to get milk", "and", "ask Eli to walk the dog"),
        ("ask Sam to get milk", ",", "ask Eli to walk the dog"),
        ("I can't do the pickup", "and", "ask Sam to get milk"),
        ("ask Sam to get milk at four", "then", "tell Nora I'm on my way"),
        ("remind me to call the dentist", "oh and", "can someone get bread"),
        ("tell Sam dinner's ready", "and also", "ask Eli to lay the table"),
        ("check in for me, feeling good", "and", "let Sarah know"),
        ("Nora is ten minutes late", "and", "Eli is out this afternoon"),
        ("skip the school run on Friday", "and", "move the clinic to two"),
        ("what's on today", "and", "what's waiting for me"),
    ],
)
def test_the_first_of_two_requests_reads_as_it_would_alone(first, join, second):
    both, alone = hear(f"{first} {join} {second}"), hear(first)
    assert both.postponed == second
    assert vars(both) == vars(alone) | {"postponed": second}


@pytest.mark.parametrize(
    ("said", "postponed"),
    [
        ("ask Sam to get milk and Eli to walk the dog", "ask Eli to walk the dog"),
        ("I fed the cat and took the bins out", "I took the bins out"),
        ("I'm ten minutes late, ask Sam to start dinner", "I'm ten minutes late"),
    ],
)
def test_a_postponed_request_is_a_whole_sentence(said, postponed):
    assert hear(said).postponed == postponed


def test_one_request_with_an_and_in_it_stays_whole():
    for said in (
        "ask Sam to get bread and milk",
        "ask Sam to ring the vet and cancel the appointment",
        "ask Sam to ring the school and tell them Eli is ill",
        "tell Dana I'm fine and I took the bins out",
        "I can't do the clinic on Thursday and can Arun take her",
        "I drove to the chemist and picked up the pills",
        "ask Sam to ask Eli to walk the dog",
        "tell Dana I might ask Ben to visit",
        "I'm up and I'm fine",
    ):
        meaning = hear(said)
        assert (meaning.kind is Kind.UNKNOWN, meaning.postponed) == (False, ""), said


def test_a_yes_with_more_counts_only_at_a_read_back_and_before_a_whole_new_request():
    at_a_read_back = {"previous": hear("ask Sam to get milk"), "confirming": True}
    assert hear("yes and ask Eli to feed the cat", **at_a_read_back).kind is Kind.YES
    assert hear("yes and ask Eli to feed the cat").kind is Kind.ASK
    for said in ("yes and ask Eli too", "yes and move it to five", "yes but ask Eli to feed it"):
        assert hear(said, **at_a_read_back).kind is not Kind.YES, said


@pytest.mark.parametrize(
    ("said", "kind", "people"),
    [
        ("Sam and Eli are 25 minutes late", Kind.LATE, ("Sam", "Eli")),
        ("me and Sam are both running ten minutes late", Kind.LATE, ("Sam", "Priya")),
        ("Aaron and Elena will be half an hour late", Kind.LATE, ("Arun", "Elena")),
        ("Sam, Nora and Eli are out this evening", Kind.OUT, ("Sam", "Nora", "Eli")),
    ],
)
def test_news_of_several_people_is_about_them_all(said, kind, people):
    meaning = hear(said, speaker="Priya")
    assert (meaning.kind, (meaning.about, *meaning.also)) == (kind, people)


def test_a_new_length_keeps_everyone_and_a_new_name_replaces_them():
    assert converse("Sam and Eli are late", "ten", "actually twenty").also == ("Eli",)
    assert converse("Sam and Eli are ten minutes late", "no, Nora").also == ()
