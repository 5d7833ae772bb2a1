"""`family-relay busy`: runs the server's calendar reader on a file."""

from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import click

from mcp_bridge.cli._zones import zone_named
from mcp_bridge.personal import ics


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--tz", required=True, metavar="ZONE", help="The owner's, such as Europe/London.")
@click.option("--from", "start", required=True, metavar="ISO", help="The window's start.")
@click.option("--to", "end", required=True, metavar="ISO", help="Its end, which is not included.")
@click.option(
    "--email", multiple=True, metavar="ADDRESS", help="The owner's, to know what they declined."
)
def command(file: Path, tz: str, start: str, end: str, email: tuple[str, ...]) -> None:
    """Print free, busy or unknown for a window in a calendar (.ics) file."""
    zone = zone_named(tz)
    window = ics.Period(_parse_time(start, zone, "--from"), _parse_time(end, zone, "--to"))
    if window.end <= window.start:
        raise click.BadParameter("must be later than --from.", param_hint="--to")
    try:
        with click.open_file(file, "rb") as opened:
            reading = ics.between(ics.read(opened.read(ics.MAX_BYTES + 1), email), zone, window)
    except OSError as error:
        raise click.FileError(str(file), error.strerror) from error
    except ics.Unreadable as problem:
        reading = ics.Reading(doubts=[(window, f"The file cannot be read. {problem}")])
    click.echo("busy" if reading.busy else "unknown" if reading.doubts else "free")
    if reading.doubts and not reading.busy:
        click.echo(reading.doubts[0][1], err=True)


def _parse_time(text: str, zone: ZoneInfo, option: str) -> datetime:
    """Return an option's ISO time in UTC. A time with no offset is taken to be in `zone`."""
    try:
        moment = datetime.fromisoformat(text.strip().upper())
        if not 1900 <= moment.year <= 2200:
            raise click.BadParameter("must be between the years 1900 and 2200.", param_hint=option)
    except ValueError:
        example = "2027-03-11T10:00:00-05:00"
        raise click.BadParameter(f"{text!r} is not like {example}.", param_hint=option) from None
    return moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)
