"""Requests to addresses that members supply, which must not become a way into our network.

The decision is made on the very addresses that a connection then uses. So a redirect is judged
afresh, and a name cannot resolve one way for the check and another way for the request.
"""

import contextlib
import logging
import socket
import threading
from collections.abc import Iterator
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from requests.adapters import HTTPAdapter
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.connectionpool import HTTPConnectionPool, HTTPSConnectionPool

USER_AGENT = "FamilyRelay"
MAX_REDIRECTS = 5
MAX_URL_LENGTH = 2000

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ip_network("2000::/3")
_SPECIAL_IPV4 = ip_network("192.0.0.0/24")  # Python counted most of it as public until 3.11.10.

# Its lines, warnings among them, quote the address, which is often the member's secret.
logging.getLogger("urllib3").setLevel(logging.ERROR)


class Failed(Exception):
    """Its text can be shown to the member. It never holds the address, which may be a secret."""


class Refused(Failed):
    """The address is not one that this server will reach. Trying again will not help."""


def may_reach(address: str, *, allow_private: bool) -> bool:
    ip = _unwrapped(ip_address(address))
    # Link-local is where cloud machines keep their credentials, and never a family's own server.
    if ip.is_link_local or ip.is_multicast or ip.is_unspecified:
        return False
    if allow_private:
        return True
    return ip.is_global and (ip in _GLOBAL_IPV6 if ip.version == 6 else ip not in _SPECIAL_IPV4)


def _unwrapped(ip: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if it does."""
    if isinstance(ip, IPv4Address):
        return ip
    if ip in _NAT64:
        return IPv4Address(ip.packed[-4:])
    return ip.ipv4_mapped or ip.sixtofour or (ip.teredo[1] if ip.teredo else ip)


def check(url: str, *, allow_private: bool) -> None:
    """Raises `Refused` for what the text alone rules out. It makes no look-up."""
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:
        raise Refused("That is not a web address.") from None
    if len(url) > MAX_URL_LENGTH:
        raise Refused(f"The address must be at most {MAX_URL_LENGTH} characters long.")
    if parts.scheme not in (("https", "http") if allow_private else ("https",)):
        raise Refused("The address must begin with https://.")
    if not host or not url.isprintable() or " " in host:
        raise Refused("That is not a web address.")
    with contextlib.suppress(ValueError):  # A name is judged once it has been looked up.
        _require_reachable([host], allow_private)


def resolve(host: str, port: int, *, allow_private: bool) -> list[str]:
    """A name's addresses, provided that every one of them may be reached."""
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise Failed("No server of that name could be found.") from None
    addresses = list(dict.fromkeys(str(entry[4][0]) for entry in found))
    _require_reachable(addresses, allow_private)
    return addresses


def _require_reachable(addresses: list[str], allow_private: bool) -> None:
    if not all(may_reach(address, allow_private=allow_private) for address in addresses):
        raise Refused("That is a private network address, which this server does not reach.")


class _Guard(HTTPAdapter):
    """Opens every socket itself, and cuts them all when the time is up."""

    def __init__(self, allow_private: bool, seconds: float) -> None:
        self._allow_private, self._seconds = allow_private, seconds
        self._sockets: list[socket.socket] = []
        self.expired = False
        super().__init__()

        def guarded(pool: type[HTTPConnectionPool], connection: type[HTTPConnection]) -> type:
            opener = {"_new_conn": lambda this: self._connect(this.host, this.port)}
            return type("Pool", (pool,), {"ConnectionCls": type("Guarded", (connection,), opener)})

        self.poolmanager.pool_classes_by_scheme = {
            "http": guarded(HTTPConnectionPool, HTTPConnection),
            "https": guarded(HTTPSConnectionPool, HTTPSConnection),
        }

    def send(self, request: requests.PreparedRequest, *args: Any, **options: Any) -> Any:
        check(request.url or "", allow_private=self._allow_private)
        return super().send(request, *args, **options)

    def _connect(self, host: str, port: int) -> socket.socket:
        addresses = resolve(host, port, allow_private=self._allow_private)[:4]
        for address in addresses:
            with contextlib.suppress(OSError):
                opened = socket.create_connection((address, port), self._seconds / len(addresses))
                self._sockets.append(opened.dup())  # TLS takes over the original.
                if self.expired:
                    self.expire()
                return opened
        raise Failed("Its server could not be reached.")

    def expire(self) -> None:
        self.expired = True
        for opened in self._sockets:
            with contextlib.suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        super().close()
        for opened in self._sockets:
            opened.close()


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """Follows none: `requests` would first read the redirect's body, however long."""


@contextlib.contextmanager
def session(*, allow_private: bool, seconds: float) -> Iterator[requests.Session]:
    """A guarded `requests` session that follows no redirect and has `seconds` in all.

    A read timeout alone would let a server hold us for ever, a byte at a time.
    Network errors leave the block as `Failed`.
    """
    guard = _Guard(allow_private, seconds)
    deadline = threading.Timer(seconds, guard.expire)
    too_slow = Failed(f"Its server took more than {seconds:g} seconds to answer.")
    with _Session() as http:
        http.trust_env = False  # A proxy would do its own look-up, and .netrc is the operator's.
        http.headers["User-Agent"] = USER_AGENT
        http.mount("http://", guard)
        http.mount("https://", guard)
        deadline.start()
        try:
            yield http
            if guard.expired:  # A body with no stated length looks whole when it is cut.
                raise too_slow
        except requests.RequestException as error:
            if guard.expired or isinstance(error, requests.Timeout):
                raise too_slow from None
            if isinstance(error, requests.exceptions.SSLError):
                raise Failed("Its server's security certificate is not valid.") from None
            if isinstance(error, requests.exceptions.InvalidURL):
                raise Refused("That is not a web address.") from None
            raise Failed("The connection to its server broke off.") from None
        except UnicodeError:  # A user name or password that no header can carry.
            raise Refused("That is not a web address.") from None
        finally:
            deadline.cancel()


def fetch(
    url: str, *, allow_private: bool, seconds: float, max_bytes: int, user_agent: str = USER_AGENT
) -> bytes:
    """The body at `url`. The limit is on its size once decompressed."""
    with session(allow_private=allow_private, seconds=seconds) as http:
        http.headers["User-Agent"] = user_agent
        for _ in range(MAX_REDIRECTS + 1):
            check(url, allow_private=allow_private)
            with http.get(url, stream=True, timeout=seconds) as response:
                if not response.is_redirect:
                    return _body(response, max_bytes)
                try:
                    url = urljoin(url, response.headers["Location"])
                except ValueError:
                    raise Failed("Its server redirects to something that is no address.") from None
        raise Failed("Its server keeps redirecting.")


def _body(response: requests.Response, max_bytes: int) -> bytes:
    if response.status_code in (401, 403):
        raise Failed(f"Its server wants a sign-in (HTTP {response.status_code}).")
    if response.status_code != 200:
        raise Failed(f"Its server answered with an error (HTTP {response.status_code}).")
    body = bytearray()
    for chunk in response.iter_content(64 * 1024):
        body += chunk
        if len(body) > max_bytes:
            raise Failed(f"It is larger than {max_bytes / 2**20:g} MB.")
    return bytes(body)


def post(
    url: str, body: bytes, headers: dict[str, str], *, allow_private: bool, seconds: float
) -> int:
    """Send `body` and return the status. The answer's body, which may be endless, is not read."""
    with (
        session(allow_private=allow_private, seconds=seconds) as http,
        http.post(url, body, headers=headers, timeout=seconds, stream=True) as answer,
    ):
        return answer.status_code
