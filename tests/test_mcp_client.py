"""The kept client, against a real MCP server."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

import pytest
from anyio.from_thread import start_blocking_portal
from mcp.server.mcpserver import Context, MCPServer
from pydantic import BaseModel
from starlette.responses import Response

from mcp_bridge.common.mcp_client import (
    CallFailed,
    KeptClient,
    RateLimited,
    TooSlow,
    Unauthorised,
    Unreachable,
)


class Caller(BaseModel):
    header: str


class Server:
    """A token that is a number is answered with that HTTP status."""

    def __init__(self):
        self.release, self.finished = threading.Event(), threading.Event()
        self.paths = []
        self.mcp = MCPServer("test")

        @self.mcp.tool()
        def who(ctx: Context) -> Caller:
            return Caller(header=ctx.request_context.request.headers["authorization"])

        @self.mcp.tool()
        def slow() -> str:
            self.release.wait(10)
            self.finished.set()
            return "done"

        self.mcp.streamable_http_app(stateless_http=True, json_response=True)

    async def __call__(self, scope, receive, send):
        self.paths.append(scope["path"])
        token = dict(scope["headers"])[b"authorization"].decode().removeprefix("Bearer ")
        if token == "crash":
            raise RuntimeError("private words")
        if token.isdigit():
            await Response(status_code=int(token))(scope, receive, send)
        else:
            await self.mcp.session_manager.handle_request(scope, receive, send)


@pytest.fixture
def server():
    return Server()


@pytest.fixture
def client(server):
    @asynccontextmanager
    async def lifespan():
        kept = KeptClient("http://localhost:8000/mcp", app=server)
        async with server.mcp.session_manager.run(), kept.open():
            yield kept

    with start_blocking_portal() as portal, portal.wrap_async_context_manager(lifespan()) as kept:
        yield kept


def test_concurrent_callers_each_send_their_own_token(client):
    tokens = [f"token-{number}" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        seen = list(pool.map(lambda token: client.call(token, "who").data["header"], tokens))
    assert seen == [f"Bearer {token}" for token in tokens]


def test_a_call_can_go_to_another_path(client, server):
    client.call("t", "who", path="/people/7/mcp")
    client.call("t", "who")
    assert server.paths == ["/people/7/mcp", "/mcp"]


@pytest.mark.parametrize(
    ("token", "failure"),
    [
        ("401", Unauthorised),
        ("line\nbreak", Unauthorised),
        ("429", RateLimited),
        ("500", CallFailed),
        ("crash", CallFailed),
    ],
)
def test_a_failure_is_named_and_the_client_survives_it(client, token, failure):
    with pytest.raises(CallFailed) as caught:
        client.call(token, "who")
    assert type(caught.value) is failure
    assert "private words" not in str(caught.value)
    assert client.call("t", "who").data == {"header": "Bearer t"}


def test_a_slow_call_stops_the_wait_but_still_finishes(client, server):
    with pytest.raises(TooSlow):
        client.call("t", "slow", seconds=0.05)
    server.release.set()
    assert server.finished.wait(10)


def test_an_unknown_tool_is_an_error_result(client):
    assert client.call("t", "approve").is_error


def test_tools_are_listed(client):
    assert {tool.name for tool in client.list_tools("t")} == {"who", "slow"}


def test_a_server_that_is_down_is_unreachable_every_time():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with KeptClient(f"http://127.0.0.1:{unused.getsockname()[1]}/mcp").running() as client:
            for _ in range(2):
                with pytest.raises(Unreachable):
                    client.call("t", "who")
