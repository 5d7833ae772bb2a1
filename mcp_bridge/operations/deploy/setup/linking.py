"""Gives Amazon the OAuth client with which members link their Echos.

Amazon unlinks an Echo after one failed refresh, so settings that work are never touched. A new
secret waits in a file until both Amazon and this server have it, and a rerun sends the same one.
"""

from mcp_bridge.accounts import clients
from mcp_bridge.accounts.hashing import hashed, new_secret
from mcp_bridge.accounts.models import Client
from mcp_bridge.operations.deploy import amazon, project
from mcp_bridge.operations.deploy.findings import Stuck
from mcp_bridge.operations.deploy.project import LINKING_FILE
from mcp_bridge.operations.deploy.setup.run import SetupRun

_LAST_SENT = LINKING_FILE.with_suffix(".sent")


def configure(run: SetupRun) -> None:
    skill_id, url = run.settings.skill_id, run.settings.url
    assert skill_id
    with run.services() as services:
        with services.db.read() as session:
            client = session.get(Client, clients.ALEXA)
        if client and _amazon_has_secret_of(client) and amazon.links_to(run.cli, skill_id, url):
            run.say("Amazon already has this server's settings. Linked Echos stay linked.")
            return

        secret = _unsent_secret() or new_secret()
        project.write(LINKING_FILE, project.account_linking(url, clients.ALEXA, secret))
        request = f"file:{LINKING_FILE}"
        run.cli.call(
            "update-account-linking-info", skill_id=skill_id, account_linking_request=request
        )
        with services.db.write() as session:
            clients.register_alexa(session, run.cli.vendor_id, secret=secret)
    _LAST_SENT.write_text(hashed(secret))
    LINKING_FILE.unlink()
    if not amazon.links_to(run.cli, skill_id, url):
        fix = "Look at the skill's Account Linking page in the developer console."
        raise Stuck("Amazon took the linking settings, but does not show them.", fix)
    run.say("Amazon now sends people to this server to sign in.")


def _amazon_has_secret_of(client: Client) -> bool:
    """Return True unless a secret is still to be sent, or a restore brought an older one back."""
    if LINKING_FILE.exists():
        return False
    return not _LAST_SENT.exists() or _LAST_SENT.read_text() == client.secret_hash


def _unsent_secret() -> str | None:
    try:
        secret: str = project.read(LINKING_FILE)["accountLinkingRequest"]["clientSecret"]
    except (project.ProjectError, KeyError):
        return None
    return secret
