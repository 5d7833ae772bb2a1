"""The real ASK CLI, in a clean environment whose every address is on loopback."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from mcp_bridge.alexa.simulator.signing import SKILL_ID
from tests.support import programs

PATIENCE_SECONDS = 300
VENDOR_ID = "M2TESTVENDOR"
_ADDRESSES = (
    "ASK_SMAPI_SERVER_BASE_URL",
    "ASK_LWA_TOKEN_HOST",
    "ASK_LWA_AUTHORIZE_HOST",
    "ASK_S3_SCRIPTS_BASE_URL",
    "AWS_ENDPOINT_URL",
)


@dataclass(frozen=True)
class Turn:
    """One turn, as `--save-skill-io` wrote it."""

    said: str
    speech: str
    request: dict
    response: dict

    @property
    def intent(self) -> str:
        request = self.request["request"]
        return request["intent"]["name"] if "intent" in request else request["type"]

    @property
    def directives(self) -> list[str]:
        return [each["type"] for each in self.response["response"].get("directives", [])]

    @property
    def ended(self) -> bool:
        return self.response["response"].get("shouldEndSession") is True


def environment(url: str, home: Path, token: str = "stand-in") -> dict[str, str]:
    """Signs a profile in under `home`, and returns the variables that keep `ask` on loopback."""
    expiry = {"expires_in": 3600, "expires_at": "2099-01-01T00:00:00.000Z"}
    profile = {
        "vendor_id": VENDOR_ID,
        "aws_profile": "default",
        "token": {"access_token": token, "refresh_token": "none", "token_type": "bearer", **expiry},
    }
    (home / ".ask").mkdir(parents=True, exist_ok=True)
    config = {"share_usage": False, "profiles": {"default": profile}}
    (home / ".ask" / "cli_config").write_text(json.dumps(config))
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "ASK_SHARE_USAGE": "false",
        "ASK_SKIP_NEW_VERSION_REMINDER": "true",
        "AWS_EC2_METADATA_DISABLED": "true",
        **dict.fromkeys(_ADDRESSES, url.replace("localhost", "127.0.0.1")),
    }


def run(
    *arguments: str, url: str, home: Path, token: str = "stand-in", cwd: Path | None = None, **env
) -> subprocess.CompletedProcess:
    """Runs `ask`, with `url` in the place of Amazon and AWS. `home` is a folder to throw away."""
    return subprocess.run(
        [programs.node(), programs.ask_cli(), *arguments],
        cwd=cwd or home,
        env=environment(url, home, token) | env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )


def replay(relay, name: str, dialog: Path | list[str]) -> list[Turn]:
    """Replays a file, or a list of sentences, as a member. Fails unless every turn was answered."""
    return replay_at(relay.url, dialog, relay.new_token(name, "ASK CLI", channel="voice"))


def replay_at(url: str, dialog: Path | list[str], token: str = "stand-in") -> list[Turn]:
    """Like `replay`, with `url` in the place of Amazon."""
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        path = dialog.resolve() if isinstance(dialog, Path) else _replay_file(home, dialog)
        saved = home / "skill-io.json"
        options = ("--replay", str(path), "--save-skill-io", str(saved))
        finished = run("dialog", *options, url=url, home=home, token=token)
        output = finished.stdout + finished.stderr
        assert saved.exists(), output
        invocations = json.loads(saved.read_bytes())["invocations"]
        sentences = [s for s in json.loads(path.read_bytes())["userInput"] if s != ".quit"]

    # The CLI exits with 0 even when a turn fails.
    turns = [_turn(each) for each in invocations]
    assert [turn.said for turn in turns] == sentences, output
    return turns


def _replay_file(folder: Path, sentences: list[str]) -> Path:
    path = folder / "replay.json"
    replay = {"skillId": SKILL_ID, "locale": "en-US", "type": "text"}
    path.write_text(json.dumps({**replay, "userInput": [*sentences, ".quit"]}))
    return path


def _turn(invocation: dict) -> Turn:
    answer = invocation["response"]["body"]
    assert answer["status"] == "SUCCESSFUL", answer
    [spoken] = answer["result"]["alexaExecutionInfo"]["alexaResponses"]
    [call] = answer["result"]["skillExecutionInfo"]["invocations"]
    return Turn(
        said=invocation["request"]["utterance"],
        speech=spoken["content"]["caption"],
        request=call["invocationRequest"]["body"],
        response=call["invocationResponse"]["body"],
    )
