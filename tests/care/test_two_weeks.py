"""Ruth is set up in the browser with no email, and then lives for two weeks by voice alone."""

import pytest

from mcp_bridge.accounts import tokens
from mcp_bridge.alexa.simulator.reminders import Reminders
from tests.care.helpers import send, subjects
from tests.support import family
from tests.support.voice import Echo

DAY = 24 * 60


def set_up_with_help(relay, dana):
    dana.get(family.shown_link(family.add(dana, "Ruth").press("Help them"))).press("Start")
    echo = Echo(relay, "Ruth", recognised=False, reminders=Reminders(relay.services.clock.now))
    assistant = tokens.verify(relay.services.db, echo.speaker.token).assistant_id
    chosen = {"recipients": relay.member("Dana").id, "assistants": assistant}
    for kind, words in {
        "to_ask": "",
        "own_sentence": "Please ring me when you have a minute",
        "own_request": "Could someone get milk",
    }.items():
        dana.get(f"/sharing/{kind}").press("Read it over", words=words, **chosen).press("Approve")
    dana.get("/").press("Finish").press("Finish anyway")  # This Echo was not linked by Amazon.
    return echo


@pytest.fixture
def relay(start_relay):
    with start_relay(seed=False) as relay:
        yield relay


def test_nothing_that_she_says_or_is_sent_ends_in_silence(relay):
    dana = family.found(relay)
    ruth = set_up_with_help(relay, dana)

    def later(days, transcript):
        relay.skip(days * DAY)
        ruth.hang_up()
        ruth.converse(transcript)

    ruth.converse(
        """
        > I take my tablets at 9 am and 9 pm every day
        > yes
        < Shall I set that reminder?
        > yes
        > yes
        > I approve
        < I'll remind you every day … only the first
        > remind me about my tablets
        > yes
        > yes
        < I'll remind you every day
        > we're out of milk
        > yes
        < I'm asking Dana
        """
    )
    dana.press("Accept", "get milk")
    send(relay, "Dana", "See you on Sunday", "Ruth")
    later(1, "> .silence\n< tablets … tablets\n> check in\n< Dana has accepted … Shall I read")
    ruth.converse("> yes\n< From Dana, yesterday … See you on Sunday")
    later(
        3, "> can someone fix the tap\n< haven't sent that … something to ask\n> yes\n< on its way"
    )
    later(4, "> could someone get milk\n> yes\n< I'm asking Dana")
    later(3, "> open Family Relay\n< did not answer")
    later(3, "> ask Dana to give me a call\n> yes\n< on its way to Dana")

    mail = subjects(relay, "Dana")
    assert "Ruth has not heard your message yet" in mail
    assert "Ruth has something to ask you; please ring her." in mail
    assert "Ruth says, “Please ring me when you have a minute.”" in mail
    assert not [reply.speech for reply in ruth.replies if "page" in reply.speech]
