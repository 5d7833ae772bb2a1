"""The calendar reader. Its owner lives in London, whose clocks go forward on 28 March 2027."""

import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import icalendar
import pytest
import recurring_ical_events

from mcp_bridge.personal import ics, periods
from mcp_bridge.personal.ics import rules
from tests.support.calendars import calendar, event

LONDON = ZoneInfo("Europe/London")
MARCH = ics.Period(datetime(2027, 3, 1, tzinfo=UTC), datetime(2027, 4, 1, tzinfo=UTC))
AT_NINE = ("DTSTART;TZID=Europe/London:20270301T090000", "DURATION:PT1H")
HOME_MADE_ZONE = [
    *("BEGIN:VTIMEZONE", "TZID:Zürich\\, daheim"),
    *("BEGIN:STANDARD", "DTSTART:16010101T030000", "TZOFFSETFROM:+0200", "TZOFFSETTO:+0100"),
    *("RRULE:FREQ=YEARLY;BYMONTH=10;BYDAY=-1SU", "END:STANDARD"),
    *("BEGIN:DAYLIGHT", "DTSTART:16010101T020000", "TZOFFSETFROM:+0100", "TZOFFSETTO:+0200"),
    *("RRULE:FREQ=YEARLY;BYMONTH=3;BYDAY=-1SU", "END:DAYLIGHT"),
    "END:VTIMEZONE",
]
IN_THE_HOME_MADE_ZONE = event(
    'DTSTART;TZID="Zürich, daheim":20270322T090000', "DURATION:PT1H", "RRULE:FREQ=WEEKLY"
)


def march(data: bytes) -> ics.Reading:
    return ics.between(ics.read(data), LONDON, MARCH)


def busy(data: bytes) -> list[str]:
    """As "day start-end" in UTC."""
    reading = march(data)
    assert reading.doubts == []
    return [f"{start:%d %H:%M}-{end:%H:%M}" for start, end in sorted(set(reading.busy))]


def test_a_repeat_keeps_its_local_time_when_the_clocks_change():
    assert busy(calendar(event(*AT_NINE, "RRULE:FREQ=WEEKLY;INTERVAL=2"))) == [
        "01 09:00-10:00",
        "15 09:00-10:00",
        "29 08:00-09:00",
    ]


@pytest.mark.parametrize(
    ("lines", "days"),
    [
        (["RRULE:FREQ=DAILY;COUNT=3", "EXDATE:20270302T090000Z"], [1, 3]),
        (["RRULE:FREQ=DAILY;COUNT=3", "EXDATE;VALUE=DATE:20270301,20270303"], [2]),
        (["RRULE:FREQ=DAILY;UNTIL=20270303T090000Z"], [1, 2, 3]),
        (["RRULE:FREQ=DAILY;UNTIL=20270303T085959Z"], [1, 2]),
        (["RRULE:FREQ=DAILY;UNTIL=20270303"], [1, 2, 3]),
        (["RRULE:FREQ=WEEKLY;BYDAY=MO, WE, FR;COUNT=3;"], [1, 3, 5]),
        (["RRULE:FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1"], [1, 31]),
        (["RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30"], [1]),
        (["RDATE:20270310T090000Z", "RDATE;VALUE=PERIOD:20270312T090000Z/PT2H"], [1, 10, 12]),
        (["STATUS:TENTATIVE"], [1]),
        (["STATUS:CANCELLED"], []),
        (["TRANSP:TRANSPARENT"], []),
        (["X-MICROSOFT-CDO-BUSYSTATUS:FREE"], []),
        (["X-MICROSOFT-CDO-BUSYSTATUS:OOF"], [1]),
        (["X-MICROSOFT-CDO-BUSYSTATUS:BUSY", "X-MICROSOFT-CDO-INTENDEDSTATUS:FREE"], [1]),
        (["BEGIN:VALARM", "DURATION:P9D", "STATUS:CANCELLED", "END:VALARM"], [1]),
    ],
)
def test_rules_and_exceptions_give_these_days(lines, days):
    assert [int(each[:2]) for each in busy(calendar(event(*lines, *AT_NINE)))] == days


def test_an_exception_an_offset_away_removes_nothing():
    summer = event(
        "DTSTART;TZID=Europe/London:20270329T090000",
        "DURATION:PT1H",
        "RRULE:FREQ=DAILY;COUNT=2",
        "EXDATE:20270330T090000Z",
    )
    assert busy(calendar(summer)) == ["29 08:00-09:00", "30 08:00-09:00"]


def test_occurrences_can_be_moved_cancelled_and_changed_from_a_date_on():
    changes = [
        ("RECURRENCE-ID:20270302T090000Z", "DTSTART:20270320T150000Z", "DURATION:PT2H"),
        ("RECURRENCE-ID:20270303T090000Z", "DTSTART:20270303T090000Z", "STATUS:CANCELLED"),
        (
            "RECURRENCE-ID;RANGE=THISANDFUTURE:20270304T090000Z",
            "DTSTART:20270304T120000Z",
            "DTEND:20270304T123000Z",
        ),
    ]
    series = event(*AT_NINE, "RRULE:FREQ=DAILY;COUNT=5", uid="a")
    assert busy(calendar(*(event(*change, uid="a") for change in changes), series)) == [
        "01 09:00-10:00",
        "04 12:00-12:30",
        "05 12:00-12:30",
        "20 15:00-17:00",
    ]


ANN_DECLINED = "ATTENDEE;CN=Ann;PARTSTAT=DECLINED:mailto:Ann@example.test"


@pytest.mark.parametrize(
    ("header", "guests", "is_busy"),
    [
        ([], [ANN_DECLINED], False),
        ([], ['ATTENDEE;CN="A: b";PARTSTAT=DECLINED;RSVP=TRUE:MAILTO:ann@example.test'], False),
        ([], ["ATTENDEE;EMAIL=ann@example.test;PARTSTAT=DECLINED:/123/principal/"], False),
        (["X-WR-CALNAME:a@work.test"], ["ATTENDEE;PARTSTAT=DECLINED:mailto:a@work.test"], False),
        ([], ["ATTENDEE;PARTSTAT=DECLINED:mailto:joann@example.test"], True),
        ([], ["ATTENDEE;PARTSTAT=NEEDS-ACTION:mailto:ann@example.test"], True),
        (
            ["X-WR-CALNAME:a@work.test"],
            [ANN_DECLINED, "ATTENDEE;PARTSTAT=ACCEPTED:mailto:a@work.test"],
            True,
        ),
    ],
)
def test_an_invitation_is_free_only_if_the_owner_declined_it(header, guests, is_busy):
    read = ics.read(calendar(header, event(*AT_NINE, *guests)), ["ann@example.test"])
    assert bool(ics.between(read, LONDON, MARCH).busy) == is_busy


def test_declining_one_meeting_of_a_series_frees_that_one():
    series = event(*AT_NINE, "RRULE:FREQ=DAILY;COUNT=3", uid="a")
    second = event("RECURRENCE-ID:20270302T090000Z", "DURATION:PT1H", ANN_DECLINED, uid="a")
    days = busy(calendar(["X-WR-CALNAME:ann@example.test"], series, second))
    assert days == ["01 09:00-10:00", "03 09:00-10:00"]


@pytest.mark.parametrize(
    ("lines", "unknown"),
    [
        (["DTSTART:20270311T210000", "DTEND:20270311T060000"], ["11 06:00 to 12 06:00"]),
        (["DTSTART:20270311T210000", "DURATION:-PT15H"], ["11 06:00 to 12 06:00"]),
        (["DTSTART:20270311T210000", "DTEND;VALUE=DATE:20270311"], ["11 00:00 to 12 00:00"]),
        (["DTSTART;VALUE=DATE:20270311", "DTEND;VALUE=DATE:20270309"], ["09 00:00 to 12 00:00"]),
        (
            ["DTSTART:20270311T210000", "DTEND:20270311T060000", "RRULE:FREQ=WEEKLY;COUNT=2"],
            ["11 06:00 to 12 06:00", "18 06:00 to 19 06:00"],
        ),
    ],
)
def test_an_event_that_ends_before_it_starts_is_unknown_wherever_it_might_be(lines, unknown):
    reading = march(calendar(event(*lines)))
    assert reading.busy == []
    spans = sorted({span for span, _ in reading.doubts})
    assert [f"{start:%d %H:%M} to {end:%d %H:%M}" for start, end in spans] == unknown
    assert reading.doubts[0][1] == "An event on 11 March 2027 ends before it starts."


def test_a_flight_that_lands_earlier_by_the_clock_is_busy():
    flight = event(
        "DTSTART;TZID=Asia/Tokyo:20270311T170000", "DTEND;TZID=US/Pacific:20270311T090000"
    )
    assert busy(calendar(flight)) == ["11 08:00-17:00"]


def test_unrelated_events_that_share_a_uid_are_both_busy():
    other = event("DTSTART:20270305T090000Z", "DURATION:PT1H", uid="a")
    assert len(busy(calendar(event(*AT_NINE, uid="a"), other))) == 2


def test_an_all_day_event_is_the_owners_own_day():
    assert busy(calendar(event("DTSTART;VALUE=DATE:20270330"))) == ["29 23:00-23:00"]


def test_an_event_that_began_long_ago_and_is_still_going_is_busy():
    assert march(calendar(event("DTSTART:20200101T000000Z", "DTEND:99991231T000000Z"))).busy


@pytest.mark.parametrize(
    ("name", "in_utc"),
    [
        ("America/New_York", "13:00"),
        ("Eastern Standard Time", "13:00"),
        ('"(UTC-05:00) Eastern Time (US & Canada)"', "13:00"),
        ("(UTC+01:00) Brussels, Copenhagen, Madrid, Paris", "07:00"),
        ('"(GMT) Greenwich Mean Time : Dublin, Edinburgh, Lisbon, London"', "08:00"),
        ("/mozilla.org/20050126_1/Europe/Berlin", "07:00"),
        ('"UTC+05:30"', "03:30"),
    ],
)
def test_zones_are_understood_by_their_common_names(name, in_utc):
    (found,) = busy(calendar(event(f"DTSTART;TZID={name}:20270330T090000", "DURATION:PT1H")))
    assert found.startswith(f"30 {in_utc}")


def test_one_files_own_zone_means_nothing_in_another():
    assert march(calendar(HOME_MADE_ZONE, IN_THE_HOME_MADE_ZONE)).doubts == []
    assert "time zone that is not known" in march(calendar(IN_THE_HOME_MADE_ZONE)).doubts[0][1]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.encode("utf-32"),
        lambda text: text.encode("utf-32-le"),
        lambda text: text.encode("utf-32-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.lower().encode(),
        lambda text: text.replace("\r\n", "\n").encode(),
        lambda text: text.replace("\r\n", "\r").encode(),
        lambda text: text.replace("\r\n", " \r\r\n").encode(),
        lambda text: text.encode().replace(b"\xc3\xbc", b"\xc3\r\n \xbc", 1),
    ],
)
def test_the_answer_is_the_same_however_the_file_was_saved(saved):
    text = calendar(HOME_MADE_ZONE, IN_THE_HOME_MADE_ZONE).decode()
    assert busy(saved(text)) == ["22 08:00-09:00", "29 07:00-08:00"]


def test_published_busy_times_say_nothing_of_other_dates():
    published = [
        *("BEGIN:VFREEBUSY", "DTSTART:20270201T000000Z", "DTEND:20270320T000000Z"),
        "FREEBUSY:20270302T090000Z/PT1H,20270303T090000Z/20270303T100000Z",
        *("FREEBUSY;FBTYPE=FREE:20270304T090000Z/PT1H", "END:VFREEBUSY"),
    ]
    reading = march(calendar(published))
    assert [period.start.day for period in reading.busy] == [2, 3]
    assert [span.start for span, _ in reading.doubts] == [datetime(2027, 3, 20, tzinfo=UTC)]


def test_a_bad_event_casts_doubt_only_around_its_own_day():
    bad = event("SUMMARY:Secret", "DTSTART;TZID=Narnia:20270310T090000", "DURATION:PT1H")
    reading = march(calendar(bad, event(*AT_NINE)))
    ((span, why),) = reading.doubts
    assert (span.start.day, span.end.day, len(reading.busy)) == (9, 11, 1)
    assert (
        why == "An event that starts on 10 March 2027 is in a time zone that is not known (Narnia)."
    )


def test_a_file_cut_anywhere_never_reads_as_free():
    whole = calendar(event(*AT_NINE, "RRULE:FREQ=DAILY")).rstrip()
    for length in range(len(b"BEGIN:VCALENDAR"), len(whole)):
        assert any(span.start < MARCH.start for span, _ in march(whole[:length]).doubts)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b" \n", "empty"),
        (b"<!doctype html><title>Sign in</title>", "web page"),
        (b"PK\x03\x04", "zip file"),
        (b"Subject,Start Date", "not an iCalendar"),
        (b"x" * (ics.MAX_BYTES + 1), "larger than 20 MB"),
        (b"BEGIN:VCALENDAR\n" + b"BEGIN:VEVENT\n" * 50_001, "more than 50,000 events"),
        (calendar(event("RDATE:" + "20270301," * 600_000)), "more than 600,000 dates"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_calendar_is_refused_with_the_cause(data, why):
    with pytest.raises(ics.Unreadable, match=why):
        ics.read(data)


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=SECONDLY",
        "FREQ=MINUTELY;COUNT=999999999",
        "FREQ=SECONDLY;INTERVAL=86400;BYHOUR=3",
        "FREQ=HOURLY;BYSETPOS=2",
        "FREQ=DAILY;INTERVAL=0",
        "FREQ=YEARLY;BYHOUR={0};BYMINUTE={0}".format(",".join(map(str, range(24)))),
        "RSCALE=HEBREW;FREQ=YEARLY",
    ],
)
def test_a_hostile_rule_is_unknown_and_is_never_expanded(rule, mocker):
    expand = mocker.spy(rules, "expand")
    assert march(calendar(event(*AT_NINE, f"RRULE:{rule}"))).doubts
    expand.assert_not_called()


def test_many_slow_rules_run_out_of_time_as_unknown(monkeypatch):
    monkeypatch.setattr(rules, "CPU_SECONDS", 0.01)
    never = event(*AT_NINE, "RRULE:FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30")
    assert "too long to work out" in march(calendar(*[never] * 1000)).doubts[-1][1]


def test_random_repeats_agree_with_an_independent_library():
    chance = random.Random(3)
    for _ in range(120):
        start = datetime(2026, 1, 1, chance.randrange(4, 24), tzinfo=UTC)
        start += timedelta(days=chance.randrange(450))
        zone = chance.choice(["Europe/London", "America/New_York", "Australia/Sydney"])
        rule = chance.choice(
            [
                *("DAILY", "DAILY;BYDAY=SA,SU", "WEEKLY", "WEEKLY;BYDAY=SU,TU;WKST=SU"),
                *("MONTHLY", "MONTHLY;BYDAY=2TU,-1FR", "MONTHLY;BYMONTHDAY=-1", "YEARLY"),
            ]
        )
        limit = chance.choice(["", ";COUNT=40", ";UNTIL=20270315T120000Z"])
        skipped = start + timedelta(weeks=chance.randrange(8))
        data = calendar(
            event(
                f"DTSTART;TZID={zone}:{start:%Y%m%dT%H%M%S}",
                "DURATION:PT45M",
                f"RRULE:FREQ={rule};INTERVAL={chance.randint(1, 3)}{limit}",
                f"EXDATE;TZID={zone}:{skipped:%Y%m%dT%H%M%S}",
                uid="a",
            )
        )
        theirs = recurring_ical_events.of(icalendar.Calendar.from_ical(data)).between(*MARCH)
        expected = [ics.Period(e.start.astimezone(UTC), e.end.astimezone(UTC)) for e in theirs]
        assert periods.within(MARCH, march(data).busy) == periods.within(MARCH, expected), data


def test_mangled_files_never_crash_the_reader():
    chance = random.Random(5)
    whole = calendar(
        event(*AT_NINE, "RRULE:FREQ=MONTHLY;BYDAY=1MO;UNTIL=20280101", "RDATE:20270309", uid="a"),
        event("RECURRENCE-ID;RANGE=THISANDFUTURE:20270301T090000Z", "DTEND:20270302", uid="a"),
        event("DTSTART;VALUE=DATE:20270305", "DURATION:P1D", "EXDATE:20270305T000000Z"),
    )
    scraps = [b"", b"0", b"9", b"9999", b"0000", b"-", b":", b";", b'"', b",", b"/", b"\n", b"\xff"]
    for _ in range(2000):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(20, len(data))
            data[at : at + chance.choice([0, 1, 4])] = chance.choice(scraps)
        assert all(start < end for start, end in march(bytes(data)).busy)
