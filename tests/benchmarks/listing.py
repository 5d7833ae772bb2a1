"""A week's list with and without five years behind it: python -m tests.benchmarks.listing"""

import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from mcp_bridge.common.settings import Settings
from mcp_bridge.demo import examples
from mcp_bridge.operations import installation
from tests.support import history
from tests.support.relay import actor

ROUNDS = 40


def household(folder: Path):
    services = installation.open_demo(Settings(_env_file=None, data=folder))
    examples.seed_once(services)
    history.add_repeats(services)
    return services


def milliseconds(services, monday) -> float:
    reader, began = actor(services, "Arun"), time.process_time()
    with services.store.reading(reader) as act:
        history.list_week(act, monday)
    return 1000 * (time.process_time() - began)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(household(Path(folder, "new"))) as new,
        closing(household(Path(folder, "old"))) as old,
    ):
        print(f"{history.add_five_years(old)} past tasks; median CPU time of {ROUNDS} lists")
        for name, monday in history.WEEKS.items():
            pairs = [(milliseconds(new, monday), milliseconds(old, monday)) for _ in range(ROUNDS)]
            without, behind = map(statistics.median, zip(*pairs, strict=True))
            print(
                f"{name}: {without:.1f} ms new, {behind:.1f} ms old, ratio {behind / without:.2f}"
            )


if __name__ == "__main__":
    main()
