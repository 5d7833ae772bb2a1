"""Rules that run at a set time. Each must first check that it is still needed."""

from collections.abc import Callable
from typing import TypeVar

from mcp_bridge.household.act import Act
from mcp_bridge.household.store import Store
from mcp_bridge.storage import jobs

Timer = TypeVar("Timer", bound=Callable[..., None])

_timers: dict[str, Callable[..., None]] = {}


def timer(name: str) -> Callable[[Timer], Timer]:
    """Register a `function(act, **values)` for `act.schedule`. Never change a stored name."""

    def register(function: Timer) -> Timer:
        _timers[name] = function
        return function

    return register


def run(store: Store, job: jobs.Job) -> None:
    def fire(act: Act) -> None:
        if jobs.finish(act.session, job):
            _timers[job.payload["timer"]](act, **job.payload["values"])

    store.change_by_clock(job.payload["household_id"], fire)
