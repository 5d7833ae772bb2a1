import anyio
import httpx2
import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse

from mcp_bridge.common.settings import Settings
from mcp_bridge.server import edge

PUBLIC = "https://relay.example.test"
LOCAL = "http://localhost:8000"


async def echo(scope, receive, send):
    request = Request(scope, receive)
    seen = {
        "url": str(request.url),
        "client": request.client.host,
        "bytes": len(await request.body()),
        "length": request.headers.get("content-length"),
    }
    await JSONResponse(seen)(scope, receive, send)


def ask(url, *, demo=False, peer="127.0.0.1", method="POST", **options):
    """Straight into the guard, with no socket."""
    app = edge.guard(echo, Settings(_env_file=None, url=LOCAL if demo else PUBLIC), demo=demo)

    async def send():
        async with httpx2.AsyncClient(
            transport=httpx2.ASGITransport(app, client=(peer, 1))
        ) as http:
            return await http.request(method, url, **options)

    return anyio.run(send)


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("relay.example.test", 200),
        ("RELAY.example.test:443", 200),
        ("localhost:8000", 200),
        ("[::1]:8000", 200),
        ("evil.example", 421),
        ("relay.example.test.evil.example", 421),
        ("evil.example@localhost", 421),
        ("localhost/evil", 421),
        ("[", 421),
        ("", 421),
    ],
)
def test_only_our_own_hosts_are_served(host, status):
    assert ask(f"{LOCAL}/mcp", headers={"Host": host}).status_code == status


def test_a_health_check_may_use_any_host():
    assert ask(f"{LOCAL}/healthz", headers={"Host": "pod-7"}).status_code == 200


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        (PUBLIC, 200),
        ("https://evil.example", 403),
        ("https://relay.example.test:8443", 403),
        ("http://relay.example.test", 403),
        (LOCAL, 403),
        ("null", 403),
    ],
)
def test_other_websites_are_refused(origin, status):
    plain_hop_from_the_proxy = "http://relay.example.test/mcp"

    assert ask(plain_hop_from_the_proxy, headers={"Origin": origin}).status_code == status


@pytest.mark.parametrize("host", ["relay.example.test", "127.0.0.1:8000"])
def test_behind_a_tls_proxy_the_app_sees_the_public_address_and_the_real_caller(host):
    headers = {"Host": host, "Origin": PUBLIC, "X-Forwarded-For": "198.51.100.9, 203.0.113.7"}

    seen = ask(f"{LOCAL}/approvals", headers=headers).json()

    assert (seen["url"], seen["client"]) == (f"{PUBLIC}/approvals", "203.0.113.7")


def test_only_a_trusted_proxy_can_say_who_is_calling():
    seen = ask(PUBLIC, peer="203.0.113.7", headers={"X-Forwarded-For": "198.51.100.9"}).json()

    assert seen["client"] == "203.0.113.7"


@pytest.mark.parametrize(
    "header", ["X-Forwarded-For", "X-Forwarded-Host", "Forwarded", "X-Real-IP", "Via", "Host"]
)
def test_the_demo_refuses_forwarded_requests_and_other_hosts(header):
    refused = ask(f"{LOCAL}/healthz", demo=True, headers={header: "tunnel.example"})

    assert refused.status_code in (403, 421)
    assert "family-relay serve" in refused.text
    assert ask(f"{LOCAL}/healthz", demo=True).status_code == 200


@pytest.mark.parametrize(
    ("path", "kb", "status"), [("/mcp", 256, 413), ("/oauth/token", 16, 413), ("/alexa", 256, 400)]
)
def test_a_body_over_the_limit_is_refused_with_the_limit(path, kb, status):
    assert ask(PUBLIC + path, content=b"x" * kb * 1024).json()["bytes"] == kb * 1024

    refused = ask(PUBLIC + path, content=b"x" * (kb * 1024 + 1))

    assert (refused.status_code, f"limit is {kb} KB" in refused.text) == (status, True)


def test_a_body_of_undeclared_length_is_counted_as_it_comes():
    async def chunks(count):
        for _ in range(count):
            yield b"x" * 1024

    assert ask(PUBLIC, content=chunks(3)).json()["length"] == "3072"
    assert ask(PUBLIC, content=chunks(257)).status_code == 413


def test_an_overlong_or_impossible_address_is_refused():
    assert ask(f"{PUBLIC}/people/%00").status_code == 400
    assert ask(f"{PUBLIC}/history?before=%00").status_code == 400
    assert ask(f"{PUBLIC}/?{'x' * 9000}").status_code == 414
