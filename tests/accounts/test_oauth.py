from concurrent.futures import ThreadPoolExecutor

import pytest
from authlib.oauth2.rfc8414 import AuthorizationServerMetadata
from click.testing import CliRunner

from mcp_bridge.accounts import tokens
from mcp_bridge.accounts.models import Code, Token
from mcp_bridge.cli import main
from mcp_bridge.operations import last_server
from tests.support.oauth import ALEXA_REDIRECT, APP_REDIRECT, OAuthClient, mcp_status


@pytest.fixture
def alexa(relay):
    return OAuthClient.alexa(relay)


@pytest.fixture
def sam(relay):
    return relay.page("Sam")


def test_linking_keeps_the_state_and_acts_for_the_member_by_voice(relay, alexa, sam):
    answer = alexa.consent(sam)
    linked = alexa.exchange(answer["code"])
    actor = tokens.verify(relay.services.db, linked["access_token"])

    assert (answer["state"], answer["iss"]) == ("a+b/c= d", relay.url)
    assert (linked["token_type"], linked["expires_in"]) == ("Bearer", 3600)
    assert (actor.member_id, actor.channel) == (relay.member("Sam").id, "voice")
    assert actor.via_operator, "It was linked from an operator's sign-in."
    assert mcp_status(relay, linked["refresh_token"]) == 401


def test_the_metadata_is_valid(start_relay):
    with start_relay(demo=False, url="https://relay.example.test") as relay:
        address = last_server.read(relay.settings).local_address
        path = f"{address}/.well-known/oauth-authorization-server"
        metadata = AuthorizationServerMetadata(relay.browser().get(path).response.json())

    metadata.validate()
    assert metadata["issuer"] == "https://relay.example.test"
    assert metadata["code_challenge_methods_supported"] == ["S256"]


def test_a_bad_request_goes_back_to_the_client_with_no_code(relay, alexa, sam):
    priyas = relay.url + tokens.personal_path(relay.member("Priya").id)
    for changes, error in [
        ({"code_challenge": None, "code_challenge_method": None}, "invalid_request"),
        ({"code_challenge_method": "plain"}, "invalid_request"),
        ({"code_challenge_method": None}, "invalid_request"),
        ({"response_type": "token"}, "unsupported_response_type"),
        ({"scope": "read approve"}, "invalid_scope"),
        ({"resource": "https://elsewhere.example/mcp"}, "invalid_target"),
        ({"resource": "http://["}, "invalid_target"),
        ({"resource": priyas}, "invalid_target"),
    ]:
        answer = alexa.consent(sam, **changes)
        assert (answer["error"], "code" in answer) == (error, False), changes


def test_nobody_is_sent_to_an_address_that_was_not_registered_or_by_a_strangers_error(relay, sam):
    alexa, app = OAuthClient.alexa(relay), OAuthClient.public(relay)
    for path in [
        alexa.consent_path(redirect_uri="https://pitangui.amazon.com.example/api/skill/link/M2"),
        alexa.consent_path(redirect_uri=f"{ALEXA_REDIRECT}/../../elsewhere"),
        alexa.consent_path(redirect_uri=f"{ALEXA_REDIRECT}?next=elsewhere"),
        alexa.consent_path(client_id="unknown"),
        app.consent_path(redirect_uri=f"{APP_REDIRECT}/more"),
        app.consent_path(scope="approve"),
    ]:
        page = sam.get(path, allow_redirects=False)
        assert (page.status, "nothing was linked" in page.text) == (400, True), path

    pinned = OAuthClient.alexa(relay, vendor_id="M2ANOTHER")
    assert sam.get(pinned.consent_path(), allow_redirects=False).status == 400


def test_a_native_app_may_use_any_loopback_port(relay, sam):
    app = OAuthClient.public(relay, redirect_uri="http://127.0.0.1:1111/back")

    assert "code" in app.consent(sam, redirect_uri="http://127.0.0.1:2222/back")


def test_the_consent_page_gives_the_limits_and_shows_a_chosen_name_as_text(relay, sam):
    app = OAuthClient.public(relay, "<b>Alexa</b> & co")

    page = sam.get(app.consent_path())

    assert "Let <b>Alexa</b> & co act for Sam" in page.text
    assert "nobody has checked it. Allowing it gives access to app.example.test" in page.text
    assert "It can never Approve or accept" in page.text
    assert app.consent(sam, {"refuse": "yes"})["error"] == "access_denied"
    assert sam.post(app.consent_path(), {"scopes": "read"}, allow_redirects=False).status == 400


def test_a_token_can_do_only_what_was_ticked(relay, alexa, sam):
    linked = alexa.link(sam, {"scopes": ["read"]})

    def is_refused(tool, **arguments):
        return relay.attempt_with(linked["access_token"], tool, **arguments).is_error

    assert linked["scope"] == "read"
    assert not is_refused("get_household")
    assert is_refused("add_task", title="Buy milk")
    assert is_refused("check_in")
    assert alexa.refresh(linked, scope="read draft")["error"] == "invalid_scope"


def test_a_token_works_only_at_the_resource_that_it_was_for(relay, alexa, sam):
    personal = tokens.personal_path(relay.member("Sam").id)
    linked = alexa.link(sam, resource=relay.url + personal)

    assert mcp_status(relay, linked["access_token"], personal) == 200
    assert mcp_status(relay, linked["access_token"]) == 401
    assert mcp_status(relay, alexa.refresh(linked)["access_token"]) == 401
    assert alexa.refresh(linked, resource=f"{relay.url}/mcp")["error"] == "invalid_target"


def test_a_code_needs_its_client_secret_verifier_and_redirect(relay, alexa, sam, age):
    code = alexa.consent(sam)["code"]
    other, no_secret = OAuthClient.public(relay), OAuthClient(relay, "alexa", None, ALEXA_REDIRECT)
    other.verifier = no_secret.verifier = alexa.verifier

    assert other.exchange(code, redirect_uri=ALEXA_REDIRECT)["error"] == "invalid_grant"
    assert no_secret.exchange(code)["error"] == "invalid_client"
    assert OAuthClient(relay, "\0", None, APP_REDIRECT).exchange(code)["error"] == "invalid_client"
    assert (
        OAuthClient(relay, "alexa", "x", ALEXA_REDIRECT).exchange(code)["error"] == "invalid_client"
    )
    assert alexa.exchange(code, code_verifier="x" * 43)["error"] == "invalid_grant"
    assert alexa.exchange(code, redirect_uri=APP_REDIRECT)["error"] == "invalid_grant"
    assert "access_token" in alexa.exchange(code)

    late = alexa.consent(sam)["code"]
    age(relay, Code.expires_at, minutes=5)
    assert alexa.exchange(late)["error"] == "invalid_grant"


def test_a_code_used_twice_ends_what_it_gave(relay, alexa, sam):
    code = alexa.consent(sam)["code"]
    token = alexa.exchange(code)["access_token"]

    alexa.exchange(code, code_verifier="x" * 43)
    assert mcp_status(relay, token) == 200
    assert alexa.exchange(code)["error"] == "invalid_grant"
    assert mcp_status(relay, token) == 401
    assert "Alexa was unlinked, because the code" in sam.get("/history").text
    assert "was unlinked" not in relay.page("Priya").get("/history").text


def test_a_link_survives_lost_repeated_and_simultaneous_refreshes(relay, alexa, sam, age):
    linked = alexa.link(sam)
    assistant = tokens.verify(relay.services.db, linked["access_token"]).assistant_id
    alexa.refresh(linked)  # The answer is lost, and nobody speaks to the Echo for half a year.
    age(relay, Token.expires_at, days=200)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(alexa.refresh, [linked] * 4))
    answers += [alexa.refresh(answer) for answer in answers] + [alexa.refresh(linked)]

    actors = [tokens.verify(relay.services.db, answer["access_token"]) for answer in answers]
    assert {actor.assistant_id for actor in actors} == {assistant}


@pytest.mark.parametrize(("kind", "status"), [("alexa", 200), ("public", 401)])
def test_a_long_replaced_refresh_token_fails_and_unlinks_only_a_public_client(
    relay, sam, age, kind, status
):
    client = getattr(OAuthClient, kind)(relay)
    first = client.link(sam)
    newest = client.refresh(client.refresh(first))
    age(relay, Token.superseded_at, days=2)

    assert client.refresh(first)["error"] == "invalid_grant"
    assert mcp_status(relay, newest["access_token"]) == status
    assert ("was unlinked" in sam.get("/history").text) == (status == 401)


def test_a_client_can_revoke_its_own_tokens_alone(relay, alexa, sam):
    linked = alexa.link(sam)
    for token in (linked["refresh_token"], relay.token("Sam")):
        OAuthClient.public(relay).call("/oauth/revoke", token=token)
    assert mcp_status(relay, linked["access_token"]) == mcp_status(relay, relay.token("Sam")) == 200

    assert alexa.call("/oauth/revoke", token=linked["refresh_token"]).status_code == 200
    assert mcp_status(relay, linked["access_token"]) == 401
    assert "Alexa was unlinked, because it gave up" in sam.get("/history").text


def test_a_member_unlinks_their_own_assistant_and_nobody_else_can(relay, alexa, sam):
    linked = alexa.link(sam)
    action = sam.get("/account").element.select_one("#assistants form")["action"]

    relay.page("Priya").submit(action)
    assert mcp_status(relay, linked["access_token"]) == 200
    sam.get("/account").press("Unlink")
    assert mcp_status(relay, linked["access_token"]) == 401
    assert alexa.refresh(linked)["error"] == "invalid_grant"


def test_bad_registrations_are_refused_with_a_reason(relay):
    good = {"redirect_uris": [APP_REDIRECT]}
    for body in [
        [],
        {"client_name": "No redirects"},
        {"redirect_uris": APP_REDIRECT},
        {"redirect_uris": [7]},
        {"redirect_uris": {APP_REDIRECT: 1}},
        {"redirect_uris": ["http://app.example.test/plain"]},
        {"redirect_uris": ["javascript://x/%0aalert(1)"]},
        {"redirect_uris": ["https://amazon.com@app.example.test/"]},
        {"redirect_uris": [APP_REDIRECT] * 11},
        good | {"grant_types": ["password"]},
        good | {"grant_types": 7},
        good | {"scope": "approve"},
        good | {"client_name": " "},
    ]:
        answer = relay.browser().post("/oauth/register", None, json=body)
        assert (answer.status, "error" in answer.response.json()) == (400, True), body


def test_the_operator_registers_a_client_whose_links_outlive_a_new_secret(relay, sam):
    def register():
        command = ["oauth-client", "Alexa+", "--redirect-uri", APP_REDIRECT]
        lines = CliRunner().invoke(main, command, env=relay.environment).stdout.splitlines()
        said = dict(line.split(": ") for line in lines)
        return OAuthClient(relay, said["client_id"], said["client_secret"], APP_REDIRECT)

    before = register()
    linked = before.link(sam, resource=f"{relay.url}/mcp?challenge=none")
    after = register()

    assert before.refresh(linked)["error"] == "invalid_client"
    assert mcp_status(relay, after.refresh(linked)["access_token"]) == 200


def test_token_requests_are_limited_across_a_restart(start_relay):
    def ask(relay):
        return relay.browser().post("/oauth/token", {"grant_type": "password"}).response

    with start_relay(demo=False) as relay:
        assert {ask(relay).status_code for _ in range(120)} == {400}
    with start_relay(demo=False) as relay:
        refused = ask(relay)

    assert refused.status_code == 429
    assert "Try again in" in refused.json()["error_description"]
    assert 0 < int(refused.headers["Retry-After"]) <= 61
