"""How much a request may hold."""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mcp_bridge.common.sizes import ADDRESS_LIMIT, BODY_LIMIT, BODY_LIMITS_BY_PATH, KB, TOO_LARGE

_LENGTH_HEADERS = (b"content-length", b"transfer-encoding")
_FORM_TYPES = ("multipart/form-data", "application/x-www-form-urlencoded")
_FOR_PROGRAMS = ("/alexa", "/oauth/", "/simulator/", "/v1/", "/v2/")


def _is_from_a_page(scope: Scope) -> bool:
    is_form = Headers(scope=scope).get("content-type", "").startswith(_FORM_TYPES)
    return is_form and not (
        scope["path"].startswith(_FOR_PROGRAMS) or scope["path"].endswith("/mcp")
    )


def limit_for(path: str) -> int:
    own = (size for start, size in BODY_LIMITS_BY_PATH.items() if path.startswith(start))
    return next(own, BODY_LIMIT)


class SizeLimit:
    """Reads each body whole before passing it on, so a slow sender never holds a worker thread."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if len(scope["path"]) + len(scope["query_string"]) > ADDRESS_LIMIT:
            sentence = f"That address is too long. The limit is {ADDRESS_LIMIT // KB} KB.\n"
            return await PlainTextResponse(sentence, 414)(scope, receive, send)

        limit, body = limit_for(scope["path"]), bytearray()
        declared = Headers(scope=scope).get("content-length", "")
        too_large, more = declared.isdecimal() and int(declared) > limit, True
        while more and not too_large:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body += message.get("body", b"")
            too_large, more = len(body) > limit, message.get("more_body", False)
        if too_large and _is_from_a_page(scope):
            # The site says so in its own frame, and is given none of the body.
            headers = [pair for pair in scope["headers"] if pair[0] not in _LENGTH_HEADERS]
            scope, body = {**scope, "headers": headers, TOO_LARGE: limit}, bytearray()
        elif too_large:
            sentence = f"That is too large, so nothing was done. The limit is {limit // KB} KB.\n"
            # Amazon's rule for a skill is 400 for whatever cannot be verified.
            status = 400 if scope["path"] == "/alexa" else 413
            return await PlainTextResponse(sentence, status)(scope, receive, send)

        if body and not declared:
            # WSGI apps read only as much as Content-Length says.
            headers = [pair for pair in scope["headers"] if pair[0] != b"transfer-encoding"]
            scope = {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}
        unread: list[Message] = [{"type": "http.request", "body": bytes(body), "more_body": False}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return await self._app(scope, replay, send)
