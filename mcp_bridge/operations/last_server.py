"""Notes in the data folder where the server listens, for the operator's commands to read."""

import socket
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from mcp_bridge.common.settings import Settings

_FILE = "server.json"


class ServerAddresses(BaseModel):
    url: str
    local_address: str

    def is_listening(self) -> bool:
        address = urlsplit(self.local_address)
        try:
            socket.create_connection((address.hostname, address.port or 80), timeout=5).close()
        except OSError:
            return False
        return True


def write(settings: Settings, port: int) -> None:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    local_address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    note = ServerAddresses(url=settings.url, local_address=local_address)
    settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
    (settings.data / _FILE).write_text(note.model_dump_json())


def read(settings: Settings) -> ServerAddresses | None:
    """Return the addresses of the last server that was started, which may have stopped."""
    try:
        return ServerAddresses.model_validate_json((settings.data / _FILE).read_bytes())
    except (OSError, ValidationError):
        return None
