"""Runs the other programs that set-up needs, such as `ask` and `systemctl`."""

import os
import re
import subprocess
from collections.abc import Mapping
from pathlib import Path

from mcp_bridge.common.settings import PREFIX
from mcp_bridge.operations.deploy.findings import Stuck

Finished = subprocess.CompletedProcess[str]

_LINES_SHOWN = 40
_SIGNED_ADDRESS = re.compile(r"(https?://[^\s?]+)\?\S+")


def run(
    *command: str,
    seconds: float | None = 60,
    at_terminal: bool = False,
    environment: Mapping[str, str] = {},
) -> Finished:
    """Run a program without our settings. Capture its output, unless it is `at_terminal`."""
    name = Path(command[0]).name
    inherited = {key: value for key, value in os.environ.items() if not key.startswith(PREFIX)}
    try:
        return subprocess.run(
            command,
            env={**environment, **inherited},
            stdin=None if at_terminal else subprocess.DEVNULL,
            capture_output=not at_terminal,
            text=True,
            errors="replace",
            timeout=None if at_terminal else seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        why = f"`{name}` had not finished after {seconds:g} seconds."
        raise Stuck(why, "Check this machine's connection to the internet.") from None
    except OSError as error:
        why = f"`{name}` could not be started ({error.strerror})."
        raise Stuck(why, "Install it, or put it on your PATH.") from None


def last_lines(finished: Finished) -> str:
    """Return the end of what a program wrote, without the signature of any upload address."""
    written = (finished.stderr or "").strip() or (finished.stdout or "").strip()
    return _SIGNED_ADDRESS.sub(r"\1", "\n".join(written.splitlines()[-_LINES_SHOWN:]))
