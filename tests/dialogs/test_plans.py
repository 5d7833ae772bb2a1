"""Nora's two stories, replayed by the real ASK CLI."""

from pathlib import Path

from tests.support import ask_cli
from tests.support.planning.family import AS_PLANNED, NORA_LATE, shows

HERE = Path(__file__).parent


def test_a_plan_then_a_conflict_and_only_the_page_moves_anything(relay):
    _, late, yes, longer = ask_cli.replay(relay, "Nora", HERE / "plan-late.json")
    assert "3:42 pm to 3:52 pm" in late.speech
    assert "Dialog.ConfirmIntent" in late.directives
    assert "needs your approval" in yes.speech
    assert "can't work" in longer.speech
    assert "Dialog.ConfirmIntent" not in longer.directives
    assert shows(relay, AS_PLANNED)

    relay.page("Nora").press("Approve")
    relay.page("Eli").press("Accept")
    assert shows(relay, NORA_LATE)


def test_a_delay_is_corrected_and_then_dropped(relay):
    _, _, corrected, _ = ask_cli.replay(relay, "Priya", HERE / "plan-correct.json")
    assert "Nora is 40 minutes late" in corrected.speech
    assert relay.refused("Priya", "get_plan")["code"] == "not_found"
