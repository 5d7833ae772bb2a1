"""The README's stories in Chromium, with each email read from the SMTP server."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE, scrolls_sideways

NARROW = {"viewport": SMALL_PHONE}
# A 1280 by 800 window at 200% zoom has half as many CSS pixels, each twice the size.
ZOOMED = {"viewport": {"width": 640, "height": 400}, "device_scale_factor": 2}
WITHOUT_SCRIPTS = {"java_script_enabled": False}


class Person:
    """Someone who uses nothing but the keyboard."""

    def __init__(self, windows, relay, name, options):
        self.relay, self.name = relay, name
        self.page = windows.signed_in(relay, name, **options)

    def tab_to(self, target):
        expect(target).to_be_visible()
        reached = target.and_(self.page.locator(":focus"))  # One look, which no swap can split.
        for _ in range(80):
            if reached.count():
                expect(target).to_be_in_viewport()
                expect(target).to_have_css("outline-style", "solid")
                assert not scrolls_sideways(self.page)
                return
            self.page.keyboard.press("Tab")
        pytest.fail(f"The Tab key never reaches {target}")

    def press(self, label, role="button"):
        self.tab_to(self.page.get_by_role(role, name=re.compile(f"^{label}")).first)
        with self.page.expect_navigation():
            self.page.keyboard.press("Enter")

    def say(self, *sentences):
        self.press("Talk", role="link")
        turns = self.page.locator(".turns > li")
        for number, sentence in enumerate(sentences, turns.count() + 1):
            self.tab_to(self.page.get_by_label("What do you want to say?"))
            self.page.keyboard.type(sentence)
            self.page.keyboard.press("Enter")
            expect(turns).to_have_count(number)

    def open_email(self, containing):
        mail = self.relay.mailbox.wait_for(f"{self.name.lower()}@example.test", containing, 30)
        self.page.goto("about:blank")
        self.page.goto(mail.links[0])

    def sees(self, words):
        expect(self.page.get_by_role("main")).to_contain_text(words)

    def is_at_stage(self, label):
        expect(self.page.locator(".tracker [aria-current]")).to_contain_text(label)


@pytest.mark.parametrize("options", [NARROW, WITHOUT_SCRIPTS], ids=["320px", "no JavaScript"])
def test_priya_hands_the_package_to_sam(relay, windows, options):
    priya, sam = (Person(windows, relay, name, options) for name in ("Priya", "Sam"))
    priya.say("ask Sam to bring the package in", "yes")
    priya.sees("refused: approval_required")
    assert relay.mail("Sam") == []

    relay.skip(2)  # The mail waits in case she gets to the card first.
    priya.open_email("/approvals")
    priya.press("Approve")
    priya.is_at_stage("Invited")
    handoff = priya.page.url

    sam.open_email("bring the package in")
    sam.press("Accept")
    sam.is_at_stage("Accepted")
    sam.say("I brought the package in", "yes")

    priya.page.goto(handoff)
    priya.is_at_stage("Reported done")
    priya.say("acknowledge the package", "yes")
    sam.page.goto(handoff)
    sam.is_at_stage("Acknowledged")
    priya.page.goto("/history")
    priya.sees("send_invitation was refused")


@pytest.mark.parametrize("options", [NARROW, ZOOMED], ids=["320px", "200% zoom"])
def test_maya_finds_cover_for_the_clinic(relay, windows, options):
    maya, arun, elena = (
        Person(windows, relay, name, options) for name in ("Maya", "Arun", "Elena")
    )
    maya.say("I can't take Mum to the clinic on Thursday", "yes")
    maya.press("Approvals", role="link")
    maya.sees("Arun, then Elena")
    maya.press("Approve")

    arun.open_email("take Mum to the clinic")
    arun.press("Decline")
    assert relay.mail("Elena") == []

    maya.open_email("Arun declined")
    maya.sees("Ask Elena")
    maya.press("Approve")

    elena.open_email("take Mum to the clinic")
    elena.press("Accept")
    maya.is_at_stage("Accepted")  # with no reload
    maya.press("See Elena’s signed acceptance", role="link")
    maya.sees("Elena")


def test_a_request_can_be_typed_at_double_size(relay, windows):
    priya, sam = (Person(windows, relay, name, ZOOMED) for name in ("Priya", "Sam"))
    keys = priya.page.keyboard
    priya.press("Ask someone", role="link")
    priya.press("Check it")
    expect(priya.page.get_by_role("alert")).to_be_focused()

    priya.tab_to(priya.page.get_by_label("What needs doing?"))
    keys.type("go to M&S <3")
    priya.tab_to(priya.page.get_by_role("checkbox", name="Sam"))
    keys.press("Space")
    priya.press("Check it")
    priya.press("Approve")

    sam.open_email("go to M&S <3")
    sam.press("Accept")
    sam.press("I’ve done it")
    priya.press("Acknowledge")
    sam.is_at_stage("Acknowledged")
