"""From an empty folder to the README's stories, with the real ASK CLI and the service's command."""

import os
import re
import shlex
import subprocess
from configparser import ConfigParser
from contextlib import closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
import requests
from sqlalchemy import select

from mcp_bridge.alexa.simulator.dialog import take_turn
from mcp_bridge.alexa.simulator.envelopes import Speaker
from mcp_bridge.alexa.simulator.signing import shared_signer
from mcp_bridge.common.clock import RealClock
from mcp_bridge.common.settings import Settings
from mcp_bridge.delivery.models import Delivery
from mcp_bridge.demo import examples
from mcp_bridge.demo.clock import START
from mcp_bridge.language.meaning import Kind
from mcp_bridge.operations import installation
from mcp_bridge.operations.deploy import routing
from tests.dialogs import test_one_breath as readme
from tests.support import amazon, ask_cli, programs
from tests.support.oauth import ALEXA_REDIRECT, OAuthClient
from tests.support.pages import HttpBrowser
from tests.support.process import eventually
from tests.support.relay import Relay

pytestmark = pytest.mark.long

SAM = "sam.okafor@example.test"
README_STORIES = [story for name, story in vars(readme).items() if name.startswith("test_")]
# Two things that no setting tells the server: Amazon's signing certificate, and the README's day.
# On that stopped clock, the mail about a card would never finish its wait.
AS_IN_THE_README = """
from cryptography import x509
from mcp_bridge.alexa.verifier import Store, Verifier
from mcp_bridge.common.clock import RealClock
from mcp_bridge.demo.clock import START
from mcp_bridge.household import proposals
RealClock.now = lambda clock: START
proposals.TIME_TO_DEAL_WITH_IT = None
chain = {chain!r}
roots = Store(x509.load_pem_x509_certificates(chain))
Verifier.__init__.__kwdefaults__.update(roots=lambda: roots, fetch=lambda url: chain)
"""


@pytest.fixture(scope="module")
def real_programs():
    return programs.node(), programs.ask_cli()


@pytest.fixture
def machine(real_programs, bare_machine):
    """It has Node.js and no ASK CLI. Its systemd runs the unit's command in the unit's folder."""
    machine, (node, ask), started = bare_machine, real_programs, []
    changes = AS_IN_THE_README.format(chain=shared_signer().chain)
    (machine.root / "sitecustomize.py").write_text(changes)
    machine.patch.setattr(RealClock, "now", lambda clock: START)
    code = os.pathsep.join(map(str, (machine.root, amazon.CHECKOUT)))

    def npm(install, prefix, folder, package):
        Path(folder, "node_modules/.bin").mkdir(parents=True)
        Path(folder, "node_modules/.bin/ask").symlink_to(ask)
        return 0, "", ""

    def stop():
        for server in started:
            server.terminate()
            server.wait()

    def systemctl(user, verb, *names):
        if verb == "restart":
            stop()
            (unit := ConfigParser(interpolation=None)).read("family-relay.service")
            command, folder = unit["Service"]["ExecStart"], unit["Service"]["WorkingDirectory"]
            started.append(
                subprocess.Popen(shlex.split(command), cwd=folder, env={"PYTHONPATH": code})
            )
        return 0, "", ""

    (machine.bin / "node").symlink_to(node)
    machine.imitate("npm", npm)
    machine.imitate("systemctl", systemctl)
    machine.imitate("loginctl", lambda *arguments: (0, "", ""))
    machine.cleanup.callback(stop)
    return machine


def browser(machine):
    opened = machine.cleanup.enter_context(closing(HttpBrowser(machine.url)))
    opened.session.verify = os.environ["SSL_CERT_FILE"]
    opened.session.headers["Referer"] = f"{machine.url}/"
    return opened


def follow(machine, page, address, about, **fields):
    """Opens the link in a mail, and presses the page's main button."""
    opened = page.get(machine.mailbox.wait_for(address, about, 60).links[0])
    return opened.press(opened.element.select("main form button")[-1].get_text().strip(), **fields)


class SetUpRelay(Relay):
    """The service that set-up started, which runs in a process of its own."""

    def __init__(self, machine):
        services = machine.cleanup.enter_context(closing(installation.open_existing(Settings())))
        super().__init__(
            SimpleNamespace(services=services, voice=None), machine.mailbox, machine.cleanup
        )
        self._machine = machine

    def browser(self):
        return browser(self._machine)

    def call(self, name, tool, /, **arguments):
        """As a plain request, since the MCP client cannot be led to the proxy's port."""
        params = {"name": tool, "arguments": arguments}
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        headers = {
            "Authorization": f"Bearer {self.token(name)}",
            "Accept": "application/json, text/event-stream",
        }
        result = self.browser().post("/mcp", None, json=call, headers=headers).response.json()
        assert not result["result"].get("isError"), result
        return result["result"]["structuredContent"]

    def settle(self):
        def has_sent_all():
            with self.services.db.read() as session:
                return not session.scalar(select(Delivery.id).filter_by(state="queued"))

        eventually(has_sent_all, "Mail is still waiting.")


def echo(machine, page):
    """Links as Amazon would, with what set-up sent it. Returns a function that speaks."""
    linking = machine.amazon.account_linking["accountLinkingRequest"]
    assert linking["authorizationUrl"] == f"{machine.url}/oauth/authorize"
    server = SimpleNamespace(browser=lambda: browser(machine))
    client = OAuthClient(server, linking["clientId"], linking["clientSecret"], ALEXA_REDIRECT)
    token = client.link(page)["access_token"]
    uri = machine.amazon.manifest["manifest"]["apis"]["custom"]["endpoint"]["uri"]

    def endpoint(envelope):
        body = requests.Request(json=envelope, url=uri, method="POST").prepare().body
        answer = client.http.post(uri, body, headers=shared_signer().headers(body))
        assert answer.status == 200, answer.text
        return answer.response.json()

    def say(text, locale="en-US"):
        nonlocal session
        state = {} if text.startswith("Alexa") else session
        reply = take_turn(endpoint, Speaker("someone", token, locale), text, state)
        assert reply.fault is None, reply.fault
        session = reply.state
        return reply

    session = {}
    return say


def play_the_readme(machine):
    """Sentences go by `ask dialog`, the stand-in and the simulator to the public address."""
    relay = SetUpRelay(machine)
    echo_of = cache(lambda name: echo(machine, relay.page(name)))

    def tell(name, words, *answers):
        machine.amazon.endpoint = echo_of(name)
        texts = [f"Alexa, tell Family Relay {words}", *answers]
        turns = ask_cli.replay_at(machine.amazon_url, texts)
        assert turns[0].request["session"]["new"]
        return [turn.speech for turn in turns]

    assert README_STORIES
    for story in README_STORIES:
        examples.seed(relay.services)
        for name in (name for people in examples.HOUSEHOLDS.values() for name in people):
            echo_of(name)
        relay.settle()
        machine.mailbox.clear()
        story(relay, tell)


def test_set_up_on_an_empty_folder_leads_to_an_approved_mail(machine):
    assert not list(Path().iterdir())
    done = machine.set_up()
    assert done.exit_code == 0, done.output
    assert machine.mailbox.wait_for(machine.email, "test message")

    priya, sam = browser(machine), browser(machine)
    home = {"household": "The Okafors", "time_zone": "Europe/London", "emergency_number": "999"}
    follow(machine, priya, machine.email, "/set-up/", name="Priya", email=machine.email, **home)
    follow(machine, priya, machine.email, "/confirm")
    form = priya.get("/people/new")
    form.press("Add", name="Sam", email=SAM, time_zone="Europe/London")
    joined = follow(machine, sam, SAM, "/join", email=SAM)
    assert "/join" not in joined.url, joined.text
    say = echo(machine, priya)

    read_back = say("Alexa, tell Family Relay to ask Sam to bring the package in")
    assert "bring the package in" in read_back.speech
    assert "approve" in say("yes").speech
    machine.mailbox.wait_for(machine.email, "bring the package in", 60)
    assert not [mail for mail in machine.mailbox.to(SAM) if "package" in mail.text]
    priya.press("Approve", "bring the package in")
    assert machine.mailbox.wait_for(SAM, "bring the package in", 60)

    # The other commands that call Amazon, while the real ASK CLI is at hand.
    shared = machine.run("skill", "beta", "mum@example.test")
    assert "mum@example.test has not accepted" in shared.text, shared.output
    machine.patch.setattr(routing, "FRIDGE", {"What's on tomorrow?": Kind.AGENDA})
    machine.patch.setattr(routing, "CRIES", ["I need help"])
    machine.amazon.endpoint = say
    examined = machine.run("doctor", "--report")
    assert set(re.findall(r"^\w+(?=  )", examined.output, re.MULTILINE)) <= {"ok", "note"}
    for check in ("Model en-GB", "Account linking", "Beta test", "Simulation", "Cry for help"):
        assert f"ok {check}:" in examined.text, examined.output

    play_the_readme(machine)
