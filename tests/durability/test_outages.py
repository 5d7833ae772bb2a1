"""What Family Relay depends on fails, people get a clear answer, and it recovers by itself."""

import resource
from datetime import timedelta

from sqlalchemy import select

from mcp_bridge.delivery import outbox
from mcp_bridge.storage.jobs import Job, queue
from tests.support.databases import PostgreSQL
from tests.support.process import eventually
from tests.support.stories import PACKAGE, draft, handoff, invite, submit, tasks


def waiting_card(relay):
    submit(relay, draft(relay))
    return relay.page("Priya").get("/approvals").card(PACKAGE)


def check_that_approving_is_refused(card):
    refused = card.press("Approve")
    assert (refused.status, "records" in refused.text) == (503, True)


def check_that_approving_reaches_sam(relay):
    relay.page("Priya").press("Approve", PACKAGE)
    assert relay.mailbox.wait_for("sam@example.test", PACKAGE, seconds=30)


def test_mail_outlasts_an_hour_without_smtp(relay):
    relay.mailbox.stop()
    id, waited = invite(relay), timedelta(0)
    relay.settle()
    while waited < timedelta(hours=1):
        with relay.services.db.write() as session:
            (retry,) = session.scalars(select(Job).filter_by(kind=outbox.JOB))
            waited += retry.due_at - queue.real_now()
            retry.due_at = queue.real_now()
        relay.settle()
    assert handoff(relay, id)["candidates"][0]["delivery"] == "queued"
    relay.mailbox.start()
    with relay.services.db.write() as session:
        queue.put_off(
            session, session.scalars(select(Job.id).filter_by(kind=outbox.JOB)).all(), timedelta(0)
        )
    assert [mail.subject for mail in relay.mail("Sam")] == [f"Priya is asking you: {PACKAGE}"]


def test_a_restart_of_postgresql_is_survived(separate_server):
    with PostgreSQL(durable=True) as postgresql, postgresql.database() as url:
        server, relay = separate_server(url)
        card = waiting_card(relay)

        postgresql.stop()
        assert not server.is_well()
        check_that_approving_is_refused(card)
        headers = {"Authorization": f"Bearer {relay.token('Priya')}"}
        assert relay.browser().post("/mcp", "{}", headers=headers).status == 503

        postgresql.start()
        eventually(server.is_well, "The server did not recover.")
        check_that_approving_reaches_sam(relay)


def test_a_full_disk_confirms_nothing_and_loses_nothing(separate_server, tmp_path):
    """The kernel refuses the server's writes by a size limit, as it would for want of space."""
    server, relay = separate_server(f"sqlite:///{tmp_path / 'relay.sqlite3'}")
    card = waiting_card(relay)

    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
    check_that_approving_is_refused(card)
    assert relay.refused("Priya", "add_task", title="feed the cat")["code"] == "unavailable"
    assert tasks(relay, PACKAGE) == tasks(relay, "feed the cat") == []

    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)
    check_that_approving_reaches_sam(relay)


def test_a_full_disk_under_postgresql_confirms_nothing_and_loses_nothing(separate_server):
    with PostgreSQL(durable=True) as postgresql, postgresql.database() as url:
        server, relay = separate_server(url)
        card = waiting_card(relay)

        postgresql.run_out_of_space()
        check_that_approving_is_refused(card)
        eventually(lambda: not postgresql.is_running, "PostgreSQL carried on with no disk.")

        postgresql.start()
        eventually(server.is_well, "The server did not recover.")
        assert tasks(relay, PACKAGE) == []
        check_that_approving_reaches_sam(relay)
