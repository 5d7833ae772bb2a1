"""Which dialog answers which meaning. Every module in `dialogs/` registers itself here."""

import importlib
import pkgutil
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill import dialogs
from mcp_bridge.skill.missing import ask_for_missing
from mcp_bridge.skill.replies import Reply, Step, step_name
from mcp_bridge.skill.turn import Turn

Dialog = Callable[[Turn, Meaning], Reply | None]
D = TypeVar("D", bound=Dialog)
S = TypeVar("S", bound=Callable[..., Reply])

_dialogs: dict[Kind, list[Dialog]] = defaultdict(list)
_asking_for_themselves: set[Kind] = set()
_steps: dict[str, Callable[..., Reply]] = {}


def on(*kinds: Kind, first: bool = False, asks_for_itself: bool = False) -> Callable[[D], D]:
    """Marks a dialog. One marked `first` may return None to leave the meaning to the others.

    Whatever a meaning lacks is asked for before its dialog runs, unless `asks_for_itself`.
    """
    if asks_for_itself:
        _asking_for_themselves.update(kinds)

    def register(dialog: D) -> D:
        for kind in kinds:
            _dialogs[kind].insert(0 if first else len(_dialogs[kind]), dialog)
        return dialog

    return register


def step(function: S) -> S:
    """Marks a function that an answer to a read-back may run."""
    _steps[step_name(function)] = function
    return function


def load_dialogs() -> None:
    for module in pkgutil.iter_modules(dialogs.__path__):
        importlib.import_module(f"{dialogs.__name__}.{module.name}")


def answered_kinds() -> set[Kind]:
    return {kind for kind, registered in _dialogs.items() if registered}


def answer(turn: Turn, meaning: Meaning) -> Reply:
    if meaning.need and meaning.kind not in _asking_for_themselves:
        return ask_for_missing(turn, meaning, meaning.need)
    for dialog in _dialogs[meaning.kind]:
        if reply := dialog(turn, meaning):
            return reply
    return answer(turn, Meaning(Kind.UNKNOWN))


def run(turn: Turn, put_off: Step) -> Reply:
    return _steps[put_off.name](turn, **put_off.arguments)
