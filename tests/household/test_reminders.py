"""A task's reminder goes only while it is true. The demo's day is Monday 8 March 2027, 3 pm."""

import pytest
from sqlalchemy import update

from mcp_bridge.common.clock import real_now
from mcp_bridge.delivery import outbox
from mcp_bridge.storage.jobs import Job
from tests.support.stories import subjects

TITLE = "ring the surgery"


@pytest.fixture
def delayed(relay):
    """The ID of Maya's 5 pm task, whose reminder the mail server has put off."""
    task = relay.call("Maya", "add_task", title=TITLE, start="2027-03-08T17:00")
    relay.mailbox.refusals[relay.member("Maya").email] = "451 4.3.0 Try again later"
    relay.skip(110)
    assert subjects(relay, "Maya", TITLE) == []
    return task["id"]


def mail_once_the_server_is_back(relay):
    relay.settle()  # Bringing forward a job that is running would end its lease, and send it twice.
    relay.mailbox.refusals.clear()
    with relay.services.db.write() as session:
        sending = update(Job).where(Job.kind.in_((outbox.JOB, outbox.EXPRESS_JOB)))
        session.execute(sending.values(due_at=real_now()))
    return subjects(relay, "Maya", "Coming up")


def test_a_delayed_reminder_is_not_sent_once_the_task_has_begun(relay, delayed):
    relay.skip(11)
    assert mail_once_the_server_is_back(relay) == []


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"cancelled": True}, []),
        ({"start": "2027-03-09T17:00"}, []),
        ({"title": "ring the dentist"}, ["Coming up: ring the dentist"]),
    ],
)
def test_a_delayed_reminder_follows_its_task(relay, delayed, change, expected):
    relay.call("Maya", "update_task", task_id=delayed, **change)
    assert mail_once_the_server_is_back(relay) == expected
