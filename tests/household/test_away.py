"""Being away, by tool and on the page."""

from datetime import datetime

import pytest

from tests.care.helpers import expect_check_ins
from tests.support.offering import add, approved, listed, mailed, owners, put_up
from tests.support.stories import cards, hand_over, invite, make_busy

DAYS = {"first_day": "2027-03-15", "last_day": "2027-03-17"}
RUN, LAWN = "school run", "mow the lawn"


@pytest.fixture
def tasks(relay):
    add(relay, "Priya", RUN, "2027-03-16T08:30", repeat={"every": "day"})
    add(relay, "Priya", LAWN, "2027-03-15")
    add(relay, "Priya", "take my tablets", "2027-03-15T09:00")


def uncovered(relay):
    [away] = relay.call("Priya", "list_away")["away"]
    return [task["title"] for task in away["uncovered"]]


def test_one_card_lists_every_task_and_shares_out_the_asking(relay, tasks):
    draft = put_up(relay, "Priya", "propose_away", **DAYS)
    assert [task["fate"] for task in draft["tasks"]] == ["keep", "ask", "ask", "ask"]
    assert len({task["candidates"][0] for task in draft["tasks"][1:]}) == 3
    [card] = cards(relay, "Priya")
    assert card.text.count("School run") == 2
    assert cards(relay, "Sam") == []

    card.press("Approve")
    assert [len(cards(relay, name)) for name in ("Sam", "Nora", "Eli")] == [1, 1, 1]
    assert "away" not in mailed(relay, "Sam") + relay.page("Sam").get("/history").text.replace(
        "Days away", ""
    )


def test_one_no_does_not_sink_the_rest_and_what_is_left_stays_in_sight(relay, tasks):
    approved(relay, "Priya", "propose_away", **DAYS, recipients=["Sam"])
    assert len(relay.mail("Sam")) == 1
    relay.page("Sam").press("Decline", LAWN)
    relay.page("Sam").press("Accept", "Tuesday 16 March")
    assert uncovered(relay) == [LAWN, RUN]
    assert owners(relay, RUN)[:3] == ["Sam", "Priya", "Priya"]
    assert "Still not covered" in relay.page("Priya").get("/away").text


def test_someone_whose_calendar_is_busy_is_passed_over_for_that_task_alone(relay, tasks):
    make_busy(relay, "Sam", datetime.fromisoformat("2027-03-16T08:00-04:00"))
    approved(relay, "Priya", "propose_away", **DAYS, recipients=["Sam", "Eli"])
    assert (len(cards(relay, "Sam")), len(cards(relay, "Eli"))) == (2, 1)


def test_nobody_is_asked_for_anything_while_they_are_away(relay):
    invite(relay, "feed the cat", ["Priya"], "Sam", start="2027-03-16T18:00")
    draft = approved(relay, "Priya", "propose_away", **DAYS)
    assert draft["declines"] == ["feed the cat"]
    card = {"title": "post the card", "day": "2027-03-17"}
    refusal = relay.refused("Sam", "create_handoff", **card, recipients=["Priya"])
    assert refusal["sentence"] == "Priya is not available then."
    invite(relay, recipients=[], asker="Sam", **card)
    assert cards(relay, "Priya") == []
    assert len(cards(relay, "Eli")) == 1

    hand_over(
        relay, "do the bins", "Priya", "Sam", start="2027-03-09T18:00", repeat={"every": "week"}
    )
    assert owners(relay, "do the bins")[:3] == ["Priya", "Sam", "Priya"]


def test_a_task_that_lands_on_those_days_later_is_pointed_out_once(relay):
    approved(relay, "Priya", "propose_away", **DAYS)
    add(relay, "Priya", LAWN, "2027-03-16")
    add(relay, "Priya", RUN, "2027-03-18")
    assert mailed(relay, "Priya").count("nobody has been asked to cover") == 1
    assert listed(relay, LAWN)[0]["status"] == "you are away then"
    assert listed(relay, LAWN, "Sam")[0]["status"] is None


def test_a_task_that_changed_after_the_card_was_drafted_is_not_sent(relay, tasks):
    put_up(relay, "Priya", "propose_away", **DAYS, recipients=["Sam"])
    relay.call("Priya", "update_task", task_id=listed(relay, LAWN)[0]["id"], title="mow both lawns")
    relay.page("Priya").press("Approve")
    assert len(cards(relay, "Sam")) == 2
    assert "mow both lawns" in mailed(relay, "Priya")


def test_overlapping_days_become_one_stay_and_nobody_is_asked_twice(relay, tasks):
    approved(relay, "Priya", "propose_away", **DAYS, recipients=["Sam"])
    later = {"first_day": "2027-03-17", "last_day": "2027-03-18"}
    draft = approved(relay, "Priya", "propose_away", **later, recipients=["Sam"])
    assert [task["fate"] for task in draft["tasks"]] == ["already_asked", "ask"]
    [away] = relay.call("Priya", "list_away")["away"]
    assert (away["first_day"], away["last_day"]) == ("2027-03-15", "2027-03-18")
    assert len(cards(relay, "Sam")) == 4


def test_when_everyone_is_away_the_task_shows_as_needing_cover(relay, tasks):
    approved(relay, "Sam", "propose_away", **DAYS)
    draft = approved(relay, "Priya", "propose_away", **DAYS, recipients=["Sam"])
    assert {task["fate"] for task in draft["tasks"]} == {"keep", "nobody_to_ask"}
    assert uncovered(relay) == [LAWN, RUN, RUN]


def test_coming_back_early_stops_the_asking_and_keeps_accepted_cover(relay, tasks):
    approved(relay, "Priya", "propose_away", **DAYS, recipients=["Sam"])
    relay.page("Sam").press("Accept", "Wednesday 17 March")
    page = relay.page("Priya").get("/away").press("End my days away", back_on="2027-03-16")
    assert "Others keep the 1 task" in page.text
    assert [LAWN in card.text for card in cards(relay, "Sam")] == [True]
    assert [(t["owner"], t["covered"]) for t in listed(relay, RUN)[:2]] == [
        ("Priya", True),
        ("Sam", True),
    ]


def test_days_months_ahead_find_their_repeats(relay, tasks):
    summer = {"first_day": "2027-07-05", "last_day": "2027-07-06"}
    approved(relay, "Priya", "propose_away", **summer, recipients=["Sam"])
    relay.page("Sam").press("Accept", "Monday 5 July")
    assert [task["owner"] for task in relay.call("Priya", "list_tasks", **summer)["tasks"]] == [
        "Sam",
        "Priya",
    ]


def test_the_form_can_keep_a_task_and_the_card_asks_about_alerts(relay, tasks):
    expect_check_ins(relay, "Priya", "9pm")
    form = relay.page("Priya").get("/away/new", params=DAYS)
    form.press("Check it", keep=listed(relay, LAWN)[0]["id"]).press("Pause my check-in alerts")
    [card] = cards(relay, "Priya")
    assert card.text.count("Stays with you") == 2
    assert "Pause my check-in alerts" not in card.text
    card.press("Approve")
    assert relay.page("Priya").submit("/account/export").response.json()["away"] == [DAYS]


@pytest.mark.parametrize(
    ("first_day", "last_day", "cause"),
    [
        ("2027-03-19", "2027-03-15", "before the first"),
        ("2027-03-01", "2027-03-05", "already passed"),
        ("2027-03-15", "2027-09-15", "up to 90 days"),
        ("9999-12-30", "9999-12-31", "three years"),
    ],
)
def test_impossible_days_are_refused_with_their_cause(relay, first_day, last_day, cause):
    refusal = relay.refused("Priya", "propose_away", first_day=first_day, last_day=last_day)
    assert cause in refusal["sentence"]


def test_requests_for_days_away_move_on_together_and_only_their_ends_are_mailed(relay):
    add(relay, "Priya", RUN, "2027-03-15T08:30", repeat={"every": "day"})
    approved(relay, "Priya", "propose_away", **DAYS, recipients=["Sam", "Eli"])
    relay.skip_to("2027-03-10T06:00:00-05:00")

    def subjects(name):
        return [mail.subject for mail in relay.mail(name) if RUN in mail.subject]

    assert subjects("Sam") == [f"Priya is asking you: {RUN} (and 2 more)"]
    assert subjects("Eli") == subjects("Sam")
    assert subjects("Priya") == []
    relay.page("Eli").get("/approvals").press("Accept all")
    assert subjects("Priya") == [f"Eli accepted: {RUN} (and 2 more)"]


def test_a_no_with_a_note_is_passed_on_to_whoever_is_away(relay):
    add(relay, "Priya", LAWN, "2027-03-15")
    approved(relay, "Priya", "propose_away", **DAYS, recipients=["Sam", "Eli"])
    relay.page("Sam").press("Decline", LAWN, note="The mower is broken")
    assert "The mower is broken" in mailed(relay, "Priya")
