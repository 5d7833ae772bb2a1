"""Runs Amazon's ASK CLI, which holds the operator's sign-in and makes every call to Amazon."""

import json
import re
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from mcp_bridge.operations.deploy import programs
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.project import Json, ProjectError, read

PACKAGE = "ask-cli@2.30.7"
OWN_COPY = Path(".ask", "cli")  # Set-up installs it here for an operator who has none.

CALL_SECONDS = 90
BUILD_SECONDS = 30 * 60
POLL_SECONDS = 3.0
MOST_POLLS = 100

_QUIET = {"ASK_SHARE_USAGE": "false", "ASK_SKIP_NEW_VERSION_REMINDER": "true"}
# `ask smapi` drops the body of a refusal, and gives its status only inside a sentence.
_STATUS = re.compile(r"status code (\d{3})")
_CONSOLE = "https://developer.amazon.com/alexa/console/ask"


class CallFailed(Stuck):
    """A call to Amazon failed. `status` is the HTTP status, or None if there was no answer."""

    def __init__(self, operation: str, cli: "AskCli", output: str) -> None:
        found = _STATUS.search(output)
        self.status = int(found[1]) if found else None
        sign_in = f"sign in again with `{cli.program} configure --profile {cli.profile}`"
        if self.status is None:
            problem = f"`ask smapi {operation}` got no answer from Amazon."
            fix = f"Check this machine's connection to the internet. If that is good, {sign_in}."
        else:
            problem = f"Amazon answered `ask smapi {operation}` with status {self.status}."
            fix = f"The ASK CLI does not pass on the reason. Look at the skill in {_CONSOLE}"
            if self.status in (401, 403):
                fix = f"With the Amazon account that owns the skill, {sign_in}."
            elif self.status == 429 or self.status >= 500:
                fix = "Amazon is busy or in trouble. Try again in a few minutes."
        super().__init__(problem, fix)


def find_program() -> str | None:
    return shutil.which("ask", path=OWN_COPY.resolve() / "node_modules/.bin") or shutil.which("ask")


def vendor_id(profile: str) -> str | None:
    """Return the ID of the developer account that a profile is signed in to, or None."""
    try:
        profiles = read(Path.home() / ".ask" / "cli_config").get("profiles", {})
    except ProjectError:
        return None
    found: str | None = profiles.get(profile, {}).get("vendor_id")
    return found


@dataclass(frozen=True)
class AskCli:
    program: str
    profile: str
    vendor_id: str

    @classmethod
    def signed_in(cls, profile: str) -> Self:
        program, vendor = find_program(), vendor_id(profile)
        if program is None:
            raise Stuck("The ASK CLI is not installed.", "`family-relay setup` installs it.")
        if vendor is None:
            raise Stuck(
                f"The ASK CLI's profile {profile!r} is not signed in to a developer account.",
                f"Run `{program} configure --profile {profile}`. It needs no AWS account.",
            )
        return cls(program, profile, vendor)

    def deploy(self) -> None:
        """Upload the package in this folder, unless it is unchanged, and wait for the build."""
        finished = self._run("deploy", seconds=BUILD_SECONDS)
        if finished.returncode:
            raise Stuck(
                f"`ask deploy` failed, saying:\n{programs.last_lines(finished)}",
                "If Amazon refused the package, please report it with the words above. If it "
                f"refused your sign-in, run `{self.program} configure --profile {self.profile}`.",
            )

    def call(self, operation: str, **options: str | None) -> Json:
        """Return Amazon's answer to `ask smapi OPERATION`, which is empty if it has no body."""
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value]
        finished = self._run("smapi", operation, *flags, seconds=CALL_SECONDS)
        if finished.returncode:
            raise CallFailed(operation, self, finished.stderr)
        body = re.search(r"^\{.*^\}", finished.stdout, re.DOTALL | re.MULTILINE)
        answer: Json = json.loads(body[0]) if body else {}
        return answer

    def find(self, operation: str, **options: str | None) -> Json | None:
        """Return Amazon's answer as `call` does, or None if the answer is 404."""
        try:
            return self.call(operation, **options)
        except CallFailed as failure:
            if failure.status == 404:
                return None
            raise

    def list_all(self, key: str, operation: str, **options: str | None) -> Iterator[Json]:
        """Yield the items under `key`, from all the pages of a list."""
        page = self.call(operation, **options)
        yield from page.get(key, [])
        while page.get("nextToken") and page.get("isTruncated"):
            page = self.call(operation, **options, next_token=page["nextToken"])
            yield from page.get(key, [])

    def _run(self, *arguments: str, seconds: float) -> programs.Finished:
        command = (self.program, *arguments, "--profile", self.profile)
        return programs.run(*command, seconds=seconds, environment=_QUIET)


def sign_in(program: str, profile: str, *, has_browser: bool) -> None:
    """Hand the terminal to `ask configure`."""
    options = ["--profile", profile, *([] if has_browser else ["--no-browser"])]
    programs.run(program, "configure", *options, at_terminal=True, environment=_QUIET)


def poll(fetch: Callable[[], Json | None], *busy: str) -> Json | None:
    """Call `fetch` until its answer's `status` is none of `busy`, and return that answer."""
    for _ in range(MOST_POLLS):
        answer = fetch()
        if answer is None or answer.get("status") not in busy:
            return answer
        time.sleep(POLL_SECONDS)
    raise Stuck("Amazon has still not finished.", "Try again in a few minutes.")
