"""Messages and news, heard on an Echo."""

from tests.care.helpers import send, subjects, with_only_an_echo
from tests.support.voice import Echo, converse


def last_shared(relay, name):
    return relay.call(name, "list_shared")["shared"][0]


def test_she_hears_a_message_with_who_and_when_and_its_sender_sees_heard(relay):
    ruth = with_only_an_echo(relay, "Ruth")
    converse(relay, "Maya", "> tell Mum hello\n< Ruth has only an Echo … No light\n> no")
    send(relay, "Maya", "M&S had <b>no</b> figs. See your page of “recipes”", "Ruth")
    assert last_shared(relay, "Maya")["detail"] == "waiting to be heard on their Echo"

    ruth.converse(
        """
        > open Family Relay
        < You have 1 new message. Shall I read your new message?
        > yes
        < From Maya, today at 3 pm: “M&S had <b>no</b> figs. See your page of ‘recipes’
        > have I got any messages
        < no new messages. The latest was this. From Maya
        """
    )

    assert last_shared(relay, "Maya")["state"] == "heard"
    assert "Their Echo has read it out" in relay.page("Maya").get("/check-ins").text
    converse(relay, "Maya", "> did Mum get my message\n< read out … can't tell who was listening")
    relay.skip(13 * 60)
    assert not [each for each in subjects(relay, "Maya") if "not heard" in each]


def test_only_what_was_read_out_counts_as_heard(relay):
    ruth = with_only_an_echo(relay, "Ruth")
    for text in ("one", "two", "three", "four " * 199):
        send(relay, "Maya", text.strip(), "Ruth")

    ruth.converse("> read my messages\n< 4 new … One … Two … Three … more?\n! four\n> no")
    assert last_shared(relay, "Maya")["state"] == "queued"
    assert relay.call("Ruth", "list_messages")["messages"][0]["new"]
    assert relay.refused("Ruth", "mark_heard", ids=[])["code"] == "voice_only"

    ruth.converse("> any messages from Arun\n< no messages from Arun\n> any messages\n< Four four")
    assert last_shared(relay, "Maya")["state"] == "heard"


def test_a_sender_is_told_when_a_message_stays_unheard(relay):
    with_only_an_echo(relay, "Ruth")
    send(relay, "Maya", "the roses are out", "Ruth")

    relay.skip(12 * 60 + 1)

    assert "Ruth has not heard your message yet" in subjects(relay, "Maya")


def test_anyone_hears_approved_messages_and_nobody_hears_a_draft(relay):
    send(relay, "Maya", "first", "Arun")
    send(relay, "Sarah", "second", "Arun")
    relay.call("Maya", "propose_notify", recipients=["Arun"], text="unapproved")

    listed = relay.call("Arun", "list_messages")["messages"]

    assert [(m["author"], m["text"]) for m in listed] == [("Sarah", "second"), ("Maya", "first")]
    assert relay.call("Elena", "list_messages")["messages"] == []
    Echo(relay, "Arun").converse(
        "> open Family Relay\n< 2 new messages\n> read my messages\n< From Maya … From Sarah"
    )


def test_a_request_to_her_is_heard_without_sending_her_to_a_page(relay):
    ruth = with_only_an_echo(relay, "Ruth")
    converse(relay, "Maya", "> ask Mum to water the plants\n> yes")
    relay.page("Maya").press("Approve")

    ruth.converse(
        """
        > check in
        < checked in … Maya is asking whether you can do this: “water the plants
        ! page
        > I accept
        < can't accept for you … Alexa, call Maya
        ! page
        """
    )
