import json

import pytest
from sqlalchemy import select

from mcp_bridge.household.models import Proposal
from mcp_bridge.personal import receipts
from mcp_bridge.personal.signing import sign
from tests.support import clinic
from tests.support.passkey_proofs import passkey_signing
from tests.support.stories import draft, submit


@pytest.fixture
def path(relay):
    handoff_id = clinic.ask(relay)
    relay.page("Arun").press("Accept")
    return f"/receipts/{handoff_id}"


def test_the_page_verifies_a_receipt_and_an_altered_copy_fails(relay, path):
    page = relay.page("Maya").get(path)
    assert "This receipt holds" in page.text
    assert "Accepted by Arun Taken from Maya" in page.text
    assert "What it does not prove" in page.text
    assert "Your copy holds" in page.press("Check this copy").text

    altered = page.element.textarea.text.replace('"Arun"', '"Elena"')
    page = page.press("Check this copy", copy=altered)
    assert "Your copy does not hold" in page.text
    assert "This receipt holds" in page.text
    for nonsense in ("", "{", '{"format": "\\ud800"}', '{"\\ud800": 1}', "[" * 9000):
        assert "Your copy does not hold" in page.press("Check this copy", copy=nonsense).text


def test_the_download_holds_offline_and_one_signed_again_with_another_key_fails_here(relay, path):
    saved = relay.page("Arun").get(f"{path}/download").response
    receipt = receipts.parse(saved.content)
    receipts.verify(receipt, relay.member("Arun").public_key)
    assert json.loads(saved.content)["acceptance"]["decision"] == "accept"

    arun = relay.member("Arun").id
    relay.services.personal.delete(arun)
    forged = sign(relay.services.personal, arun, receipt.acceptance, now=receipt.signed_at)
    page = relay.page("Maya").get(path).press("Check this copy", copy=receipts.dumps(forged))
    assert "signed with a different key" in page.text


def test_an_acceptance_is_for_its_household_and_an_approval_for_its_author(relay, path):
    with relay.services.db.write() as session:
        proposal = session.scalars(select(Proposal)).one()
        proposal.passkey = passkey_signing(proposal.digest).model_dump()
    assert "This receipt holds" in relay.page("Maya").get(f"/receipts/{proposal.id}").text
    assert relay.page("Arun").get(f"/receipts/{proposal.id}").status == 404

    assert "Arun accepted" in relay.page("Maya").get("/receipts").text
    assert relay.page("Priya").get(path).status == 404
    assert relay.page("Priya").get(f"{path}/download").status == 404
    assert "/sign-in" in relay.browser().get(f"{path}/download").url


def test_each_of_several_approvals_by_one_passkey_has_a_receipt_of_its_own(relay, mocker):
    for title in ("bins", "dog"):
        submit(relay, draft(relay, title))
    mocker.patch(
        "mcp_bridge.accounts.passkeys.verify_signed_digest",
        lambda _session, _settings, _member, digest, _answer: passkey_signing(digest).model_dump(),
    )
    page = relay.page("Priya")
    page.get("/approvals").press("Approve all")
    with relay.services.db.read() as session:
        ids = {each.content["title"]: each.id for each in session.scalars(select(Proposal))}
    assert all("This receipt holds" in page.get(f"/receipts/{id}").text for id in ids.values())

    shown = page.get(f"/receipts/{ids['bins']}")
    copy = shown.element.textarea.text
    assert "dog" not in copy
    altered = json.loads(copy.replace("bins", "gutters"))
    listed = altered | {"digests": [receipts.digest(altered["content"])]}
    for each in (altered, listed, json.loads(copy) | {"format": "family-relay/approval/1"}):
        assert "does not hold" in shown.press("Check this copy", copy=json.dumps(each)).text
