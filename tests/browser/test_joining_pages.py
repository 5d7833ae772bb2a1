"""Every page of setting up and of one's account, as a family meets them on a small phone."""

import pytest
from playwright.sync_api import expect

from mcp_bridge.coordinator import joining
from tests.support.browser import SMALL_PHONE, axe_violations, press, scrolls_sideways
from tests.support.family import mailed_link
from tests.support.oauth import OAuthClient

pytestmark = pytest.mark.long


def test_a_family_sets_itself_up_through_accessible_pages(empty_relay, windows):
    relay = empty_relay
    dana = windows.open(relay.url, viewport=SMALL_PHONE, timezone_id="Europe/London")
    ben = windows.open(relay.url, viewport=SMALL_PHONE, color_scheme="dark")

    def arrive(page, heading):
        expect(page.get_by_role("heading", name=heading, level=1)).to_be_visible()
        assert (axe_violations(page), scrolls_sideways(page)) == ([], False), heading

    def go_on(page, button, heading):
        press(page, button)
        arrive(page, heading)

    def visit(page, path, heading):
        page.goto(path)
        arrive(page, heading)

    visit(dana, joining.first_run_link(relay.services), "Set up your household")
    expect(dana.get_by_label("Time zone")).to_have_value("Europe/London")
    dana.get_by_label("Your name").fill("Dana")
    dana.get_by_label("Your email address").fill("dana@example.test")
    dana.get_by_label("What to call your household").fill("The Levys")
    go_on(dana, "Create the household", "Getting started")
    visit(dana, mailed_link(relay, "dana@example.test"), "Confirm your address")
    go_on(dana, "Confirm my address", "Getting started")

    visit(dana, "/people/new", "Add someone")
    dana.get_by_label("Name", exact=True).fill("Ben")
    dana.get_by_label("Time zone").select_option("America/Toronto")
    go_on(dana, "Add them", "Invite Ben")
    go_on(dana, "Make a link", "Ben’s invitation")
    invitation = dana.get_by_label("The link", exact=True).input_value()
    visit(dana, invitation, "This invitation is for Ben")
    visit(ben, invitation, "Hello, Ben")
    ben.get_by_label("Your email address").fill("ben@example.test")
    go_on(ben, "Email me a link to join", "Check your email")
    ben.goto(mailed_link(relay, "ben@example.test"))
    go_on(ben, "Join", "Getting started")

    dana.goto("/people/new")
    dana.get_by_label("Name", exact=True).fill("Ruth")
    dana.get_by_label("Also called").fill("Mum")
    press(dana, "Add them")
    go_on(dana, "Help them set up", "Help Ruth set up")
    press(dana, "Use this device", "link")
    arrive(dana, "Set up Ruth, with Dana’s help")
    go_on(dana, "Start", "Setting up Ruth")
    visit(dana, OAuthClient.alexa(relay).consent_path(), "Let Alexa act for Ruth?")
    dana.goto("/helping")
    go_on(dana, "Finish", "Nothing is linked yet")
    press(dana, "Finish anyway")
    expect(dana.get_by_text("set-up is finished")).to_be_visible()

    visit(dana, "/people", "People")
    visit(ben, "/account", "Your account")
    visit(ben, "/account/delete", "Delete your account?")
    go_on(ben, "Sign out", "Sign in")
