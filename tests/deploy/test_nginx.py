"""The manual's nginx example, run by a real nginx in front of two servers on one database."""

import re
import secrets
import socket
import subprocess
from contextlib import ExitStack, contextmanager, suppress

import pytest

from mcp_bridge.coordinator import joining
from tests.support import programs
from tests.support.databases import free_port
from tests.support.process import eventually
from tests.support.proxy import self_signed
from tests.support.relay import running_relay

SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configuration(folder, port, upstream_ports):
    """The example with only its port, certificate and servers changed."""
    site = (programs.ROOT / "docs" / "examples" / "nginx.conf").read_text()
    for pattern, ours in (
        (r"listen 443", f"listen 127.0.0.1:{port}"),
        (r"/etc/ssl/\S+\.pem", str(folder / "proxy.pem")),
        (r"server 127\.0\.0\.1:8000;", "".join(f"server 127.0.0.1:{p};" for p in upstream_ports)),
    ):
        site, found = re.subn(pattern, ours, site)
        assert found, pattern
    scratch = "".join(f"{kind}_temp_path {folder / kind};" for kind in SCRATCH)
    alone = f"daemon off; master_process off; pid {folder / 'pid'}; events {{}}"
    return f"{alone} http {{ access_log off; {scratch} {site} }}"


@contextmanager
def nginx(folder, port, upstream_ports):
    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    self_signed(folder)
    (folder / "nginx.conf").write_text(configuration(folder, port, upstream_ports))
    command = [programs.nginx(), "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as process:
        try:
            eventually(listening, "nginx did not start.", seconds=30)
            yield
        finally:
            process.kill()


@pytest.fixture
def behind_nginx(postgresql, tmp_path):
    """A browser for the public address, and a link that sets up the household."""
    with postgresql.database() as url, ExitStack() as running:
        port = free_port()
        shared = {"secret_key": secrets.token_urlsafe(32), "url": f"https://localhost:{port}"}
        relays = [
            running.enter_context(running_relay(tmp_path / name, url, demo=False, **shared))
            for name in "ab"
        ]
        running.enter_context(nginx(tmp_path, port, [relay.port for relay in relays]))
        browser = relays[0].browser()
        browser.session.verify = str(tmp_path / "proxy.pem")
        browser.session.headers.update(Origin=shared["url"], Referer=shared["url"] + "/")
        yield browser, joining.set_up_link(relays[0].services)


def test_the_example_carries_forms_live_pages_and_a_large_upload(behind_nginx):
    dana, link = behind_nginx
    home = {"household": "The Levys", "time_zone": "Europe/London"}
    welcome = dana.get(link).press("Create", name="Dana", email="dana@example.test", **home)
    assert welcome.url == f"{dana.url}/welcome"
    assert all(cookie.secure for cookie in dana.session.cookies)

    with dana.session.get(f"{dana.url}/live", stream=True, timeout=30) as stream:
        lines = stream.iter_lines(chunk_size=1, decode_unicode=True)
        next(lines)
        dana.get("/people/new").press("Add them", name="Ben")
        assert next(line for line in lines if "Ben" in line)

    # Larger than nginx allows by default, so this answer is ours.
    upload = dana.post("/calendar/upload", None, files={"file": b"x" * 2_000_000})
    assert "X-Request-ID" in upload.response.headers
