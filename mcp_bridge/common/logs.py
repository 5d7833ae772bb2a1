"""Logs one JSON object a line, with the request's ID and never anybody's words or secrets."""

import json
import logging
import secrets
import threading
import time
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from starlette.types import ASGIApp, Message, Receive, Scope, Send

log = logging.getLogger("mcp_bridge.requests")

_request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        # A library's message may quote a request, so only its place in the code is kept.
        ours = record.name.startswith("mcp_bridge")
        line = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage() if ours else f"{record.module}:{record.lineno}",
            "request_id": _request_id.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and record.exc_info[1]:
            # An exception's text may hold what it choked on; where it was raised cannot.
            frames = traceback.extract_tb(record.exc_info[2])
            line["error"] = type(record.exc_info[1]).__name__
            line["trace"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(line)


def configure(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("mcp_bridge").setLevel(level.upper())
    logging.raiseExceptions = False  # A full disk must not stop the service for its log.
    # Python itself would print the text of a warning, or of what ends a thread.
    logging.captureWarnings(True)
    threading.excepthook = _thread_failed


def _thread_failed(failure: threading.ExceptHookArgs) -> None:
    logging.getLogger(__name__).error("A thread ended with a fault", exc_info=failure.exc_value)


class RequestLog:
    """Middleware that logs each request under an ID, which in-process MCP calls also use."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            try:
                return await self._app(scope, receive, send)
            except Exception:
                # uvicorn reports this as text alone, which is a library's and so is left out.
                log.exception("The server could not start, or could not stop cleanly")
                raise
        request_id, began, status = secrets.token_hex(8), time.perf_counter(), 0
        _request_id.set(request_id)

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
            await send(message)

        try:
            await self._app(scope, receive, send_with_id)
        finally:
            fields = {
                "method": scope["method"],
                # The rest of a path may be a sign-in link's secret.
                "path": "/" + scope["path"].split("/")[1][:20] if "/" in scope["path"] else "",
                "status": status,
                "ms": round((time.perf_counter() - began) * 1000, 1),
            }
            log.info("request", extra={"fields": fields})
