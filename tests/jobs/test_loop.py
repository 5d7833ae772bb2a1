import queue as channel
from collections import Counter
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import select

from mcp_bridge import jobs
from mcp_bridge.clock import real_now
from mcp_bridge.jobs import queue, uptime
from mcp_bridge.jobs.loop import JobsLoop
from mcp_bridge.jobs.models import Heartbeat, Job
from mcp_bridge.storage import Database
from mcp_bridge.storage.migrations import migrate

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
CLOCK = SimpleNamespace(now=lambda: NOON)


@pytest.fixture
def db(database_url):
    with closing(Database(database_url)) as db:
        migrate(db)
        yield db


def test_only_committed_due_and_uncancelled_jobs_run(db):
    with db.write() as session:
        jobs.enqueue(session, "say", {"word": "replaced"}, key="k")
        jobs.enqueue(session, "say", {"word": "due"}, due=NOON, key="k")
        jobs.enqueue(session, "say", {"word": "later"}, due=NOON + timedelta(seconds=1))
        jobs.enqueue(session, "say", {"word": "really later"}, after=timedelta(hours=1))
    with db.read() as session:
        jobs.enqueue(session, "say", {"word": "rolled back"})
    said = []
    JobsLoop(db, CLOCK, {"say": lambda job: said.append(job.payload["word"])}).drain()
    assert said == ["due"]


def test_a_job_that_crashes_is_put_off_and_blocks_no_other(db):
    with db.write() as session:
        for divisor in (0, 1):
            jobs.enqueue(session, "divide", {"by": divisor})
    answers = []
    JobsLoop(db, CLOCK, {"divide": lambda job: answers.append(1 / job.payload["by"])}).drain()
    assert answers == [1]
    with db.read() as session:
        assert [job.payload for job in session.scalars(select(Job))] == [{"by": 0}]
    assert [queue.backoff(n).seconds for n in (1, 2, 3, 1000)] == [1, 2, 4, 300]


def test_a_dead_workers_job_comes_back_when_its_lease_ends(db, mocker):
    with db.write() as session:
        jobs.enqueue(session, "send", {})
        assert queue.claim(session, "send", NOON)
        assert queue.claim(session, "send", NOON) is None
        mocker.patch.object(queue, "real_now", return_value=real_now() + queue.LEASE)
        assert queue.claim(session, "send", NOON).attempts == 2


def test_each_job_runs_once_however_many_workers_run(db, database_url):
    ran = channel.SimpleQueue()
    with closing(Database(database_url)) as other:
        handlers = {"count": lambda job: ran.put(job.payload["n"])}
        loops = [JobsLoop(each, CLOCK, handlers, {"count": 3}) for each in (db, other)]
        with db.write() as session:
            for n in range(60):
                jobs.enqueue(session, "count", {"n": n})
        for loop in loops:
            loop.start()
        seen = Counter(ran.get(timeout=30) for _ in range(60))
        for loop in loops:
            loop.stop()
    assert (len(seen), ran.empty()) == (60, True)


def test_a_gap_in_the_heartbeat_is_an_outage(db):
    hour = timedelta(hours=1)
    with db.write() as session:
        session.add(Heartbeat(id=1, at=real_now() - hour, household_at=NOON - hour))
        assert not uptime.is_running(session)
        uptime.beat(session, NOON)
        assert uptime.is_running(session)
        (outage,) = uptime.outages(session, NOON - hour / 2, NOON + hour)
    assert (outage.start, outage.end) == (NOON - hour, NOON)


def test_healthz_shows_a_stalled_loop(relay):
    assert relay.browser().get("/healthz").status == 200
    relay.application.jobs.stop()
    with relay.services.db.write() as session:
        session.get(Heartbeat, 1).at -= timedelta(minutes=5)
    unwell = relay.browser().get("/healthz")
    assert (unwell.status, unwell.response.json()) == (503, {"store": True, "jobs": False})
