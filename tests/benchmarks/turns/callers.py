"""People talking to a server over HTTP, and pages watching it."""

import json
import selectors
import socket
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

from mcp_bridge.simulator import dialog
from mcp_bridge.simulator.envelopes import Speaker
from mcp_bridge.simulator.signing import shared_signer

REQUEST = "ask Sam to bring the package in"


class Caller:
    """Priya at her Echo. Only the HTTP exchange is timed: signing is Amazon's work."""

    def __init__(self, port, token):
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._speaker = Speaker("priya", token)
        self.seconds = []

    def converse(self):
        """Both turns of the request. The floor gets the very same sentences."""
        asked = dialog.take_turn(self._post, self._speaker, REQUEST, {})
        confirmed = dialog.take_turn(self._post, self._speaker, "yes", asked.state)
        assert "Nothing is sent" in confirmed.speech, (asked.speech, confirmed.speech)

    def _post(self, envelope):
        body = json.dumps(envelope).encode()
        headers = shared_signer().headers(body)
        began = time.perf_counter()
        self._connection.request("POST", "/alexa", body, headers)
        answer = self._connection.getresponse()
        content = answer.read()
        self.seconds.append(time.perf_counter() - began)
        assert answer.status == 200, content
        return json.loads(content)

    def close(self):
        self._connection.close()


def crowd(port, tokens, callers, conversations):
    """Returns turns a second, and how many conversations went wrong."""
    errors = []

    def talk(token):
        with closing(Caller(port, token)) as caller:
            for _ in range(conversations):
                try:
                    caller.converse()
                except (AssertionError, OSError) as error:
                    errors.append(error)

    threads = [
        threading.Thread(target=talk, args=(tokens[n % len(tokens)],)) for n in range(callers)
    ]
    began = time.perf_counter()
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    return 2 * callers * conversations / (time.perf_counter() - began), len(errors)


@contextmanager
def live_pages(port, cookies):
    """Holds an event stream open for each cookie. Yields what reads all that has arrived."""
    with ExitStack() as pages, selectors.DefaultSelector() as arrivals:
        for cookie in cookies:
            page = pages.enter_context(socket.create_connection(("127.0.0.1", port)))
            head = f"GET /live HTTP/1.1\r\nHost: localhost\r\nCookie: relay-device={cookie}\r\n\r\n"
            page.sendall(head.encode())
            assert page.recv(4096).startswith(b"HTTP/1.1 200")
            arrivals.register(page, selectors.EVENT_READ)
        yield lambda: sum(len(key.fileobj.recv(1 << 16)) for key, _ in arrivals.select(0))
