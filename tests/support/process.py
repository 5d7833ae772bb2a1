"""A server in a process of its own, which a test may kill. Forked, to spare the imports."""

import multiprocessing
import os
import signal
import time

import requests

from mcp_bridge.common.settings import Settings
from mcp_bridge.demo import examples
from mcp_bridge.operations import installation
from mcp_bridge.server.app import Application
from mcp_bridge.server.listening import Server, listen
from tests.support.databases import free_port

_forking = multiprocessing.get_context("forkserver")
_forking.set_forkserver_preload([__name__])

UNLIMITED = {"tool_calls_per_minute": 10**9, "messages_per_day": 10**9}


def _serve(settings, port):
    services = installation.open_demo(settings)
    application = Application(services, demo=True)
    examples.seed_once(services)
    Server(application, lambda: None).run([listen("127.0.0.1", port)])


class ServerProcess:
    def __init__(self, data, database_url, mailbox):
        self._port = free_port()
        self.url = f"http://localhost:{self._port}"
        self.settings = Settings(
            _env_file=None,
            data=data,
            database_url=database_url,
            url=self.url,
            smtp_url=mailbox.url,
            **UNLIMITED,
        )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        self._process = _forking.Process(target=_serve, args=(self.settings, self._port))
        self._process.start()
        eventually(self.is_well, "The server did not start.")

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        self._process.join()

    def is_well(self):
        assert self._process.is_alive(), "The server died."
        try:
            with requests.Session() as session:
                session.trust_env = False
                return session.get(f"{self.url}/healthz", timeout=30).ok
        except requests.ConnectionError:
            return False


def eventually(holds, complaint, seconds=90):
    """For what happens in another process, where there is no event to wait on."""
    deadline = time.monotonic() + seconds
    while not (answer := holds()):
        assert time.monotonic() < deadline, complaint
        time.sleep(0.05)
    return answer
