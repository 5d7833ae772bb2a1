"""Listing tasks for any days. The demo's day is Monday 8 March 2027, 3 pm."""

from collections import Counter

import pytest
from sqlalchemy import event

from tests.support import history
from tests.support.days import add, enrol, listed
from tests.support.relay import actor
from tests.support.stories import pass_on

DAILY = {"start": "2027-03-09T08:00", "repeat": {"every": "day"}}
JUNE = {"first_day": "2027-06-07", "last_day": "2027-06-09"}


def test_a_day_with_no_time_is_listed_on_its_day_after_the_timed_tasks(relay):
    lawn = add(relay, "mow the lawn", start="2027-03-11")
    assert (lawn["day"], lawn["start"]) == ("2027-03-11", None)
    assert lawn["sentence"] == "Added to your tasks: mow the lawn on Thursday 11 March."
    add(relay, "fix the gate")
    add(relay, "ring the bank", start="2027-03-12T00:00")
    assert [(each["title"], each["day"]) for each in listed(relay)] == [
        ("take Mum to the clinic", "2027-03-11"),
        ("mow the lawn", "2027-03-11"),
        ("ring the bank", "2027-03-12"),
        ("fix the gate", None),
    ]


def test_a_day_with_no_time_is_overdue_only_once_that_day_is_over(relay):
    add(relay, "mow the lawn", day="2027-03-08")
    relay.skip(8 * 60 + 50)
    assert listed(relay, show="overdue") == []
    relay.skip(20)
    assert [each["title"] for each in listed(relay, show="overdue")] == ["mow the lawn"]
    assert listed(relay, search="the grass")[0]["status"] == "not reported"


def test_a_task_moves_between_a_time_and_a_day(relay):
    task_id = add(relay, "mow the lawn", day="2027-03-12")["id"]
    timed = relay.call("Arun", "update_task", task_id=task_id, start="2027-03-13T10:00")
    assert (timed["day"], timed["start"][11:16]) == ("2027-03-13", "10:00")
    untimed = relay.call("Arun", "update_task", task_id=task_id, day="2027-03-14")
    assert (untimed["day"], untimed["start"]) == ("2027-03-14", None)
    assert listed(relay, first_day="2027-03-12", last_day="2027-03-13") == []


def test_a_search_finds_june_and_gives_only_a_few_of_a_repeat(relay):
    add(relay, "Mum's dentist appointment", start="2027-06-15T09:30")
    add(relay, "walk the dog", **DAILY)
    [dentist] = listed(relay, search="the dentist")
    assert (dentist["day"], dentist["about"]) == ("2027-06-15", ["Ruth"])
    assert len(listed(relay, search="dog")) == 3


def test_a_person_has_what_they_own_and_what_is_about_them(relay):
    add(relay, "order the cake", day="2027-03-20", about=["Maya"])
    add(relay, "walk the dog", **DAILY)
    titles = [each["title"] for each in listed(relay, person="Maya")]
    assert titles == ["take Mum to the clinic", "order the cake"]
    assert [each["title"] for each in listed(relay, about="Maya")] == ["order the cake"]


def test_pages_follow_on_with_nothing_lost_or_twice(relay):
    add(
        relay,
        "eye drops",
        repeat={"every": "week", "weekdays": ["TU"], "times": ["08:00", "20:00"]},
    )
    add(relay, "bins", day="2027-03-09", repeat={"every": "week"})
    query, ids, sizes = {"first_day": "2027-03-12", "last_day": "2027-12-31"}, [], []
    while query.get("cursor", True):
        page = relay.call("Arun", "list_tasks", **query)
        ids += [each["id"] for each in page["tasks"]]
        sizes.append(len(page["tasks"]))
        query["cursor"] = page["next_cursor"]
    assert (sizes, len(set(ids))) == ([50, 50, 26], 3 * 42)


def test_a_far_occurrence_can_be_opened_moved_skipped_and_covered(relay):
    add(relay, "walk the dog", **DAILY)
    first, second, third = (each["id"] for each in listed(relay, **JUNE))
    assert "Monday 7 June" in relay.page("Arun").get(f"/tasks/{first}").text
    relay.call("Arun", "update_task", task_id=first, start="2027-06-07T17:00")
    relay.call("Arun", "update_task", task_id=second, cancelled=True)
    pass_on(relay, "Arun", third, "Elena")

    def as_changed():
        return [(each["id"], each["start"][11:16], each["owner"]) for each in listed(relay, **JUNE)]

    assert as_changed() == [(first, "17:00", "Arun"), (third, "08:00", "Elena")]
    relay.skip(9 * 7 * 24 * 60)  # By now those days are near enough to be stored.
    assert as_changed() == [(first, "17:00", "Arun"), (third, "08:00", "Elena")]


def test_far_days_follow_a_pause_new_days_and_the_end_of_their_series(relay):
    task_id = add(relay, "walk the dog", **DAILY)["id"]

    def days():
        return [int(each["day"][8:]) for each in listed(relay, **JUNE)]

    relay.call("Arun", "update_task", task_id=listed(relay, **JUNE)[2]["id"], minutes=45)
    relay.call("Arun", "pause_series", task_id=task_id, since="2027-06-07", until="2027-06-08")
    assert days() == [8, 9]
    tuesdays = {"every": "week", "weekdays": ["TU"]}
    relay.call("Arun", "update_task", task_id=task_id, repeat=tuesdays)
    assert days() == [8]
    relay.call("Arun", "update_task", task_id=task_id, repeat={"every": "day"})
    assert days() == [8, 9]
    relay.call("Arun", "update_task", task_id=task_id, cancelled=True, whole_series=True)
    assert days() == []


def test_neither_a_helper_nor_another_household_finds_a_far_occurrence(relay):
    enrol(relay, "Jo", role="helper")
    add(relay, "walk the dog", **DAILY)
    far = listed(relay, **JUNE)[0]["id"]
    for reader in ("Jo", "Priya"):
        assert listed(relay, reader, **JUNE) == listed(relay, reader, ids=[far]) == []
        assert relay.refused(reader, "update_task", task_id=far, minutes=5)["code"] == "not_found"


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"first_day": "2027-02-30"}, "There is no such date or time as 2027-02-30."),
        ({"first_day": "2027-06-02", "last_day": "2027-06-01"}, "last day comes before the first"),
        ({"last_day": "2037-06-01"}, "more than five years"),
        ({"last_day": "2029-06-01", "show": "uncovered"}, "a year at most"),
        ({"first_day": "9999-12-31"}, "100 years"),
        ({"cursor": "page-2"}, "That cursor is not one that this list gave"),
        ({"person": "Zed"}, "I don't know anyone called Zed"),
    ],
)
def test_a_list_that_cannot_be_given_names_the_cause(relay, query, cause):
    assert cause in relay.refused("Arun", "list_tasks", **query)["sentence"]


def test_a_week_costs_the_same_with_five_years_of_repeats_behind_it(services):
    def count_steps(connection, count):
        if services.db.is_sqlite:
            connection.connection.driver_connection.set_progress_handler(count, 100)

    def cost(monday):
        """Count the statements, the rows loaded and, on SQLite, the steps of its query engine."""
        counts = Counter()
        with services.store.reading(actor(services, "Arun")) as act:
            connection = act.session.connection()
            event.listen(connection, "before_cursor_execute", lambda *_: counts.update(["queries"]))
            event.listen(act.session, "loaded_as_persistent", lambda *_: counts.update(["rows"]))
            count_steps(connection, lambda: counts.update(["steps"]))
            assert len(history.list_week(act, monday).tasks) == 40
            count_steps(connection, None)
        return counts

    history.add_repeats(services)
    new = [cost(monday) for monday in history.WEEKS.values()]
    assert history.add_five_years(services) > 10_000
    for before, after in zip(new, map(cost, history.WEEKS.values()), strict=True):
        assert before["queries"] < 10
        assert (after["queries"], after["rows"]) == (before["queries"], before["rows"])
        assert after["steps"] <= before["steps"] * 1.2 + 2


def test_a_list_with_only_a_last_day_says_which_days_it_looked_at(relay):
    found = relay.call("Maya", "list_tasks", last_day="2027-03-01")
    assert found["sentence"] == "I found no tasks on Monday 1 March 2027."
