"""Writes small iCalendar files, and serves one as a feed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from werkzeug import Response

from tests.support.loopback import serving


def event(*lines: str, uid: str | None = None) -> list[str]:
    return ["BEGIN:VEVENT", *([f"UID:{uid}"] if uid else []), *lines, "END:VEVENT"]


def calendar(*parts: list[str]) -> bytes:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", *(line for part in parts for line in part)]
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


def thursday_morning(title: str = "Dentist") -> bytes:
    """Busy just when the demo's clinic visit is."""
    return calendar(
        event(
            f"SUMMARY:{title}",
            f"DESCRIPTION:{title}",
            f"LOCATION:{title}",
            "DTSTART;TZID=America/New_York:20270311T100000",
            "DTEND;TZID=America/New_York:20270311T110000",
            uid=title,
        )
    )


@dataclass
class Feed:
    body: bytes
    status: int = 200
    url: str = ""
    fetches: int = 0

    def __call__(self, environ, start_response):
        self.fetches += 1
        return Response(self.body, self.status)(environ, start_response)


@contextmanager
def feed(body: bytes, path: str = "/private.ics") -> Iterator[Feed]:
    served = Feed(body)
    with serving(served) as address:
        served.url = address + path
        yield served
