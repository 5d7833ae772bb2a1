"""Turns a bearer token into an `Actor`, in front of both MCP servers. Cookies count for nothing."""

import re
from contextvars import ContextVar

import anyio
from sqlalchemy.exc import SQLAlchemyError
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from mcp_bridge.accounts import tokens
from mcp_bridge.common.actor import Actor
from mcp_bridge.common.settings import Settings
from mcp_bridge.storage import Database
from mcp_bridge.storage.keys import InstallationKey

ENDPOINT = re.compile(r"/mcp|/people/(?P<member_id>[A-Za-z0-9_-]{1,64})/mcp")

_actor: ContextVar[Actor] = ContextVar("actor")


def current_actor() -> Actor:
    """Return the actor of the tool call in progress. On a personal endpoint, that is its member."""
    return _actor.get()


class BearerGate:
    """Wraps the app for `/mcp` or for `/people/ID/mcp`, and must see the whole path."""

    def __init__(self, app: ASGIApp, settings: Settings, db: Database, key: InstallationKey):
        self._app, self._settings, self._db, self._key = app, settings, db, key
        # Threads of its own: a tool that calls a personal endpoint holds one of the shared ones.
        self._threads = anyio.CapacityLimiter(8)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        secret = secret.strip() if scheme.lower() == "bearer" else ""
        endpoint = ENDPOINT.fullmatch(scope["path"])
        if endpoint is None:
            return await JSONResponse({"error": "not_found"}, 404)(scope, receive, send)
        try:
            actor = await anyio.to_thread.run_sync(
                self._identify, secret, endpoint, limiter=self._threads
            )
        except SQLAlchemyError:
            # Never a 401, which would make a client throw away a good token.
            why = "The store cannot be reached, so nothing was done. Try again shortly."
            body = {"error": "temporarily_unavailable", "error_description": why}
            return await JSONResponse(body, 503, {"Retry-After": "5"})(scope, receive, send)
        if not actor:
            return await self._refusal(request, presented=bool(secret))(scope, receive, send)
        previous = _actor.set(actor)
        try:
            await self._app(scope, receive, send)
        finally:
            _actor.reset(previous)

    def _identify(self, secret: str, endpoint: re.Match[str]) -> Actor | None:
        if not secret:
            return None
        if endpoint["member_id"] and secret.startswith(tokens.COORDINATOR_PREFIX):
            return tokens.verify_coordinator(self._db, self._key, secret, endpoint["member_id"])
        return tokens.verify(self._db, secret, endpoint[0])

    def _refusal(self, request: Request, *, presented: bool) -> Response:
        metadata = f"{self._settings.url}/.well-known/oauth-protected-resource{request['path']}"
        challenge = f'Bearer resource_metadata="{metadata}"'
        if presented:
            challenge += ', error="invalid_token"'
            error, why = "invalid_token", "This token is unknown, expired or for another endpoint."
        else:
            error, why = "unauthorized", "Send a token as 'Authorization: Bearer'."
        # Alexa+ wants a bare 401. Discovery still works without the header, by the well-known path.
        bare = request.query_params.get("challenge") == "none"
        headers = {} if bare else {"WWW-Authenticate": challenge}
        return JSONResponse({"error": error, "error_description": why}, 401, headers)
