"""An MCP client that stays connected, and that synchronous code can share.

Connecting costs far more than a call, so a process keeps one connection and passes the
caller's token with each call. This module ships in the Lambda zip: it imports nothing of ours.
"""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

import anyio
import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError
from mcp.types import TextContent, Tool

PROTOCOL_VERSION = "2026-07-28"
DEFAULT_SECONDS = 6.0
# A caller that stops waiting leaves its call running, so that a slow write still lands.
ABANDON_AFTER_SECONDS = 60.0

T = TypeVar("T")


class CallFailed(Exception):
    """No tool result came back. The message says why, and holds no token or private words."""


class Unauthorised(CallFailed):
    """The server does not take this token."""


class RateLimited(CallFailed):
    """The server asked for fewer calls."""


class Unreachable(CallFailed):
    """No connection could be made, so the tool did not run."""


class TooSlow(CallFailed):
    """The wait ran out. The tool may still finish."""


@dataclass(frozen=True)
class ToolResult:
    """A tool's answer. A refusal is a result too, with `is_error` set."""

    data: dict[str, Any]
    text: str
    is_error: bool


@dataclass
class _CallState:
    """One call's token and path for the transport, and the failure that the transport saw."""

    token: str
    path: str | None
    failure: CallFailed | None = None


_call_state: ContextVar[_CallState] = ContextVar("mcp_call_state")


class _Transport(httpx2.AsyncBaseTransport):
    """Adds the call's token and path, and notes failures instead of raising them.

    One raised error would close the kept client for everybody, and the SDK reports every
    HTTP status as the same internal error.
    """

    def __init__(self, inner: httpx2.AsyncBaseTransport) -> None:
        self._inner = inner

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        state = _call_state.get()
        request.headers["Authorization"] = f"Bearer {state.token}"
        if state.path:
            request.url = request.url.copy_with(path=state.path)
        try:
            response = await self._inner.handle_async_request(request)
            await response.aread()
        except (httpx2.ConnectError, httpx2.ConnectTimeout):
            state.failure = Unreachable("The MCP server could not be reached.")
        except Exception as error:
            state.failure = CallFailed(f"The MCP call broke off ({type(error).__name__}).")
        else:
            state.failure = _failure_for(response.status_code)
            return response
        return httpx2.Response(502)

    async def aclose(self) -> None:
        await self._inner.aclose()


def _failure_for(status: int) -> CallFailed | None:
    if status == 401:
        return Unauthorised("The MCP server refused the token.")
    if status == 429:
        return RateLimited("The MCP server asked for fewer calls.")
    return CallFailed(f"The MCP server answered HTTP {status}.") if status >= 300 else None


class KeptClient:
    """Calls the MCP endpoint at `url`: in process if its ASGI `app` is given, else over HTTP."""

    def __init__(self, url: str, *, app: Any = None) -> None:
        self.url = url
        self._app = app
        self._connection: tuple[Client, BlockingPortal] | None = None

    @asynccontextmanager
    async def open(self) -> AsyncIterator["KeptClient"]:
        """Keep the client open on the running loop, as in a server's lifespan."""
        inner = httpx2.ASGITransport(self._app) if self._app else httpx2.AsyncHTTPTransport()
        async with (
            httpx2.AsyncClient(transport=_Transport(inner), timeout=ABANDON_AFTER_SECONDS) as http,
            Client(
                streamable_http_client(self.url, http_client=http),
                mode=PROTOCOL_VERSION,
                cache=None,  # Callers differ from call to call.
                validate_tool_results=False,  # Callers parse results into the contract's types.
            ) as client,
            BlockingPortal() as portal,
        ):
            self._connection = client, portal
            try:
                yield self
            finally:
                self._connection = None
                await portal.stop(cancel_remaining=True)

    @contextmanager
    def running(self) -> Iterator["KeptClient"]:
        """Keep the client open on a thread of its own, for a program with no event loop."""
        with start_blocking_portal() as portal, portal.wrap_async_context_manager(self.open()):
            yield self

    def call(
        self,
        token: str,
        tool: str,
        arguments: Mapping[str, Any] | None = None,
        *,
        path: str | None = None,
        seconds: float = DEFAULT_SECONDS,
    ) -> ToolResult:
        """Call a tool from any thread but the event loop's. Raise only `CallFailed`."""
        result = self._wait(
            lambda client: client.call_tool(tool, dict(arguments or {})),
            _CallState(token, path),
            seconds,
        )
        text = " ".join(part.text for part in result.content if isinstance(part, TextContent))
        data = result.structured_content
        return ToolResult(data if isinstance(data, dict) else {}, text, bool(result.is_error))

    def list_tools(
        self, token: str, *, path: str | None = None, seconds: float = DEFAULT_SECONDS
    ) -> list[Tool]:
        """Return the tools that this token may use. Raise only `CallFailed`."""
        return self._wait(
            lambda client: client.list_tools(), _CallState(token, path), seconds
        ).tools

    def _wait(
        self, request: Callable[[Client], Awaitable[T]], state: _CallState, seconds: float
    ) -> T:
        if self._connection is None:
            raise Unreachable("The MCP client is not open.")
        if not (state.token.isascii() and state.token.isprintable()):
            raise Unauthorised("The token cannot be sent in a header.")
        client, portal = self._connection

        async def send() -> T:
            _call_state.set(state)
            with anyio.fail_after(ABANDON_AFTER_SECONDS):
                return await request(client)

        try:
            return portal.start_task_soon(send).result(timeout=seconds)
        except TimeoutError:
            raise TooSlow(f"The MCP server took more than {seconds:.1f} seconds.") from None
        except MCPError as error:
            failure = state.failure or CallFailed(f"The MCP server answered error {error.code}.")
            raise failure from None
        except Exception as error:
            raise CallFailed(f"The MCP call broke off ({type(error).__name__}).") from error
