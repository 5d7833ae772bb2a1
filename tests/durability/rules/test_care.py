import pytest

from mcp_bridge.household.care import alerts, granting, standing
from tests.durability.rules.care import Care

STATES = {
    "message approved",
    "standing approval used",
    *(f"not covered: {why}" for why in ("another person", "another assistant", "daily limit")),
    *(f"not covered: {why}" for why in ("ended", "end date")),
    "queued mail called back",
    "deadline met",
    "deadline paused",
    "missed check-in told",
    "missed check-in kept private",
    "late check-in told",
    "alert answered",
}
# The function, its guard, what is left without it, and the rules that bear on it.
GUARDS = {
    "named people": (
        standing.usable,
        "not set(to) <= set(approval.recipient_ids)",
        "False",
        {"speak"},
    ),
    "named assistants": (standing.usable, "if by_assistant and", "if False and", {"speak"}),
    "daily limit": (standing.usable, "len(uses) < approval.daily_limit", "True", {"speak"}),
    "end date": (granting._end, "days=1", "days=300", {"stay_silent"}),
    "ending": (
        standing.stop_telling,
        "narrow(act, approval, ids)",
        "[]",
        {"stop_telling", "speak"},
    ),
    "check-in counts": (
        alerts._remind,
        "_checked_in_since(act, author, counts_from)",
        "False",
        {"stay_silent"},
    ),
}


def test_what_is_told_about_her_is_exactly_what_she_approved(explore):
    assert not STATES - explore(Care, 6).keys()


@pytest.mark.parametrize("guard", GUARDS)
def test_the_machine_notices_when_a_guard_is_taken_out(explore, take_out, guard):
    *edit, rules = GUARDS[guard]
    take_out(*edit)
    with pytest.raises(AssertionError, match=r"no approval covers|nobody posted"):
        explore(Care, 30, only=rules)
