"""The results of checks, and the error that stops a step. Both tell the operator the fix."""

from dataclasses import dataclass
from typing import Literal

from pydantic import ValidationError

from mcp_bridge.common.settings import variable

Level = Literal["ok", "note", "problem"]


@dataclass(frozen=True)
class Finding:
    """The result of one check. A `problem` is something broken, and a `note` a step to take."""

    check: str
    level: Level
    found: str
    fix: str = ""


class Stuck(Exception):
    """A command cannot go on until the operator has done what `fix` says."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem, self.fix = problem, fix


def describe_invalid_setting(error: ValidationError) -> str:
    """Return a sentence that names the first bad setting and its fault, but not its value."""
    first = error.errors()[0]
    return f"{variable(str(first['loc'][0]))}: {first['msg'].removeprefix('Value error, ')}."
