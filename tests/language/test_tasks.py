from datetime import datetime
from typing import NamedTuple

import pytest

from mcp_bridge.language.tasks import find_task
from tests.support.sentences import hear, march


class Task(NamedTuple):
    title: str
    start: datetime | None = None


PACKAGE = Task("bring the package in")
MILK = Task("get some milk")
PICKUP = Task("school pickup", march(8, 15, 20))
CLINIC = Task("take Mum to the clinic", march(11, 10))
OPTICIAN = Task("take Mum to the optician", march(12, 14))
MIA_TODAY, MIA_FRIDAY = (Task("get Mia", march(day, 15, 15)) for day in (8, 12))
TASKS = [PACKAGE, MILK, PICKUP, CLINIC, OPTICIAN, MIA_FRIDAY, MIA_TODAY]


@pytest.mark.parametrize(
    ("said", "found"),
    [
        ("I brought the package in", [PACKAGE]),
        ("acknowledge the parcel", [PACKAGE]),
        ("I bought the milk", [MILK]),
        ("the pickup takes 30 minutes", [PICKUP]),
        ("the clinic's moved to two", [CLINIC]),
        ("I can't take Mum on Thursday", [CLINIC]),
        ("I can't take Mom to her appointment on Friday", [OPTICIAN]),
        ("I can't do Thursday", [CLINIC]),
        ("I can't take Mum", [CLINIC, OPTICIAN]),
        ("I can't pick up Mia", [MIA_TODAY]),
        ("skip getting Mia on Friday", [MIA_FRIDAY]),
        ("I can't take Mum to the dentist", []),
        ("I can't ring Mum", []),
        ("I can't get Leo", []),
        ("I can't do the clinic tomorrow", []),
    ],
)
def test_a_word_or_two_finds_the_task_or_reports_a_tie(said, found):
    meaning = hear(said)
    assert find_task(meaning.title, TASKS, on=meaning.on) == found


def test_two_untimed_tasks_of_one_title_are_a_tie():
    assert len(find_task("milk", [Task("get milk"), Task("get milk")])) == 2
