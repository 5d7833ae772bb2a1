"""A member lets a paid helper see and report chosen tasks of theirs."""

from datetime import timedelta

import pytest

from tests.support.notes import make_helper
from tests.support.voice import converse


@pytest.fixture
def tablets(relay):
    """The next of Ruth's daily tablets, which she shows to Elena. Elena is a paid helper."""
    elena = relay.member("Elena").id
    make_helper(relay, "Elena")
    start = (relay.services.clock.now() + timedelta(minutes=5)).isoformat()
    task = relay.call(
        "Ruth", "add_task", title="take my tablets", start=start, repeat={"every": "day"}
    )
    relay.call("Ruth", "add_task", title="write my will")
    page = relay.page("Ruth").get(f"/helpers/{elena}").press("Save", tasks=task["series_id"])
    assert "Elena can see and report Ruth's “take my tablets”" in page.text
    return task


def ruths(relay, **days):
    tasks = relay.call("Elena", "list_tasks", **days)["tasks"]
    return {task["title"] for task in tasks if task["owner"] == "Ruth"}


def test_the_helper_sees_only_what_was_chosen_and_cannot_change_it(relay, tablets):
    assert ruths(relay) == {"take my tablets"}
    assert ruths(relay, first_day="2029-01-01", last_day="2029-01-02") == {"take my tablets"}
    assert "kept as your word" in relay.mail("Elena")[-1].text
    change = relay.refused("Elena", "update_task", task_id=tablets["id"], title="skip them")
    cover = relay.refused("Elena", "flag_for_cover", task_ids=[tablets["id"]])
    assert change["code"] == cover["code"] == "not_allowed"


@pytest.mark.parametrize(
    "sentence",
    ["Ruth has taken her tablets", "I've given Ruth her tablets", "I've given her her tablets"],
)
def test_a_spoken_report_is_the_helper_s_word(relay, tablets, sentence):
    converse(relay, "Elena", f"> {sentence}\n< as your word\n> yes\n< your word")
    converse(relay, "Ruth", "> have I taken my tablets\n< Elena said … had been done")


def test_the_helper_reports_on_the_page_or_by_a_tool_and_can_take_it_back(relay, tablets):
    report = relay.call("Elena", "report_done", task_id=tablets["id"])
    assert report["task"]["reported_by"] == "Elena"
    relay.call("Elena", "undo_report", task_id=tablets["id"])

    relay.page("Elena").get(f"/tasks/{tablets['id']}").press("I know it’s done")
    history = relay.page("Ruth").get("/history").text
    assert "Elena says that “take my tablets” was done" in history


def test_she_ends_it_by_voice_and_the_helper_is_told(relay, tablets):
    converse(relay, "Ruth", "> stop Elena seeing my tasks\n> yes\n< Elena no longer sees")

    assert ruths(relay) == set()
    assert relay.refused("Elena", "report_done", task_id=tablets["id"])["code"] == "not_found"
    assert "no longer see Ruth's tasks" in relay.mail("Elena")[-1].text


def test_nobody_can_show_a_task_that_is_not_theirs(relay, tablets):
    path = f"/helpers/{relay.member('Elena').id}"
    assert (
        "no longer on the list" in relay.page("Maya").submit(path, tasks=tablets["series_id"]).text
    )
