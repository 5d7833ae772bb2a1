"""What a check found, and what stops a step. Both say what to do next."""

from dataclasses import dataclass
from typing import Literal

Level = Literal["ok", "note", "problem"]


@dataclass(frozen=True)
class Finding:
    """A `problem` is something broken. A `note` is a step still to take."""

    check: str
    level: Level
    found: str
    fix: str = ""


class Stuck(Exception):
    """A command cannot go on until the operator has done what `fix` says."""

    def __init__(self, why: str, fix: str) -> None:
        super().__init__(f"{why} {fix}")
        self.why, self.fix = why, fix
