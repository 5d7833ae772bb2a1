"""Checks whether a server is healthy, or a port free. `/healthz` answers under any host name."""

import socket
from contextlib import suppress

import httpx2

from mcp_bridge.common.settings import Settings
from mcp_bridge.operations import last_server
from mcp_bridge.operations.deploy.findings import Stuck


def is_healthy(address: str) -> bool:
    is_public = address.startswith("https:")  # A proxy for the internet cannot reach loopback.
    try:
        answer = httpx2.get(f"{address}/healthz", timeout=5, trust_env=is_public)
        return answer.status_code == 200 and "jobs" in answer.json()
    except (httpx2.HTTPError, ValueError, TypeError):
        return False


def is_healthy_here(settings: Settings) -> bool:
    """Return True if the server last started with these settings answers on this machine."""
    last = last_server.read(settings)
    return last is not None and is_healthy(last.local_address)


def require_free_port(settings: Settings, port: int) -> None:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    with suppress(OSError), socket.create_server((settings.host, port), family=family):
        return
    raise Stuck(
        f"Another program is using port {port}.",
        "If it is `family-relay serve` or `demo`, stop it. Otherwise choose another --port.",
    )
