"""Fills an installation's address into the files that `ask deploy` reads."""

import ipaddress
import json
import shutil
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from mcp_bridge.common.actor import ALL_SCOPES
from mcp_bridge.common.bundled import bundled

Json = dict[str, Any]

RESOURCES = "ask-resources.json"
LINKING_FILE = Path(".ask", "account-linking.json")
AWS_REGIONS = {"NA": "us-east-1", "EU": "eu-west-1", "FE": "us-west-2"}
_STATES = Path(".ask", "ask-states.json")


class ProjectError(Exception):
    """A file of the ASK CLI's project is unusable. The message names the file and the fault."""


def read(path: Path) -> Json:
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise ProjectError(f"{path} cannot be read: {error.strerror}.") from error
    except ValueError as error:
        raise ProjectError(f"{path} is not valid JSON: {error}.") from error
    if not isinstance(content, dict):
        raise ProjectError(f"{path} should hold a JSON object.")
    return content


def write(path: Path, content: Json) -> None:
    path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")


def why_amazon_cannot_reach(url: str) -> str | None:
    parts = urlsplit(url)
    host = parts.hostname or ""
    if parts.scheme != "https":
        return "Amazon calls only https addresses"
    if parts.netloc not in (host, f"{host}:443", f"[{host}]"):
        return "Amazon calls only port 443"
    try:
        ipaddress.ip_address(host)
    except ValueError:
        is_local = "." not in host or host.endswith((".local", ".localhost", ".internal"))
        return "Amazon needs a public host name" if is_local else None
    return "Amazon needs a host name, not an IP address"


def unpack(project: Path) -> None:
    """Give a folder this release's skill package. A clone has its own, which is left alone."""
    if not (project / RESOURCES).exists():
        write(project / RESOURCES, {"askcliResourcesVersion": "2020-03-31", "profiles": {}})
    if (project / "interaction_models").is_dir():
        return
    installed = bundled("skill_package")
    for source in filter(Path.is_file, installed.rglob("*")):
        copy = project / "skill_package" / source.relative_to(installed)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, copy)  # Not its mode: an installed file may be read-only.


def lambda_region(project: Path, profile: str) -> str | None:
    """Return the Alexa region of the skill's Lambda function, if it was configured with one."""
    chosen = read(project / RESOURCES).get("profiles", {}).get(profile, {})
    aws_region = chosen.get("skillInfrastructure", {}).get("userConfig", {}).get("awsRegion")
    by_aws_region = {aws: alexa for alexa, aws in AWS_REGIONS.items()}
    return by_aws_region.get(aws_region, "NA") if aws_region else None


def configure(
    project: Path, url: str, *, profile: str, wildcard: bool, lambda_region: str | None
) -> None:
    """Point the skill at the server, or at a Lambda function that calls it. Safe to repeat."""
    manifest_path = project / "skill_package" / "skill.json"
    package, resources = read(manifest_path), read(project / RESOURCES)
    endpoint = {"uri": f"{url}/alexa", "sslCertificateType": "Wildcard" if wildcard else "Trusted"}
    try:
        manifest, chosen = package["manifest"], resources["profiles"].setdefault(profile, {})
        custom = manifest["apis"]["custom"]
        manifest["events"]["endpoint"] = endpoint
        for pages in manifest["privacyAndCompliance"]["locales"].values():
            pages.update(privacyPolicyUrl=f"{url}/privacy", termsOfUseUrl=f"{url}/terms")
    except (KeyError, TypeError) as error:
        raise ProjectError(
            f"skill.json or {RESOURCES} has lost its {error}. Restore it with git."
        ) from error

    chosen["skillMetadata"] = {"src": "./skill_package"}
    # The first deploy needs some endpoint. The ASK CLI then puts its function in this one's place.
    if not (lambda_region and custom.get("endpoint", {}).get("uri", "").startswith("arn:")):
        custom["endpoint"] = endpoint
    if lambda_region:
        chosen["code"] = {"default": {"src": "./lambda"}}
        chosen["skillInfrastructure"] = _lambda_settings(url, lambda_region)
    else:
        chosen.pop("code", None)
        chosen.pop("skillInfrastructure", None)
    write(manifest_path, package)
    write(project / RESOURCES, resources)


def _lambda_settings(url: str, alexa_region: str) -> Json:
    return {
        "type": "@ask-cli/lambda-deployer",
        "userConfig": {
            "awsRegion": AWS_REGIONS[alexa_region],
            # The build's own version, so that the zip can hold compiled code.
            "runtime": f"python{sys.version_info.major}.{sys.version_info.minor}",
            "handler": "lambda_function.handler",
            "lambda": {
                "memorySize": 1024,
                "timeout": 10,
                "environmentVariables": {"FAMILY_RELAY_URL": url},
            },
        },
    }


def deployed_skill_id(project: Path, profile: str) -> str | None:
    """Return the ID that `ask deploy` noted. It notes none unless the whole upload succeeded."""
    skill_id: str | None = _read_states(project).get("profiles", {}).get(profile, {}).get("skillId")
    return skill_id


def last_import_id(project: Path, profile: str) -> str | None:
    """Return the ID of the last upload that `ask deploy` began, finished or not."""
    state = _read_states(project).get("profiles", {}).get(profile, {})
    import_id: str | None = state.get("skillMetadata", {}).get("lastImportId")
    return import_id


def set_deploy_target(project: Path, profile: str, skill_id: str | None) -> None:
    """Make the next `ask deploy` update this skill, or create a new one if it is None."""
    if skill_id == deployed_skill_id(project, profile):
        return
    states: Json = {"askcliStatesVersion": "2020-03-31", "profiles": {}} | _read_states(project)
    states["profiles"][profile] = {"skillId": skill_id} if skill_id else {}
    (project / _STATES).parent.mkdir(exist_ok=True)
    write(project / _STATES, states)


def _read_states(project: Path) -> Json:
    return read(project / _STATES) if (project / _STATES).exists() else {}


def account_linking(url: str, client_id: str, client_secret: str) -> Json:
    """Return the request that tells Amazon how to link accounts with this server."""
    return {
        "accountLinkingRequest": {
            "type": "AUTH_CODE",
            "authorizationUrl": f"{url}/oauth/authorize",
            "accessTokenUrl": f"{url}/oauth/token",
            "accessTokenScheme": "HTTP_BASIC",
            "clientId": client_id,
            "clientSecret": client_secret,
            "scopes": sorted(ALL_SCOPES),
            "domains": [],
            "skipOnEnablement": False,
            "pkceConfiguration": {"status": "ENABLED", "codeChallengeMethod": "S256"},
        }
    }
