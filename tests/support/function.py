"""Runs an unpacked Lambda zip in a Python that can see nothing else but the standard library."""

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mcp_bridge.alexa.simulator.dialog import Endpoint

# -I ignores the environment and the current folder, -S site-packages, and -B writes nothing.
BARE_PYTHON = (sys.executable, "-I", "-S", "-B")
_RUNTIME = """
import json, sys
sys.path.insert(0, sys.argv[1])
from lambda_function import handler
for line in sys.stdin:
    print(json.dumps(handler(json.loads(line), None)), flush=True)
"""


@contextmanager
def running(folder: Path, url: str) -> Iterator[Endpoint]:
    with subprocess.Popen(
        [*BARE_PYTHON, "-c", _RUNTIME, str(folder)],
        env={"FAMILY_RELAY_URL": url},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def invoke(event: dict) -> dict:
            print(json.dumps(event), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        try:
            yield invoke
        finally:
            process.kill()
