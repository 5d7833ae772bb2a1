"""Other people's MCP clients and checks, against the running server."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import anyio
import httpx2
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client

from tests.support import programs
from tests.support.proxy import proxy


def test_the_official_python_client_finds_registers_and_links_by_itself(relay):
    sam = relay.page("Sam")

    async def connect(path):
        async with anyio.create_task_group() as browser:

            async def open_url(url):
                browser.start_soon(anyio.to_thread.run_sync, lambda: sam.get(url).press("Allow"))

            auth = BrowserAuth("Python client", open_url=open_url)
            with anyio.fail_after(60):
                async with (
                    httpx2.AsyncClient(auth=auth, trust_env=False) as http,
                    Client(streamable_http_client(relay.url + path, http_client=http)) as client,
                ):
                    return await client.call_tool("get_household", {})

    for path in ("/mcp", "/mcp?challenge=none"):
        assert anyio.run(connect, path).structured_content["me"]["name"] == "Sam"
    assert "Python client" in sam.get("/account").text


def test_the_official_typescript_client_connects_and_cannot_send(relay):
    programs.npm_package("@modelcontextprotocol/sdk")
    script = Path(__file__).with_name("typescript_client.mjs")

    ran = subprocess.run(
        [programs.node(), script, f"{relay.url}/mcp"],
        input=relay.token("Priya"),
        capture_output=True,
        text=True,
        timeout=60,
    )

    assert ran.returncode == 0, ran.stderr
    said = json.loads(ran.stdout)
    assert {"get_household", "create_handoff", "send_invitation"} <= set(said["tools"])
    assert said["sent"]["isError"]
    assert said["sent"]["structuredContent"]["code"] == "approval_required"


def test_the_conformance_scenarios_that_apply_pass(relay, tmp_path):
    suite = programs.npm_package("@modelcontextprotocol/conformance") / "dist" / "index.js"
    # The suite has no way to send a token.
    with proxy(urlsplit(relay.url).port, {"Authorization": f"Bearer {relay.token('Sam')}"}) as port:
        command = [programs.node(22), suite, "server", "--url", f"http://localhost:{port}/mcp"]
        for scenario in ("server-initialize", "ping", "tools-list", "dns-rebinding-protection"):
            ran = subprocess.run(
                [*command, "--scenario", scenario],
                cwd=tmp_path,
                capture_output=True,
                text=True,
                timeout=120,
            )
            assert ran.returncode == 0, ran.stdout + ran.stderr
            assert re.search(r"Passed: ([1-9]\d*)/\1, 0 failed", ran.stdout), ran.stdout
