"""SIGKILL at random moments under load. `make crash-test` runs the long form."""

import random
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import count

import pytest
import requests
from sqlalchemy import select

from mcp_bridge.common.mcp_client import CallFailed
from mcp_bridge.delivery import outbox
from mcp_bridge.household.models import Event, Handoff, Member, Task
from mcp_bridge.storage.jobs import Job, queue
from tests.support.family import address
from tests.support.process import eventually

pytestmark = pytest.mark.long


class Family:
    """Keeps asking, as people do, and notes each thing once the server has confirmed it."""

    def __init__(self, relay):
        self.relay, self.stopping = relay, threading.Event()
        self.added, self.approved, self.accepted = [], {}, []
        self.interrupted = 0
        self._getting_through = set()

    def add_tasks(self, name):
        for title in self._titles(name):
            self._insist(self.relay.call, name, "add_task", title=title, idempotency_key=title)
            self.added.append(title)

    def ask(self, asker, recipient, accepts):
        for title in self._titles(asker):
            request = {"title": title, "recipients": [recipient], "idempotency_key": title}
            id = self._insist(self.relay.call, asker, "create_handoff", **request)["id"]
            self._insist(self.relay.refused, asker, "send_invitation", handoff_id=id)
            self._insist(self._press, asker, "Approve", title)
            self.approved[title] = recipient
            if accepts:
                self._insist(self._press, recipient, "Accept", title)
                self.accepted.append(title)

    def wait_until_all_get_through(self, callers):
        """Nothing that a dead server left behind may hold a caller up."""
        self._getting_through.clear()
        eventually(
            lambda: len(self._getting_through) == len(callers) or any(c.done() for c in callers),
            "A caller is stuck, though the server is up.",
        )

    def _titles(self, name):
        for number in count():
            if self.stopping.is_set():
                return
            yield f"errand <{name} {number}>"

    def _press(self, name, label, title):
        """No card means that an earlier press took effect, though its answer was lost."""
        page = self.relay.page(name).get("/approvals")
        page.response.raise_for_status()
        for card in page.cards:
            if title in card.text:
                card.press(label).response.raise_for_status()

    def _insist(self, action, *arguments, **options):
        attempts = count()

        def attempt():
            if next(attempts) == 1:
                self.interrupted += 1
            try:
                return [action(*arguments, **options)]
            except (CallFailed, requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                return None

        [answer] = eventually(attempt, "The server never answered.")
        self._getting_through.add(threading.get_ident())
        return answer


def test_kills_lose_nothing_and_apply_nothing_twice(database_url, separate_server, request, mocker):
    mocker.patch("mcp_bridge.demo.mailbox.KEPT", 1_000_000)
    server, relay = separate_server(database_url)
    family, chance, kills = Family(relay), random.Random(9), request.config.getoption("kills")
    for name in ("Priya", "Sam", "Nora", "Eli", "Maya"):
        relay.page(name).get("/approvals")
        relay.call(name, "list_handoffs")

    with ThreadPoolExecutor(4) as people:
        load = [
            people.submit(family.add_tasks, "Eli"),
            people.submit(family.ask, "Priya", "Sam", accepts=True),
            people.submit(family.ask, "Nora", "Eli", accepts=False),
            people.submit(family.ask, "Maya", "Arun", accepts=False),
        ]
        try:
            for life in range(kills):
                # Half of the servers die cold, often too soon to have served a page and a press.
                if life % 2:
                    family.wait_until_all_get_through(load)
                time.sleep(chance.uniform(0, 1))
                server.kill()
                server.start()
        finally:
            family.stopping.set()
    for each in load:
        each.result()
    eventually(lambda: not release_mail_leases(relay), "Mail is still waiting.")

    check_records(relay, family)
    repeats = check_mail(relay, family)
    assert family.accepted
    assert family.interrupted >= kills
    print(
        f"\n{kills} kills interrupted {family.interrupted} steps: {len(family.added)} tasks added, "
        f"{len(family.approved)} approved, {len(family.accepted)} accepted; "
        f"{repeats} mails were repeated."
    )


def check_records(relay, family):
    with relay.services.db.read() as session:
        tasks = session.scalars(select(Task).where(Task.title.startswith("errand"))).all()
        owners = [(task.title, session.get(Member, task.owner_id).name) for task in tasks]
        stages = [(each.terms["title"], each.stage) for each in session.scalars(select(Handoff))]
        once_each = select(Event.kind, Event.about).where(Event.kind.in_(["approved", "accepted"]))
        events = Counter(session.execute(once_each.where(Event.refusal_code.is_(None))))
    assert sorted(owners) == sorted(
        (title, family.approved[title] if title in family.accepted else asker(title))
        for title in (*family.added, *family.approved)
    )
    assert sorted(stages) == sorted(
        (title, "accepted" if title in family.accepted else "invited") for title in family.approved
    )
    assert {task.title for task in tasks if task.asker_id} == set(family.accepted)
    assert list(events.values()) == [1] * (len(family.approved) + len(family.accepted))


def check_mail(relay, family):
    """Returns how many mails were repeats."""
    copies, readers = defaultdict(list), defaultdict(set)
    for mail in relay.mailbox.messages:
        copies[mail.to, mail.subject, mail.text].append(mail.raw["Message-ID"])
        readers[mail.subject].add(mail.to)
    assert [mail for mail, ids in copies.items() if len(set(ids)) > 1] == []
    for title, recipient in family.approved.items():
        # Accepting cancels an invitation that has not gone yet, and tells the asker instead.
        subject, reader = (
            (f"{recipient} accepted: {title}", asker(title))
            if title in family.accepted
            else (f"{asker(title)} is asking you: {title}", recipient)
        )
        assert readers[subject] == {address(reader)}
    return sum(len(ids) - 1 for ids in copies.values())


def asker(title):
    return title.split("<")[1].split()[0]


def release_mail_leases(relay):
    """Spares the wait for a killed worker's lease to end. Returns the mail jobs that are left."""
    with relay.services.db.write() as session:
        left = session.scalars(select(Job).filter_by(kind=outbox.JOB)).all()
        soon = queue.real_now() + queue.LEASE - timedelta(seconds=3)
        queue.put_off(session, [job.id for job in left if job.due_at < soon], timedelta(0))
    return left
