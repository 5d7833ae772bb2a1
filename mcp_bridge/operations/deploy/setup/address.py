"""Sets up the public HTTPS address, from the operator's own proxy or from Tailscale Funnel."""

import json
import shutil
import time

from mcp_bridge.operations import last_server
from mcp_bridge.operations.deploy import doctor, programs
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.project import Json, why_amazon_cannot_reach
from mcp_bridge.operations.deploy.setup import health
from mcp_bridge.operations.deploy.setup.run import SetupRun

# A new Funnel gets its name and certificate while the first callers wait.
FUNNEL_TRIES, PAUSE_SECONDS = 12, 5.0

TAILSCALE_HINT = (
    "With no domain, install Tailscale (https://tailscale.com/download), run "
    "`sudo tailscale up --operator=$USER`, and then use --tailscale."
)
SKIP_CHECK_HINT = (
    "If the address works from outside your home but not from this machine, use --no-address-check."
)


def choose(run: SetupRun) -> None:
    typed = None if run.flags.tailscale else _ask_for_address(run)
    address = typed or _open_funnel(run)
    url = run.settings_with(url=address if "://" in address else f"https://{address.strip()}").url
    if reason := why_amazon_cannot_reach(url):
        raise Stuck(f"{url} will not do: {reason}.", f"Give another with --url. {TAILSCALE_HINT}")
    if run.answers.address_check:
        run.is_wildcard = _is_wildcard(url, run.answers.port, tries=1 if typed else FUNNEL_TRIES)
        _check_new_address(run, url)
    run.save(url=url)
    checked = "has a trusted certificate" if run.answers.address_check else "was not checked"
    run.say(f"{url} {checked}.")


def _check_new_address(run: SetupRun, url: str) -> None:
    """Refuse a new address at which a running server does not answer: it may be a typo."""
    if (
        url != run.settings.url
        and health.is_healthy_here(run.settings)
        and not health.is_healthy(url)
    ):
        raise Stuck(
            f"Family Relay is running, but does not answer at {url}, so it stays where it is.",
            f"Check the spelling, and that its proxy passes requests to port {run.answers.port}.",
        )


def _ask_for_address(run: SetupRun) -> str | None:
    """Return the address to use, or None if the operator wants one from Tailscale."""
    if run.flags.url:
        return run.flags.url
    if not why_amazon_cannot_reach(run.settings.url):
        return run.settings.url
    if run.interactive:
        run.say("Amazon needs a public HTTPS address for this machine. If you have no domain,")
        run.say("press Enter, and Tailscale Funnel will open Family Relay to the internet.")
    return run.ask("What is its address", "--url or --tailscale", default="") or None


def _open_funnel(run: SetupRun) -> str:
    """Publish our port with Tailscale Funnel, and return its host name."""
    if not shutil.which("tailscale"):
        raise Stuck("Tailscale is not installed.", TAILSCALE_HINT)
    machine = _ask_tailscale("status")
    if machine.get("BackendState") != "Running":
        raise Stuck("Tailscale is not signed in.", "Run `sudo tailscale up --operator=$USER`.")
    name: str = machine["Self"]["DNSName"].rstrip(".")
    _check_funnel_is_safe(run, name)
    # The first time, it prints a link at which the operator allows Funnel, and waits for that.
    command = ("tailscale", "funnel", "--bg", str(run.answers.port))
    fix = f"Run `sudo tailscale set --operator=$USER`, then `{' '.join(command)}`."
    try:
        opened = programs.run(*command, at_terminal=run.interactive)
    except Stuck as stuck:
        raise Stuck(stuck.problem, fix) from None
    if opened.returncode:
        why = f"Tailscale did not open the Funnel. {programs.last_lines(opened)}"
        raise Stuck(why.strip(), fix)
    return name


def _ask_tailscale(*command: str) -> Json:
    printed = programs.run("tailscale", *command, "--json").stdout
    answer: Json = json.loads(printed) if printed.startswith("{") else {}
    return answer


def _check_funnel_is_safe(run: SetupRun, name: str) -> None:
    """Refuse a Funnel that would expose another program, on our port or at Tailscale's name."""
    port, last = run.answers.port, last_server.read(run.settings)
    ours = [f"http://127.0.0.1:{port}", *([last.local_address] if last else [])]
    served = _ask_tailscale("serve", "status").get("Web", {}).get(f"{name}:443", {})
    for path, handler in served.get("Handlers", {}).items():
        if handler.get("Proxy") not in ours:
            raise Stuck(
                f"Tailscale already serves something else at https://{name}{path}, which a "
                "Funnel would replace or open to the internet.",
                "Move that to another port, with `tailscale serve --https=8443`, or use --url.",
            )
    has_our_port = last and last.local_address.endswith(f":{port}")
    if not (has_our_port and health.is_healthy_here(run.settings)):
        health.require_free_port(run.settings, port)


def _is_wildcard(url: str, port: int, tries: int) -> bool:
    """Return True for a wildcard certificate, which Amazon must be told. Require a trusted one."""
    while True:
        try:
            return doctor.has_wildcard_certificate(url)
        except OSError as error:
            if not (tries := tries - 1):
                cause = getattr(error, "verify_message", error)
                raise Stuck(
                    f"No trusted connection could be made to {url} ({cause}).",
                    f"Have a proxy or tunnel serve that name on port 443, with a certificate from "
                    f"a public authority, and pass requests to port {port}. {SKIP_CHECK_HINT}",
                ) from None
        time.sleep(PAUSE_SECONDS)
