"""Helps a button's view to answer a second press, or a press on a page that is out of date."""

import hashlib
import json
from collections.abc import Callable
from typing import TypeVar

from flask import flash, g, redirect, request
from pydantic import BaseModel
from werkzeug import Response

from mcp_bridge.common.refusal import ApprovalRequired, Refusal
from mcp_bridge.companion import context
from mcp_bridge.companion.signed_in import current_actor
from mcp_bridge.household.act import Act
from mcp_bridge.household.store import Once

Result = TypeVar("Result", bound=BaseModel)


def return_on_refusal(page: str) -> None:
    """If the rest of this view raises a refusal, go to `page` and show the reason there."""
    g.page_after_refusal = page


def show_refusal(refusal: Refusal, page: str) -> Response:
    if isinstance(refusal, ApprovalRequired):
        return to_approvals()
    is_repeat = refusal.code in ("already_approved", "already_accepted", "already_declined")
    flash(refusal.sentence, "info" if is_repeat else "problem")
    return redirect(page, 303)


def to_approvals(sentence: str | None = None) -> Response:
    flash(sentence or "Nothing has happened yet. Check it below, then approve it.", "info")
    return redirect("/approvals", 303)


def change_once(action: str, rule: Callable[[Act], Result], result: type[Result]) -> Result:
    """Apply `rule` once, however often a form that carries a `nonce` is sent."""
    sent = json.dumps([request.path, sorted(request.form.lists())])
    key = f"page:{hashlib.sha256(sent.encode()).hexdigest()}" if request.form.get("nonce") else None
    once = Once(key, {}, result)
    return context.services().store.change(current_actor(), action, rule, once=once)
