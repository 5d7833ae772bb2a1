from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcp_bridge.common import repeat_words
from mcp_bridge.contract.common import Repeat
from mcp_bridge.household.tasks.recurrence import Schedule

LONDON = ZoneInfo("Europe/London")


def at_eight(first_day, **repeat):
    return Schedule(Repeat(**repeat), first_day, time(8), LONDON)


def test_a_repeat_on_the_31st_falls_on_the_last_day_of_a_shorter_month():
    days = at_eight(date(2027, 1, 31), every="month").days(until=date(2027, 4, 30))
    assert [day.day for day in days] == [31, 28, 31, 30]


def test_a_range_includes_both_its_ends_and_stops_at_the_last_day():
    schedule = at_eight(date(2027, 3, 1), every="day", interval=2, last_day=date(2027, 3, 9))
    assert [day.day for day in schedule.days(date(2027, 3, 3), date(2027, 3, 7))] == [3, 5, 7]
    assert [day.day for day in schedule.days(date(2027, 3, 6))] == [7, 9]
    assert not schedule.falls_on(date(2027, 3, 11))


def test_a_fortnight_is_counted_from_the_week_of_the_first_day():
    schedule = at_eight(date(2027, 3, 3), every="week", interval=2, weekdays=["MO", "FR"])
    assert [day.day for day in schedule.days(until=date(2027, 3, 31))] == [5, 15, 19, 29]


def test_today_is_to_come_until_its_local_time_has_passed_even_after_the_clocks_change():
    schedule = at_eight(date(2027, 3, 1), every="day")
    assert next(schedule.days_to_come(datetime(2027, 3, 28, 7, 0, tzinfo=UTC))).day == 28
    assert next(schedule.days_to_come(datetime(2027, 3, 28, 7, 1, tzinfo=UTC))).day == 29


WEEKDAYS = ["MO", "TU", "WE", "TH", "FR"]
REPEATS = {
    "on the first Tuesday of every month": (
        {"every": "month", "weekdays": ["TU"], "nth": [1]},
        "04-06 05-04 06-01 07-06",
    ),
    "on the second and last Friday of every month": (
        {"every": "month", "weekdays": ["FR"], "nth": [-1, 2]},
        "03-12 03-26 04-09 04-30",
    ),
    "on the last weekday of every month": (
        {"every": "month", "weekdays": WEEKDAYS, "nth": [-1]},
        "03-31 04-30 05-31 06-30 07-30",
    ),
    "on the 15th and last day of every month": (
        {"every": "month", "month_days": [-1, 15]},
        "03-15 03-31 04-15 04-30",
    ),
    "every 3 months on the 31st, or the last day of a shorter month": (
        {"every": "month", "interval": 3, "month_days": [31]},
        "03-31 06-30 09-30 12-31",
    ),
    "every year on the 8th of March": ({"every": "year"}, "03-08 03-08"),
    "every year on the last Sunday of March": (
        {"every": "year", "weekdays": ["SU"], "nth": [-1]},
        "03-28 03-26 03-25",
    ),
    "every 2 days": ({"every": "day", "interval": 2}, "03-08 03-10 03-12"),
    "twice a day at 8:00 am and 8:00 pm": (
        {"every": "day", "times": ["20:00", "08:00"]},
        "03-08 03-08 03-09 03-09",
    ),
    "every 5 hours": ({"every": "hour", "interval": 5}, "03-08 03-08 03-08 03-08 03-09"),
    "every Monday, 3 weeks on and 1 week off": (
        {"every": "week", "weekdays": ["MO"], "days_on": 21, "days_off": 7},
        "03-08 03-15 03-22 04-05",
    ),
    "every day, 2 days on and 3 days off": (
        {"every": "day", "days_on": 2, "days_off": 3},
        "03-08 03-09 03-13 03-14",
    ),
}


@pytest.mark.parametrize("words", REPEATS)
def test_a_repeat_falls_on_the_days_that_its_words_say(words):
    repeat, days = REPEATS[words]
    schedule = at_eight(date(2027, 3, 8), **repeat)
    found = islice(schedule.occurrences(), len(days.split()))
    assert " ".join(f"{each.day:%m-%d}" for each in found) == days
    assert repeat_words.describe(schedule.repeat, schedule.first_day) == words


@settings(max_examples=60)
@given(
    st.sampled_from([repeat for repeat, _ in REPEATS.values()]),
    st.dates(date(2027, 1, 1), date(2028, 12, 31)),
    st.integers(0, 800),
)
def test_looking_far_ahead_gives_what_counting_from_the_first_day_would(repeat, first_day, later):
    schedule, since = at_eight(first_day, **repeat), first_day + timedelta(days=later)
    until = since + timedelta(days=400 if repeat["every"] == "year" else 100)
    counted = [each for each in schedule.occurrences(until=until) if each.day >= since]
    assert list(schedule.occurrences(since, until)) == counted


@pytest.mark.parametrize("changes", [date(2027, 3, 28), date(2027, 10, 31)])
def test_every_eight_hours_keeps_its_times_of_day_when_the_clocks_change(changes):
    schedule = at_eight(date(2027, 3, 8), every="hour", interval=8)
    turns = schedule.occurrences(changes, changes + timedelta(days=1))
    assert [schedule.start_on(*each).hour for each in turns] == [0, 8, 16] * 2


def test_every_hour_comes_once_in_the_hour_that_spring_leaves_out():
    schedule, day = at_eight(date(2027, 3, 8), every="hour"), date(2027, 3, 28)
    starts = [schedule.start_on(*each).timestamp() for each in schedule.occurrences(day, day)]
    assert len(starts) == len(set(starts)) == 23


def test_a_repeat_of_the_first_release_is_stored_and_digested_as_it_was():
    stored = {"every": "week", "interval": 2, "weekdays": ["FR"], "last_day": None}
    assert Repeat(**stored).model_dump(mode="json") == stored
