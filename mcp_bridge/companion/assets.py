"""Lets a browser keep styles, scripts and icons, so that a page costs a phone one request.

Each address carries a digest of its file, and so changes whenever the file does.
"""

from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from flask import Flask, Response, request

_FOLDER = Path(__file__).parent / "static"


def install(app: Flask) -> None:
    app.url_defaults(_add_digest)
    app.after_request(_allow_caching)


def _add_digest(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["v"] = _digest(values["filename"])


def _allow_caching(response: Response) -> Response:
    """Allow caching only if the digest matches: in an upgrade, an old process may be asked."""
    is_file = request.endpoint == "static" and response.status_code == 200
    if is_file and request.args.get("v") == _digest((request.view_args or {})["filename"]):
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response


@lru_cache
def _digest(filename: str) -> str:
    return sha256((_FOLDER / filename).read_bytes()).hexdigest()[:12]
