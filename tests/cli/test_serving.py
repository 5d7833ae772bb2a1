"""`demo` and `serve` as an operator runs them: installed from the wheel, outside the checkout."""

import json
import os
import signal
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner
from hatchling.build import build_wheel

from mcp_bridge.cli import main
from tests.support.pages import HttpBrowser
from tests.support.programs import ROOT


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Starts `family-relay` from the unpacked wheel, which comes first on the path."""
    monkeypatch.chdir(ROOT)
    with zipfile.ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "home").mkdir()

    @contextmanager
    def start(*arguments):
        with subprocess.Popen(
            [sys.executable, "-m", "mcp_bridge", *arguments],
            cwd=tmp_path / "home",
            env=os.environ | {"PYTHONPATH": str(tmp_path / "site")},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    monkeypatch.chdir(tmp_path / "home")
    return start


def run(*arguments, **settings):
    umask = os.umask(0)
    try:
        return CliRunner(env=settings).invoke(main, arguments)
    finally:
        os.umask(umask)


def test_the_wheels_demo_tells_priyas_story_with_no_settings(installed):
    with installed("demo", "--port", "0") as demo:
        url = next(word for word in demo.stdout.readline().split() if word.startswith("http"))
        said = run("say", "--as", "priya@example.test", "--json", "ask Sam to get milk", "yes")
        assert json.loads(said.stdout.splitlines()[1])["tools"] == ["send_invitation"]
        with closing(HttpBrowser(url)) as priya:
            priya.get(run("sign-in-link", "Priya").stdout.strip()).press("Sign in")
            priya.press("Approve", "get milk")
            assert run("skip", "90").stdout == "It is now Monday 8 March at 4:30 pm.\n"
            assert "Priya is asking you: get milk" in priya.get("/demo/mailbox").text
            assert priya.post("/operator/skip/5", {}).status == 403
        demo.send_signal(signal.SIGTERM)
        assert demo.wait(60) == 0
    refused = run("serve", "--port", "0")
    assert (refused.exit_code, "holds the demo" in refused.output) == (1, True)


def test_serve_starts_with_nothing_keeps_files_private_and_logs_no_secret(installed):
    with installed("serve", "--port", "0") as server:
        link = [server.stdout.readline() for _ in range(3)][-1].strip()
        with closing(HttpBrowser(link)) as browser:
            request_id = browser.get(link).response.headers["X-Request-ID"]
            assert browser.get("/healthz").status == 200
            assert browser.post("/alexa", "{}").status == 400
            assert browser.post("/operator/skip/5", {}).status >= 400
            assert "Priya" not in browser.get("/demo").text
        assert "Only the demo's clock" in run("skip", "5").output
        assert [path for path in Path("data").rglob("*") if path.stat().st_mode & 0o077] == []
        server.send_signal(signal.SIGTERM)
        logged = server.communicate(timeout=60)[1]
    lines = [json.loads(line) for line in logged.splitlines()]
    assert [line["status"] for line in lines if line["request_id"] == request_id] == [200]
    assert link.rpartition("/")[2] not in logged


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (
            ["serve"],
            {"FAMILY_RELAY_URL": "relay.example.org"},
            "FAMILY_RELAY_URL: must be an address",
        ),
        (["serve", "--port", "0"], {"FAMILY_RELAY_DATABASE_URL": "mysql://x"}, "should look like"),
        (["token", "Priya"], {}, "Start the server first"),
        (["skip", "-5"], {}, "not in the range"),
    ],
)
def test_a_wrong_setting_is_named(arguments, settings, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments, **settings)
    assert (result.exit_code != 0, cause in result.output) == (True, True), result.output


def test_settings_saved_in_another_encoding_are_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text("FAMILY_RELAY_DATA=data", encoding="utf-16")
    assert "Save it as UTF-8" in run("token", "Priya").stderr
