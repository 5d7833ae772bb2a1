"""Opens the port and runs the server, for `serve` and `demo`."""

import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

import click

from mcp_bridge.common.settings import Settings
from mcp_bridge.operations import last_server
from mcp_bridge.server.app import Application
from mcp_bridge.server.listening import Server, listen, warm_up

DEFAULT_PORT = 8000

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port to listen on. [default: FAMILY_RELAY_URL's, or {DEFAULT_PORT}]",
)


@contextmanager
def open_port(settings: Settings, port: int | None) -> Iterator[tuple[Settings, socket.socket]]:
    """Listen on the port. If the settings name no address, yield a copy that names this one."""
    if port is None:
        address = urlsplit(settings.url)
        port = (address.port if address.scheme == "http" else None) or DEFAULT_PORT
    with listen(settings.host, port) as listener:
        if "url" not in settings.model_fields_set:
            url = f"http://localhost:{listener.getsockname()[1]}"
            settings = settings.model_copy(update={"url": url})
        yield settings, listener


def run(application: Application, listener: socket.socket, greet: Callable[[], object]) -> None:
    """Serve until a signal stops the process. `greet` is called once requests are answered."""
    warm_up()
    last_server.write(application.services.settings, listener.getsockname()[1])
    # uvicorn raises the signal again once it has stopped, which would skip the closing.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(application.services), suppress(KeyboardInterrupt):
        Server(application, greet).run([listener])
