from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import pytest

from mcp_bridge.household.care import alerts, disclosures, granting, standing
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


def usable_for_anybody(act, author, saying, to=(), usable=standing.usable):
    return usable(act, author, saying)


def usable_by_any_assistant(act, *arguments, usable=standing.usable):
    return usable(replace(act, actor=replace(act.actor, channel="page")), *arguments)


def usable_without_limit(*arguments, usable=standing.usable):
    with patch.object(disclosures, "told_since", return_value=[]):
        return usable(*arguments)


def ends_much_later(act, terms, end=granting._end):
    return end(act, terms) + timedelta(days=299)


def stop_telling_without_narrowing(*arguments, stop_telling=standing.stop_telling):
    with patch.object(standing, "narrow", return_value=[]):
        return stop_telling(*arguments)


# Where each guard is, what stands in for it, and the rules that bear on it.
GUARDS = {
    "named people": (standing, "usable", usable_for_anybody, {"speak"}),
    "named assistants": (standing, "usable", usable_by_any_assistant, {"speak"}),
    "daily limit": (standing, "usable", usable_without_limit, {"speak"}),
    "end date": (granting, "_end", ends_much_later, {"stay_silent"}),
    "ending": (standing, "stop_telling", stop_telling_without_narrowing, {"stop_telling", "speak"}),
    "check-in counts": (alerts, "_checked_in_since", lambda *_: False, {"stay_silent"}),
}


def test_what_is_told_about_her_is_exactly_what_she_approved(explore):
    assert not STATES - explore(Care, 6, until=STATES).keys()


@pytest.mark.parametrize("guard", GUARDS)
def test_the_machine_notices_when_a_guard_is_taken_out(explore, monkeypatch, guard):
    *edit, rules = GUARDS[guard]
    monkeypatch.setattr(*edit)
    with pytest.raises(AssertionError, match=r"no approval covers|nobody posted"):
        explore(Care, 60, only=rules)
