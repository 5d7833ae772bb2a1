"""Tablets: whose they are, which dose is meant, and what else is said at that time."""

import pytest

from tests.care.helpers import expect_check_ins
from tests.support.voice import Echo, converse


def at(relay, hour, minute=0):
    relay.skip_to(f"2027-03-09T{hour:02}:{minute:02}-05:00")


@pytest.fixture
def doses(relay):
    """Ruth's are at 8 am and 8 pm, and Arun's, with the same title, at 10 am."""
    for name, when in (("Ruth", "8 am"), ("Ruth", "8 pm"), ("Arun", "10 am")):
        Echo(relay, name).say(f"I take my tablets at {when} every day", "yes")


def test_my_tablets_are_never_somebody_elses(relay, doses):
    at(relay, 10, 15)
    converse(relay, "Arun", "> I've taken my tablets \n < today at 10 am \n > yes")
    converse(relay, "Ruth", "> have I taken my tablets \n < Nobody has reported … today at 8 am")
    converse(relay, "Maya", "> has Mum taken her tablets \n < Nobody has reported … today at 8 am")
    converse(relay, "Maya", "> have I taken my tablets \n < Nothing has been reported")
    converse(relay, "Maya", "> I've taken my tablets \n < Shall I check you in")


def test_a_dose_that_somebody_else_gives_is_still_hers(relay):
    Echo(relay, "Elena").say("I give Mum her tablets at 9 am every day", "yes")
    at(relay, 9, 30)
    Echo(relay, "Elena").say("I've given Mum her tablets", "yes")
    converse(relay, "Ruth", "> have I had my tablets \n < Elena reported … today at 9:30 am")


def test_the_part_of_the_day_picks_the_dose(relay, doses):
    at(relay, 17, 30)
    converse(
        relay,
        "Ruth",
        """
        > have I taken my morning tablets
        < Nobody has reported … today at 8 am
        > I had my tablets with breakfast
        < Shall I report … today at 8 am?
        > no
        > stop reminding me about my evening tablets
        < 8 pm … Is that right?
        """,
    )
    converse(
        relay,
        "Maya",
        """
        > has Mum taken her tablets
        < Which one
        > the morning one
        < Nobody has reported … today at 8 am
        """,
    )


def test_the_greeting_names_a_dose_that_is_due(relay, doses):
    at(relay, 8, 5)
    converse(
        relay,
        "Ruth",
        """
        > open Family Relay
        < You have not reported “take my tablets” today at 8 am.
        > I've taken my tablets
        > yes
        > what's waiting for me
        < 1 thing is waiting for you. You have not reported “take my tablets” yesterday at 8 pm.
        """,
    )


def test_a_dose_reported_while_a_check_in_is_overdue_leads_to_the_check_in(relay, doses):
    ruth = Echo(relay, "Ruth")
    expect_check_ins(relay, "Ruth", "9am", "Maya")
    at(relay, 10, 30)
    ruth.converse("""
        > I've taken my tablets
        > yes
        < Your check-in is overdue … Shall I check you in
        > yes
        = check_in
    """)


@pytest.mark.parametrize(
    "said",
    [
        "I take my tablets at 8 am and 8 pm every day",
        "I take my tablets twice a day at eight and eight",
        "I take my pills at eight in the morning and eight at night",
    ],
)
def test_two_doses_in_one_sentence_are_both_kept(relay, said):
    converse(
        relay,
        "Ruth",
        f"""
        > {said}
        < s” to your own tasks twice a day at 8 am and 8 pm
        """,
    )


def test_taking_tablets_does_not_put_collecting_them_into_a_waiting_plan(relay):
    Echo(relay, "Nora").say("I'm picking up my tablets at 9 pm today", "ten minutes", "yes")
    converse(relay, "Nora", "> I'm 25 minutes late \n > yes \n < needs your approval")
    converse(relay, "Nora", "> I've taken my tablets \n < Shall I check you in")
