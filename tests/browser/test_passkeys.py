"""Passkeys in real Chromium, with its virtual authenticator."""

import json
from urllib.parse import parse_qs

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from mcp_bridge.cli import main
from mcp_bridge.household.models import Handoff
from mcp_bridge.personal import receipts
from tests.support import clinic
from tests.support.browser import FINGERPRINT_READER, press
from tests.support.family import sign_in_by_email, signed_in_as
from tests.support.stories import draft, submit


@pytest.fixture
def with_passkey(relay, windows):
    def open_window(name, required=False):
        page = windows.signed_in(relay, name, service_workers="block")  # A worker evades `route`.
        page.devtools = page.context.new_cdp_session(page)
        page.devtools.send("WebAuthn.enable")
        page.authenticator = page.devtools.send(
            "WebAuthn.addVirtualAuthenticator", {"options": FINGERPRINT_READER}
        )
        page.goto("/account")
        press(page, "Add a passkey")
        expect(page.get_by_text("Your passkey is added")).to_be_visible()
        if required:
            press(page, "Require a passkey")
            expect(page.get_by_text("now need your passkey")).to_be_visible()
        return page

    return open_window


def passkey_sent(page, label):
    """Presses a button, and returns the passkey's answer that went with its form."""
    with page.expect_request(lambda request: request.is_navigation_request()) as sent:
        press(page, label)
    return parse_qs(sent.value.post_data)["passkey"][0]


def request_from_priya(relay, title):
    return submit(relay, draft(relay, title))


def stage(relay, handoff_id):
    with relay.services.db.read() as session:
        return session.get(Handoff, handoff_id).stage


@pytest.mark.both_databases
def test_a_passkey_signs_in_once_for_each_challenge_and_not_after_its_removal(relay, with_passkey):
    sam = with_passkey("Sam")
    press(sam, "Sign out")
    answer = passkey_sent(sam, "Use a passkey")
    expect(sam.get_by_role("navigation", name="Main")).to_be_visible()
    expect(sam.get_by_text("You came in through the operator’s link")).to_be_visible()

    copier = relay.browser()
    for attempt in (answer, "", "{}", "[]", '{"id": 1}', answer.replace("ey", "e", 1)):
        assert copier.submit("/sign-in/passkey", passkey=attempt).status == 200
    assert signed_in_as(copier) is None

    sam.goto("/account")
    press(sam, "Remove")
    press(sam, "Sign out")
    press(sam, "Use a passkey")
    expect(sam.get_by_text("not known here, or has been removed")).to_be_visible()


@pytest.mark.both_databases
def test_required_passkeys_sign_the_approval_and_a_receipt_that_verifies_offline(
    relay, with_passkey, tmp_path
):
    priya, sam = with_passkey("Priya", required=True), with_passkey("Sam", required=True)
    handoff_id = request_from_priya(relay, "bring the package in")

    priya.goto("/approvals")
    press(priya, "Approve")
    assert "confirm this with your passkey" in relay.page("Sam").press("Accept").text
    assert stage(relay, handoff_id) == "invited"
    sam.goto("/approvals")
    press(sam, "Accept")

    assert "approved with a passkey" in relay.page("Priya").get("/history").text
    with relay.services.db.read() as session:
        (tmp_path / "receipt.json").write_text(
            json.dumps(session.get(Handoff, handoff_id).asks[0].receipt)
        )
    verified = CliRunner().invoke(main, ["verify", str(tmp_path / "receipt.json")])
    assert (verified.exit_code, "passkey" in verified.output) == (0, True)


def test_a_signature_approves_only_the_content_that_it_was_made_for(relay, with_passkey):
    priya = with_passkey("Priya", required=True)
    request_from_priya(relay, "bring the package in")
    priya.goto("/approvals")
    signature = passkey_sent(priya, "Approve")
    other = request_from_priya(relay, "sell the car")

    refused = relay.page("Priya").press("Approve", "sell the car", passkey=signature)

    assert "could not be checked" in refused.text
    assert stage(relay, other) == "preview"


def test_an_unverified_touch_approves_nothing_and_says_so(relay, with_passkey):
    priya = with_passkey("Priya", required=True)
    handoff_id = request_from_priya(relay, "bring the package in")
    priya.devtools.send("WebAuthn.setUserVerified", priya.authenticator | {"isUserVerified": False})

    priya.goto("/approvals")
    priya.get_by_role("button", name="Approve").click()

    expect(priya.get_by_role("alert")).to_contain_text("nothing was done")
    assert stage(relay, handoff_id) == "preview"


def test_holding_the_mailbox_is_not_enough_to_undo_the_requirement(relay, with_passkey):
    with_passkey("Priya", required=True)
    handoff_id = request_from_priya(relay, "bring the package in")
    mailbox_holder = sign_in_by_email(relay, "priya@example.test")

    for path in ("/passkeys/stop-requiring", "/account/address", "/account/delete"):
        page = mailbox_holder.submit(path, email="other@example.test", sure="y")
        assert "confirm this with your passkey" in page.text, path
    assert (
        "Stop requiring a passkey before" in mailbox_holder.submit("/passkeys", passkey="{}").text
    )
    mailbox_holder.press("Approve")
    assert stage(relay, handoff_id) == "preview"

    relay.page("Priya").get("/account").press("Stop requiring")  # The way back from a lost phone.
    mailbox_holder.press("Approve")
    assert stage(relay, handoff_id) == "invited"
    assert any("no longer need a passkey" in mail.text for mail in relay.mail("Priya"))


def test_a_signature_covers_the_choice_to_ask_the_next_person(relay, with_passkey):
    maya = with_passkey("Maya", required=True)
    handoff_id = clinic.draft(relay)
    maya.goto("/approvals")
    held_back = "**/approvals/*/approve"
    maya.route(held_back, lambda route: route.fulfill(status=204))
    with maya.expect_response(held_back) as answer:
        maya.get_by_role("button", name="Approve").click()
    (unticked,) = parse_qs(answer.value.request.post_data)["passkey"]

    refused = relay.page("Maya").press("Approve", passkey=unticked, ask_next="yes")
    assert ("could not be checked" in refused.text, stage(relay, handoff_id)) == (True, "preview")

    proposal_id = refused.card().element["id"]
    maya.unroute(held_back)
    maya.goto("/approvals")
    maya.get_by_label("Ask the next person for me").check()
    press(maya, "Approve")
    saved = relay.page("Maya").get(f"/receipts/{proposal_id}/download").response.content
    receipts.verify(receipt := receipts.parse(saved))
    assert receipt.content["content"]["ask_next"] is True
