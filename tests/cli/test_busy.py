import pytest
from click.testing import CliRunner

from mcp_bridge.cli import main
from tests.support.calendars import calendar, event, thursday_morning


@pytest.fixture
def busy(tmp_path):
    def run(data: bytes, start: str, end: str, zone: str = "America/New_York"):
        file = tmp_path / "mine.ics"
        file.write_bytes(data)
        return CliRunner().invoke(
            main, ["busy", str(file), "--tz", zone, "--from", start, "--to", end]
        )

    return run


@pytest.mark.parametrize(
    ("start", "end", "answer"),
    [
        ("2027-03-11T10:59:00-05:00", "2027-03-11T12:00:00-05:00", "busy"),
        ("2027-03-11T16:00:00Z", "2027-03-11T17:00:00Z", "free"),
        ("2027-03-11T09:00", "2027-03-11T10:00", "free"),
        ("2027-03-11", "2027-03-12", "busy"),
    ],
)
def test_it_prints_one_word(busy, start, end, answer):
    result = busy(thursday_morning(), start, end)
    assert (result.exit_code, result.stdout, result.stderr) == (0, f"{answer}\n", "")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"<html>", "web page"),
        (calendar(event("DTSTART:20270101T000000Z", "RRULE:FREQ=SECONDLY")), "96 times a day"),
    ],
)
def test_unknown_is_an_answer_with_its_reason_on_standard_error(busy, data, why):
    result = busy(data, "2027-03-11", "2027-03-12")
    assert (result.exit_code, result.stdout) == (0, "unknown\n")
    assert why in result.stderr


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (("Thursday", "2027-03-12"), "--from"),
        (("2027-03-12", "2027-03-11"), "later than --from"),
        (("2027-03-11", "2027-03-12", "Mars/Olympus"), "--tz"),
        (("2027-03-11", "2027-03-12", "Europe"), "--tz"),
    ],
)
def test_a_bad_argument_is_named(busy, arguments, why):
    result = busy(thursday_morning(), *arguments)
    assert result.exit_code == 2
    assert why in result.stderr


def test_a_zone_may_be_typed_in_any_case(busy):
    window = ("2027-03-11T10:00", "2027-03-11T10:30")
    assert busy(thursday_morning(), *window, "america/new_york").stdout == "busy\n"
