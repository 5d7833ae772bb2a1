"""A helped set-up: trying Talk, a tablet, and reopening it with the member's code."""

import re
from dataclasses import dataclass
from datetime import timedelta

import pytest

from mcp_bridge.accounts.models import Account
from mcp_bridge.alexa.simulator.tokens import simulator_token
from mcp_bridge.coordinator import readmitting
from tests.support import family, notes
from tests.support.family import shown_link, signed_in_as
from tests.support.oauth import OAuthClient
from tests.support.pages import HttpBrowser
from tests.support.relay import Relay
from tests.support.voice import Echo


@pytest.fixture
def relay(request, start_relay):
    """An empty server. Only a test that must move the clock waits for one of its own."""
    if getattr(request, "param", None):
        with start_relay(seed=False) as own:
            yield own
    else:
        yield request.getfixturevalue("empty_relay")


moves_the_clock = pytest.mark.parametrize("relay", ["with a clock"], indirect=True)


@pytest.fixture
def dana(relay):
    """Dana's browser, in the middle of setting Ruth up."""
    browser = family.found(relay)
    browser.get(shown_link(family.add(browser, "Ruth").press("Help them"))).press("Start")
    return browser


@dataclass
class Together:
    relay: Relay
    dana: HttpBrowser
    echo: Echo

    def code(self):
        self.echo.hang_up()
        speech = self.echo.say("give me a set-up code", "yes").speech
        return "".join(re.findall(r"\d", speech)[:6])

    def reopen(self, code=None):
        page = self.dana.get(f"/people/{self.relay.member('Ruth').id}/help-again")
        return page.press("Reopen", code=self.code() if code is None else code)


@pytest.fixture
def together(relay, dana):
    """Ruth has an Echo, and has allowed Dana to reopen her set-up, which is finished."""
    token = OAuthClient.alexa(relay).link(dana)["access_token"]
    dana.get("/helping").press("Allow it").press("Finish")
    return Together(relay, dana, Echo(relay, "Ruth", token=token, recognised=False))


def test_finishing_with_nothing_linked_warns_first(dana):
    warning = dana.get("/helping").press("Finish")

    assert "no Echo linked and no device signed in" in warning.text
    assert dana.get("/helping").press("Finish").press("Finish anyway").status == 200
    assert signed_in_as(dana) == "Dana"


def test_her_own_tablet_stays_signed_in_and_gives_a_code(relay, dana):
    link = shown_link(dana.get("/helping").press("Allow it").press("Sign in their tablet"))
    assert "Dana is signed in here, and will be signed out" in dana.get(link).text
    tablet = relay.browser()
    tablet.get(link).press("Sign in")

    assert "is finished" in dana.get("/helping").press("Finish").text
    assert (signed_in_as(tablet), signed_in_as(dana)) == ("Ruth", "Dana")
    assert relay.browser().get(link).status == 410
    assert "Dana left a device signed in as Ruth" in dana.get("/history").text
    code = re.search(r"code is (\d+ \d+)", tablet.get("/account").press("Show a code").text)[1]
    assert "Help again" in dana.get("/people").text
    assert "Dana is helping Ruth" in Together(relay, dana, None).reopen(code).text

    tablet.get("/account").press("Stop allowing it")
    assert "set-up is over" in dana.get("/sharing").text


def test_a_link_for_a_tablet_ends_with_the_set_up(relay, dana):
    link = shown_link(dana.get("/helping").press("Sign in their tablet"))
    dana.get("/helping").press("Finish").press("Finish anyway")
    assert relay.browser().get(link).status == 404


def test_talk_answers_while_helping_but_shows_nothing_private(relay, together):
    together.echo.say("check in for me, slept like a walrus")
    relay.call("Ruth", "create_handoff", title="buy a secret present", recipients=["Dana"])
    relay.page("Ruth").get("/talk").press("Send", text="tell Dana the biscuits are hidden")
    together.reopen()
    talk = together.dana.get("/talk")

    for sentence in (
        *("open Family Relay", "say that again", "have I checked in", "what's waiting", "yes"),
        *("read my messages", "let Dana know how I'm doing", "have I taken my tablets"),
        *("what have you told Dana", "give me a set-up code", "yes", "check in for me"),
    ):
        talk = talk.press("Send", text=sentence)

    assert "You're checked in" in talk.text
    assert "That is private, so not while Dana is helping" in talk.text
    assert not re.search("walrus|secret present|biscuits|The code is", talk.text)


def test_a_helper_is_not_given_the_note_on_an_answer_to_her(relay, together):
    ben = family.join(relay, together.dana, "Ben")
    request = relay.call("Ruth", "create_handoff", title="get stamps", recipients=["Ben"])
    relay.call("Ruth", "request_approval", proposal_ids=[request["proposal_id"]])
    relay.page("Ruth").press("Approve", "get stamps")
    ben.press("Decline", "get stamps", note="I have a job interview")
    together.reopen()
    with relay.services.db.write() as session:
        token = simulator_token(session, relay.member("Ruth").id, with_help=True)

    assert "interview" in str(relay.call("Ruth", "get_household"))
    with_help = str(relay.attempt_with(token, "get_household").data)
    assert "get stamps" in with_help
    assert "interview" not in with_help


def test_she_hears_of_a_reopening_and_what_it_changed(relay, together):
    together.reopen()
    together.dana.get("/sharing/time").press("Save", deadline="10am")
    together.dana.get("/sharing/all_right").press(
        "Read it over",
        recipients=relay.member("Dana").id,
        assistants=together.dana.get("/sharing/all_right").element.find(
            "input", {"name": "assistants"}
        )["value"],
    ).press("Approve")
    together.dana.get("/helping").press("Finish")

    together.echo.hang_up()
    together.echo.converse(
        """
        > open Family Relay
        < Dana reopened your set-up … 10 … Dana can be told … stop Dana changing my set-up
        ! Drafted
        """
    )
    assert "Dana reopened Ruth's set-up" in together.dana.get("/history").text


@moves_the_clock
def test_she_hears_of_a_reopening_that_nobody_finished(relay, together):
    together.reopen()
    relay.skip(61)

    together.echo.converse("> read my messages\n< Dana reopened your set-up … Nothing was changed")
    assert "set-up is over" in together.dana.get("/sharing").text


def test_a_reopened_set_up_adds_no_credential_and_reads_nothing_private(relay, together):
    dana = together.dana
    assert "Sign in their tablet" not in together.reopen().text

    assert dana.get(OAuthClient.alexa(relay).consent_path(), allow_redirects=False).status == 403
    assert "Only the first set-up" in dana.submit("/helping/tablet").text
    for path in ("/check-ins", "/history", "/approvals", "/account"):
        assert dana.get(path).status == 403, path
    assert dana.submit("/account/set-up-code").status == 403


def test_a_helper_cannot_open_earlier_notes_to_themselves(relay, together):
    family.join(relay, together.dana, "Ben")
    notes.agree(relay, "Ruth", "Ben")
    notes.keep(relay, "Ben", "Ruth's new tablet is the blue one")
    together.reopen()

    form = together.dana.get("/notes/about-me")
    assert "cannot be added" in form.press("Read it over", readers=relay.member("Dana").id).text


def test_a_code_works_once_for_ten_minutes_and_guesses_run_out(relay, together, age):
    assert "Enter the 6 digits" in together.reopen("١٢٣").text
    code = together.code()
    together.reopen(code).press("Finish")
    assert "wrong, used or too old" in together.reopen(code).text

    code = together.code()
    age(relay, Account.code_expires_at, minutes=10)
    for _ in range(3):
        assert "wrong, used or too old" in together.reopen(code).text
    assert "5 tries in an hour" in together.reopen().text
    together.code(), together.code()
    assert "5 codes in an hour" in together.echo.say("give me a set-up code", "yes").speech


def test_a_code_is_no_use_to_anybody_else_and_only_her_echo_gets_one(relay, together):
    ben = family.join(relay, together.dana, "Ben", role="organiser")
    path = f"/people/{relay.member('Ruth').id}/help-again"

    assert "has not allowed you" in ben.submit(path, code=together.code()).text
    assert relay.refused("Ruth", "give_set_up_code")["code"] == "voice_only"
    together.echo.converse("> this is Dana, give me a set-up code\n< not Dana\n> yes\n! code is")
    refusal = relay.attempt_with(together.echo.speaker.token, "give_set_up_code")
    assert refusal.data["code"] == "visitor"


def test_she_ends_the_permission_by_voice_even_while_it_is_in_use(relay, together):
    together.reopen()

    together.echo.converse(
        """
        > stop Dana changing my set-up
        < Stop Dana reopening your set-up … Is that right?
        > yes
        < Dana can no longer reopen your set-up
        > give me a set-up code
        < Nobody is allowed
        """
    )
    assert "set-up is over" in together.dana.get("/sharing").text
    assert "Help again" not in together.dana.get("/people").text
    assert "no longer reopen" in relay.mail("Dana")[-1].subject


def test_a_restore_ends_the_permission(relay, together):
    home = relay.member("Ruth").household_id
    relay.services.store.change_by_clock(home, lambda act: readmitting.hold_everyone(act, act.now))
    assert relay.member("Ruth").reopener_id is None


@moves_the_clock
def test_the_warnings_before_sharing_lapses_point_to_reopening(relay, together):
    together.reopen()
    form = together.dana.get("/sharing/help")
    echo = form.element.find("input", {"name": "assistants"})["value"]
    soon = relay.services.clock.now().date() + timedelta(days=5)
    chosen = {"recipients": relay.member("Dana").id, "assistants": echo, "last_day": str(soon)}
    form.press("Read it over", **chosen).press("Approve")
    together.dana.get("/helping").press("Finish")

    relay.skip(3 * 24 * 60)

    together.echo.converse("> check in\n< ask Dana to renew it with you … give me a set-up code")
    assert "press “Help again” beside Ruth" in relay.mail("Dana")[-1].text
