"""What `serve` and `demo` share."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from mcp_bridge.common.settings import Settings
from mcp_bridge.operations import running

if TYPE_CHECKING:
    from mcp_bridge.server.app import Application

DEFAULT_PORT = 8000

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port to listen on. [default: FAMILY_RELAY_URL's, or {DEFAULT_PORT}]",
)


@contextmanager
def bound(settings: Settings, port: int | None) -> Iterator[tuple[Settings, socket.socket]]:
    """Takes the port. With no address set, links point at that port on this machine."""
    from mcp_bridge.server.listening import listen

    if port is None:
        address = urlsplit(settings.url)
        port = (address.port if address.scheme == "http" else None) or DEFAULT_PORT
    with listen(settings.host, port) as listener:
        if "url" not in settings.model_fields_set:
            url = f"http://localhost:{listener.getsockname()[1]}"
            settings = settings.model_copy(update={"url": url})
        yield settings, listener


def run(application: "Application", listener: socket.socket, greet: Callable[[], object]) -> None:
    from mcp_bridge.server.listening import Server, warm_up

    warm_up()
    running.write(application.services.settings, listener.getsockname()[1])
    # uvicorn raises the signal again once it has stopped, which would skip the closing.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(application.services), suppress(KeyboardInterrupt):
        Server(application, greet).run([listener])
