"""A request for a day with no time keeps that day, from its draft to its receipt."""

import json

import pytest
from click.testing import CliRunner

from mcp_bridge.cli import main
from tests.support.stories import (
    cards,
    draft,
    hand_over,
    handoff,
    invite,
    pass_on,
    subjects,
    submit,
    task,
)

LAWN, FRIDAY = "mow the lawn", "2027-03-12"


def receipt(relay, id):
    return relay.page("Sam").get(f"/receipts/{id}/download").response.json()


def verify(document):
    return CliRunner().invoke(main, ["verify", "-"], input=json.dumps(document))


@pytest.mark.parametrize("argument", ["day", "start"])
def test_the_day_is_on_both_cards_in_the_mail_and_in_the_receipt(relay, argument):
    id = submit(relay, draft(relay, LAWN, about=["Eli"], **{argument: FRIDAY}))
    relay.page("Priya").press("Approve", "Friday")
    assert subjects(relay, "Sam", "Friday 12 March, at any time")
    assert "About Eli" in cards(relay, "Sam")[0].text
    relay.page("Sam").press("Accept", "Friday")
    made = task(relay, LAWN)
    assert (made["day"], made["start"], made["about"]) == (FRIDAY, None, ["Eli"])
    assert receipt(relay, id)["format"] == "family-relay/acceptance/2"
    assert "Friday 12 March 2027, at any time" in verify(receipt(relay, id)).output
    assert "Friday 12 March 2027" in relay.page("Sam").get(f"/receipts/{id}").text


def test_a_day_cannot_be_changed_in_a_receipt_or_added_to_one_of_format_1(relay):
    dated, timed = (
        receipt(relay, hand_over(relay, LAWN, start=start)) for start in (FRIDAY, f"{FRIDAY}T09:00")
    )
    assert (timed["format"][-1], verify(timed).exit_code) == ("1", 0)
    for signed in (dated, timed):
        for day in ("2027-03-13", None):
            assert verify(signed | {"acceptance": signed["acceptance"] | {"day": day}}).exit_code
    assert verify(dated | {"format": timed["format"]}).exit_code


def test_an_edit_turns_a_time_into_a_day_and_back(relay):
    id = invite(relay, LAWN, start=f"{FRIDAY}T09:00")
    for edit, start in [({"day": "2027-03-13"}, None), ({"start": "2027-03-13T10:00"}, "10:00")]:
        relay.call("Priya", "update_handoff", handoff_id=id, **edit)
        submit(relay, id)
        relay.page("Priya").press("Approve")
        made = task(relay, LAWN)
        assert (made["day"], made["start"] and made["start"][11:16]) == ("2027-03-13", start)


def test_the_answer_is_due_before_the_day_is_gone_and_it_is_open_until_then(relay):
    id = invite(relay, LAWN, day="2027-03-09")
    assert handoff(relay, id)["candidates"][0]["answer_by"][:16] == "2027-03-09T09:00"
    relay.skip_to("2027-03-09T23:50-05:00")
    assert len(cards(relay, "Sam")) == 1
    relay.skip(10)
    assert cards(relay, "Sam") == []
    assert relay.refused("Priya", "update_handoff", handoff_id=id)["code"] == "in_the_past"


def test_cover_and_taking_it_back_keep_the_day(relay):
    task_id = relay.call("Priya", "add_task", title=LAWN, day=FRIDAY)["id"]
    id = pass_on(relay, "Priya", task_id, "Sam")
    relay.refused("Priya", "withdraw_handoff", handoff_id=id)
    relay.page("Priya").press("Approve", "Friday")
    assert (task(relay, LAWN)["owner"], task(relay, LAWN)["day"]) == ("Priya", FRIDAY)
    assert receipt(relay, f"{id}-back")["acceptance"]["day"] == FRIDAY


@pytest.mark.parametrize(
    ("repeat", "words", "first_day"),
    [
        ({"every": "month", "weekdays": ["TU"], "nth": [1]}, "first Tuesday", "2027-04-06"),
        ({"every": "day", "times": ["08:00", "20:00"]}, "8:00 pm", "2027-03-08"),
    ],
)
def test_a_richer_repeat_is_accepted_once(relay, repeat, words, first_day):
    id = invite(relay, LAWN, repeat=repeat)
    assert subjects(relay, "Sam", words)
    relay.page("Sam").press("Accept", words)
    accepted = handoff(relay, id)
    assert (accepted["owner"], accepted["day"]) == ("Sam", first_day)
