"""Alexa's own reminders, through the simulator's stand-in for Amazon's API."""

import httpx2
import pytest

from mcp_bridge.alexa.simulator import dialog
from mcp_bridge.alexa.simulator.reminders import ADDRESS, IN_SESSION, OUT_OF_SESSION, Reminders
from mcp_bridge.household import store
from mcp_bridge.household.care import after_restore
from tests.care.helpers import subjects, with_only_an_echo
from tests.support.voice import Echo, converse

STUCK = "A reminder on Ruth's Echo is out of date"
TOMORROW = "2027-03-09T10:00:00-05:00"


@pytest.fixture
def ruth(relay):
    echo = with_only_an_echo(relay, "Ruth")
    echo.speaker.reminders.account.is_allowed = True
    return echo


@pytest.fixture
def visit(relay, ruth):
    """Elena's visit tomorrow at ten, of which Ruth has set a reminder."""
    task = relay.call("Elena", "add_task", title="visit Ruth", start=TOMORROW, minutes=60)
    ruth.converse(
        """
        > remind me before Elena comes
        < tomorrow at 9:30 am, 30 minutes ahead: “At 10 am, with Elena: visit Ruth.”
        > yes
        > yes
        < I'll remind you tomorrow at 9:30 am
        > stop
        """
    )
    return task["id"]


def sounded(echo):
    echo.hang_up()
    return echo.say(".silence").speech


def test_a_daily_reminder_needs_permission_and_need_not_name_its_task(relay, ruth):
    ruth.speaker.reminders.account.is_allowed = False

    ruth.converse(
        """
        > remind me to take my tablets every day at 9 am
        > yes
        < every day at 9 am, starting tomorrow … Shall I set that reminder?
        > yes
        < Anyone in the room will hear it. Should it say what it's for?
        > no
        < Do you give Family Relay permission
        > no
        < haven't set a reminder, because Alexa doesn't have your permission
        > remind me about my tablets
        > yes
        > no
        > I approve
        < I'll remind you every day at 9 am … won't say what it's for
        > remind me about my tablets
        < already have a reminder
        """
    )
    relay.skip_to("2027-03-15T09:00-04:00")  # The clocks have changed.

    assert sounded(ruth).count("You have something coming up") == 7
    ruth.converse(
        """
        > what reminders have I got
        < 1 reminder … every day at 9 am, starting tomorrow
        > stop reminding me about my tablets
        > yes
        < cancelled
        """
    )
    assert ruth.speaker.reminders.account.reminders == {}


def test_stopping_the_evening_reminder_leaves_the_mornings(relay, ruth):
    for part, hour in (("morning", "09"), ("evening", "20")):
        dose = {"start": f"2027-03-09T{hour}:00", "repeat": {"every": "day"}}
        relay.call("Ruth", "add_task", title="take my tablets", **dose)
        ruth.converse(f"> remind me about my {part} tablets\n> yes\n> no\n< I'll remind you")

    ruth.converse("> stop reminding me about my evening tablets\n< 8 pm\n> yes\n< cancelled")

    ruth.converse("> what reminders have I got\n< 1 reminder … 9 am")


@pytest.mark.parametrize(
    ("code", "expected"),
    [("FORBIDDEN", "Do you give Family Relay permission"), ("DEVICE_NOT_SUPPORTED", "This device")],
)
def test_a_403_with_no_other_cause_asks_for_permission(relay, ruth, monkeypatch, code, expected):
    relay.call("Ruth", "add_task", title="hairdresser", start=TOMORROW, minutes=60)
    monkeypatch.setattr(Reminders, "answer", lambda *_: httpx2.Response(403, json={"code": code}))

    ruth.converse(f"> remind me about the hairdresser\n> yes\n> yes\n< {expected}")


def test_cancel_sets_nothing(relay, ruth):
    relay.call("Ruth", "add_task", title="hairdresser", start=TOMORROW, minutes=60)

    ruth.converse("> remind me about the hairdresser\n> yes\n> cancel\n< haven't set")

    assert ruth.speaker.reminders.account.reminders == {}


def test_the_woken_skill_removes_a_changed_visits_reminder_and_she_hears_so(relay, ruth, visit):
    relay.call("Elena", "update_task", task_id=visit, cancelled=True)

    dialog.wake(ruth.endpoint, ruth.speaker)
    relay.skip_to(TOMORROW)

    assert sounded(ruth) == ""
    assert STUCK not in subjects(relay, "Maya")
    ruth.converse(
        "> open Family Relay\n< “visit Ruth” … has changed, so its reminder is being removed"
    )


def test_a_stale_reminder_is_told_to_an_organiser_and_goes_when_she_next_speaks(relay, ruth, visit):
    relay.call("Elena", "update_task", task_id=visit, start="2027-03-09T14:00:00-05:00")

    relay.skip(11)

    assert STUCK in subjects(relay, "Maya")
    ruth.converse("> open Family Relay\n< removed your reminder for “visit Ruth”\n! being removed")
    assert ruth.speaker.reminders.account.reminders == {}
    ruth.converse("> yes\n> yes\n< I'll remind you tomorrow at 1:30 pm")


def test_skipping_one_day_offers_the_repeating_reminder_again_from_the_next(relay, ruth):
    ruth.say("remind me to take my tablets every day at 9 pm", "yes", "yes", "yes")

    ruth.converse(
        """
        > skip my tablets tonight
        > yes
        < removed your reminder … every day at 9 pm, starting tomorrow … Shall I set
        > yes
        > yes
        """
    )

    relay.skip(48 * 60)
    assert sounded(ruth) == "Reminder: At 9 pm: take my tablets"


def test_a_reminder_that_amazon_will_not_remove_is_not_forgotten(relay, ruth, visit):
    ruth.speaker.reminders.account.is_allowed = False
    relay.call("Elena", "update_task", task_id=visit, cancelled=True)

    ruth.converse("> open Family Relay\n! I've removed")
    relay.skip(11)

    assert STUCK in subjects(relay, "Maya")


def test_organisers_are_told_of_the_reminders_that_she_leaves_behind(relay, ruth, visit):
    relay.page("Maya").get(f"/people/{relay.member('Ruth').id}/remove").press("Remove Ruth")

    assert "Reminders are still set on Ruth's Echo" in subjects(relay, "Maya")


def test_whoever_deletes_their_account_is_told_of_their_own_reminders(relay):
    arun = Echo(relay, "Arun", recognised=False, reminders=Reminders(relay.services.clock.now))
    arun.speaker.reminders.account.is_allowed = True
    arun.say("remind me to take my tablets every day at 9 pm", "yes", "yes", "yes")

    relay.page("Arun").get("/account/delete").press("Delete my account", sure="y")

    assert "Reminders are still set on your Echo" in subjects(relay, "Arun")
    assert not [each for each in subjects(relay, "Maya") if "Reminders" in each]


def test_after_a_restore_a_reminder_that_has_since_gone_is_offered_again(relay, ruth, visit):
    ruth.speaker.reminders.account.reminders.clear()
    household = store.system(relay.member("Ruth").household_id)
    relay.services.store.change(household, "restore", after_restore.hold_sharing)

    ruth.converse("> what reminders have I got\n< no reminders … Shall I set that\n> yes\n> yes")

    assert len(ruth.speaker.reminders.account.reminders) == 1


def test_with_no_echo_no_reminder_is_promised(relay):
    converse(relay, "Maya", "> remind me before the clinic\n< only on an Echo")


@pytest.mark.parametrize(
    ("token", "trigger", "code"),
    [
        (OUT_OF_SESSION, {}, "NOT_IN_SESSION"),
        (IN_SESSION, {"scheduledTime": "2020-01-01T09:00:00"}, "TRIGGER_SCHEDULED_TIME_IN_PAST"),
        (IN_SESSION, {"scheduledTime": TOMORROW}, "INVALID_TRIGGER_SCHEDULED_TIME_FORMAT"),
        (IN_SESSION, {"timeZoneId": "Nowhere"}, "INVALID_TRIGGER_TIME_ZONE"),
        (
            IN_SESSION,
            {"recurrence": {"recurrenceRules": ["FREQ=DAILY;BYHOUR=9,11"]}},
            "UNSUPPORTED_TRIGGER_RECURRENCE_INTERVAL",
        ),
    ],
)
def test_the_stand_in_refuses_what_amazon_would(services, token, trigger, code):
    amazon = Reminders(services.clock.now)
    amazon.account.is_allowed = True
    usual = {"scheduledTime": "2099-01-01T09:00:00.000", "timeZoneId": "Europe/London"}
    body = {
        "requestTime": "2027-03-08T15:00:00.000",
        "trigger": {"type": "SCHEDULED_ABSOLUTE"} | usual | trigger,
        "alertInfo": {"spokenInfo": {"content": [{"locale": "en-GB", "text": "tablets"}]}},
    }
    headers = {"Authorization": f"Bearer {token}"}

    request = httpx2.Request("POST", f"{ADDRESS}/v1/alerts/reminders", json=body, headers=headers)

    assert amazon.answer(request).json()["code"] == code
