"""Linking as the Alexa app does it: on a phone, over HTTPS, through a TLS proxy.

Amazon is a stand-in: Chromium is told that its redirect host is the proxy on loopback.
"""

from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright

from mcp_bridge.coordinator import joining
from mcp_bridge.operations import last_server
from tests.support import programs
from tests.support.browser import PHONE, QUIET, Windows, press
from tests.support.family import mailed_link
from tests.support.oauth import ALEXA_REDIRECT, OAuthClient, mcp_status, query
from tests.support.proxy import proxy, self_signed

PUBLIC = "https://relay.example.test"
FORWARDED = {"X-Forwarded-For": "203.0.113.7", "X-Forwarded-Proto": "https"}


def listening(relay):
    return urlsplit(last_server.read(relay.settings).local_address)


def test_an_echo_is_linked_from_start_to_finish(start_relay, tmp_path):
    chromium = str(programs.chromium())
    with (
        start_relay(demo=False, url=PUBLIC) as relay,
        proxy(
            listening(relay).port, FORWARDED, self_signed(tmp_path), "pitangui.amazon.com"
        ) as port,
        sync_playwright() as playwright,
    ):
        relay.url = listening(relay).geturl()  # For the calls that Amazon's servers would make.
        only_the_proxy = ["--no-proxy-server", f"--host-resolver-rules=MAP * 127.0.0.1:{port}"]
        windows = Windows(
            playwright.chromium.launch(executable_path=chromium, args=QUIET + only_the_proxy)
        )
        laptop = windows.open(PUBLIC, ignore_https_errors=True)
        laptop.goto(joining.first_run_link(relay.services))
        laptop.get_by_label("Your name").fill("Dana")
        laptop.get_by_label("Your email address").fill("dana@example.test")
        laptop.get_by_label("What to call your household").fill("The Levys")
        laptop.get_by_label("Time zone").select_option("Europe/London")
        press(laptop, "Create the household")
        expect(laptop.get_by_role("heading", name="Getting started")).to_be_visible()
        laptop.goto(mailed_link(relay, "dana@example.test"))
        press(laptop, "Confirm my address")
        expect(laptop.get_by_text("Your email address is confirmed")).to_be_visible()

        alexa = OAuthClient.alexa(relay)
        phone = windows.open(PUBLIC, ignore_https_errors=True, viewport=PHONE)
        phone.goto(alexa.consent_path(scope="read draft check-ins"))
        phone.get_by_label("Your email address").fill("Dana@example.test")
        press(phone, "Email me a link")
        expect(phone.get_by_role("heading", name="Check your email")).to_be_visible()
        phone.goto(mailed_link(relay, "dana@example.test"))
        press(phone, "Sign in")
        expect(phone.get_by_role("heading", name="Let Alexa act for Dana?")).to_be_visible()
        phone.get_by_role("button", name="Allow", exact=True).click()
        phone.wait_for_url(f"{ALEXA_REDIRECT}?*")

        answer = query(phone.url)
        token = alexa.refresh(alexa.exchange(answer["code"]))["access_token"]
        household = relay.attempt_with(token, "get_household").data
        assert answer["state"] == "a+b/c= d"
        assert household["me"]["name"] == "Dana"
        for cookie in phone.context.cookies():
            assert cookie["name"].startswith("__Host-")
            assert (cookie["secure"], cookie["httpOnly"]) == (True, True)

        laptop.goto("/account")
        press(laptop, "Unlink: Alexa")
        expect(laptop.get_by_text("can no longer act for you")).to_be_visible()
        assert mcp_status(relay, token) == 401
        assert windows.faults == []
