"""Installs the systemd service that starts the server: a user service, unless run by root."""

import getpass
import os
import shutil
import sys
import time
from pathlib import Path

from mcp_bridge.operations.deploy import doctor, programs
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.setup import health
from mcp_bridge.operations.deploy.setup.address import SKIP_CHECK_HINT
from mcp_bridge.operations.deploy.setup.run import SetupRun

UNIT = "family-relay.service"
START_SECONDS = 120  # A first start on a small board compiles every module.

_NO_SERVICE_HINT = "To start the server in your own way, use --no-service."
_UNIT_TEXT = """\
# Written by `family-relay setup`, which replaces it. Make changes with `systemctl edit`.
[Unit]
Description=Family Relay
Wants=network-online.target
After=network-online.target postgresql.service
StartLimitIntervalSec=0

[Service]
# The server reads its settings from .env in this folder.
WorkingDirectory={folder}
ExecStart="{python}" -P -m mcp_bridge serve --port {port}
Restart=always
RestartSec=2
TimeoutStopSec=30
LimitNOFILE=8192
UMask=0077
NoNewPrivileges=true

[Install]
WantedBy={target}
"""


def start(run: SetupRun) -> None:
    with run.services():  # A store that cannot be opened is explained here, not in a log.
        pass
    if run.answers.service:
        _install(run)
        restart(run)
        run.say(f"It is running, and starts at boot. Its log: {_command('journalctl')} -u {UNIT}")
    elif not health.is_healthy_here(run.settings):
        run.say("No service was installed, and the server is not running.")
        serve = f"family-relay serve --port {run.answers.port}"
        run.left_to_do.append(f"Start `{serve}` in this folder, and have it start at boot.")
        return
    if run.answers.address_check:
        finding = doctor.check_address(run.settings.url)
        if finding.level != "ok":
            raise Stuck(
                finding.found,
                f"Have your proxy or tunnel pass every path to port {run.answers.port}, with the "
                f"Host header and no sign-in of its own. {SKIP_CHECK_HINT}",
            )
        run.say(finding.found)


def restart(run: SetupRun) -> None:
    """Restart the server so that it reads its settings again, and wait until it is healthy."""
    if not run.answers.service:
        if health.is_healthy_here(run.settings):
            run.left_to_do.append("Restart the server, so that it reads its new settings.")
        return
    _run_systemctl_or_stop("restart", UNIT)
    deadline = time.monotonic() + START_SECONDS
    while not health.is_healthy_here(run.settings):
        if time.monotonic() > deadline:
            fix = f"`{_command('journalctl')} -u {UNIT}` says why."
            raise Stuck("The service was started, but the server does not answer.", fix)
        time.sleep(0.2)


def unit_text(folder: Path, python: str, port: int) -> str:
    target = "multi-user.target" if _is_root() else "default.target"
    folder_text, python = (str(path).replace("%", "%%") for path in (folder, python))
    return _UNIT_TEXT.format(folder=folder_text, python=python, port=port, target=target)


def _install(run: SetupRun) -> None:
    if not shutil.which("systemctl"):
        raise Stuck("This machine has no systemd.", _NO_SERVICE_HINT)
    unit, port = Path(UNIT).resolve(), run.answers.port
    ours = unit.exists() and f"--port {port}\n" in unit.read_text()
    if not (ours and _systemctl("is-active", UNIT).returncode == 0):
        health.require_free_port(run.settings, port)
    unit.write_text(unit_text(Path.cwd(), sys.executable, port))
    unit.chmod(0o644)
    # Given a path, systemd links to the file, and refuses to replace another unit of that name.
    _run_systemctl_or_stop("enable", str(unit))
    _run_systemctl_or_stop("daemon-reload")
    if not _is_root():
        _enable_lingering()


def _enable_lingering() -> None:
    """Turn on lingering, without which a user's services run only while they are logged in."""
    user = getpass.getuser()
    if "Linger=yes" in programs.run("loginctl", "show-user", user, "--property=Linger").stdout:
        return
    if programs.run("loginctl", "--no-ask-password", "enable-linger", user).returncode:
        why = "The service would stop when you log out, and would not start at boot."
        raise Stuck(why, f"Run `sudo loginctl enable-linger {user}`.")


def _run_systemctl_or_stop(*arguments: str) -> None:
    finished = _systemctl(*arguments)
    if finished.returncode:
        raise Stuck(
            f"`{_command('systemctl')} {arguments[0]}` failed: {programs.last_lines(finished)}",
            f"Log in as this user directly, and not through su or sudo. {_NO_SERVICE_HINT}",
        )


def _systemctl(*arguments: str) -> programs.Finished:
    return programs.run(*_command("systemctl").split(), *arguments)


def _command(program: str) -> str:
    """Return a systemd program's name, with `--user` unless we are root."""
    return program if _is_root() else f"{program} --user"


def _is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0
