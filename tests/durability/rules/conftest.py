"""Runs a machine so that one seed always takes one path, on any database and at any speed."""

import inspect
import textwrap
from datetime import datetime, timedelta
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.internal.conjecture.engine import ConjectureRunner
from hypothesis.internal.conjecture.providers import HypothesisProvider
from hypothesis.stateful import run_state_machine_as_test
from hypothesis.strategies._internal.featureflags import FeatureFlags
from sqlalchemy import delete

from mcp_bridge.common.mcp_client import ToolResult
from mcp_bridge.delivery import channels
from mcp_bridge.demo.clock import ZONE
from mcp_bridge.demo.controls import Demo
from mcp_bridge.household.plans import asks
from mcp_bridge.personal import answers
from mcp_bridge.personal.ics import Period
from mcp_bridge.server import app
from mcp_bridge.storage import base
from mcp_bridge.storage.jobs import Job, uptime
from tests.durability.rules.family import Run

STEPS = 25


def pytest_addoption(parser):
    parser.addoption("--longer", type=int, default=1, help="Multiplies the machines' examples.")
    parser.addoption("--rules-seed", type=int, default=0, help="Sends the machines another way.")


def pytest_collection_modifyitems(config, items):
    """A guard that is plain Python is missed just the same on either database."""
    if config.getoption("database") == "postgresql":
        items[:] = [item for item in items if "take_out" not in item.fixturenames]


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
    """`explore(machine, examples)` returns how often it reached each state."""
    run, ids, longer = Run(services), Random(), request.config.getoption("longer")
    services.demo = True
    run.demo = Demo(services, app.jobs_loop(services), None)
    services.availability.client = Calendars(services)
    channel = SimpleNamespace(send=lambda letter: run.delivered.update({letter.id: letter}))
    monkeypatch.setattr(channels, "connect", lambda *_: channel)

    # IDs break ties, and Hypothesis would draw on the constants of whatever has been imported.
    tokens = SimpleNamespace(token_hex=lambda length: ids.randbytes(length).hex())
    monkeypatch.setattr(base, "secrets", tokens)
    monkeypatch.setattr(HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None)
    # A few examples reach furthest when none is a variation on the last.
    monkeypatch.setattr(ConjectureRunner, "generate_mutations_from", lambda *_: None)
    # Nothing may depend on how much real time passes.
    monkeypatch.setattr(uptime, "STALLED_AFTER", timedelta(days=1))
    monkeypatch.setattr(asks, "REPLAN_ANYWAY_AFTER", timedelta(days=1))

    def explore(machine, examples, *, only=()):
        """`only` names the rules that bear on a guard, which shortens the search for its loss."""
        enabled = only if longer == 1 else ()
        monkeypatch.setattr(FeatureFlags, "is_enabled", lambda _, r: not enabled or r in enabled)

        @seed(request.config.getoption("rules_seed"))
        def begin():
            with services.db.write() as session:
                session.execute(delete(Job))  # What the last example left must not run in this one.
            ids.seed(0)
            run.delivered.clear()
            return machine(run)

        chosen = settings(
            max_examples=examples * longer,
            stateful_step_count=STEPS // 3 if enabled else STEPS,
            phases=[Phase.generate],
            report_multiple_bugs=False,
        )
        run_state_machine_as_test(begin, settings=chosen)
        print(*(f"{times:6}  {state}" for state, times in sorted(run.reached.items())), sep="\n")
        return run.reached

    return explore


@pytest.fixture
def take_out(monkeypatch):
    """`take_out(function, guard, instead)` edits one function's code for the length of a test."""

    def take_out(function, guard, instead):
        source = textwrap.dedent(inspect.getsource(function))
        assert source.count(guard) == 1, f"{function.__name__} no longer reads: {guard}"
        module = compile(source.replace(guard, instead), inspect.getfile(function), "exec")
        (code,) = filter(inspect.iscode, module.co_consts)
        monkeypatch.setattr(function, "__code__", code)

    return take_out
