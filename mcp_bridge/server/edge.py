"""Checks the Host, Origin, proxy headers and size of every request before any app sees it."""

from typing import Any, cast
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from mcp_bridge.common.settings import Settings
from mcp_bridge.common.sizes import ADDRESS_LIMIT, BODY_LIMIT, KB, LIMITS_BY_PATH, TOO_LARGE

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
FORWARDING_HEADERS = ("forwarded", "via", "x-real-ip", "cf-connecting-ip", "true-client-ip")
DEFAULT_PORTS = {"http": 80, "https": 443}

_LENGTH_HEADERS = (b"content-length", b"transfer-encoding")
_FORM_TYPES = ("multipart/form-data", "application/x-www-form-urlencoded")
_FOR_PROGRAMS = ("/alexa", "/oauth/", "/simulator/", "/v1/", "/v2/")

Origin = tuple[str, str, int]


def guard(app: ASGIApp, settings: Settings, *, demo: bool) -> ASGIApp:
    """Wrap the whole app. Run uvicorn with `proxy_headers=False`, since they are read here."""
    checked = _RequestChecks(app, settings, demo)
    if demo:
        return checked
    # uvicorn and Starlette describe the same interface with different types.
    return cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, checked), settings.trusted_proxies))


class _RequestChecks:
    def __init__(self, app: ASGIApp, settings: Settings, demo: bool) -> None:
        self._app, self._url, self._demo = app, settings.url, demo
        self._origin = _origin(settings.url)
        self._hosts = LOOPBACK if demo else LOOPBACK | {urlsplit(settings.url).hostname}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if refusal := self._refusal(scope):
            return await refusal(scope, receive, send)
        return await _with_whole_body(self._app, self._with_public_address(scope), receive, send)

    def _with_public_address(self, scope: Scope) -> Scope:
        """Return the request with the public scheme and Host, which a TLS proxy may change."""
        headers, public = Headers(scope=scope), urlsplit(self._url)
        if headers.get("host") != public.netloc and not any(map(_is_forwarding, headers)):
            return scope
        others = [pair for pair in scope["headers"] if pair[0] != b"host"]
        host = (b"host", public.netloc.encode())
        return {**scope, "scheme": public.scheme, "headers": [host, *others]}

    def _refusal(self, scope: Scope) -> Response | None:
        headers, path = Headers(scope=scope), scope["path"]
        if "\0" in path or b"%00" in scope["query_string"]:  # PostgreSQL cannot be asked about one.
            return _refuse(400, "That address holds a character that none of ours does.")
        if self._demo and any(map(_is_forwarding, headers)):
            return _refuse(
                403,
                "The demo lets anyone act as anyone, so it refuses forwarded requests. "
                "Use `family-relay serve` behind a proxy or tunnel.",
            )
        asked = _origin(f"{scope['scheme']}://{headers.get('host', '')}")
        # A load balancer's health check knows only an IP address, and learns nothing.
        if (not asked or asked[1] not in self._hosts) and (self._demo or path != "/healthz"):
            return _refuse(
                421,
                f"This server answers at {self._url}. "
                "To use another address, set FAMILY_RELAY_URL and run `family-relay serve`.",
            )
        if "origin" in headers:
            sender = _origin(headers["origin"])
            # A page reached through another site's redirect says "null", and is only being read.
            reading = scope["method"] in ("GET", "HEAD") and headers["origin"] == "null"
            is_ours = sender == self._origin or (
                sender and sender == asked and sender[1] in LOOPBACK
            )
            if not reading and not is_ours:
                return _refuse(403, "This request came from another website, and was refused.")
        if len(path) + len(scope["query_string"]) > ADDRESS_LIMIT:
            return _refuse(414, f"That address is too long. The limit is {ADDRESS_LIMIT // KB} KB.")
        return None


def _is_forwarding(header: str) -> bool:
    return header.startswith("x-forwarded-") or header in FORWARDING_HEADERS


def _origin(url: str) -> Origin | None:
    try:
        parts = urlsplit(url)
        port = parts.port or DEFAULT_PORTS[parts.scheme]
    except (KeyError, ValueError):
        return None
    if not parts.hostname or parts.path or parts.query or parts.fragment or "@" in parts.netloc:
        return None
    return parts.scheme, parts.hostname, port


def _refuse(status: int, sentence: str) -> Response:
    return PlainTextResponse(sentence + "\n", status, {"X-Content-Type-Options": "nosniff"})


async def _with_whole_body(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """Read the body before calling `app`, so that a slow sender never holds a worker thread."""
    own_limits = (size for start, size in LIMITS_BY_PATH.items() if scope["path"].startswith(start))
    limit, body = next(own_limits, BODY_LIMIT), bytearray()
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
        sentence = f"That is too large, so nothing was done. The limit is {limit // KB} KB."
        # Amazon's rule for a skill is 400 for whatever cannot be verified.
        status = 400 if scope["path"] == "/alexa" else 413
        return await _refuse(status, sentence)(scope, receive, send)

    if body and not declared:
        # WSGI apps read only as much as Content-Length says.
        headers = [pair for pair in scope["headers"] if pair[0] != b"transfer-encoding"]
        scope = {**scope, "headers": [*headers, (b"content-length", b"%d" % len(body))]}
    unread: list[Message] = [{"type": "http.request", "body": bytes(body), "more_body": False}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return await app(scope, replay, send)


def _is_from_a_page(scope: Scope) -> bool:
    is_form = Headers(scope=scope).get("content-type", "").startswith(_FORM_TYPES)
    return is_form and not (
        scope["path"].startswith(_FOR_PROGRAMS) or scope["path"].endswith("/mcp")
    )
