import json
from pathlib import Path

from click.testing import CliRunner

from mcp_bridge.cli import main

EXAMPLE = str(Path(__file__).parents[2] / "docs/examples/nora-late.json")


def test_each_file_gets_a_line_and_a_bad_one_does_not_stop_the_rest(tmp_path):
    broken = tmp_path / "broken.json"
    broken.write_text('{"places": []}')
    run = CliRunner().invoke(main, ["plan", str(broken), EXAMPLE])
    invalid, solved = map(json.loads, run.stdout.splitlines())
    assert run.exit_code == 0
    assert (invalid["status"], invalid["cause"]) == ("invalid", "the problem: people is missing")
    assert solved["assignments"]["pickup"] == {"person": "eli", "start": 942}
    assert solved["cpu_ms"] >= 0


def test_a_missing_file_is_a_usage_error(tmp_path):
    run = CliRunner().invoke(main, ["plan", str(tmp_path / "gone.json")])
    assert (run.exit_code, run.stdout) == (2, "")
    assert "does not exist" in run.stderr
