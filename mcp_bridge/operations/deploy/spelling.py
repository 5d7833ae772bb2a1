"""Finds settings that were typed and have no effect. It gives their names, never their values."""

import os
import re
from collections.abc import Iterator
from difflib import get_close_matches

from dotenv.parser import Binding, parse_stream

from mcp_bridge.common.settings import ENV_FILE, PREFIX, Settings, variable
from mcp_bridge.operations.deploy.findings import Finding, Level

_CHECK = "Settings"
_KNOWN = [variable(setting) for setting in Settings.model_fields]


def ignored_settings() -> Iterator[Finding]:
    lines = _lines_of_the_file()
    for line in lines:
        if line.error or (line.key and line.value is None):
            found = f"Line {_number(line)} of {ENV_FILE} cannot be read, and is ignored."
            yield Finding(_CHECK, "problem", found, "Write NAME=value, and close any quotes.")

    in_file = [line.key.upper() for line in lines if line.key and line.value is not None]
    for name in dict.fromkeys([*in_file, *map(str.upper, os.environ)]):
        if name in _KNOWN:
            if in_file.count(name) > 1:
                found = f"{name} is in {ENV_FILE} more than once, and only the last counts."
                yield Finding(_CHECK, "note", found, "Remove the others.")
        elif _has_our_prefix(name):
            yield _unknown(name, "problem")
        elif name in in_file and PREFIX + name in set(_KNOWN) - {*in_file, *os.environ}:
            yield _unknown(name, "note")  # It may be another program's.


def _lines_of_the_file() -> list[Binding]:
    if not ENV_FILE.is_file():
        return []
    with ENV_FILE.open(encoding="utf-8") as file:
        return list(parse_stream(file))


def _number(line: Binding) -> int:
    """Return a line's number. The parser counts from the blank lines before it."""
    text = line.original.string
    return line.original.line + text.removesuffix(text.lstrip()).count("\n")


def _has_our_prefix(name: str) -> bool:
    """Return True for FAMILY_RELAY_X, and for slips such as FAMILYRELAY_X and FAMILY_REALY_X."""
    ours = PREFIX.replace("_", "")
    return bool(get_close_matches(re.sub("[^A-Z]", "", name)[: len(ours)], [ours], cutoff=0.8))


def _unknown(name: str, level: Level) -> Finding:
    rest = re.sub("^F[A-Z]*[_-]?R[A-Z]*[_-]+", "", name).lower()
    meant = get_close_matches(rest, list(Settings.model_fields), n=1)
    fix = f"Did you mean {variable(meant[0])}?" if meant else "docs/settings.md lists them all."
    return Finding(_CHECK, level, f"{name} is not a setting, and is ignored.", fix)
