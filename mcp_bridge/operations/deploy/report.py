"""Hides private details in `doctor`'s findings, since a host or a folder can name a family."""

import platform
import re
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from urllib.parse import unquote

from mcp_bridge.common.settings import Settings

_PORTS = ("25", "465", "587", "5432")
_PRIVATE_PATTERNS = {
    r"(?<![\w:])[^\s@<>“”\"(:]+@[\w.-]*\w": "<address>",
    r"\b\d{1,3}(\.\d{1,3}){3}\b|(?<![\w:])[0-9a-f]{0,4}(:[0-9a-f]{0,4}){3,7}\b": "<ip>",
    r"amzn1\.[\w.-]*\w": "<id>",
    # Servers add names of their own to a refusal, such as this machine's.
    r"\b(?!developer\.amazon\.com|AMAZON\.)([\w-]+\.)+(?!json\b|md\b|key\b)[a-z]{2,}\b": "<host>",
}


def heading(locale: str) -> str:
    system = f"Python {platform.python_version()} on {platform.system()}"
    return f"Family Relay {version('family-relay')}, {system}, {locale}"


def masker(settings: Settings) -> Callable[[str], str]:
    """Return a function that hides this installation's folders, hosts, users and addresses."""
    folders = {settings.data.resolve(): "<data>", Path.cwd(): "<folder>", Path.home(): "<home>"}
    known = {str(folder): mask for folder, mask in folders.items() if folder.name}
    for url in (settings.smtp_url, settings.database_url):
        # Split by hand: a mistyped address is the likeliest to be quoted, and may not parse.
        parts = re.split(r"[:/@?#]", url.get_secret_value().partition("://")[2]) if url else []
        known |= {unquote(part): "<hidden>" for part in parts if part and part not in _PORTS}
    known[settings.url.partition("://")[2]] = "<host>"

    def mask(text: str) -> str:
        for private in sorted(known, key=len, reverse=True):
            text = re.sub(rf"(?<![\w@.-]){re.escape(private)}(?![\w@-])", known[private], text)
        for pattern, hidden in _PRIVATE_PATTERNS.items():
            text = re.sub(pattern, hidden, text)
        return text

    return mask
