"""Text that SQLite would store and PostgreSQL would not."""

from tests.support import clinic
from tests.support.calendars import calendar, event


def test_a_nul_in_a_calendars_zone_is_left_out_of_the_stored_reason(relay):
    data = calendar(event("DTSTART;TZID=Mars\x00/Olympus:20270311T100000", "DURATION:PT1H"))
    assert "not known (Mars/Olympus)" in clinic.upload(relay, "Sarah", data).text
    assert clinic.status(relay, "Sarah") == "unknown"
