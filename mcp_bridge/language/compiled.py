"""Loads the compiled copy of `interaction_models/`, which needs no YAML library to read."""

import json
from pathlib import Path
from typing import Any

PATH = Path(__file__).with_name("compiled.jsonl")

# Each line holds one source file, under a name such as "actions/ask" or "en/distress".
FILES: dict[str, Any] = dict(map(json.loads, filter(None, PATH.read_text("utf-8").splitlines())))
