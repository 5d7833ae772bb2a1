import pytest

from mcp_bridge.household import morning_digest, proposals
from mcp_bridge.household.tasks import overdue
from mcp_bridge.household.unreported import chasing
from tests.durability.rules.misses import Misses


def test_nothing_ends_in_silence_as_time_passes_and_people_leave(explore):
    states = {"asker told of a miss", "miss in a digest", "told of expired", "settled", "left"}
    assert not states - explore(Misses, 2, until=states).keys()


@pytest.mark.parametrize(
    ("module", "guard", "rules", "complaint"),
    [
        (overdue, "piles", {"wait"}, "an open task is on nobody's list"),
        (chasing, "_tell_readers", {"hand_over_and_forget"}, "a miss went untold"),
        (morning_digest, "send", {"wait"}, "a miss went untold"),
        (proposals, "_tell_author", {"ask", "wait"}, "nobody was told that prop_"),
    ],
    ids=["lists", "chasing", "digest", "expiry"],
)
def test_the_machine_notices_silence_when_a_guard_is_taken_out(
    explore, monkeypatch, module, guard, rules, complaint
):
    monkeypatch.setattr(module, guard, lambda *_, **__: [])
    with pytest.raises(AssertionError, match=complaint):
        explore(Misses, 20, only=rules)
