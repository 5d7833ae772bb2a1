"""Taking turns, by tool and on the page."""

import pytest

from tests.support.offering import add, approved, listed, mailed, owners, remove
from tests.support.stories import cards, pass_on

BINS = "do the bins"
TUESDAYS = {"every": "week", "weekdays": ["TU"]}
ROTA = {"title": BINS, "recipients": ["Sam", "Eli"], "repeat": TUESDAYS}


@pytest.fixture
def rota(relay):
    approved(relay, "Priya", "propose_rota", **ROTA)
    relay.page("Sam").press("Accept")


def test_each_accepts_once_and_a_turn_can_be_swapped_or_covered(relay, rota):
    relay.page("Eli").press("Accept", "Sam and Eli take turns")
    assert owners(relay, BINS) == ["Sam", "Eli", "Sam", "Eli", "Sam"]
    first, second, third, *_ = (each["id"] for each in listed(relay, BINS))
    approved(relay, "Sam", "propose_swap", task_id=first, other_task_id=second)
    relay.page("Eli").press("Accept")
    pass_on(relay, "Sam", third, "Nora")
    assert owners(relay, BINS) == ["Eli", "Sam", "Nora", "Eli", "Sam"]


def test_turns_that_are_declined_stay_with_the_author_who_is_told(relay, rota):
    relay.page("Eli").press("Decline")
    turns = [(each["owner"], each["covered"]) for each in listed(relay, BINS)[:2]]
    assert turns == [("Sam", True), ("Priya", False)]
    assert "Eli declined" in mailed(relay, "Priya")


def test_a_leavers_turns_need_cover_and_the_author_is_told(relay):
    approved(relay, "Nora", "propose_rota", **ROTA)
    relay.page("Sam").press("Accept")
    remove(relay, "Sam")
    assert not listed(relay, BINS)[0]["covered"]
    assert "Sam has left" in mailed(relay, "Nora")


def test_with_several_days_a_week_a_turn_is_a_week_at_the_same_time_of_day(relay):
    weekdays = {"every": "week", "weekdays": ["MO", "WE"]}
    details = {"recipients": ["Priya", "Sam"], "repeat": weekdays, "start": "2027-03-10T08:30"}
    approved(relay, "Priya", "propose_rota", title=BINS, **details)
    relay.page("Sam").press("Accept")
    assert owners(relay, BINS)[:5] == ["Priya", "Sam", "Sam", "Priya", "Priya"]
    assert {each["start"][11:16] for each in listed(relay, BINS)} == {"08:30"}


def test_a_rota_replaces_its_authors_own_repeat_and_is_not_made_twice(relay):
    add(relay, "Priya", BINS, "2027-03-09T19:00", repeat=TUESDAYS)
    people = [relay.member(name).id for name in ("Sam", "Eli")]
    form = relay.page("Priya").get("/rotas/new")
    page = form.press("Check it", title=BINS, recipients=people, weekdays="TU")
    assert "Your own repeat of this ends" in page.text
    page.press("Approve")
    assert [each["start"][11:16] for each in listed(relay, BINS)] == ["19:00"] * 5
    assert len(cards(relay, "Sam")) == 1
    assert relay.refused("Priya", "propose_rota", **ROTA)["code"] == "already_repeats"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"recipients": ["Sam", "sam"]}, "at least two"),
        ({"recipients": ["Sam", "Zed"]}, "Zed"),
        ({"repeat": TUESDAYS | {"last_day": "2027-03-12"}}, "before everyone has had a turn"),
        ({"repeat": {"every": "hour"}, "start": "2027-03-09T08:00"}, "not that way"),
    ],
)
def test_an_impossible_rota_is_refused_with_its_cause(relay, changes, cause):
    assert cause in relay.refused("Priya", "propose_rota", **ROTA | changes)["sentence"]


def test_the_authors_own_repeat_goes_on_until_the_first_turn(relay):
    add(relay, "Priya", BINS, "2027-03-09T19:00", repeat=TUESDAYS)
    approved(relay, "Priya", "propose_rota", **ROTA, start="2027-03-23T19:00")
    relay.page("Sam").press("Accept")
    relay.page("Eli").press("Accept")
    assert owners(relay, BINS) == ["Priya", "Priya", "Sam", "Eli", "Sam"]


def test_a_rota_does_not_replace_a_repeat_that_has_other_days_too(relay):
    add(relay, "Priya", BINS, "2027-03-09T19:00", repeat=TUESDAYS | {"weekdays": ["TU", "FR"]})
    assert "End that first" in relay.refused("Priya", "propose_rota", **ROTA)["sentence"]


def test_sending_a_turns_request_again_says_how_it_stands(relay):
    approved(relay, "Priya", "propose_rota", **ROTA)
    request = relay.call("Eli", "list_handoffs")["handoffs"][0]
    again = relay.call("Priya", "send_invitation", handoff_id=request["id"])
    assert "Waiting for Eli to answer" in again["sentence"]
    assert len(cards(relay, "Eli")) == 1
