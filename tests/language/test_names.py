import pytest

from mcp_bridge.language.meaning import Need
from mcp_bridge.language.names import KnownPerson, find_people
from tests.support.sentences import CONTEXT, converse, hear


@pytest.mark.parametrize(
    ("heard", "name"),
    [
        ("SAM", "Sam"),
        ("Mum", "Ruth"),
        ("my mother", "Ruth"),
        ("Sara", "Sarah"),
        ("Aaron", "Arun"),
        ("a run", "Arun"),
        ("Norah", "Nora"),
        ("Pria", "Priya"),
        ("Alaina", "Elena"),
    ],
)
def test_a_nickname_or_a_misheard_name_finds_its_person(heard, name):
    assert hear(f"ask {heard} to get milk").people == (name,)


@pytest.mark.parametrize("name", ["李明", "Наташа", "فاطمة", "प्रिया", "Zoë", "Mary-Jane", "O'Neil"])
def test_a_name_in_any_script_is_found(name):
    request = hear(f"ask {name} to get milk", people=(KnownPerson(name), KnownPerson("Sam")))
    assert (request.people, request.title) == ((name,), "get milk")


def test_accents_and_surnames_may_be_left_out():
    people = [KnownPerson("Zoë Adams"), KnownPerson("Sam")]
    assert find_people("zoe", people) == find_people("Zoe Adams", people) == ("Zoë Adams",)


def test_a_name_that_is_also_a_word_is_told_apart():
    people = (KnownPerson("Will"), KnownPerson("Mark"))
    assert hear("will you ask Will to get milk", people=people).people == ("Will",)
    assert hear("mark the bins as done", people=people).kind == "done"
    assert hear("Mark is ten minutes late", people=people).about == "Mark"


def test_a_stranger_is_asked_about_and_never_replaced():
    assert find_people("Zed", CONTEXT.people) == ()
    request = hear("ask Zed to get milk")
    assert (request.people, request.unknown_name, request.need) == ((), "Zed", Need.PERSON)


def test_a_tie_is_asked_about_and_the_answer_settles_it():
    people = (KnownPerson("Sam Jones"), KnownPerson("Sam Patel"))
    tie = hear("ask Sam to get milk", people=people)
    assert (tie.people, tie.choices) == ((), ("Sam Jones", "Sam Patel"))
    for answer in ("Sam Patel", "the second one"):
        assert converse("ask Sam to get milk", answer, people=people).people == ("Sam Patel",)
