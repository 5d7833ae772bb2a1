"""One press for several cards, in real Chromium."""

from playwright.sync_api import expect

from tests.support.browser import FINGERPRINT_READER, press
from tests.support.stories import cards, draft, submit


def test_one_use_of_a_passkey_approves_them_all_and_none_goes_without_it(relay, windows):
    page = windows.signed_in(relay, "Priya")
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": FINGERPRINT_READER})
    without_script = relay.page("Priya")
    page.goto("/account")
    press(page, "Add a passkey")
    expect(page.get_by_text("Your passkey is added")).to_be_visible()
    press(page, "Require a passkey")
    expect(page.get_by_text("now need your passkey")).to_be_visible()
    for title in ("bins", "dog"):
        submit(relay, draft(relay, title))

    assert "nothing has been done" in without_script.get("/approvals").press("Approve all").text
    assert cards(relay, "Sam") == []
    page.goto("/approvals")
    press(page, "Approve all 2")
    expect(page.get_by_text("All 2 went through")).to_be_visible()
    assert len(cards(relay, "Sam")) == 2


def test_a_choice_that_was_changed_on_a_card_is_not_lost(relay, windows):
    submit(relay, draft(relay, "bins", ["Sam", "Eli"], ask_next=False))
    submit(relay, draft(relay, "dog"))
    page = windows.signed_in(relay, "Priya")
    page.goto("/approvals")
    page.locator("[name=ask_next][value=yes]").check()
    page.get_by_role("button", name="Approve all 2").click()
    expect(page.get_by_text("Nothing was done, because you changed this card")).to_be_visible()
    assert cards(relay, "Sam") == []
