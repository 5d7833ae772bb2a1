"""The calendar reader against the bare libraries: python -m tests.benchmarks.calendars"""

import random
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import icalendar
import recurring_ical_events

from mcp_bridge.common.settings import Settings
from mcp_bridge.personal import answers, ics, periods, sources
from mcp_bridge.personal.stores import PersonalStores
from mcp_bridge.storage.keys import InstallationKey
from tests.support.calendars import calendar, event

EVENTS = 20_000
TARGET = 1.5
ZONE = ZoneInfo("America/New_York")
WINDOW = ics.Period(datetime(2027, 3, 11, 5, tzinfo=UTC), datetime(2027, 3, 12, 5, tzinfo=UTC))


def ten_years() -> bytes:
    """One event in fifty repeats, and a third of those never end."""
    chance, events = random.Random(1), []
    for number in range(EVENTS):
        start = datetime(2018, 1, 1, chance.randrange(7, 20), tzinfo=ZONE)
        start += timedelta(days=chance.randrange(3652))
        lines = [
            f"SUMMARY:Meeting {number}",
            "DTSTAMP:20270101T000000Z",
            f"DTSTART;TZID={ZONE}:{start:%Y%m%dT%H%M%S}",
            f"DTEND;TZID={ZONE}:{start + timedelta(minutes=10):%Y%m%dT%H%M%S}",
        ]
        if number % 50 == 0:
            until = f";UNTIL={start + timedelta(days=400):%Y%m%d}T000000Z"
            every = chance.choice(["DAILY", "WEEKLY", "WEEKLY", "MONTHLY", "YEARLY"])
            lines.append(f"RRULE:FREQ={every}{chance.choice(['', ';COUNT=30', until])}")
        events.append(event(*lines, uid=f"{number}@example.test"))
    return calendar(*events)


def timed(work, runs: int = 3):
    seconds = []
    for _ in range(runs):
        began = time.process_time()
        result = work()
        seconds.append(time.process_time() - began)
    return statistics.median(seconds), result


def bare(data: bytes) -> list[ics.Period]:
    found = recurring_ical_events.of(icalendar.Calendar.from_ical(data)).between(*WINDOW)
    return [ics.Period(each.start.astimezone(UTC), each.end.astimezone(UTC)) for each in found]


def ours(data: bytes) -> ics.Reading:
    return ics.between(ics.read(data), ZONE, WINDOW)


def once_stored(data: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(data=Path(folder), database_url=None)
        with PersonalStores(settings, InstallationKey("benchmark")).write("member") as own:
            source = sources.add(own, "calendar", "Work", None, WINDOW.start)
            sources.fill(own, source, sources.contents_of(data, ZONE, WINDOW.start), WINDOW.start)
            return timed(lambda: answers.availability(own, ZONE, WINDOW, WINDOW.start))[0]


def main() -> None:
    data = ten_years()
    floor, expected = timed(lambda: bare(data))
    seconds, reading = timed(lambda: ours(data))
    if reading.doubts or periods.within(WINDOW, reading.busy) != periods.within(WINDOW, expected):
        raise SystemExit("The reader and the libraries disagree.")
    hostile = calendar(event("DTSTART:20180101T000000Z", "RRULE:FREQ=SECONDLY"))
    print(f"{EVENTS:,} events, {len(data) / 2**20:.1f} MB; median CPU time of 3 runs")
    for name, took in [
        ("icalendar and recurring-ical-events", floor),
        (f"reading the file and answering (target {TARGET})", seconds),
        ("answering once it is stored", once_stored(data)),
        ("refusing a rule that fires every second", timed(lambda: ours(hostile))[0]),
    ]:
        print(f"{name:46} {took * 1000:9.1f} ms {took / floor:7.3f} x")
    if seconds > TARGET * floor:
        raise SystemExit("The reader missed its target.")


if __name__ == "__main__":
    main()
