"""The beta test that lets Mum's Echo use the skill, and the warnings before Amazon ends it."""

from datetime import timedelta

import pytest

from mcp_bridge.household import beta_warnings
from mcp_bridge.household.members import organisers
from mcp_bridge.household.store import system

TESTERS = ["mum@example.test", "dad@example.test", "gran@example.test"]
DAY = 24 * 60


@pytest.fixture
def shared(machine):
    machine.set_up("--no-service", "--no-address-check")
    started = machine.run("skill", "beta", "Mum@example.test,", *TESTERS[1:])
    assert started.exit_code == 0, started.output
    return machine


def test_a_young_test_only_gains_testers(shared):
    test = shared.amazon.skill.beta
    test.testers[TESTERS[0]] = "ACCEPTED"
    del test.testers[TESTERS[1]]  # Removed in Amazon's console.
    added = shared.run("skill", "beta", "aunt@example.test", TESTERS[0])
    assert shared.amazon.skill.beta is test
    assert list(test.testers) == [TESTERS[0], TESTERS[2], "aunt@example.test"]
    assert "mum@example.test has accepted" in added.text


@pytest.mark.parametrize(("days_left", "flags"), [(13, []), (-5, []), (60, ["--renew"])])
def test_one_command_renews_it_with_the_same_testers(shared, days_left, flags):
    old = shared.amazon.skill.beta
    old.ends -= timedelta(days=90 - days_left)
    renewed = shared.run("skill", "beta", *flags)
    new = shared.amazon.skill.beta
    assert (new is not old, new.status, list(new.testers)) == (True, "RUNNING", TESTERS)
    assert f"until {new.ends:%Y-%m-%d}" in renewed.text


@pytest.mark.parametrize(
    "step", ["create-beta-test", "add-testers-to-beta-test", "start-beta-test"]
)
def test_a_renewal_that_was_cut_short_loses_no_tester(shared, step):
    shared.amazon.skill.beta.testers["console@example.test"] = "ACCEPTED"
    shared.amazon.refusals[step] = 503
    assert shared.run("skill", "beta", "--renew").exit_code == 1
    shared.amazon.refusals.clear()
    assert shared.run("skill", "beta").exit_code == 0
    assert list(shared.amazon.skill.beta.testers) == [*TESTERS, "console@example.test"]


def expect_end(relay, days):
    ends = relay.services.clock.now() + timedelta(days=days)
    with relay.services.db.write() as session:
        beta_warnings.expect(session, ends)
    return ends


def organiser(relay):
    with relay.services.store.reading(system(relay.member("Priya").household_id)) as act:
        return organisers(act)[0].name


def warnings(relay, name=None):
    return [mail for mail in relay.mail(name or organiser(relay)) if "Echos" in mail.subject]


def test_organisers_are_warned_once_two_weeks_ahead_and_told_when_it_ends(relay):
    ends = expect_end(relay, 15)
    relay.skip(DAY - 1)
    assert not warnings(relay)
    relay.skip(1)
    with relay.services.db.write() as session:
        beta_warnings.expect(session, ends)  # As each run of `setup` does.
    [warning] = warnings(relay)
    assert "23 March" in warning.text
    assert "family-relay skill beta" in warning.text
    assert not warnings(relay, "Sam")
    relay.skip(15 * DAY)
    assert ["has stopped" in mail.subject for mail in warnings(relay)] == [False, True]


@pytest.mark.parametrize(("days_down", "subject"), [(3, "will stop"), (16, "has stopped")])
def test_a_server_that_was_down_that_day_says_what_is_true_when_it_is_back(
    start_relay, days_down, subject
):
    with start_relay() as relay:
        expect_end(relay, 15)
        clock = relay.services.clock
    clock.set(clock.now() + timedelta(days=days_down))
    with start_relay() as relay:
        [mail] = [mail for mail in relay.mail(organiser(relay)) if "Echos" in mail.text]
        assert subject in mail.text


def test_a_renewal_calls_off_the_old_warnings(relay):
    expect_end(relay, 15)
    expect_end(relay, 90)
    relay.skip(16 * DAY)
    assert not warnings(relay)
