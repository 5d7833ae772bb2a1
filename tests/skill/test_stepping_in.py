"""When a carer does not come, a job is forgotten or a child is ill, and the family steps in."""

import pytest

from tests.support import family
from tests.support.offering import FRIDAY, add, approved, listed, mailed
from tests.support.stories import hand_over, invite, subjects
from tests.support.voice import converse

TABLETS = "give Mum her tablets"
SHOPPING = "do the shopping"


@pytest.fixture
def carer(relay):
    """Maya has asked Elena to give the tablets at eight and at eight."""
    twice = {"every": "day", "times": ["08:00", "20:00"]}
    hand_over(relay, TABLETS, "Elena", "Maya", start="2027-03-09T08:00", repeat=twice)


@pytest.fixture
def missed(relay, carer):
    relay.skip_to("2027-03-09T08:40-05:00")


def test_volunteering_just_after_a_missed_dose_is_not_taken_for_the_next(relay, missed):
    converse(
        relay,
        "Arun",
        f"""
        > Elena hasn't turned up
        < Elena has not reported “{TABLETS}” today at 8 am … If you do it instead
        > Elena didn't do the shopping
        ! tablets
        > I'll give Mum her tablets
        < today at 8 am … may have been done all the same … If you do it instead
        > I'll give Mum her tablets this morning
        < today at 8 am
        > I'll give Mum her tablets tonight
        < Offer to take … today at 8 pm
        """,
    )


def test_somebody_else_who_cannot_come_is_planned_around(relay, carer):
    add(relay, "Maya", "ring the bank", start="2027-03-09T12:00")
    converse(relay, "Maya", "> Elena can't come tomorrow \n < Elena is out \n ! You're down for")


def test_whoever_first_asked_hears_that_a_covered_day_was_not_reported(relay, carer):
    approved(relay, "Arun", "propose_offer", task_id=listed(relay, TABLETS, "Maya")[0]["id"])
    relay.page("Elena").press("Accept")
    relay.skip_to("2027-03-09T11:00-05:00")
    assert f"Arun has not reported “{TABLETS}”" in subjects(relay, "Maya")


def test_whoever_first_asked_hears_that_a_task_which_was_passed_on_could_not_be_done(relay):
    hand_over(relay, SHOPPING, "Sam", "Priya", start="2027-03-08T17:00")
    shopping = listed(relay, SHOPPING)[0]["id"]
    approved(relay, "Eli", "propose_offer", task_id=shopping)
    relay.page("Sam").press("Accept")
    relay.skip(150)
    relay.call("Eli", "settle_tasks", task_ids=[shopping], outcome="could_not")
    assert f"Eli couldn't do “{SHOPPING}”" in mailed(relay, "Priya")


def test_a_forgotten_job_is_moved_or_offered_for_and_never_doubled(relay):
    hand_over(relay, SHOPPING, "Sam", "Priya", start="2027-03-08T17:00")
    relay.skip_to("2027-03-09T09:00-05:00")
    said = "> I'll do the shopping tomorrow"
    converse(relay, "Eli", f"> Sam forgot the shopping \n < Sam has not reported “{SHOPPING}”")
    converse(relay, "Eli", f"{said} \n < Offer to take “{SHOPPING}” from Sam tomorrow at 5 pm")
    converse(relay, "Sam", f"{said} \n < {SHOPPING} … tomorrow at 5 pm \n ! Add")


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        ("I can't get the milk today but I can tomorrow", "Offer to take … tomorrow"),
        ("I could get the milk tomorrow instead", "Offer to take … tomorrow"),
        ("I can't get the milk today but I can walk the dog tomorrow", "Decline Priya's request"),
    ],
)
def test_a_no_that_names_another_day_is_a_counter_offer(relay, said, heard):
    invite(relay, "get the milk", start="2027-03-08T18:00")
    converse(relay, "Sam", f"> {said} \n < {heard}")


def test_accepting_a_request_drops_the_counter_offer_that_was_never_sent(relay):
    invite(relay, SHOPPING, start=f"{FRIDAY}T14:00")
    converse(relay, "Sam", "> I can do the shopping but not until four \n > yes \n < waiting")
    relay.page("Sam").press("Accept")
    assert not relay.page("Sam").get("/approvals").cards


def test_a_child_who_is_off_sick_has_their_runs_paused(relay):
    family.add(relay.page("Priya"), "Mia", role="child")
    add(relay, "Priya", "take Mia to school", start="2027-03-09T08:30", repeat={"every": "day"})
    converse(relay, "Priya", "> Mia's off sick tomorrow \n < Pause 1 run tomorrow")


def test_nobody_is_asked_for_their_own_care_and_those_out_of_reach_come_last(relay):
    family.add(relay.page("Priya"), "Joan", nicknames="Gran")
    add(relay, "Priya", "give Gran her tablets")
    for hour in range(9, 13):
        add(relay, "Priya", f"errand {hour}", start=f"{FRIDAY}T{hour:02}:00")
    draft = relay.call("Priya", "propose_away", first_day=FRIDAY, last_day=FRIDAY)
    asked = {each["title"]: each["candidates"] for each in draft["tasks"]}
    assert "Joan" not in asked.pop("give Gran her tablets")
    assert {names[-1] for names in asked.values()} == {"Joan"}


def test_a_swap_for_monday_that_is_said_on_a_monday_evening_means_next_week(relay):
    weekly = {"every": "week"}
    add(relay, "Sam", "walk the dog", start="2027-03-09T08:00", repeat=weekly)
    add(relay, "Eli", "walk the dog", start="2027-03-15T08:00", repeat=weekly)
    said = "> swap my dog walk tomorrow for Eli's on Monday"
    converse(relay, "Sam", f"{said} \n < for Eli's … 15 March … those days only")


def test_the_asker_hears_that_a_yes_has_made_a_clash(relay):
    add(relay, "Sam", "wash the car", minutes=60)
    hand_over(relay, SHOPPING, "Sam", "Priya", start=f"{FRIDAY}T14:15")
    assert "It clashes with another task of Sam's" in mailed(relay, "Priya")


@pytest.mark.parametrize(
    "said", ["I gave Mum her tablets", "Mum's had her tablets", "Sarah gave Mum her tablets"]
)
def test_a_dose_that_another_gave_is_kept_as_the_speakers_word(relay, missed, said):
    converse(
        relay,
        "Arun",
        f"""
        > {said}
        < Elena hasn't reported “{TABLETS}” today at 8 am done … as your word, Arun
        > yes
        < kept as your word
        """,
    )
    assert listed(relay, TABLETS, "Maya")[0]["reported_by"] == "Arun"
