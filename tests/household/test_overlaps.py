"""One person with two things at once. Today is Monday 8 March."""

from tests.support.days import add, enrol, listed
from tests.support.stories import hand_over

AT = "2027-03-09T15:15"


def test_three_tasks_at_one_time_are_pointed_out_and_are_not_all_covered(relay):
    assert "clash" not in add(relay, "dentist", start=AT)["sentence"]
    relay.skip(1)
    assert add(relay, "vet", start=AT)["sentence"].endswith("It clashes with “dentist” at 3:15 pm.")
    assert add(relay, "bank", start=AT)["status"] == "clashes with “dentist” and “vet”"
    uncovered = listed(relay, "Maya", show="uncovered")
    assert {each["title"] for each in uncovered} == {"vet", "bank"}
    assert all(each["expected"] for each in uncovered)


def test_a_change_says_when_it_makes_a_clash_and_moving_away_ends_it(relay):
    add(relay, "dentist", start=AT, minutes=45)
    vet = add(relay, "vet", start="2027-03-09T16:00")
    assert vet["clashes_with"] == []
    moved = relay.call("Arun", "update_task", task_id=vet["id"], start="2027-03-09T15:45")
    assert "It clashes with “dentist”" in moved["sentence"]
    relay.call("Arun", "update_task", task_id=vet["id"], day="2027-03-09")
    assert listed(relay, show="uncovered") == []


def test_a_far_task_clashes_with_a_repeat_that_is_not_stored_yet(relay):
    add(relay, "get Mia", start=AT, repeat={"every": "week"})
    assert add(relay, "vet", start="2027-09-07T15:00", minutes=60)["clashes_with"] == ["get Mia"]


def test_one_trip_tablets_another_owner_and_a_task_given_up_do_not_clash(relay):
    add(relay, "get Mia", start=AT, place="school")
    add(relay, "dentist", "Elena", start=AT)
    relay.call("Arun", "flag_for_cover", task_ids=[add(relay, "vet", start=AT)["id"]])
    assert add(relay, "get Leo", start=AT, place="school")["clashes_with"] == []
    assert add(relay, "take my tablets", start=AT)["clashes_with"] == []


def test_a_helper_learns_of_a_clash_but_not_what_with(relay):
    enrol(relay, "Jo", role="helper")
    add(relay, "job interview", start=AT)
    hand_over(relay, "buy bleach", "Arun", "Jo", start=AT)
    [seen] = listed(relay, "Jo")
    assert (seen["clashes_with"], seen["status"]) == (["another task"], "clashes with another task")
