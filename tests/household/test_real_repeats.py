"""Making and changing repeats that have no time, or several a day. Today is Monday 8 March."""

import pytest

from tests.support.days import add, listed
from tests.support.stories import cards, hand_over, pass_on

TWICE = {"every": "day", "times": ["08:00", "20:00"], "last_day": "2027-03-10"}
WEEKLY = {"day": "2027-03-12", "repeat": {"every": "week"}}


def turns(relay, title, last_day="2027-03-20"):
    found = listed(relay, search=title, last_day=last_day)
    return [f"{each['day'][8:]} {(each['start'] or '')[11:16]}".strip() for each in found]


def change_all(relay, task_id, name="Arun", **change):
    return relay.call(name, "update_task", task_id=task_id, whole_series=True, **change)


def test_twice_a_day_begins_with_the_next_time_and_each_time_moves_alone(relay):
    drops = add(relay, "eye drops", repeat=TWICE)
    assert turns(relay, "drops") == ["08 20:00", "09 08:00", "09 20:00", "10 08:00", "10 20:00"]
    skipped = listed(relay, search="drops")[2]["id"]
    relay.call("Arun", "update_task", task_id=skipped, cancelled=True)
    moved = change_all(relay, drops["id"], start="2027-03-08T21:00")
    assert "twice a day at 8:00 am and 9:00 pm" in moved["sentence"]
    assert turns(relay, "drops") == ["08 21:00", "09 08:00", "10 08:00", "10 21:00"]
    change_all(relay, drops["id"], repeat=TWICE | {"times": ["14:00", "21:00"]})
    assert turns(relay, "drops") == ["08 21:00", "09 14:00", "10 14:00", "10 21:00"]


def test_moving_every_eight_hours_from_a_later_one_loses_none_before_it(relay):
    repeat = {"every": "hour", "interval": 8, "last_day": "2027-03-09"}
    add(relay, "antibiotics", start="2027-03-08T22:00", repeat=repeat)
    change_all(relay, listed(relay, search="antibiotics")[2]["id"], start="2027-03-09T15:00")
    assert turns(relay, "antibiotics") == ["08 23:00", "09 07:00", "09 15:00", "09 23:00"]


def test_a_repeat_with_no_time_can_move_and_gain_and_lose_a_time(relay):
    task_id = change_all(relay, add(relay, "bins", **WEEKLY)["id"], day="2027-03-11")["id"]
    assert turns(relay, "bins") == ["11", "18"]
    change_all(relay, task_id, start="2027-03-11T07:00")
    assert turns(relay, "bins") == ["11 07:00", "18 07:00"]
    change_all(relay, task_id, day="2027-03-11")
    assert turns(relay, "bins") == ["11", "18"]


def test_a_new_day_for_an_accepted_repeat_with_no_time_is_put_to_its_owner(relay):
    hand_over(relay, "water the plants", "Arun", "Maya", **WEEKLY)
    first, second = (each["id"] for each in listed(relay, search="plants")[:2])
    pass_on(relay, "Arun", second, "Elena")
    change_all(relay, first, "Maya", day="2027-03-13")
    relay.page("Maya").press("Approve", "water the plants")
    assert turns(relay, "plants") == ["13", "20"]
    assert len(cards(relay, "Arun")) == 1
    told = "You no longer need to do it on Friday 19 March."
    assert any(told in mail.text for mail in relay.mail("Elena"))


def test_only_a_task_of_ones_own_can_be_made_to_repeat(relay):
    wednesdays = {"every": "week", "weekdays": ["WE"]}
    mine = add(relay, "shopping", day="2027-03-09")["id"]
    relay.call("Arun", "update_task", task_id=mine, repeat=wednesdays)
    assert turns(relay, "shopping") == ["10", "17"]
    refusal = relay.refused(
        "Maya", "update_task", task_id=add(relay, "mow")["id"], repeat=wednesdays
    )
    assert "involves someone else" in refusal["sentence"]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"start": "2027-02-30T10:00"}, "no such date or time as 2027-02-30T10:00"),
        ({"day": "Friday"}, "Write a day as 2027-03-12"),
        ({"day": "2027-03-01"}, "That day has already passed."),
        ({"day": "2031-01-01"}, "more than three years away"),
        ({"day": "2027-03-12", "start": "2027-03-13T10:00"}, "different days"),
        ({"repeat": {}}, "Say how often"),
        ({"repeat": {"every": "day", "count": 3}}, "It has no 'count'"),
        ({"repeat": {"every": "month"}}, "which day of the month"),
        ({"repeat": {"every": "month", "nth": [1]}}, "which day of the week"),
        ({"repeat": {"every": "month", "month_days": [32]}}, "from 1 to 31"),
        ({"repeat": {"every": "day", "days_on": 21}}, "how long it is off"),
        ({"repeat": {"every": "hour", "interval": 8}}, "the time of the first one"),
        ({"day": "2027-03-12", "repeat": TWICE}, "The last day comes before the first."),
        ({"repeat": TWICE | {"every": "week", "weekdays": ["SA"]}}, "none of its days"),
    ],
)
def test_a_task_that_cannot_be_added_names_the_cause(relay, given, cause):
    assert cause in relay.refused("Arun", "add_task", title="bins", **given)["sentence"]
