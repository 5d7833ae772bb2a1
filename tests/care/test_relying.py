"""Nobody goes on counting on an alert that will not come."""

import pytest

from mcp_bridge.household import store
from mcp_bridge.household.care import after_restore
from tests.care.helpers import expect_check_ins, give, hold_alerts, invite, send, subjects
from tests.support.oauth import OAuthClient

ON_HOLD = "Alerts and updates about Ruth are on hold until Ruth confirms them."
UNLINKED = "You will not be told if Ruth asks for help, until an Echo is linked and chosen again."


def agreed_contact(relay, name):
    link = invite(relay, "Ruth", name)
    relay.browser().get(link).press("Yes, I agree")
    return link


def unlink(relay, assistant):
    account = relay.page("Ruth").get("/account").element
    button = account.find("button", attrs={"aria-label": f"Unlink: {assistant}"})
    relay.page("Ruth").submit(button.find_parent("form")["action"])


def restore(relay):
    household = store.system(relay.member("Ruth").household_id)
    relay.services.store.change(household, "restore", after_restore.hold_sharing)


def test_she_learns_once_that_a_contact_holds_alerts_and_her_page_keeps_saying_so(relay):
    link = agreed_contact(relay, "Jean")
    give(relay, "Ruth", "help", "Jean")

    for _ in range(2):
        hold_alerts(relay.browser().get(link), "10pm", "7am")

    held = "alerts from 10:00 pm to 7:00 am"
    assert subjects(relay, "Ruth") == ["Jean holds alerts during quiet hours"]
    assert held in relay.page("Ruth").get("/").text
    assert [held in relay.call("Ruth", "check_in")["sentence"] for _ in range(2)] == [True, False]
    assert held in relay.page("Ruth").get("/sharing").text


def test_the_card_says_that_somebody_already_holds_alerts(relay):
    hold_alerts(relay.page("Maya").get("/notifications"), "10pm", "7am")

    assert "Maya holds alerts from 10:00 pm" in give(relay, "Ruth", "help", "Maya").text
    assert subjects(relay, "Ruth") == []


def test_an_approval_runs_for_the_longest_term_and_change_keeps_a_chosen_date(relay):
    assert "8 March 2028" in give(relay, "Ruth", "help", "Maya").text

    review = give(relay, "Ruth", "help", "Maya", last_day="2027-12-31")
    draft = relay.page("Ruth").get("/sharing/help").press("Read it over", last_day="2027-11-30")
    back = relay.page("Ruth").get(draft.element.find("a", string="Change")["href"])

    assert "31 December" in review.text
    form = relay.page("Ruth").get("/sharing/help")
    assert form.element.find(id="last_day")["value"] == "2027-12-31"
    assert back.element.find(id="last_day")["value"] == "2027-11-30"


def test_both_sides_are_warned_two_weeks_and_three_days_before_the_end(relay):
    for saying in ("help", "all_right"):
        give(relay, "Ruth", saying, "Sarah", last_day="2027-03-31")
    hers = "Your standing approvals end on Wednesday 31 March"
    theirs = "After Wednesday 31 March you will no longer be told if Ruth asks for help."

    for moment, count in [("16T23:00", 0), ("17T09:00", 1), ("27T23:00", 1), ("28T09:00", 2)]:
        relay.skip_to(f"2027-03-{moment}-04:00")
        assert subjects(relay, "Ruth") == [hers] * count
        assert subjects(relay, "Sarah") == [theirs] * count
    assert "end on Wednesday 31 March" in relay.call("Ruth", "get_status")["sentence"]

    relay.skip_to("2027-04-01T00:00-04:00")
    assert subjects(relay, "Sarah")[-1] == "You will no longer be told if Ruth asks for help."


def test_renewing_takes_two_presses_and_calls_off_the_warning(relay):
    give(relay, "Ruth", "help", "Sarah", last_day="2027-03-31")
    relay.skip_to("2027-03-17T12:00-04:00")

    relay.page("Ruth").get("/sharing").press("Renew").press("Approve")
    relay.skip_to("2027-04-02T12:00-04:00")

    assert subjects(relay, "Sarah")[1:] == [
        "Until Friday 17 March 2028 you will be told if Ruth asks for help."
    ]
    assert "ends on" not in relay.page("Ruth").get("/").text
    assert relay.call("Ruth", "asked_for_help")["told"] == ["Sarah"]


def test_after_a_restore_nothing_is_shared_and_both_sides_know(relay):
    agreed_contact(relay, "Jean")
    expect_check_ins(relay, "Ruth", "4pm", "Maya", "Jean")
    give(relay, "Ruth", "checked_in", "Maya")
    relay.page("Sarah").get("/notifications").press("Save", quiet_from="2pm", quiet_until="4pm")
    send(relay, "Ruth", "The roses are out", "Sarah", "Maya")
    relay.settle()
    relay.mailbox.clear()

    restore(relay)
    relay.skip(180)
    check_in = relay.call("Ruth", "check_in")

    assert subjects(relay, "Maya") == subjects(relay, "Jean") == [ON_HOLD]
    assert subjects(relay, "Sarah") == []
    assert relay.call("Maya", "get_status", person="Mum")["sentence"] == ON_HOLD
    assert "roses" not in relay.page("Maya").get("/check-ins").text
    assert "One message was waiting" in relay.mail("Ruth")[0].text
    assert "on hold until you confirm it" in check_in["sentence"]
    assert "on hold until you confirm it" in relay.page("Ruth").get("/").text
    refusal = relay.refused("Ruth", "propose_notify", recipients=["Jean"], text="Hello")
    assert "confirm on your page that Jean" in refusal["sentence"]


def test_she_confirms_what_she_still_wants_and_stops_the_rest_again(relay):
    link = agreed_contact(relay, "Jean")
    give(relay, "Ruth", "help", "Maya", "Jean")
    restore(relay)
    assert "on hold" in relay.browser().get(link).text

    relay.call("Ruth", "stop_telling", people=["Maya"])
    sharing = relay.page("Ruth").get("/sharing").press("Confirm Jean")
    assert relay.call("Ruth", "asked_for_help")["told"] == []
    sharing.press("Confirm").press("Approve")

    assert "you will be told if Ruth asks for help" in subjects(relay, "Jean")[-1]
    assert relay.call("Ruth", "asked_for_help")["told"] == ["Jean"]
    assert subjects(relay, "Maya") == [ON_HOLD]
    assert "on hold" not in relay.call("Ruth", "check_in")["sentence"]


def test_those_named_for_her_cries_hear_when_her_echo_is_unlinked_and_when_it_is_back(relay):
    alexa, ruth = OAuthClient.alexa(relay), relay.page("Ruth")
    linked = alexa.link(ruth)
    give(relay, "Ruth", "help", "Maya")  # It names another assistant too, which is no Echo.

    alexa.call("/oauth/revoke", token=linked["refresh_token"])

    assert subjects(relay, "Maya") == [UNLINKED]
    assert subjects(relay, "Ruth") == ["Nobody would be told if you asked your Echo for help"]
    assert subjects(relay, "Arun") == []
    assert "no longer linked" in ruth.get("/").text

    alexa.link(ruth)
    give(relay, "Ruth", "help", "Maya")
    assert subjects(relay, "Maya")[1:] == [
        "Until Wednesday 8 March 2028 you will be told if Ruth asks for help."
    ]


def test_unlinking_on_the_page_worries_nobody_while_a_chosen_echo_is_left(relay):
    relay.new_token("Ruth", "Kitchen", channel="voice")
    give(relay, "Ruth", "help", "Maya")

    unlink(relay, "Test assistant")
    assert subjects(relay, "Maya") == []

    unlink(relay, "Kitchen")
    assert subjects(relay, "Maya") == [UNLINKED]


@pytest.mark.parametrize(
    ("change", "arrives"),
    [
        ({}, []),
        ({"resume_alerts": {}}, ["are no longer paused."]),
        ({"pause_alerts": {"last_day": "2027-03-12"}}, ["until the end of Friday 12 March."]),
        (
            {"resume_alerts": {}, "pause_alerts": {"last_day": "2027-03-12"}},
            ["until the end of Friday 12 March."],
        ),
    ],
)
def test_word_of_a_pause_that_was_held_up_goes_only_while_it_is_true(relay, change, arrives):
    expect_check_ins(relay, "Ruth", "9pm", "Maya")
    relay.page("Maya").get("/notifications").press("Save", quiet_from="2pm", quiet_until="7am")
    relay.call("Ruth", "pause_alerts", last_day="2027-03-09" if change else "2027-03-08")
    for tool, arguments in change.items():
        relay.call("Ruth", tool, **arguments)
    relay.call("Ruth", "check_in")

    relay.skip_to("2027-03-09T08:00-05:00")

    endings = [
        each.removeprefix("Missed check-in alerts for Ruth ") for each in subjects(relay, "Maya")
    ]
    assert [each.removeprefix("are paused ") for each in endings] == arrives


def test_no_word_of_a_pause_follows_the_end_of_the_alerts(relay):
    expect_check_ins(relay, "Ruth", "9pm", "Maya")
    relay.page("Maya").get("/notifications").press("Save", quiet_from="2pm", quiet_until="4pm")
    relay.call("Ruth", "pause_alerts", last_day="2027-03-12")
    relay.page("Ruth").get("/sharing").press("Turn off")
    relay.skip(90)

    assert subjects(relay, "Maya") == ["You will no longer be told if Ruth does not check in."]


def test_a_contact_hears_of_a_second_restore_although_it_finds_them_on_hold(relay):
    agreed_contact(relay, "Jean")
    give(relay, "Ruth", "help", "Jean")
    for _ in range(2):
        restore(relay)

    assert subjects(relay, "Jean").count(ON_HOLD) == 2
