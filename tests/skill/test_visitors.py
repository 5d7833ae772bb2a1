"""Somebody else at Ruth's Echo is taken neither for her nor, on their word, for themselves."""

from dataclasses import replace
from datetime import UTC, datetime

import pytest

from mcp_bridge.language.meaning import Context, Kind, Meaning, Need
from mcp_bridge.language.names import KnownPerson
from mcp_bridge.language.reading import read
from tests.care.helpers import expect_check_ins, give
from tests.support.voice import Echo, converse

PEOPLE = (KnownPerson("Ruth", ("Mum",)), KnownPerson("Elena"), KnownPerson("Sam"))
AT_RUTHS = Context(datetime(2027, 3, 8, 9, tzinfo=UTC), PEOPLE, "Ruth")


@pytest.mark.parametrize(
    ("sentence", "name"),
    [
        *(
            (each, "Elena")
            for each in (
                *("this is Elena", "it's Elena here, I've given her her tablets", "Elena here"),
                *("hello, it's Elena", "I'm Elena, the carer", "Elena speaking", "it's only Elena"),
                *("good morning this is Elena checking in", "my name is Elena", "it's me, Elena"),
                *("this is Elena, who's coming today", "it's Elena here on Ruth's Echo"),
                "this is Elena calling to say she's fine",
            )
        ),
        ("this is Grace, I've picked up the prescription", "Grace"),
        ("my name is grace", "grace"),
        ("it's the district nurse here", "the district nurse"),
        ("this is Ruth's carer", "Ruth's carer"),
        ("I'm not Ruth", "somebody else"),
        *((each, "Ruth") for each in ("this is Ruth", "it's Mum again", "no, this is Ruth")),
        *(
            (each, None)
            for each in (
                *("it's Sam's turn", "it's Sam who has the clinic", "this is silly", "I'm here"),
                *("it's cold here", "is Elena here", "it's Sam taking me today", "it's Monday"),
                *("tell Sam this is Elena", "it's not Sam", "this is Tuesday", "it's me, all okay"),
                *("it's the nurse at three", "it's the doctor tomorrow", "Sam here on Friday"),
            )
        ),
    ],
)
def test_only_an_introduction_names_the_speaker(sentence, name):
    assert read(sentence, AT_RUTHS).introduced_as == name


def test_a_name_that_answers_a_question_introduces_nobody():
    asking = replace(AT_RUTHS, previous=Meaning(Kind.ASK, title="get milk"), asked=Need.PERSON)
    assert read("it's Elena", asking).introduced_as is None


def checked_in(relay, name):
    return relay.call(name, "get_status")["last_check_in"] is not None


def test_nothing_is_recorded_or_read_out_until_ruth_says_that_she_is_back(relay):
    echo = Echo(relay, "Ruth")
    echo.converse(
        """
        > remind me to take the morning meds
        > this is Elena
        < acting as Ruth, not Elena … your own voice profile … Talk … say: this is Ruth
        > yes
        ! morning meds
        """
    )
    for sentence in ("I'm fine", "I've taken my tablets", "I can't come today", "any messages"):
        echo.hang_up()
        assert "nothing was recorded or read out" in echo.say(sentence).speech
        assert set(echo.replies[-1].tools) <= {"get_household", "note_speaker"}
    assert "not Elena" in echo.say("open Family Relay").speech
    assert "not Elena" not in echo.say("who's coming today").speech
    assert not any(checked_in(relay, name) for name in ("Ruth", "Elena"))

    echo.converse("> this is Ruth\n< Shall I check you in now?\n> yes\n< You're checked in")


def test_a_visit_lapses_after_an_hour(relay):
    converse(relay, "Ruth", "> it's Elena here, I've given her her tablets\n< not Elena")
    relay.skip(61)
    converse(relay, "Ruth", "> I'm fine\n< You're checked in")


def test_a_visitor_s_cry_for_help_is_answered_and_passed_on(relay):
    echo = Echo(relay, "Ruth")
    give(relay, "Ruth", "help", "Sarah")
    echo.converse("> this is Elena\n> call an ambulance\n< Dial … trying to let Sarah know")
    echo.converse("> it's Elena, she's fallen and can't get up\n< dial")


def test_an_alert_waits_for_the_visit_and_says_that_a_check_in_was_turned_away(relay):
    expect_check_ins(relay, "Ruth", "9pm", "Sarah")
    zone = relay.member("Ruth").zone
    evening = relay.services.clock.now().astimezone(zone).replace(hour=20, minute=50)
    relay.skip_to(evening.isoformat())
    converse(relay, "Ruth", "> this is Elena\n> check in for me\n< say: this is Ruth")
    before = len(relay.mail("Sarah"))

    relay.skip(15), relay.skip(75)
    assert len(relay.mail("Sarah")) == before
    relay.skip(40)
    assert "took a check-in for a visitor's" in relay.mail("Sarah")[-1].text


def test_a_voice_profile_is_asked_about_once_and_then_known(relay):
    asks = "> I'm fine\n< Is that Ruth?\n"
    converse(relay, "Ruth", asks + "> no\n< your own voice profile", voice="elena")
    converse(relay, "Ruth", "> this is Ruth\n< Ruth", recognised=False)
    converse(relay, "Ruth", "> I'm fine\n< nothing was recorded", voice="elena")
    assert not checked_in(relay, "Ruth")

    converse(relay, "Ruth", asks + "> yes\n< You're checked in", voice="ruth")
    converse(relay, "Ruth", "> I'm fine\n< You're checked in", voice="ruth")


def test_another_voice_cannot_confirm_what_was_read_back_to_ruth(relay):
    echo = Echo(relay, "Ruth", voice="ruth")
    echo.say("this is Ruth", "remind me to water the ferns")
    echo.speaker = replace(echo.speaker, voice="elena")
    assert "add_task" not in echo.say("yes").tools


def test_no_other_assistant_can_say_who_is_at_the_echo(relay):
    assert relay.refused("Ruth", "note_speaker", visitor="Elena")["code"] == "voice_only"
