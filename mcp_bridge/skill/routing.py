"""Registers and runs dialogs, which answer a sentence, and steps, which answer a yes or a no."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

from pydantic_core import to_jsonable_python

from mcp_bridge.contract.common import Result
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.skill.further import bring_into_view
from mcp_bridge.skill.missing import ask_for_missing
from mcp_bridge.skill.replies import DialogStep, EarlyReply, Reply, say
from mcp_bridge.skill.turn import Turn

Dialog = Callable[[Turn, Meaning], Reply]
StepFunction = TypeVar("StepFunction", bound=Callable[..., Reply])
Arguments = ParamSpec("Arguments")

DIALOGS: dict[Kind, Dialog] = {}
_may_lack_a_time: set[Kind] = set()
_steps: dict[str, Callable[..., Reply]] = {}


def on(*kinds: Kind, may_lack_a_time: bool = False) -> Callable[[Dialog], Dialog]:
    """Register the one dialog for these kinds of meaning.

    Whatever a meaning lacks is asked for before its dialog runs. With `may_lack_a_time`, the
    dialog decides for itself whether to ask for a time.
    """

    def register(dialog: Dialog) -> Dialog:
        if taken := DIALOGS.keys() & kinds:
            raise ValueError(f"{min(taken)} already has a dialog.")
        DIALOGS.update(dict.fromkeys(kinds, dialog))
        _may_lack_a_time.update(kinds if may_lack_a_time else ())
        return dialog

    return register


def answer(turn: Turn, meaning: Meaning) -> Reply:
    """Ask for the part that the meaning lacks, or else run its dialog."""
    if meaning.need and not (meaning.need is Need.TIME and meaning.kind in _may_lack_a_time):
        return ask_for_missing(turn, meaning, meaning.need)
    bring_into_view(turn, meaning)
    try:
        return DIALOGS[meaning.kind](turn, meaning)
    except EarlyReply as early:
        return early.reply


def step(function: StepFunction) -> StepFunction:
    """Register a function that an answer to a read-back may run."""
    _steps[_step_name(function)] = function
    return function


def later(
    function: Callable[Concatenate[Turn, Arguments], Reply],
    /,
    *args: Arguments.args,
    **kwargs: Arguments.kwargs,
) -> DialogStep:
    """Return a step that calls the `@step` function, with its arguments turned into JSON."""
    if args:
        raise TypeError("A step takes its arguments by name.")
    return DialogStep(name=_step_name(function), arguments=to_jsonable_python(kwargs))


def call_tool(tool: str, /, *, then_say: str = "", **arguments: Any) -> DialogStep:
    """Return a step that calls a writing tool, and says the tool's sentence and `then_say`."""
    return later(_call_tool, tool=tool, arguments=arguments, then_say=then_say)


def just_say(sentence: str) -> DialogStep:
    """Return a step that says a sentence and changes nothing."""
    return later(_say, sentence=sentence)


def run(turn: Turn, waiting: DialogStep) -> Reply:
    return _steps[waiting.name](turn, **waiting.arguments)


def yes_would_run(turn: Turn, function: Callable[..., Reply]) -> bool:
    """Return True if this sentence interrupts a read-back whose yes runs the step `function`."""
    return turn.interrupted is not None and turn.interrupted.yes.name == _step_name(function)


def _step_name(function: Callable[..., Reply]) -> str:
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


@step
def _call_tool(turn: Turn, *, tool: str, arguments: dict[str, Any], then_say: str) -> Reply:
    return say(turn.write(tool, Result, **arguments).sentence, then_say)


@step
def _say(turn: Turn, *, sentence: str) -> Reply:
    return say(sentence)
