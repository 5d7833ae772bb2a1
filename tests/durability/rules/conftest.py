"""Runs a machine so that one seed always takes one path, on any database and at any speed."""

from datetime import datetime, timedelta
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import Verbosity, settings
from hypothesis.stateful import get_state_machine_test
from sqlalchemy import delete

from mcp_bridge.common.mcp_client import ToolResult
from mcp_bridge.delivery import channels
from mcp_bridge.demo.clock import ZONE
from mcp_bridge.demo.controls import Demo
from mcp_bridge.household.plans import agreeing
from mcp_bridge.personal import answers
from mcp_bridge.personal.ics import Period
from mcp_bridge.server import app
from mcp_bridge.storage import base
from mcp_bridge.storage.jobs import Job, uptime
from tests.durability.rules.family import Run

STEPS = 25
BYTES_PER_EXAMPLE = 8192
PATIENCE = 10  # how many times its usual examples a machine may take to reach every state


def pytest_addoption(parser):
    parser.addoption("--longer", type=int, default=1, help="Multiplies the machines' examples.")
    parser.addoption("--rules-seed", type=int, default=0, help="Sends the machines another way.")


def pytest_collection_modifyitems(config, items):
    """A guard that is plain Python is missed just the same on either database."""
    if config.getoption("database") == "postgresql":
        items[:] = [item for item in items if "a_guard_is_taken_out" not in item.name]


class Calendars:
    """In place of the MCP client: the members' real stores, with no server in between."""

    def __init__(self, services):
        self.services = services

    def call(self, token, tool, question, *, path, seconds):
        member_id = path.split("/")[2]
        answer = answers.free_windows if tool == "free_windows" else answers.availability
        window = Period(*(datetime.fromisoformat(question[end]) for end in ("start", "end")))
        with self.services.personal.read(member_id) as own:
            if own is None:
                return ToolResult({"code": "no_calendar"}, "", is_error=True)
            found = answer(own, ZONE, window, self.services.clock.now())
        return ToolResult(found.model_dump(), "", is_error=False)


@pytest.fixture
def explore(services, monkeypatch, request):
    """`explore(machine, examples)` runs a machine, and returns how often it reached each state."""
    run, ids, longer = Run(services), Random(), request.config.getoption("longer")
    services.demo = True
    run.demo = Demo(services, app.jobs_loop(services), None)
    services.availability.client = Calendars(services)
    channel = SimpleNamespace(send=lambda letter: run.delivered.update({letter.id: letter}))
    monkeypatch.setattr(channels, "connect", lambda *_: channel)

    # IDs break ties.
    tokens = SimpleNamespace(token_hex=lambda length: ids.randbytes(length).hex())
    monkeypatch.setattr(base, "secrets", tokens)
    # Nothing may depend on how much real time passes.
    monkeypatch.setattr(uptime, "STALLED_AFTER", timedelta(days=1))
    monkeypatch.setattr(agreeing, "REPLAN_ANYWAY_AFTER", timedelta(days=1))

    def explore(machine, examples, *, only=(), until=frozenset()):
        """Go on past `examples` while a state in `until` has not been reached.

        `only` names the rules that bear on a guard, which shortens the search for its loss.
        """
        run.only = only if longer == 1 else ()
        steps = STEPS // 3 if run.only else STEPS

        def begin():
            with services.db.write() as session:
                session.execute(delete(Job))  # What the last example left must not run in this one.
            ids.seed(0)
            run.delivered.clear()
            return machine(run)

        # Hypothesis's own search depends on what has been imported. Its fuzzing entry point
        # follows the bytes that it is given, and prints each step at this verbosity.
        chosen = settings(stateful_step_count=steps, verbosity=Verbosity.debug)
        follow = get_state_machine_test(begin, settings=chosen).hypothesis.fuzz_one_input
        paths = Random(request.config.getoption("rules_seed"))
        for done in range(examples * longer * (PATIENCE if until else 1)):
            if done >= examples * longer and until <= run.reached.keys():
                break
            follow(paths.randbytes(BYTES_PER_EXAMPLE))
        print(*(f"{times:6}  {state}" for state, times in sorted(run.reached.items())), sep="\n")
        return run.reached

    return explore
