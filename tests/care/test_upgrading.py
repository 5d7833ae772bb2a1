"""What release 0.1.0 stored gets today's care. Its example has Maya alerted, until 6 June."""

from functools import partial

import pytest

from tests.releases import example
from tests.support.stories import subjects

pytestmark = pytest.mark.both_databases


@pytest.fixture
def upgraded(tmp_path, database_url):
    return partial(example.upgraded, example.FOLDER / "0.1.0", tmp_path / "data", database_url)


def test_a_stored_approval_is_warned_of_and_a_stored_pause_holds(upgraded):
    changes = """
        UPDATE standing_approvals SET saying = 'help', last_day = '2027-03-23';
        UPDATE routines SET paused_from = '2027-03-09', paused_until = '2027-03-10';
    """
    with upgraded(changes) as relay:
        assert "hears no answer" in relay.call("Ruth", "check_in")["sentence"]

        relay.skip_to("2027-03-09T12:00-05:00")

        assert subjects(relay, "Ruth") == ["A standing approval ends on Tuesday 23 March"]
        assert any(each.startswith("After Tuesday 23 March") for each in subjects(relay, "Maya"))


def test_a_stored_midnight_deadline_ends_that_very_day(upgraded):
    changes = """
        DELETE FROM check_ins;
        UPDATE routines SET deadline = '00:00:00.000000';
        UPDATE jobs SET due_at = '2027-03-09 05:00:00.000000' WHERE key LIKE 'check_in_due:%';
        INSERT INTO alerts (id, author_id, day, due_at, downtime, recipient_ids)
        VALUES ('alert_1', 'mem_example_ruth', '2027-03-08', '2027-03-08 05:00:00.000000', 0, '[]');
    """
    with upgraded(changes) as relay:
        relay.skip_to("2027-03-09T01:00-05:00")

        assert "There is no check-in yet from Ruth." in subjects(relay, "Maya")


def test_stored_quiet_hours_let_an_alert_through(upgraded):
    changes = """
        INSERT INTO delivery_preferences
            (recipient_id, quiet_from, quiet_until, urgent_breaks_quiet, by_email)
        VALUES ('mem_example_maya', '08:00:00.000000', '20:00:00.000000', 0, 1);
    """
    with upgraded(changes) as relay:
        relay.skip_to("2027-03-09T10:00-05:00")

        assert subjects(relay, "Maya") == ["There is no check-in yet from Ruth."]
