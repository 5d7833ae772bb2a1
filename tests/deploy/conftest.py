"""An operator's machine, on which every name and every program leads to a stand-in."""

import os
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from click.testing import CliRunner

from mcp_bridge.cli import main
from mcp_bridge.common.settings import Settings
from mcp_bridge.demo.mailbox import Mailbox
from mcp_bridge.operations.deploy import ask_cli as product_cli
from mcp_bridge.operations.deploy import programs
from tests.support import amazon, ask_cli
from tests.support.databases import free_port
from tests.support.loopback import serving
from tests.support.proxy import proxy, self_signed
from tests.support.quick_ask import QuickAsk
from tests.support.relay import running_relay


class Machine:
    """Its working folder is empty. `amazon` is what the stand-in for Amazon holds."""

    url = "https://okafors.example.test"
    email = "adaeze@example.test"

    def __init__(self, folder, patch, cleanup):
        self.patch, self.cleanup, self.root = patch, cleanup, folder
        self.port, self.mailbox = free_port(), cleanup.enter_context(Mailbox())
        self.app, self.amazon = amazon.stand_in()
        self.bin, self.commands, self.relay = folder / "bin", [], None
        self._imitations, self._hosts = {}, {}
        self._server = cleanup.enter_context(ExitStack())
        for name in ("bin", "relay"):
            (folder / name).mkdir()
        patch.chdir(folder / "relay")

        self.amazon_url = cleanup.enter_context(serving(self.app))
        environment = ask_cli.environment(self.amazon_url, folder / "home")
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            patch.delenv(name)
        for name, value in (environment | {"PATH": str(self.bin)}).items():
            patch.setenv(name, value)
        patch.setattr(product_cli, "POLL_SECONDS", 0)
        patch.setattr(os, "geteuid", lambda: 1000)
        patch.setattr(socket, "getaddrinfo", self._resolving(socket.getaddrinfo))
        patch.setattr(programs, "run", self._running(programs.run))
        self.publish(self.url, self.port)

    def run(self, *arguments, typed=None, **env):
        result = CliRunner(env=env).invoke(main, arguments, typed, catch_exceptions=False)
        result.text = " ".join(result.output.split())
        return result

    def set_up(self, *more, **env):
        """A first run, with a flag for each question."""
        answers = ("--url", self.url, "--email", self.email, "--smtp-url", self.mailbox.url)
        return self.run("setup", *answers, "--port", str(self.port), *more, **env)

    def publish(self, url, port):
        """Puts a trusted HTTPS proxy for a port at this address."""
        host = url.removeprefix("https://")
        tls = self_signed(self.root, host)
        with (self.root / "trusted.pem").open("ab") as trusted:
            trusted.write((self.root / "proxy.pem").read_bytes())
        self.patch.setenv("SSL_CERT_FILE", trusted.name)
        forwarding = {"X-Forwarded-Proto": "https"}
        self._hosts[host] = self.cleanup.enter_context(proxy(port, forwarding, tls))

    def install(self, name, script=""):
        (self.bin / name).write_text(script)
        (self.bin / name).chmod(0o755)

    def imitate(self, name, function):
        """`function(*arguments)` returns the exit status, the output and the errors."""
        self.install(name)
        self._imitations[name] = function

    def systemctl(self, *arguments):
        """Serves in this process, with the settings that the service would read."""
        if "restart" in arguments:
            self._server.close()
            chosen = Settings().model_dump(exclude_unset=True, exclude={"data"})
            server = running_relay(Path("data").resolve(), demo=False, port=self.port, **chosen)
            self.relay = self._server.enter_context(server)
        return int("is-active" in arguments and self.relay is None), "", ""

    def _running(self, really_run):
        def run(program, *arguments, **options):
            name = Path(program).name
            self.commands.append(" ".join([name, *arguments]))
            if name not in self._imitations:
                return really_run(program, *arguments, **options)
            return subprocess.CompletedProcess(name, *self._imitations[name](*arguments))

        return run

    def _resolving(self, really_resolve):
        def resolve(host, port, *more, **options):
            if host in self._hosts and port == 443:
                host, port = "127.0.0.1", self._hosts[host]
            if host not in ("127.0.0.1", "localhost"):
                raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
            return really_resolve(host, port, *more, **options)

        return resolve


@pytest.fixture
def bare_machine(tmp_path):
    """It has no programs at all."""
    with pytest.MonkeyPatch.context() as patch, ExitStack() as cleanup:
        yield Machine(tmp_path, patch, cleanup)


@pytest.fixture
def machine(bare_machine):
    bare_machine.imitate("ask", QuickAsk(bare_machine.app))
    bare_machine.imitate("systemctl", bare_machine.systemctl)
    bare_machine.imitate("loginctl", lambda *arguments: (0, "Linger=no", ""))
    return bare_machine
