"""Offers, conditions, swaps, days away and rotas, by voice."""

import pytest

from tests.support.offering import FRIDAY, add, approved, listed, owners
from tests.support.stories import CLINIC, cards, invite
from tests.support.voice import converse

GUTTERS = "clear the gutters"


@pytest.fixture
def asked(relay):
    invite(relay, GUTTERS, start=f"{FRIDAY}T14:00")


@pytest.mark.parametrize(
    "said",
    [
        "I'll take Mum to the clinic on Thursday",
        "I'll take Mum on Thursday",
        "I'll take Mum to the clinic on Thursday at ten",
        "I can do the clinic",
    ],
)
def test_volunteering_for_somebodys_task_is_an_offer_and_makes_no_second_one(relay, said):
    converse(
        relay,
        "Arun",
        f"""
        > {said}
        < Offer to take “{CLINIC}” from Maya on Thursday at 10 am. It's yours only if Maya accepts.
        > yes
        < waiting for you to approve
        = request_approval
        """,
    )
    relay.page("Arun").press("Approve")
    converse(
        relay, "Maya", "> what's waiting \n < Arun offers to take \n > I accept \n < can't accept"
    )
    relay.page("Maya").press("Accept")
    assert owners(relay, CLINIC, reader="Maya") == ["Arun"]


def test_a_job_that_nobody_has_is_still_a_new_task(relay):
    converse(relay, "Arun", "> I'll take Mum to the optician on Thursday \n < to your own tasks")


def test_after_the_time_to_answer_it_is_still_one_press(relay, asked):
    relay.skip(3 * 24 * 60)
    converse(
        relay,
        "Sam",
        """
        > I'll do the gutters
        < I can't accept for you … press Accept
        = get_household
        > I'll clear the gutters tomorrow
        < press Accept
        """,
    )
    relay.page("Sam").press("Accept")
    assert owners(relay, GUTTERS) == ["Sam"]


@pytest.mark.parametrize(
    ("said", "heard"),
    [
        (
            "I can do the gutters but not until four",
            "on Friday at 4 pm, instead of Friday at 2 pm. It's",
        ),
        ("I'll do it at four", "on Friday at 4 pm, instead"),
        ("I can do the gutters on Saturday", "on Saturday at 2 pm, instead"),
        ("I'll clear the gutters on Friday at five", "on Friday at 5 pm, instead"),
        ("I'll do it but only for half an hour", "for 30 minutes"),
        ("yes but only if it's dry", "at 2 pm. Your condition is “only if it's dry”"),
        ("I can do the gutters after work", "Your condition is “after work”"),
        ("I can do it but not until four and I need the ladder", "4 pm … I need the ladder”"),
        ("I can do it but not before one", "at 2 pm. Your condition is “not before one”"),
    ],
)
def test_a_condition_is_never_read_as_a_plain_yes(relay, asked, said, heard):
    converse(relay, "Sam", f"> {said} \n < Offer to take “{GUTTERS}” from Priya … {heard}")


def test_a_counter_offer_can_be_corrected_declined_and_withdrawn(relay, asked):
    converse(
        relay,
        "Sam",
        """
        > I can do the gutters but not until four
        > no, make it five
        < at 5 pm
        > yes
        """,
    )
    relay.page("Sam").press("Approve")
    converse(relay, "Priya", "> has Sam accepted \n < Sam made a counter-offer … 5:00 pm")
    converse(relay, "Priya", "> tell Sam no \n < Decline Sam's offer \n > yes \n < was declined")
    approved(relay, "Sam", "propose_offer", task_id=listed(relay, GUTTERS)[0]["id"], minutes=20)
    converse(relay, "Sam", "> withdraw my offer \n < Withdraw your offer \n > yes \n < withdrawn")
    assert cards(relay, "Priya") == []


def test_a_swap_names_both_tasks(relay):
    add(relay, "Sam", "walk the dog")
    add(relay, "Eli", "wash the car", "2027-03-13")
    converse(
        relay,
        "Sam",
        """
        > swap my dog walk for Eli's piano practice
        < I can't find a task of Eli's like “piano practice”
        > swap my dog walk for Eli's car wash
        < Swap your “walk the dog” on Friday at 2 pm for Eli's “wash the car” on Saturday
        > yes
        """,
    )
    relay.page("Sam").press("Approve")
    relay.page("Eli").press("Accept")
    assert owners(relay, "walk the dog", "wash the car") == ["Eli", "Sam"]


def test_going_away_is_one_read_back_and_can_be_called_off(relay):
    add(relay, "Priya", "get Mia", "2027-03-09T15:15", repeat={"every": "day"})
    converse(
        relay,
        "Priya",
        """
        > I'm away from the fifteenth to the nineteenth
        < You're away from Monday 15 March to Friday 19 March … to cover 5 tasks: “get Mia”
        > yes
        < waiting for you to approve
        """,
    )
    relay.page("Priya").press("Approve")
    converse(
        relay,
        "Priya",
        """
        > I'm back home
        < nothing has changed
        > I'm not going away after all
        < You're no longer away from Monday 15 March
        > yes
        < Nobody is being asked any more about 5 tasks
        """,
    )
    assert cards(relay, "Sam") == []


def test_a_rota_is_set_up_and_its_turns_swapped(relay):
    converse(
        relay,
        "Priya",
        """
        > Sam and Eli take turns doing the bins
        < How often
        > every Tuesday
        < A rota for Sam and Eli: “do the bins” every Tuesday, starting tomorrow. It's a week each
        > yes
        """,
    )
    relay.page("Priya").press("Approve")
    for name in ("Sam", "Eli"):
        relay.page(name).press("Accept")
    converse(
        relay,
        "Sam",
        """
        > swap turns with Eli on the bins
        < Swap your “do the bins” tomorrow for Eli's “do the bins” on Tuesday 16 March
        """,
    )
    converse(relay, "Priya", "> stop the bins for good \n < for everyone \n > yes \n < approve")
    while waiting := cards(relay, "Priya"):
        waiting[0].press("Approve")
    assert listed(relay, "do the bins") == []


def test_an_offer_that_cannot_be_kept_is_withdrawn(relay):
    converse(relay, "Arun", "> I can do the clinic \n > yes \n > withdraw it \n < not been sent")
    relay.page("Arun").press("Approve")
    converse(relay, "Arun", "> I can't do the clinic after all \n < Withdraw your offer \n > yes")
    assert cards(relay, "Maya") == []
