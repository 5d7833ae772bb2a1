"""Gives every page a size limit, a CSRF check and strict response headers."""

from collections.abc import Callable
from typing import Any, TypeVar

from flask import Flask, Response, abort, current_app, g, request
from flask_wtf import CSRFProtect

from mcp_bridge.common.sizes import BODY_LIMIT, KB, TOO_LARGE
from mcp_bridge.coordinator.services import Services

MAX_FORM_BYTES = BODY_LIMIT

View = TypeVar("View", bound=Callable[..., Any])

csrf = CSRFProtect()


def install(app: Flask, services: Services) -> None:
    is_https = services.settings.url.startswith("https://")
    app.config.update(
        SECRET_KEY=services.key.derive("companion cookies"),
        SESSION_COOKIE_NAME="__Host-relay" if is_https else "relay",
        SESSION_COOKIE_SECURE=is_https,
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=MAX_FORM_BYTES,
        # A page left open overnight still works: the token lasts as long as its cookie.
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.before_request(_apply_size_limit)  # first, because the CSRF check reads the body
    csrf.init_app(app)
    app.after_request(_add_headers)


def accepts_up_to(size: int) -> Callable[[View], View]:
    """Let one view take a larger body, such as an uploaded file."""

    def mark(view: View) -> View:
        vars(view)["max_bytes"] = size
        return view

    return mark


def allow_form_target(origin: str) -> None:
    """Let this page's forms end in a redirect to another site, as OAuth consent does."""
    g.form_target = origin


def _apply_size_limit() -> None:
    if limit := request.environ.get("asgi.scope", {}).get(TOO_LARGE):
        most = f"{limit // KB**2} MB" if limit >= KB**2 else f"{limit // KB} KB"
        abort(413, f"Nothing was changed. The limit is {most}. Go back and send something smaller.")
    view = current_app.view_functions.get(request.endpoint or "")
    request.max_content_length = getattr(view, "max_bytes", MAX_FORM_BYTES)


def _add_headers(response: Response) -> Response:
    policy = (
        "default-src 'self'",
        "img-src 'self' data:",
        "object-src 'none'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
        f"form-action 'self' {g.get('form_target', '')}".strip(),
    )
    headers = response.headers
    headers.setdefault("Content-Security-Policy", "; ".join(policy))
    headers.setdefault("X-Frame-Options", "DENY")
    headers.setdefault("X-Content-Type-Options", "nosniff")
    headers.setdefault("Referrer-Policy", "same-origin")
    headers.setdefault("Cross-Origin-Resource-Policy", "same-origin")
    headers.setdefault("Permissions-Policy", "camera=(), geolocation=(), microphone=(self)")
    headers.setdefault("Cache-Control", "no-store")
    if current_app.config["SESSION_COOKIE_SECURE"]:
        headers.setdefault("Strict-Transport-Security", "max-age=31536000")
    return response
