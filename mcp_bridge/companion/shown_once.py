"""Carries a value from a form to the page after it, so that reloading that page repeats nothing.

A secret address is stored only as a hash. The browser that made it keeps it, in its session cookie.
"""

from flask import request, session

KEY = "shown_once"
MOST_KEPT = 4


def keep(page: str, value: str) -> None:
    others = [pair for pair in session.get(KEY, []) if pair[0] != page]
    session[KEY] = [*others, [page, value]][-MOST_KEPT:]


def recall() -> str:
    """Return what was kept for this page, or an empty string."""
    return str(dict(session.get(KEY, [])).get(request.path, ""))


def forget_all() -> None:
    session.pop(KEY, None)


def is_stale(current: str) -> bool:
    """Return True if the form was made to replace something other than what now exists.

    That is a form sent a second time, or one that was left open while another was used.
    """
    return request.form.get("replaces", current) != current
