import json
import re
import shutil
from pathlib import Path

import httpx2
import pytest
from click.testing import CliRunner

from mcp_bridge.alexa.simulator.signing import SKILL_ID
from mcp_bridge.cli import main
from mcp_bridge.operations.deploy.project import read
from tests.support import amazon, ask_cli
from tests.support.loopback import serving

URL = "https://relay.example.test"
MANIFEST, RESOURCES = Path("skill_package/skill.json"), Path("ask-resources.json")


@pytest.fixture(autouse=True)
def clone(tmp_path, monkeypatch):
    shutil.copytree(amazon.CHECKOUT / "skill_package", tmp_path / "clone" / "skill_package")
    shutil.copy(amazon.CHECKOUT / RESOURCES, tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")


def skill(*arguments, url=URL, **env):
    return CliRunner(env=env | {"FAMILY_RELAY_URL": url}).invoke(main, ["skill", *arguments])


def test_check_fails_on_a_stale_model_until_it_is_built():
    Path("skill_package/interactionModels/custom/en-US.json").write_text("{}")
    stale = skill("check")
    assert stale.exit_code == 1
    assert "en-US.json" in stale.stderr
    assert [skill("build").exit_code, skill("check").exit_code] == [0, 0]


def test_configure_leaves_no_address_but_ours():
    assert skill("configure", "--wildcard").exit_code == 0
    addresses = set(re.findall(r'https://[^"]+', MANIFEST.read_text()))
    assert addresses == {f"{URL}/{path}" for path in ("alexa", "privacy", "terms")}
    assert "Trusted" not in MANIFEST.read_text()


def test_configure_can_move_to_lambda_and_back():
    skill("configure")
    before = (MANIFEST.read_text(), RESOURCES.read_text())
    skill("configure", "--lambda", FAMILY_RELAY_ALEXA_REGION="EU")
    function = read(RESOURCES)["profiles"]["default"]["skillInfrastructure"]["userConfig"]
    assert function["awsRegion"] == "eu-west-1"
    skill("configure")
    assert (MANIFEST.read_text(), RESOURCES.read_text()) == before


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("http://relay.example.test", "https"),
        ("https://relay.example.test:8443", "443"),
        ("https://localhost", "public host name"),
        ("https://192.0.2.1", "not an IP address"),
    ],
)
def test_an_address_that_amazon_cannot_call_is_refused_and_nothing_is_written(url, reason):
    before = MANIFEST.read_text()
    result = skill("configure", url=url)
    assert result.exit_code == 1
    assert reason in result.stderr
    assert MANIFEST.read_text() == before


def test_a_missing_step_is_named():
    assert "ask deploy" in skill("link").stderr
    RESOURCES.unlink()
    assert "clone" in skill("configure").stderr


def test_the_documented_steps_give_amazon_an_endpoint_and_a_secret_that_works(
    empty_relay, tmp_path
):
    app, received = amazon.stand_in()
    with serving(app) as url:
        where = {"url": url, "home": tmp_path / "home", "cwd": Path.cwd()}
        skill("configure")
        assert ask_cli.run("deploy", **where).returncode == 0
        printed = skill("link", **empty_relay.environment).stdout
        [command] = re.findall(r"ask (smapi .*)", printed)
        sent = ask_cli.run(*command.split(), **where)
        assert sent.returncode == 0, sent.stdout + sent.stderr

    assert received.manifest["manifest"]["apis"]["custom"]["endpoint"]["uri"] == f"{URL}/alexa"
    assert f"FAMILY_RELAY_SKILL_ID={SKILL_ID}" in printed
    saved = Path(".ask/account-linking.json")
    assert received.account_linking == json.loads(saved.read_text())
    assert saved.stat().st_mode & 0o077 == 0

    linking = received.account_linking["accountLinkingRequest"]
    assert linking["clientSecret"] not in printed
    token_url = linking["accessTokenUrl"].replace(URL, empty_relay.url)
    form = {"grant_type": "refresh_token", "refresh_token": "unknown"}
    errors = [
        httpx2.post(token_url, data=form, auth=(linking["clientId"], secret)).json()["error"]
        for secret in (linking["clientSecret"], "wrong")
    ]
    assert errors == ["invalid_grant", "invalid_client"]
