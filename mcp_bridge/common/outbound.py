"""Requests to addresses that members supply, which must not become a way into our network.

The IP addresses that are checked are the ones that the connection then uses. So each redirect is
checked again, and a name cannot resolve one way for the check and another way for the request.
"""

import contextlib
import logging
import socket
import ssl
import threading
from collections.abc import Iterator
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import urljoin, urlsplit

import certifi
import httpx2

USER_AGENT = "FamilyRelay"
MAX_REDIRECTS = 5
MAX_URL_LENGTH = 2000
MAX_ADDRESSES_TRIED = 4

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ip_network("2000::/3")
_SPECIAL_IPV4 = ip_network("192.0.0.0/24")  # Python counted most of it as public until 3.11.10.

# Their lines quote the address, which is often the member's secret. Apprise uses urllib3.
logging.getLogger("httpx2").setLevel(logging.ERROR)
logging.getLogger("urllib3").setLevel(logging.ERROR)


class RequestFailed(Exception):
    """A request failed. The message suits the member, and never quotes their secret address."""


class AddressRefused(RequestFailed):
    """The address is not one that this server will reach. Trying again will not help."""


def may_reach(address: str, *, allow_private: bool) -> bool:
    ip = _embedded_ipv4(ip_address(address))
    # Link-local is where cloud machines keep their credentials, and never a family's own server.
    if ip.is_link_local or ip.is_multicast or ip.is_unspecified:
        return False
    if allow_private:
        return True
    return ip.is_global and (ip in _GLOBAL_IPV6 if ip.version == 6 else ip not in _SPECIAL_IPV4)


def _embedded_ipv4(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """Return the IPv4 address that an IPv6 one stands for, or else `ip` itself."""
    if isinstance(ip, IPv4Address):
        return ip
    if ip in _NAT64:
        return IPv4Address(ip.packed[-4:])
    return ip.ipv4_mapped or ip.sixtofour or (ip.teredo[1] if ip.teredo else ip)


def check(url: str, *, allow_private: bool) -> None:
    """Raise `AddressRefused` if the URL's text alone rules it out. No name is looked up."""
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        raise AddressRefused("That is not a web address.") from None
    if len(url) > MAX_URL_LENGTH:
        raise AddressRefused(f"The address must be at most {MAX_URL_LENGTH} characters long.")
    if parts.scheme not in (("https", "http") if allow_private else ("https",)):
        raise AddressRefused("The address must begin with https://.")
    if not host or not url.isprintable() or " " in host:
        raise AddressRefused("That is not a web address.")
    with contextlib.suppress(ValueError):  # A name is judged once it has been looked up.
        _require_reachable([host], allow_private)


def resolve(host: str, port: int, *, allow_private: bool) -> list[str]:
    """Return a name's IP addresses. Raise `AddressRefused` if any of them may not be reached."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise RequestFailed("No server of that name could be found.") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    _require_reachable(addresses, allow_private)
    return addresses


def _require_reachable(addresses: list[str], allow_private: bool) -> None:
    if not all(may_reach(address, allow_private=allow_private) for address in addresses):
        raise AddressRefused("That is a private network address, which this server does not reach.")


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context(cafile=certifi.where())


class _CheckedTransport(httpx2.HTTPTransport):
    """Connects only to IP addresses that it has checked, and can cut every connection."""

    def __init__(self, allow_private: bool, seconds: float) -> None:
        # No connection is reused, since its certificate was checked for one name only.
        super().__init__(verify=_tls(), limits=httpx2.Limits(max_keepalive_connections=0))
        self._allow_private, self._seconds = allow_private, seconds
        self.sockets: list[socket.socket] = []
        self.expired = False

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url, name = request.url, request.url.raw_host.decode()
        port = url.port or (443 if url.scheme == "https" else 80)
        addresses = resolve(name, port, allow_private=self._allow_private)[:MAX_ADDRESSES_TRIED]
        timeout = httpx2.Timeout(self._seconds, connect=self._seconds / len(addresses)).as_dict()
        extensions = {"sni_hostname": name.rstrip("."), "timeout": timeout, "trace": self._trace}
        connected_before = len(self.sockets)
        for address in addresses:
            pinned = httpx2.Request(
                request.method,
                url.copy_with(host=address),
                headers=request.headers,
                stream=request.stream,
                extensions=extensions,
            )
            try:
                return super().handle_request(pinned)
            except (httpx2.ConnectError, httpx2.ConnectTimeout):
                if len(self.sockets) > connected_before:  # It was reached, and TLS failed.
                    raise
        raise RequestFailed("Its server could not be reached.")

    def _trace(self, event: str, details: dict[str, Any]) -> None:
        if event == "connection.connect_tcp.complete":
            # A copy, because TLS takes over the original.
            self.sockets.append(details["return_value"].get_extra_info("socket").dup())
            if self.expired:
                self.expire()

    def expire(self) -> None:
        self.expired = True
        for opened in self.sockets:
            with contextlib.suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)


@contextlib.contextmanager
def _client(allow_private: bool, seconds: float, user_agent: str) -> Iterator[httpx2.Client]:
    """Yield a client that has `seconds` in all, and turn its network errors into `RequestFailed`.

    A read timeout alone would let a server hold us for ever, a byte at a time.
    """
    transport = _CheckedTransport(allow_private, seconds)
    deadline = threading.Timer(seconds, transport.expire)
    too_slow = RequestFailed(f"Its server took more than {seconds:g} seconds to answer.")
    headers = {"User-Agent": user_agent}
    deadline.start()
    try:
        # The environment's proxy is not used, since it would do its own look-up.
        with httpx2.Client(transport=transport, headers=headers, trust_env=False) as client:
            yield client
        if transport.expired:  # A body with no stated length looks whole when it is cut.
            raise too_slow
    except httpx2.HTTPError as error:
        if transport.expired or isinstance(error, httpx2.TimeoutException):
            raise too_slow from None
        if error.__cause__ and isinstance(error.__cause__.__context__, ssl.SSLError):
            raise RequestFailed("Its server's security certificate is not valid.") from None
        raise RequestFailed("The connection to its server broke off.") from None
    except (httpx2.InvalidURL, UnicodeError):
        raise AddressRefused("That is not a web address.") from None
    finally:
        deadline.cancel()
        for opened in transport.sockets:
            opened.close()


def post(
    url: str, body: bytes, headers: dict[str, str], *, allow_private: bool, seconds: float
) -> int:
    """Send `body` and return the status. The answer's body, which may be endless, is not read."""
    check(url, allow_private=allow_private)
    with (
        _client(allow_private, seconds, USER_AGENT) as client,
        client.stream("POST", url, content=body, headers=headers) as response,
    ):
        return response.status_code


def fetch(
    url: str, *, allow_private: bool, seconds: float, max_bytes: int, user_agent: str = USER_AGENT
) -> bytes:
    """Return the body at `url`. `max_bytes` limits its size once decompressed."""
    with _client(allow_private, seconds, user_agent) as client:
        # Redirects are followed here: httpx2 would first read each one's body, however long.
        for _ in range(MAX_REDIRECTS + 1):
            check(url, allow_private=allow_private)
            with client.stream("GET", url) as response:
                if not response.has_redirect_location:
                    return _body(response, max_bytes)
                try:
                    url = urljoin(url, response.headers["Location"])
                except ValueError:
                    raise RequestFailed(
                        "Its server redirects to something that is no address."
                    ) from None
        raise RequestFailed("Its server keeps redirecting.")


def _body(response: httpx2.Response, max_bytes: int) -> bytes:
    if response.status_code in (401, 403):
        raise RequestFailed(f"Its server wants a sign-in (HTTP {response.status_code}).")
    if response.status_code != 200:
        raise RequestFailed(f"Its server answered with an error (HTTP {response.status_code}).")
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > max_bytes:
            raise RequestFailed(f"It is larger than {max_bytes / 2**20:g} MB.")
    return bytes(body)
