"""The servers that are compared, each in a process of its own."""

import multiprocessing
import os
from contextlib import asynccontextmanager, contextmanager
from datetime import timedelta

from a2wsgi import WSGIMiddleware
from ask_sdk_core.skill_builder import SkillBuilder
from mcp.server.mcpserver import MCPServer
from mcp.server.transport_security import TransportSecuritySettings
from sqlalchemy import update
from starlette.applications import Starlette
from starlette.routing import Mount

from mcp_bridge.alexa import endpoint
from mcp_bridge.alexa.simulator.signing import shared_signer
from mcp_bridge.common import logs
from mcp_bridge.common.mcp_client import KeptClient
from mcp_bridge.demo.mailbox import Mailbox
from mcp_bridge.household import proposals
from mcp_bridge.operations import installation
from mcp_bridge.server import edge
from mcp_bridge.server.app import VOICE_THREADS, Application
from mcp_bridge.server.listening import Server, listen, warm_up
from mcp_bridge.storage import facts
from mcp_bridge.storage.models import Fact

forking = multiprocessing.get_context("fork")


def product(services):
    """All of Family Relay on the real clock. `demo` makes it trust the benchmark's signature."""
    # Otherwise each card's mail would wait until after the timing, and be left out of the cost.
    proposals.TIME_TO_DEAL_WITH_IT = timedelta(0)
    return Application(services, demo=True)


class Floor:
    """The same stack doing a verified Alexa request, one empty MCP call and one durable commit."""

    def __init__(self, services):
        self.live = self
        facts.set_if_missing(services.db, "floor", "")
        mcp = MCPServer("floor", log_level=None)

        @mcp.tool()
        def nothing() -> None:
            with services.db.write() as session:
                session.execute(
                    update(Fact).filter_by(name="floor").values(value=os.urandom(8).hex())
                )

        unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)
        tools = mcp.streamable_http_app(
            stateless_http=True, json_response=True, transport_security=unchecked
        )
        client, skill = KeptClient("http://localhost/mcp", app=tools), SkillBuilder()

        @skill.request_handler(can_handle_func=lambda _: True)
        def answer(handler_input):
            assert not client.call("token", "nothing", seconds=60).is_error
            return handler_input.response_builder.speak("Nothing is sent.").response

        @asynccontextmanager
        async def lifespan(_):
            async with mcp.session_manager.run(), client.open():
                yield

        alexa = endpoint.create_app(skill.create(), shared_signer().verifier(), print)
        site = Starlette(
            routes=[Mount("", WSGIMiddleware(alexa, VOICE_THREADS))], lifespan=lifespan
        )
        self._app = logs.RequestLog(edge.guard(site, services.settings, demo=True))

    async def __call__(self, scope, receive, send):
        await self._app(scope, receive, send)

    def close(self):
        """It has no live pages to close."""


@contextmanager
def _process(target):
    """Runs `target(announce)`, and yields its process ID and whatever it announces."""
    ours, theirs = forking.Pipe()
    process = forking.Process(target=target, args=(theirs.send,), daemon=True)
    process.start()
    try:
        assert ours.poll(120), "A process did not start."
        yield process.pid, ours.recv()
    finally:
        process.kill()
        process.join()


def serving(build, settings):
    def serve(announce):
        listener = listen("127.0.0.1", 0)
        application = build(installation.open_real(settings))
        warm_up()
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # The log is written, as in real use.
        logs.configure("info")
        Server(application, lambda: announce(listener.getsockname()[1])).run([listener])

    return _process(serve)


class _Sink(Mailbox):
    """Takes mail without reading it: the mail server's own work is not what is measured."""

    async def handle_DATA(self, *_):
        return "250 OK"


def mail_server():
    def receive(announce):
        with _Sink() as sink:
            announce(sink.url)
            forking.Event().wait()

    return _process(receive)
