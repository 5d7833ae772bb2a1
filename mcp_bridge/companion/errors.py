"""Says what went wrong, whether anything changed, and what to do next."""

from flask import Flask, current_app, g, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.companion import presses
from mcp_bridge.companion.context import previous_page
from mcp_bridge.storage.database import cause_of

EXPLANATIONS = {
    400: ("That didn’t make sense to us", "Nothing was changed. Go back and try again."),
    401: ("Please sign in", "This page is for members of a household."),
    403: ("That isn’t yours to do", "Nothing was changed."),
    404: ("We can’t find that page", "The link may be old, or meant for somebody else."),
    405: ("That link doesn’t open a page", "Nothing was changed. Go back and use the button."),
    413: ("That is too much to send", "Nothing was changed. Go back and send something smaller."),
    429: ("Too many tries", "Nothing was changed. Wait a few minutes, then try again."),
    500: (
        "Something went wrong on our side",
        "Look at the history to see whether it went through, before you try again.",
    ),
    503: (
        "Please try again in a minute",
        "Family Relay can’t reach its records just now, so that may not have been saved.",
    ),
}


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
    return _page(status, heading, refusal.sentence)


def _out_of_date(_: CSRFError) -> ResponseReturnValue:
    return _page(
        400, "That page was out of date", "Nothing was changed. Open it again and try once more."
    )


def _store_is_down(error: Exception) -> ResponseReturnValue:
    current_app.logger.error("The database did not answer: %s", cause_of(error))
    return *_page(503, *EXPLANATIONS[503]), {"Retry-After": "60"}


def _failed(error: HTTPException) -> ResponseReturnValue:
    if error.response is not None:
        return error
    status = error.code or 500
    heading, explanation = EXPLANATIONS.get(status, EXPLANATIONS[500 if status >= 500 else 400])
    if error.description and error.description != type(error).description and status != 429:
        explanation = error.description
    headers = [pair for pair in error.get_headers() if pair[0] != "Content-Type"]
    return *_page(status, heading, explanation), headers


def _page(status: int, heading: str, explanation: str) -> tuple[str, int]:
    words = {"heading": heading, "explanation": explanation}
    if status >= 500:
        return current_app.jinja_env.get_template("fault.html").render(words), status
    return render_template("error.html", **words, back=previous_page("")), status
