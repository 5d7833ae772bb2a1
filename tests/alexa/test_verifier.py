import json
from datetime import timedelta

import pytest
from flask import Flask, redirect

from mcp_bridge.alexa.simulator.envelopes import Speaker, envelope, new_session
from mcp_bridge.alexa.simulator.signing import CHAIN_URL, SKILL_ID, Signer, shared_signer
from mcp_bridge.alexa.verifier import LARGEST_CHAIN, Unverified, Verifier, chain_address, download
from mcp_bridge.common.clock import real_now
from tests.support.loopback import serving

DISABLED = "AlexaSkillEvent.SkillDisabled"


def dated(kind="LaunchRequest", age=0) -> bytes:
    request = {"type": kind, "timestamp": (real_now() - timedelta(seconds=age)).isoformat()}
    return json.dumps(envelope(Speaker("ruth", None), request, new_session())).encode()


def verify(verifier, body, signer=None):
    headers = (signer or shared_signer()).headers(body)
    return verifier.verify(body, headers["SignatureCertChainUrl"], headers["Signature-256"])


@pytest.mark.parametrize(("kind", "age"), [("LaunchRequest", 130), (DISABLED, 3500)])
def test_a_signed_request_in_time_is_taken(kind, age):
    assert verify(shared_signer().verifier(), dated(kind, age)).request.type == kind


@pytest.mark.parametrize(
    ("kind", "age", "reason"),
    [
        ("LaunchRequest", 151, "too old"),
        (DISABLED, 3601, "too old"),
        ("LaunchRequest", -200, "future"),
        (DISABLED, -200, "future"),
    ],
)
def test_a_request_out_of_time_is_refused(kind, age, reason):
    with pytest.raises(Unverified, match=reason):
        verify(shared_signer().verifier(), dated(kind, age))


@pytest.mark.parametrize("signature", [None, "", "not base64 é", "AAAA"])
def test_a_missing_or_broken_signature_is_refused(signature):
    with pytest.raises(Unverified, match=r"not signed|does not match"):
        shared_signer().verifier().verify(dated(), CHAIN_URL, signature)


def test_the_signature_covers_every_byte():
    body = dated()
    signature = shared_signer().headers(body)["Signature-256"]
    with pytest.raises(Unverified, match="does not match"):
        shared_signer().verifier().verify(body + b" ", CHAIN_URL, signature)


@pytest.mark.parametrize(
    ("skill_id", "reason"), [("amzn1.ask.skill.ours", "another skill"), (None, "SKILL_ID")]
)
def test_only_our_own_skill_is_served_and_nothing_is_fetched_for_another(mocker, skill_id, reason):
    fetch = mocker.Mock()
    with pytest.raises(Unverified, match=reason):
        verify(Verifier(skill_id, fetch=fetch), dated())
    fetch.assert_not_called()


def test_the_public_roots_do_not_vouch_for_the_simulator():
    with pytest.raises(Unverified, match="not a valid one"):
        verify(Verifier(SKILL_ID, fetch=shared_signer().fetch), dated())


def test_a_trusted_certificate_for_another_name_is_refused():
    stranger = Signer("echo-api.amazon.com.example.test")
    with pytest.raises(Unverified, match="not a valid one"):
        verify(stranger.verifier(), dated(), stranger)


def test_a_good_chain_is_kept_until_it_expires_and_a_bad_one_is_not_kept(mocker):
    signer = shared_signer()
    now = mocker.Mock(return_value=real_now())
    fetch = mocker.Mock(side_effect=[b"not a certificate", signer.chain, signer.chain])
    verifier = Verifier(SKILL_ID, roots=lambda: signer.roots, fetch=fetch, now=now)
    with pytest.raises(Unverified):
        verifier.signing_key(CHAIN_URL)
    assert verifier.signing_key(CHAIN_URL) == verifier.signing_key(f"{CHAIN_URL}?again")
    assert fetch.call_count == 2

    now.return_value += timedelta(days=366)
    with pytest.raises(Unverified, match="not a valid one"):
        verifier.signing_key(CHAIN_URL)


@pytest.mark.parametrize(
    "url",
    [
        "https://s3.amazonaws.com/echo.api/cert.pem",
        "HTTPS://S3.amazonaws.com:443/echo.api/cert.pem",
        "https://s3.amazonaws.com/echo.api/../echo.api//cert.pem#fragment",
    ],
)
def test_an_address_in_amazons_folder_is_normalised(url):
    assert chain_address(url) == "https://s3.amazonaws.com/echo.api/cert.pem"


@pytest.mark.parametrize(
    "url",
    [
        "http://s3.amazonaws.com/echo.api/cert.pem",
        "https://s3.amazonaws.com.example.test/echo.api/cert.pem",
        "https://s3.amazonaws.com@example.test/echo.api/cert.pem",
        "https://s3.amazonaws.com:563/echo.api/cert.pem",
        "https://s3.amazonaws.com:port/echo.api/cert.pem",
        "https://s3.amazonaws.com/EcHo.aPi/cert.pem",
        "https://s3.amazonaws.com/echo.api.other/cert.pem",
        "https://s3.amazonaws.com/echo.api/../other/cert.pem",
        "https://s3.amazonaws.com/echo.api/%2e%2e/other/cert.pem",
        "https://[/echo.api/cert.pem",
    ],
)
def test_any_other_address_is_refused(url):
    with pytest.raises(Unverified, match="not Amazon's"):
        chain_address(url)


def test_a_download_follows_no_redirect_and_has_a_size_limit():
    bucket = Flask(__name__)
    bucket.add_url_rule("/chain", "chain", lambda: "a chain")
    bucket.add_url_rule("/moved", "moved", lambda: redirect("/chain"))
    bucket.add_url_rule("/huge", "huge", lambda: "x" * (LARGEST_CHAIN + 1))
    with serving(bucket) as url:
        assert download(f"{url}/chain") == b"a chain"
        with pytest.raises(Unverified, match="could not be fetched"):
            download(f"{url}/moved")
        with pytest.raises(Unverified, match="too large"):
            download(f"{url}/huge")
