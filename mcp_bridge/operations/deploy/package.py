"""Finds what would make Amazon refuse the skill's package, before it is uploaded."""

import struct
from collections.abc import Iterator
from pathlib import Path

from mcp_bridge.alexa.action_files import SourceError
from mcp_bridge.alexa.simulator.matching import match
from mcp_bridge.alexa.simulator.models import LOCALES, sample_faults, stale_files
from mcp_bridge.common.bundled import bundled
from mcp_bridge.language.intents import FALLBACK, FREE_SPEECH
from mcp_bridge.operations.deploy.project import Json, ProjectError, read

ICON_SIZES = {"smallIconUri": 108, "largeIconUri": 512}
LONGEST = {"summary": 160, "description": 4000}
NOTICE = "not an emergency or medical service"
_PNG = b"\x89PNG\r\n\x1a\n"


def find() -> Path:
    """Return the package of the project in this folder, or else the one that was installed."""
    here = Path("skill_package")
    return here if here.is_dir() else bundled("skill_package")


def faults(package: Path) -> list[str]:
    try:
        manifest = read(package / "skill.json")["manifest"]
        return [*_model_faults(package), *_manifest_faults(package, manifest)]
    except (ProjectError, SourceError) as error:
        return [str(error)]
    except (KeyError, TypeError) as error:
        return [f"skill.json has no usable {error}."]


def server_address(package: Path) -> str:
    """Return the server that the manifest names. Skill events go there, even from Lambda."""
    uri: str = read(package / "skill.json")["manifest"]["events"]["endpoint"]["uri"]
    return uri.removesuffix("/alexa")


def _model_faults(package: Path) -> Iterator[str]:
    stale = stale_files(package)
    for path in stale:
        yield f"{path.name} does not match interaction_models/. Run `family-relay skill build`."
    for path in sorted((package / "interactionModels" / "custom").glob("*.json")):
        if path not in stale:
            yield from (f"{path.name}: {fault}" for fault in sample_faults(read(path)))


def _manifest_faults(package: Path, manifest: Json) -> Iterator[str]:
    for locale in LOCALES:
        listing = manifest["publishingInformation"]["locales"][locale]
        yield from (
            f"skill.json, {locale}: {each}" for each in _listing_faults(package, locale, listing)
        )
        pages = manifest["privacyAndCompliance"]["locales"][locale]
        if not pages["privacyPolicyUrl"].startswith("https://"):
            yield f"skill.json, {locale}: account linking needs an https privacyPolicyUrl."
    for part in (manifest["apis"]["custom"], manifest["events"]):
        if not part["endpoint"]["uri"].startswith(("https://", "arn:aws:lambda:")):
            yield "skill.json: an endpoint must be an https address or a Lambda function."


def _listing_faults(package: Path, locale: str, listing: Json) -> Iterator[str]:
    for field, longest in LONGEST.items():
        if not 0 < len(listing[field]) <= longest:
            yield f"the {field} must have 1 to {longest} characters."
    if NOTICE not in listing["description"]:
        yield f'the description must say that this is "{NOTICE}".'
    for field, size in ICON_SIZES.items():
        uri = listing[field]
        if uri.startswith("file://") and _png_size(package / uri[len("file://") :]) != (size, size):
            yield f"{field} must be a PNG of {size} by {size} pixels."
    for phrase in listing["examplePhrases"]:
        opens = phrase.lower() == "alexa, open family relay"
        if not opens and match(phrase, locale).intent in (FALLBACK, FREE_SPEECH):
            yield f'the example "{phrase}" is none of the model\'s samples.'


def _png_size(path: Path) -> tuple[int, ...] | None:
    header = path.read_bytes()[:24] if path.is_file() else b""
    return struct.unpack(">II", header[16:]) if header[:8] == _PNG and len(header) == 24 else None
