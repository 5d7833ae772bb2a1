"""The family's notes, by voice."""

import pytest

from tests.care.helpers import with_only_an_echo
from tests.support.notes import LADDER, TABLET, agree, keep, texts
from tests.support.stories import CLINIC
from tests.support.voice import converse

REMARK = "they've doubled her water tablet"


def test_a_spoken_note_waits_for_approval_and_can_then_be_heard_and_tidied(relay):
    converse(
        relay,
        "Priya",
        f"""
        > make a note that {LADDER}
        < Note: “{LADDER}.” … for the family to read. Shall I put it on your page to approve?
        > yes
        < Nobody can read it until you do
        > read the notes
        < I found no notes
        """,
    )
    relay.page("Priya").press("Approve", LADDER)
    converse(
        relay,
        "Priya",
        f"""
        > what do the notes say about the ladder
        < you noted: “{LADDER}.”
        > pin that note
        > yes
        < The note is pinned
        > what's pinned
        < {LADDER}
        > change the note about the ladder to say the ladder is in the garage
        < Replace your note, “{LADDER}.” The new words: “the ladder is in the garage.”
        > no
        = discard_draft
        > delete the ladder note
        < Erase your note, “{LADDER}.”
        > yes
        < The note is removed
        """,
    )


@pytest.mark.parametrize("join", [", ", " ", " and "])
def test_words_after_a_report_are_offered_as_a_note_on_its_task(relay, join):
    agree(relay, "Ruth", "Maya", "Sarah")
    converse(
        relay,
        "Maya",
        f"""
        > I took Mum to the clinic{join}{REMARK}
        < Report that you, Maya, have done “{CLINIC}”
        > yes
        < You also said: “{REMARK}.” It would be a note about Ruth, for Ruth, Sarah and you
        > yes
        < waiting for you to approve
        """,
    )
    relay.page("Maya").press("Approve", REMARK)
    (note,) = relay.call("Sarah", "list_notes")["notes"]
    assert (note["text"], note["task"], note["about"]) == (REMARK, CLINIC, ["Ruth"])


def test_with_no_task_and_no_consent_a_carers_words_can_still_go_as_a_message(relay):
    converse(
        relay,
        "Elena",
        f"""
        > I took Mum to the clinic, {REMARK}
        < Nothing was recorded … Ruth has not agreed … as a message instead. To Maya: … {REMARK}
        > yes
        """,
    )
    relay.page("Elena").press("Approve", REMARK)
    assert REMARK in relay.call("Maya", "list_messages")["messages"][0]["text"]


def test_lateness_after_a_report_is_a_second_request_and_no_note(relay):
    converse(
        relay,
        "Maya",
        """
        > I took Mum to the clinic, Arun will be twenty minutes late
        > yes
        < You also said “Arun will be twenty minutes late”. Shall I go on to that?
        """,
    )


@pytest.mark.parametrize("opening", ["I took Mum to the clinic,", "make a note that"])
def test_a_cry_for_help_is_heard_before_any_note(relay, opening):
    converse(relay, "Maya", f"> {opening} she can't breathe \n < dial \n ! note")


def test_someone_with_only_an_echo_hears_the_notes_about_her_and_ends_them(relay):
    agree(relay, "Ruth", "Maya", "Elena")
    keep(relay, "Elena", TABLET)
    with_only_an_echo(relay, "Ruth").converse(
        f"""
        > what have people written about me
        < Elena noted, about you: “{TABLET}.”
        > who can read the notes about me
        < Maya and Elena may keep and read notes about you
        ! page
        > make a note that {LADDER}
        < I haven't sent that
        ! page
        > stop Elena reading the notes about me
        < Maya may keep and read
        > stop keeping notes about me
        < erase the ones that there are
        > yes
        < are erased
        """
    )
    assert texts(relay, "Maya") == []


def test_whats_new_goes_three_at_a_time_and_what_was_not_heard_stays_new(relay):
    for word in ("one", "two", "three", "<speak>four & more"):
        keep(relay, "Priya", f"box {word}")
    converse(
        relay,
        "Sam",
        """
        > what's new since I last looked
        < 4 notes … box one … box two … box three … Do you want to hear more?
        > no
        > what's new
        < Since you last looked: 1 note … box <speak>four & more
        > what's new
        < no new notes or visits
        > read the notes
        < four … three … two … more?
        > more
        < box one
        """,
    )
