"""Days with no time, far dates, and repeats as people say them. It is Monday 8 March at 3 pm."""

from datetime import date, time

import pytest

from mcp_bridge.language import saving
from mcp_bridge.language.meaning import Need
from mcp_bridge.language.when import Repeat
from tests.support.sentences import converse, hear

DAILY = Repeat("week", weekdays=tuple(range(7)))


def time_of(said):
    """The time of a new task, after each of the turns that " > " separates."""
    first, *answers = said.split(" > ")
    meaning = converse(f"remind me to feed the cat {first}", *answers)
    assert (meaning.title, meaning.need) == ("feed the cat", None)
    assert saving.from_json(saving.to_json(meaning)) == meaning
    return meaning.when


@pytest.mark.parametrize(
    ("said", "day"),
    [
        ("on Friday", "2027-03-12"),
        ("by Friday", "2027-03-12"),
        ("by the end of the week", "2027-03-14"),
        ("by the end of June", "2027-06-30"),
        ("on the third of June", "2027-06-03"),
        ("in June > the third", "2027-06-03"),
        ("on the first Monday in June", "2027-06-07"),
        ("on February 29th", "2028-02-29"),
    ],
)
def test_a_day_needs_no_time(said, day):
    when = time_of(said)
    assert (when.start, when.last_day or when.day) == (None, date.fromisoformat(day))


@pytest.mark.parametrize(
    ("said", "repeat", "first"),
    [
        ("on the first Tuesday of the month at 7 pm", Repeat("month", 1, (1,), (1,)), "04-06 19"),
        (
            "the first and third Monday of each month at 9",
            Repeat("month", 1, (0,), (1, 3)),
            "03-15 09",
        ),
        ("every other month on the last Friday at 5", Repeat("month", 2, (4,), (-1,)), "03-26 17"),
        ("on the last day of the month > nine", Repeat("month", month_days=(-1,)), "03-31 09"),
        ("on the first of the month at 9", Repeat("month", month_days=(1,)), "04-01 09"),
        (
            "on the 1st and 15th of every month at 9",
            Repeat("month", month_days=(1, 15)),
            "03-15 09",
        ),
        ("quarterly > the 15th at 9", Repeat("month", 3), "03-15 09"),
        ("every eight hours > 6 am", Repeat("hour", 8), "03-09 06"),
        ("every six hours > now", Repeat("hour", 6), "03-08 15"),
        ("every June the third at 9", Repeat("year"), "06-03 09"),
        ("yearly > the third of June > nine", Repeat("year"), "06-03 09"),
        ("twice a week > Monday and Thursday > six", Repeat("week", 1, (0, 3)), "03-08 18"),
        ("every day at 9 starting Monday", DAILY, "03-15 09"),
    ],
)
def test_a_repeat_is_kept_as_it_was_said(said, repeat, first):
    when = time_of(said)
    assert (when.repeat, f"{when.start:%m-%d %H}") == (repeat, first)


@pytest.mark.parametrize(
    ("said", "hours"),
    [
        ("twice a day at eight and eight", (8, 20)),
        ("twice a day > 8 am > eight and six", (8, 18)),
        ("three times a day at eight and eight > eight, two and eight", (8, 14, 20)),
        ("four times a day at eight twelve four and eight", (8, 12, 16, 20)),
        ("at eight in the morning and ten at night", (8, 22)),
        ("every morning and evening at seven", (7, 19)),
        ("every four hours from 9 am to 6 pm", (9, 13, 17)),
    ],
)
def test_several_times_a_day_are_all_kept(said, hours):
    when = time_of(said)
    assert (when.repeat, when.times) == (DAILY, tuple(map(time, hours)))


@pytest.mark.parametrize(
    "said",
    ["three weeks on and one off", "for 21 days then 7 days off", "3 weeks on, a week off"],
)
def test_time_on_and_off_is_counted_in_days(said):
    repeat = time_of(f"{said} at 9 am").repeat
    assert (repeat.days_on, repeat.days_off) == (21, 7)


@pytest.mark.parametrize(
    "said",
    [
        "every day at 9 from the third of June until the tenth",
        "at 9 from the third to the tenth of June",
        "every day at 9 between June 3rd and June 10th",
        "daily at 9 starting on the third of June and ending on the tenth of June",
        "for eight days from the third of June > nine",
    ],
)
def test_a_series_has_a_first_and_a_last_day(said):
    when = time_of(said)
    assert (when.start.date(), when.last_day) == (date(2027, 6, 3), date(2027, 6, 10))


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("on the 31st of April", "April has only 30 days"),
        ("on February the 30th", "February has only"),
        ("on Tuesday the tenth", "10 March is a Wednesday, not a Tuesday"),
        ("on 3/9", "in March or in September"),
        ("every day from the tenth of June until the third of June", "ends before it begins"),
    ],
)
def test_an_impossible_day_is_named(said, cause):
    meaning = hear(f"remind me to feed the cat {said}")
    assert (meaning.title, meaning.need) == ("feed the cat", Need.TIME)
    assert cause in meaning.when.trouble
