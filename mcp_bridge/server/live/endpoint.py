"""`GET /live`. It runs on the event loop: a stream from Flask would hold a thread for hours."""

import json
from contextlib import AbstractAsyncContextManager

import anyio
from sqlalchemy.exc import SQLAlchemyError
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from mcp_bridge.accounts import devices
from mcp_bridge.common.settings import Settings
from mcp_bridge.server.live.hub import START, Hub, Stream
from mcp_bridge.storage import Database

MAX_PAGES_PER_MEMBER = 1000

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),
    (b"x-content-type-options", b"nosniff"),
]


class LiveEndpoint:
    def __init__(self, settings: Settings, db: Database) -> None:
        self._cookie, self._db, self._hub = devices.cookie_name(settings), db, Hub(db)

    def running(self) -> AbstractAsyncContextManager[None]:
        """Return the context in which streams are served, for the server's lifespan."""
        return self._hub.running()

    def close(self) -> None:
        """End every stream as shutdown begins, or the server would wait for them for ever."""
        self._hub.close()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        admitted = await self._admit(Request(scope))
        if not isinstance(admitted, Stream):
            return await admitted(scope, receive, send)
        self._hub.join(admitted)
        try:
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(_until_the_page_leaves, receive, admitted)
                await _send_events(admitted, send)
                tasks.cancel_scope.cancel()
        finally:
            self._hub.leave(admitted)

    async def _admit(self, request: Request) -> Stream | PlainTextResponse:
        if request.method != "GET":
            return PlainTextResponse("Use GET.\n", 405, {"Allow": "GET"})
        secret = request.cookies.get(self._cookie)
        try:
            who = await anyio.to_thread.run_sync(
                devices.identify, self._db, secret, limiter=self._hub.threads
            )
        except SQLAlchemyError:
            return PlainTextResponse("The records cannot be reached. Try again soon.\n", 503)
        if who is None or who.helped_by:
            return PlainTextResponse("Sign in first.\n", 401)
        if not self._hub.is_open:
            return PlainTextResponse("The server is stopping. Try again soon.\n", 503)
        if self._hub.count_pages(who.member.id) >= MAX_PAGES_PER_MEMBER:
            return PlainTextResponse("You have too many pages open.\n", 429)
        position = request.headers.get("last-event-id") or request.query_params.get("after", START)
        return Stream(who.device.id, who.member, position)


async def _until_the_page_leaves(receive: Receive, stream: Stream) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.end("closing")


async def _send_events(stream: Stream, send: Send) -> None:
    message = "retry: 2000\n\n"
    while not stream.ending:
        await send({"type": "http.response.body", "body": message.encode(), "more_body": True})
        await stream.woken.wait()
        stream.woken.clear()
        news, stream.news = stream.news, None
        if news is None:
            message = ": still here\n\n"
        else:
            message = f"id: {stream.position}\nevent: change\ndata: {json.dumps(news)}\n\n"
    await send(
        {"type": "http.response.body", "body": f"event: {stream.ending}\ndata:\n\n".encode()}
    )
