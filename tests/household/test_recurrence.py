from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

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
