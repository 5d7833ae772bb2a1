"""What families say in passing about a task or a day gets an answer, and never a new task."""

from tests.support.offering import add, make_helper
from tests.support.stories import hand_over, invite
from tests.support.voice import converse

SHOPPING = "do the shopping"
THURSDAY = "2027-03-11T17:00"


def test_reminding_someone_who_has_accepted_is_a_message(relay):
    hand_over(relay, SHOPPING, "Sam", "Priya", start=THURSDAY)
    converse(
        relay,
        "Priya",
        f"""
        > remind Sam about the shopping
        < already Sam's … A reminder about … {SHOPPING}
        > yes
        """,
    )
    relay.page("Priya").press("Approve", containing="A reminder about")
    assert any("A reminder about" in mail.text for mail in relay.mail("Sam"))


def test_adding_to_a_task_is_a_note_on_ones_own_and_a_message_about_anothers(relay):
    converse(relay, "Maya", "> add eggs to the shopping list\n< ask someone to get eggs")
    add(relay, "Arun", SHOPPING, THURSDAY)
    converse(relay, "Maya", "> add eggs to the shopping\n< Arun's … Please add eggs to")
    converse(relay, "Arun", f"> add eggs to the shopping\n< Note on “{SHOPPING}” … Add eggs")


def test_who_is_away_stays_private_and_working_late_lists_that_day(relay):
    add(relay, "Sam", SHOPPING, THURSDAY)
    converse(
        relay,
        "Sam",
        f"""
        > who's away next week
        < Days away are private … No task is marked as needing cover
        > is Eli away next week
        < Days away are private … Eli has no tasks
        > I'm working late on Thursday
        < “I'm out from five to eight on Thursday” … {SHOPPING}
        > I'm out from five to eight on Thursday
        < Thursday 11 March
        = get_household, propose_change
        """,
    )


def test_two_people_swap_by_naming_only_the_days(relay):
    add(relay, "Sam", SHOPPING, THURSDAY)
    add(relay, "Eli", "wash the car", "2027-03-12T17:00")
    said = "> swap Thursday for Friday with Eli"
    converse(relay, "Sam", f"{said}\n< Swap your “{SHOPPING}” … for Eli's “wash the car”")


def test_suggesting_another_day_is_a_counter_offer(relay):
    invite(relay, "get the milk", ["Sam"], "Priya", start=THURSDAY)
    converse(relay, "Sam", "> how about Friday for the milk\n< Offer to take … Friday … instead of")


def test_the_carer_is_whichever_paid_helper_has_something_overdue(relay):
    make_helper(relay, "Elena", by="Maya")
    hand_over(relay, "make lunch", "Elena", "Maya", start="2027-03-09T12:00")
    converse(relay, "Maya", "> Elena hasn't turned up\n< can't see an overdue task … say tell")
    relay.skip_to("2027-03-09T13:00-05:00")
    converse(relay, "Maya", "> the carer hasn't come\n< Elena has not reported “make lunch”")
