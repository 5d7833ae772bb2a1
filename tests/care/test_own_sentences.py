"""Sentences and requests that are approved once, and then sent by voice."""

import pytest

from mcp_bridge.language.nearness import Nearness, nearness
from mcp_bridge.skill.no_page import without_pages
from tests.care.helpers import expect_check_ins, give, ids, subjects, with_only_an_echo
from tests.support.voice import Echo

RING, MILK = "Please ring me when you have a minute", "Could someone get milk"


@pytest.fixture
def ruth(relay):
    echo = with_only_an_echo(relay, "Ruth")
    give(relay, "Ruth", "own_sentence", "Maya", "Arun", words=RING, daily_limit=1)
    give(relay, "Ruth", "own_request", "Maya", "Arun", words=MILK)
    give(relay, "Ruth", "to_ask", "Maya")
    return echo


@pytest.mark.parametrize(
    ("said", "approved", "expected"),
    [
        ("give me a call", RING, Nearness.SAME),
        ("we've run out of milk", MILK, Nearness.SAME),
        ("get milk and bread", MILK, Nearness.NEAR),
        ("get bread", MILK, Nearness.FAR),
        ("don't ring me", RING, Nearness.FAR),
        ("I'm on my way home", "I'm on my way", Nearness.NEAR),
        ("I'm not on my way", "I'm on my way", Nearness.FAR),
        ("I'm twenty minutes late", RING, Nearness.FAR),
    ],
)
def test_only_a_near_wording_is_near(said, approved, expected):
    assert nearness(said, approved) is expected


def test_a_near_wording_sends_exactly_the_approved_sentence_within_its_limit(relay, ruth):
    ruth.converse(
        f"""
        > tell Maya to ring me about the boiler
        < To Maya: “{RING}.” Shall I send it?
        = get_household, list_contacts
        > yes
        < on its way to Maya
        > please ring me when you have a minute
        < To Maya and Arun: “{RING}.”
        > yes
        < already sent that once today … not gone again
        """
    )

    (mail,) = [each for each in relay.mail("Maya") if RING in each.text]
    assert "boiler" not in mail.text
    assert not [each for each in subjects(relay, "Arun") if RING in each]


def test_her_request_is_a_real_one_and_she_hears_who_took_it(relay, ruth):
    ruth.converse(
        f"""
        > we're out of milk
        < Ask Maya and Arun: “{MILK}.” Shall I send it?
        ! dial
        > yes
        < Maya and Arun
        > can somebody pick up some milk
        > yes
        < already asked
        > stop
        """
    )
    relay.page("Arun").press("Accept", "get milk")

    ruth.converse("> open Family Relay\n< Arun has accepted … get milk\n! page")
    ruth.converse("> open Family Relay\n! Arun has accepted")


def test_she_hears_that_nobody_took_her_request(relay, ruth):
    ruth.say("could someone get milk", "yes", "stop")
    for name in ("Maya", "Arun"):
        relay.page(name).press("Decline", "get milk")

    ruth.converse("> what's on today\n< Nobody has taken this … get milk\n! page")

    ruth.converse("> could someone get milk\n> yes\n< I'm asking Maya and Arun")
    tasks = relay.call("Ruth", "get_household")["tasks"]
    assert [task["title"] for task in tasks if task["state"] == "open"].count("get milk") == 1


@pytest.mark.parametrize("said", ["tell Maya the roses are out", "ask Maya to prune the roses"])
def test_other_words_stay_a_draft_and_she_is_offered_the_fixed_sentence(relay, ruth, said):
    sentence = "Ruth has something to ask you; please ring her."

    ruth.converse(f"> {said}\n< haven't sent that … To Maya: “{sentence}”\n! page\n> yes\n> stop")

    assert sentence in subjects(relay, "Maya")
    assert not [each for each in relay.mail("Maya") if "roses" in each.text]
    assert "discard_draft" not in [tool for reply in ruth.replies for tool in reply.tools]


def test_nothing_that_she_says_sends_her_to_a_page(relay, ruth):
    for said in (
        "help",
        "what page",
        "approve it",
        "tell Jean hello",
        "can anyone get bread",
        "I'm running ten minutes late",
        "what's waiting",
        "stop telling Arun things",
        "stop telling Maya things",
        "tell Maya I'm all right",
    ):
        ruth.hang_up()
        ruth.say(said, "yes")

    for reply in ruth.replies:
        assert "page" not in reply.speech.lower()
        assert "card" not in reply.response["response"]
    assert "Alexa, call Maya" in ruth.replies[-2].speech


def test_she_can_still_pause_her_alerts_while_she_is_away(relay, ruth):
    expect_check_ins(relay, "Ruth", "9pm", "Maya")

    ruth.converse("> I'm at my sister's till Tuesday\n> yes\n< paused\n! page")

    assert relay.call("Ruth", "get_status")["paused_until"]


def test_somebodys_own_words_about_a_page_are_left_alone():
    said = (
        "To Maya: “Read your page. It's good.” Approve it on your page. They accept on their page."
    )

    assert without_pages(said) == "To Maya: “Read your page. It's good.” They accept on their page."


def test_a_sentence_that_follows_a_quotation_or_a_line_break_is_judged_alone():
    message = "From Maya: “Maya says, ‘I'm on my way.’”"

    assert without_pages(f"{message} Check your Family Relay page.") == message
    assert without_pages("Two\nlines. Open the People page.") == "Two\nlines."


def test_a_task_about_some_other_page_is_said_to_be_added(ruth):
    ruth.converse("> add a task to cut out the crossword page\n> yes\n< Added … crossword page")


@pytest.mark.parametrize("said", ["please ring me I feel dizzy", "I feel dizzy, please ring me"])
def test_asking_for_a_call_is_not_lost_in_a_check_in(ruth, said):
    ruth.converse(
        f"""
        > {said}
        > no
        < checked in … please ring her.” Shall I send it?
        > yes
        < on its way to Maya
        """
    )


def test_she_can_ask_what_became_of_her_request(ruth):
    ruth.say("could someone get milk", "yes", "stop")

    ruth.converse("> what happened about the milk\n< About “get milk” … Arun\n! Shall I send")


def test_a_driver_sends_an_approved_sentence_or_goes_on_to_the_usual_dialog(relay):
    maya = Echo(relay, "Maya")
    for words in ("I'm on my way", "I'm running late"):
        give(relay, "Maya", "own_sentence", "Arun", words=words)

    maya.converse(
        """
        > I'm running late
        < To Arun: “I'm running late.”
        > yes
        < on its way to Arun
        > tell Arun I'm on my way with the cake
        < To Arun: “I'm on my way.”
        > no
        < with the cake … your page
        > no
        > tell Sarah I'm on my way
        < your page
        """
    )

    assert [each for each in subjects(relay, "Arun") if "Maya says" in each] == [
        "Maya says, “I'm running late.”"
    ]


def test_a_sentence_goes_only_to_its_people_from_its_assistant_until_it_is_changed(relay, ruth):
    sentences = relay.call("Ruth", "get_household")["by_voice"]["sentences"]
    ring = next(each["id"] for each in sentences if each["text"] == RING)
    other = relay.new_token("Ruth", "Another assistant")

    assert relay.attempt_with(other, "send_sentence", sentence_id=ring).is_error
    assert relay.refused("Maya", "send_sentence", sentence_id=ring)["code"] == "not_found"
    to_sarah = relay.refused("Ruth", "send_sentence", sentence_id=ring, recipients=["Sarah"])
    assert to_sarah["code"] == "not_approved"

    form = relay.page("Ruth").get(f"/sharing/{ring}")
    page = form.press("Read it over", words="Do <i>come</i> round").press("Approve")
    assert "Do <i>come</i> round" in page.text
    assert RING not in page.text
    assert relay.refused("Ruth", "send_sentence", sentence_id=ring)["code"] == "not_found"


def test_a_bad_sentence_is_refused_with_its_cause_and_keeps_what_was_typed(relay):
    relay.token("Ruth")
    form = relay.page("Ruth").get("/sharing/own_request")
    for words, cause in {
        " ": "is empty",
        "Could someone please?": "says nothing",
        "milk " * 30: "Keep it to 120 characters",
        "I've fallen and I can't get up": "call for help",
    }.items():
        page = form.press("Read it over", words=words, recipients=ids(relay, "Ruth", ["Maya"]))
        assert cause in page.text
        assert page.element.select_one("[name=words]")["value"] == words
