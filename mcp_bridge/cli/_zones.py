"""Reads the `--tz` option of `busy` and `understand`, in any letter case."""

from contextlib import suppress
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

import click


def zone_named(name: str) -> ZoneInfo:
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(name)
    for known in available_timezones():
        if known.casefold() == name.strip().casefold():
            return ZoneInfo(known)
    message = f"{name!r} is not a time zone. Use a name such as Europe/London."
    raise click.BadParameter(message, param_hint="--tz")
