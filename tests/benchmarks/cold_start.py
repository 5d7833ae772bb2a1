"""The Lambda zip's cold start, over that of importing ask-sdk and the MCP client alone.

python -m tests.benchmarks.cold_start [ZIP]

Each runs from the unpacked zip in a fresh interpreter, in turn, and is timed in CPU. The first
request is one that needs no server. The function pauses the garbage collector while it loads, so
the libraries are also timed that way.
"""

import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from mcp_bridge.alexa.simulator.envelopes import Speaker, envelope, intent_request, new_session
from tests.support.amazon import CHECKOUT
from tests.support.function import BARE_PYTHON

ROUNDS = 21
TARGET = 1.3
HELP = envelope(Speaker("ruth", None), intent_request("AMAZON.HelpIntent", {}), new_session())
LIBRARIES = "import ask_sdk_core.skill_builder; from mcp import Client"
PROGRAMS = {
    "libraries alone": LIBRARIES,
    "the same, no collector": f"import gc; gc.disable(); {LIBRARIES}",
    "the zip, loaded": "import lambda_function",
    "the zip, answering": f"import lambda_function as f; f.handler({HELP}, None)",
}


def cpu_seconds(folder: Path, program: str) -> float:
    timed = f"import sys, time\nsys.path.insert(0, {str(folder)!r})\n{program}\n"
    timed += "print(time.process_time())"
    env = {"FAMILY_RELAY_URL": "http://127.0.0.1:9"}  # never called: the account is not linked
    return float(subprocess.check_output([*BARE_PYTHON, "-c", timed], env=env))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "task")
        built = Path(sys.argv[1]) if sys.argv[1:] else Path(scratch, "build.zip")
        if not sys.argv[1:]:
            subprocess.run([sys.executable, CHECKOUT / "hooks/build_lambda.py", built], check=True)
        with zipfile.ZipFile(built) as archive:
            archive.extractall(folder)
        rounds = [[cpu_seconds(folder, each) for each in PROGRAMS.values()] for _ in range(ROUNDS)]

    for column, name in enumerate(PROGRAMS):
        seconds = statistics.median(times[column] for times in rounds)
        ratio = statistics.median(times[column] / times[0] for times in rounds)
        print(f"{name:<24} {seconds * 1000:5.0f} ms  {ratio:.2f}x")
    print(f"Medians of {ROUNDS} rounds. The target is at most {TARGET}x.")


if __name__ == "__main__":
    main()
