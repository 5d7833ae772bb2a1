"""Turns errors into pages. The words for each status are in `error.html` and `fault.html`."""

from flask import Flask, current_app, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import presses
from mcp_bridge.companion.context import previous_page
from mcp_bridge.storage.database import cause_of


def install(app: Flask) -> None:
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(CSRFError, _out_of_date)
    app.register_error_handler(HTTPException, _failed)
    for store_trouble in (exc.OperationalError, exc.InternalError, exc.TimeoutError):
        app.register_error_handler(store_trouble, _store_is_down)


def _refused(refusal: Refusal) -> ResponseReturnValue:
    if "page_after_refusal" in g and refusal.code != "not_found":
        return presses.show_refusal(refusal, g.page_after_refusal)
    status = 404 if refusal.code.endswith("not_found") else 409
    heading = "We can’t show that" if request.method == "GET" else "That wasn’t done"
    return _page(status, refusal.sentence, heading)


def _out_of_date(_: CSRFError) -> ResponseReturnValue:
    explanation = "Nothing was changed. Open it again and try once more."
    return _page(400, explanation, "That page was out of date")


def _store_is_down(error: Exception) -> ResponseReturnValue:
    current_app.logger.error("The database did not answer: %s", cause_of(error))
    return *_page(503), {"Retry-After": "60"}


def _failed(error: HTTPException) -> ResponseReturnValue:
    if error.response is not None:
        return error
    status = error.code or 500
    has_own_words = error.description != type(error).description and status != 429
    headers = [pair for pair in error.get_headers() if pair[0] != "Content-Type"]
    return *_page(status, error.description if has_own_words else None), headers


def _page(status: int, explanation: str | None = None, heading: str = "") -> tuple[str, int]:
    words = {"status": status, "heading": heading, "explanation": explanation}
    if status >= 500:  # Flask's own rendering would read the database, which may be the fault.
        return current_app.jinja_env.get_template("fault.html").render(words), status
    return render_template("error.html", **words, back=previous_page("")), status
