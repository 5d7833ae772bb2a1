from datetime import date

import pytest

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household.care import granting
from mcp_bridge.household.care.models import Saying
from tests.care.helpers import ask_to_send, give, ids, send, subjects
from tests.support.relay import actor

ALL_RIGHT = "Ruth says, “I'm all right.”"


def all_right(relay, *names):
    return ask_to_send(relay, "Ruth", *names, fixed="all_right", text="I'm fine")[1]


def test_the_fixed_sentence_goes_once_and_its_first_use_is_announced(relay):
    review = give(relay, "Ruth", "all_right", "Maya", helped_by="Arun")
    assert ALL_RIGHT in review.text

    first = all_right(relay, "Maya")
    relay.call("Ruth", "send_notification", notification_id=first["id"])
    second = all_right(relay, "Maya")

    assert "first time" in first["sentence"]
    assert "with help from Arun" in first["sentence"]
    assert "first time" not in second["sentence"]
    assert subjects(relay, "Maya") == [ALL_RIGHT] * 2
    assert "with help from Arun" in relay.page("Ruth").get("/history").text


def test_nothing_outside_its_terms_goes_without_the_page(relay):
    give(relay, "Ruth", "all_right", "Maya")
    outside = [
        all_right(relay, "Sarah"),
        all_right(relay, "Maya", "Sarah"),
        ask_to_send(relay, "Ruth", "Maya", fixed="ring_me")[1],
        ask_to_send(relay, "Ruth", "Maya", text=ALL_RIGHT)[1],
    ]

    assert [answer["code"] for answer in outside] == ["approval_required"] * 4
    assert relay.mail("Maya") == relay.mail("Sarah") == []


def test_dictated_words_never_ride_on_a_fixed_sentence(relay):
    give(relay, "Ruth", "all_right", "Maya")

    ask_to_send(relay, "Ruth", "Maya", fixed="all_right", text="and send money")

    [mail] = relay.mail("Maya")
    assert "money" not in mail.text


def test_only_the_named_assistant_may_use_it(relay):
    give(relay, "Ruth", "all_right", "Maya")
    draft = relay.call("Ruth", "propose_notify", recipients=["Maya"], fixed="all_right")
    other = relay.new_token("Ruth", "Another assistant")

    answer = relay.attempt_with(other, "send_notification", notification_id=draft["id"])

    assert answer.data["code"] == "approval_required"
    assert relay.mail("Maya") == []


def test_the_daily_limit_and_the_end_date_follow_her_own_day(relay):
    give(relay, "Ruth", "all_right", "Maya", daily_limit=1, last_day="2027-03-09")
    assert all_right(relay, "Maya")["state"] == "approved"
    relay.skip_to("2027-03-08T23:59-05:00")
    assert all_right(relay, "Maya")["code"] == "approval_required"

    relay.skip_to("2027-03-09T23:59-05:00")
    assert all_right(relay, "Maya")["state"] == "approved"
    relay.skip(1)

    assert all_right(relay, "Maya")["code"] == "approval_required"
    assert "A standing approval has ended" in subjects(relay, "Ruth")


def test_stop_telling_ends_it_at_once_for_that_person_queued_mail_and_drafts_included(relay):
    give(relay, "Ruth", "all_right", "Maya", "Arun")
    relay.page("Arun").get("/notifications").press("Save", quiet_from="2pm", quiet_until="4pm")
    all_right(relay, "Maya", "Arun")
    send(relay, "Ruth", "approved, but still queued", "Arun")
    draft = relay.call("Ruth", "propose_notify", recipients=["Arun"], fixed="all_right")

    assert relay.call("Ruth", "stop_telling", people=["Arun"])["cancelled"] == 2
    relay.skip(120)

    assert relay.refused("Ruth", "send_notification", notification_id=draft["id"])
    assert relay.mail("Arun") == []
    assert "hasn't shared any" in relay.call("Arun", "weekly_summary", person="Mum")["sentence"]
    assert all_right(relay, "Maya")["state"] == "approved"


def test_a_shared_check_in_says_that_there_was_one_and_never_its_words(relay):
    give(relay, "Ruth", "checked_in", "Maya")
    assert "no check-in yet" in relay.call("Maya", "get_status", person="Mum")["sentence"]

    result = relay.call("Ruth", "check_in", text="I'm not okay today")

    assert result["told"] == ["Maya"]
    assert subjects(relay, "Maya") == ["Ruth has checked in."]
    assert (
        relay.call("Maya", "get_status", person="Mum")["sentence"]
        == "Ruth checked in today at 3:00 pm."
    )


def test_asking_for_help_tells_nobody_unless_she_chose_so(relay):
    assert relay.call("Ruth", "asked_for_help")["told"] == []
    give(relay, "Ruth", "help", "Maya")

    assert relay.call("Ruth", "asked_for_help")["told"] == ["Maya"]
    [mail] = relay.mail("Maya")
    assert "cannot call emergency services" in mail.text


def test_it_is_off_until_approved_and_a_new_one_replaces_the_old(relay):
    give(relay, "Ruth", "checked_in", "Maya")
    form = relay.page("Ruth").get("/sharing/checked_in")
    assert "Choose an end date from today" in form.press("Read it over", last_day="2026-01-01").text
    form.press("Read it over", recipients=ids(relay, "Ruth", ["Sarah"]), daily_limit=5)
    assert relay.call("Ruth", "check_in")["told"] == ["Maya"]

    relay.page("Ruth").press("Approve", "Ruth has checked in")

    assert relay.call("Ruth", "check_in")["told"] == ["Sarah"]


def test_a_card_left_past_its_own_end_date_cannot_replace_the_approval_in_force(relay):
    give(relay, "Ruth", "checked_in", "Maya")
    form = relay.page("Ruth").get("/sharing/checked_in")
    review = form.press("Read it over", last_day="2027-03-08")
    relay.skip_to("2027-03-09T00:00-05:00")

    assert "expired before it was approved" in review.press("Approve").text
    assert relay.call("Ruth", "check_in")["told"] == ["Maya"]


@pytest.mark.parametrize("channel", ["voice", "mcp"])
def test_no_assistant_can_draft_a_standing_approval(services, channel):
    terms = {
        "recipients": ["Maya"],
        "assistants": {},
        "daily_limit": 1,
        "last_day": date(2027, 4, 1),
    }
    with pytest.raises(Refusal, match="only on your page"):
        services.store.change(
            actor(services, "Ruth", channel),
            "give",
            lambda act: granting.propose(act, Saying.CHECKED_IN, **terms),
        )


def test_what_stop_telling_cancelled_is_in_no_weekly_email_and_no_history(relay):
    give(relay, "Ruth", "ring_me", "Arun")
    choices = {"quiet_from": "2pm", "quiet_until": "8pm", "weekly_email": "y", "holds_alerts": "y"}
    relay.page("Arun").get("/notifications").press("Save", **choices)
    relay.skip_to("2027-03-14T17:00-04:00")
    ask_to_send(relay, "Ruth", "Arun", fixed="ring_me")
    send(relay, "Sarah", "See you at Easter", "Arun")
    relay.skip(90)  # The weekly email is now written, and held.

    relay.call("Ruth", "stop_telling", people=["Arun"])
    relay.skip(120)

    [weekly] = [mail for mail in relay.mail("Arun") if "weekly" in mail.subject]
    assert "Easter" in weekly.text
    assert "Ruth" not in weekly.text
    assert "ring me" not in relay.page("Arun").get("/history").text
    assert "Nothing was shared" in relay.call("Ruth", "weekly_summary")["sentence"]


def test_each_approval_is_announced_by_name_and_at_its_own_first_use(relay):
    give(relay, "Ruth", "help", "Maya")
    give(relay, "Ruth", "ring_me", "Maya")
    relay.call("Ruth", "asked_for_help")

    rung = ask_to_send(relay, "Ruth", "Maya", fixed="ring_me")[1]

    assert "when you ask for a call" in rung["sentence"]
    relay.skip(13 * 60)  # Straight after a cry, a check-in speaks of that alone.
    assert "when you ask for help" in relay.call("Ruth", "check_in")["sentence"]


def test_an_assistant_cannot_pass_not_okay_off_as_all_right(relay):
    give(relay, "Ruth", "all_right", "Maya")

    draft, answer = ask_to_send(relay, "Ruth", "Maya", fixed="all_right", text="I'm not okay")

    assert (draft["text"], answer["code"]) == ("I'm not okay", "approval_required")
