"""Addresses are judged as text. The only connections made are to this file's own servers."""

import gzip
import socket
import ssl
import threading

import certifi
import pytest
from werkzeug import Request, Response
from werkzeug.utils import redirect

from mcp_bridge.common import outbound
from tests.support.calendars import feed
from tests.support.loopback import serving
from tests.support.proxy import self_signed

PRIVATE = [
    *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "100.64.0.1", "192.0.0.192"),
    *("::1", "fd00::1", "fec0::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
]
NEVER = ["169.254.1.1", "::ffff:169.254.1.1", "fe80::1", "0.0.0.0", "::", "224.0.0.1"]
PUBLIC = ["93.184.215.14", "2a00:1450::1", "64:ff9b::5db8:d70e"]


def fetch(url: str, *, allow_private=True, seconds=5, max_bytes=2**20) -> bytes:
    return outbound.fetch(url, allow_private=allow_private, seconds=seconds, max_bytes=max_bytes)


def found_at(*addresses: str):
    return [(socket.AF_INET, socket.SOCK_STREAM, 6, "", (address, 443)) for address in addresses]


@pytest.fixture
def connect(mocker):
    """Stands in for every connection, so that a faulty guard could still reach nothing."""
    return mocker.patch("socket.create_connection", side_effect=OSError)


@pytest.mark.parametrize("address", [*PRIVATE, *NEVER, *PUBLIC])
def test_private_addresses_need_the_operator_and_link_local_ones_are_never_reached(address):
    assert outbound.may_reach(address, allow_private=False) == (address in PUBLIC)
    assert outbound.may_reach(address, allow_private=True) == (address not in NEVER)


@pytest.mark.parametrize(
    "url",
    [
        *("http://feed.invalid/", "file:///calendar.ics", "feed.invalid", "https://", "https://[x"),
        *("https://feed.invalid:99999/", "https://10.0.0.1/", "https://feed.invalid@[::1]/"),
        "https://feed.invalid/\r\nHost: other",
    ],
)
def test_some_addresses_are_refused_on_sight(url):
    with pytest.raises(outbound.AddressRefused):
        outbound.check(url, allow_private=False)


def test_a_name_with_any_private_address_is_refused_before_connecting(mocker, connect):
    mocker.patch("socket.getaddrinfo", return_value=found_at(PUBLIC[0], "10.0.0.1"))
    with pytest.raises(outbound.AddressRefused, match="private network"):
        fetch("https://feed.invalid/", allow_private=False)
    connect.assert_not_called()


def test_the_address_that_was_judged_is_the_one_connected_to(mocker, connect):
    mocker.patch("socket.getaddrinfo", side_effect=[found_at(PUBLIC[0]), found_at("10.0.0.1")])
    with pytest.raises(outbound.RequestFailed, match="could not be reached"):
        fetch("https://feed.invalid/", allow_private=False)
    assert [call.args[0] for call in connect.call_args_list] == [(PUBLIC[0], 443)]


def test_a_redirect_is_followed_and_judged_afresh(mocker):
    with feed(b"inner") as inner, serving(redirect(inner.url)) as outer:
        assert fetch(outer) == b"inner"

        def until_redirected(environ, start_response):
            mocker.patch.object(outbound, "may_reach", return_value=False)
            return redirect(inner.url)(environ, start_response)

        with serving(until_redirected) as outer, pytest.raises(outbound.AddressRefused):
            fetch(outer)
        assert inner.fetches == 1


def test_https_checks_the_certificate_against_the_name(tmp_path, mocker):
    tls, file = self_signed(tmp_path, "feed.invalid"), tmp_path / "proxy.pem"
    mocker.patch.object(outbound, "resolve", return_value=["127.0.0.1"])

    def get(url, trusted):
        context = ssl.create_default_context(cafile=trusted)
        mocker.patch.object(outbound, "_tls", return_value=context)
        return fetch(url, seconds=10)

    with serving(Response("calendar"), tls) as address:
        named = address.replace("127.0.0.1", "feed.invalid")
        assert get(named, file) == b"calendar"
        for url, trusted in [(named, certifi.where()), (named.replace("feed", "other"), file)]:
            with pytest.raises(outbound.RequestFailed, match="certificate is not valid"):
                get(url, trusted)


def test_the_server_is_sent_its_own_name_and_the_sign_in_from_the_address(mocker):
    mocker.patch.object(outbound, "resolve", return_value=["127.0.0.1"])

    @Request.application
    def echo(request):
        return Response(f"{request.host.partition(':')[0]} {request.authorization.password}")

    with serving(echo) as address:
        assert fetch(address.replace("127.0.0.1", "me:p%40ss@feed.invalid")) == b"feed.invalid p@ss"


def test_a_post_to_a_private_address_is_refused_before_connecting(connect):
    with pytest.raises(outbound.AddressRefused):
        outbound.post("https://10.0.0.1/", b"", {}, allow_private=False, seconds=5)
    connect.assert_not_called()


def test_a_post_follows_no_redirect():
    with feed(b"inner") as inner, serving(redirect(inner.url, 307)) as outer:
        assert outbound.post(outer, b"body", {}, allow_private=True, seconds=5) == 307
        assert inner.fetches == 0


def test_endless_redirects_end():
    with (
        serving(redirect("/again")) as url,
        pytest.raises(outbound.RequestFailed, match="redirecting"),
    ):
        fetch(url)


def test_the_size_limit_is_on_what_a_body_unpacks_to():
    bomb = Response(gzip.compress(bytes(2**21)), headers={"Content-Encoding": "gzip"})
    with serving(bomb) as url, pytest.raises(outbound.RequestFailed, match="larger than 1 MB"):
        fetch(url)


def test_a_server_that_drips_bytes_is_cut_off():
    finished = threading.Event()

    def drip():
        while not finished.wait(0.02):
            yield b"x"

    with serving(Response(drip())) as url:
        with pytest.raises(outbound.RequestFailed, match=r"more than 0\.3 seconds"):
            fetch(url, seconds=0.3)
        finished.set()


def test_a_failure_names_the_status_and_never_the_secret_address():
    with feed(b"", "/s3cret.ics") as served:
        served.status = 404
        with pytest.raises(outbound.RequestFailed, match="HTTP 404") as failure:
            fetch(served.url)
    assert "s3cret" not in str(failure.value)
