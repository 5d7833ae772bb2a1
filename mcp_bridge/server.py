"""Runs the application on uvicorn, and stops it gracefully."""

import socket
from collections.abc import Callable

import uvicorn

from mcp_bridge.app import Application
from mcp_bridge.installation import CannotStart

GRACE_SECONDS = 10


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        raise CannotStart(f"Port {port} cannot be used ({error.strerror}). Try --port.") from error
    # Accepted connections inherit this. Without it, each small reply waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class Server(uvicorn.Server):
    def __init__(self, application: Application, on_ready: Callable[[], object]) -> None:
        config = uvicorn.Config(
            application,
            lifespan="on",
            ws="none",
            log_config=None,
            access_log=False,  # It would print paths that hold secrets.
            proxy_headers=False,  # `edge` reads them.
            server_header=False,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)
        self._application, self._on_ready = application, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._application.live.close()  # Live pages would otherwise hold their requests open.
        await super().shutdown(sockets)
