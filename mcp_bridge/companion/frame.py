"""What surrounds every page: the navigation, and warnings that concern everyone."""

from dataclasses import dataclass
from typing import Any

from flask import Flask, request

from mcp_bridge.companion import context
from mcp_bridge.household import overview
from mcp_bridge.household.models import Role
from mcp_bridge.storage.jobs import uptime


@dataclass(frozen=True)
class Link:
    path: str
    label: str
    icon: str
    purpose: str = ""
    leads_to: tuple[str, ...] = ()

    @property
    def is_current(self) -> bool:
        section = "/" + request.path.split("/")[1]
        return section == self.path or section in self.leads_to


MAIN_LINKS = (
    Link("/", "Today", "sun"),
    Link("/approvals", "Approvals", "inbox"),
    Link("/week", "Week", "week", leads_to=("/feed",)),
    Link("/talk", "Talk", "mic"),
)
MORE_LINKS = (
    Link(
        "/check-ins",
        "Check-ins",
        "heart",
        "Say how you are, and choose who hears",
        leads_to=("/messages", "/sharing", "/contacts"),
    ),
    Link("/plans", "Plans", "route", "Rearrange the day when someone is late"),
    Link("/history", "History", "clock", "Everything that happened, and what was refused"),
    Link("/receipts", "Receipts", "lock", "A signed record of who accepted what"),
    Link("/people", "People", "people", "Who is in the household"),
    Link("/places", "Places", "pin", "Where tasks happen, and how far apart"),
    Link("/calendar", "My calendar", "calendar", "When you are free. Nobody learns why not"),
    Link("/privacy-wall", "Privacy Wall", "shield", "Every question asked about you"),
    Link("/notifications", "Notifications", "bell", "How and when we reach you"),
    Link("/account", "Account", "key", "Devices, passkeys, assistants and your data"),
    Link("/things-to-say", "Things to say", "speech", "One page to print for the fridge"),
)


def install(app: Flask) -> None:
    app.jinja_env.globals.update(
        main_links=MAIN_LINKS,
        more_links=_more_links,
        waiting_count=_waiting_count,
        jobs_are_running=_jobs_are_running,
    )
    app.context_processor(_page_values)


def _page_values() -> dict[str, Any]:
    return {
        "viewer": context.viewer(),
        "now": context.now(),
        "is_refresh": context.is_refresh(),
        "is_demo": bool(context.services().demo),
    }


def _more_links() -> list[Link]:
    """The family keeps the list of places, so a helper is not offered it."""
    viewer = context.viewer()
    is_helper = viewer is not None and viewer.role == Role.HELPER
    return [link for link in MORE_LINKS if not (is_helper and link.path == "/places")]


def _waiting_count() -> int:
    with context.reading() as act:
        return len(overview.waiting(act))


def _jobs_are_running() -> bool:
    with context.services().db.read() as session:
        return uptime.is_running(session)
