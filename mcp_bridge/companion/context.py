"""Gives a view the services, the signed-in member, and ways to read or change as that member."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar, cast
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from flask import current_app, flash, g, redirect, request
from werkzeug import Response

from mcp_bridge.companion.signed_in import current_actor, visitor
from mcp_bridge.coordinator.services import Services
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Household

T = TypeVar("T")


@dataclass(frozen=True)
class Viewer:
    id: str
    name: str
    role: str
    zone: ZoneInfo
    household_name: str
    is_being_helped: bool  # someone else is at the keyboard, setting up with them


def services() -> Services:
    return cast(Services, current_app.extensions["services"])


def reading() -> AbstractContextManager[Act]:
    return services().store.reading(current_actor())


def change(action: str, work: Callable[[Act], T]) -> T:
    return services().store.change(current_actor(), action, work)


def viewer() -> Viewer | None:
    """Return the signed-in member, or None on a public page."""
    if "viewer" not in g:
        g.viewer = _load_viewer()
    return cast(Viewer | None, g.viewer)


def zone() -> ZoneInfo:
    looking = viewer()
    return looking.zone if looking else ZoneInfo("UTC")


def now() -> datetime:
    """Return the time on the household clock, in the viewer's zone."""
    return services().clock.now().astimezone(zone())


def is_refresh() -> bool:
    """Return True if a page is updating itself, rather than being opened by a person."""
    return "X-Live" in request.headers


def done(message: str, to: str | None = None) -> Response:
    """Redirect after a form has worked, and show `message` there. A reload then repeats nothing."""
    flash(message, "success")
    return redirect(to or previous_page(), 303)


def previous_page(otherwise: str = "/") -> str:
    """Return the path that this request came from, if that is on our own site."""
    came_from = urlsplit(request.referrer or "")
    if came_from.netloc != request.host or not came_from.path.startswith("/"):
        return otherwise
    path = "/" + came_from.path.lstrip("/\\")
    return f"{path}?{came_from.query}" if came_from.query else path


def _load_viewer() -> Viewer | None:
    who = visitor()
    if who is None:
        return None
    member = who.member
    with services().db.read() as session:
        household = session.get(Household, member.household_id)
    if household is None:  # its last member has just deleted it
        return None
    return Viewer(
        member.id, member.name, member.role, member.zone, household.name, bool(who.helped_by)
    )
