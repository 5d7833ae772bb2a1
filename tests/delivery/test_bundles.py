"""Messages that come together share a letter, and each keeps its own state."""

from concurrent.futures import ThreadPoolExecutor
from datetime import time, timedelta

import pytest

from mcp_bridge.delivery import outbox, sending
from mcp_bridge.storage.jobs import queue

CHORES = ("bins", "dog", "milk")


def post_together(office, **details):
    usual = {"to": office.ben, "household_id": "h", "now": office.time, "alone": False}
    with office.db.write() as session:
        return [
            outbox.post(
                session,
                subject=f"Dana asks: {chore}",
                body=f"Can you do this?\n\n    {chore}\n\nPlease answer.",
                link=f"/approvals#{chore}",
                about=chore,
                **usual | details.get(chore, {}),
            ).id
            for chore in CHORES
        ]


def states(office, ids):
    return [office.message(each).state for each in ids]


def test_what_one_change_posts_goes_as_one_mail_however_many_workers_run(office):
    ids = post_together(office)
    with ThreadPoolExecutor(3) as workers:
        list(workers.map(lambda _: office.run(), range(3)))
    [mail] = office.mailbox.messages
    assert mail.subject == "Dana asks: bins (and 2 more)"
    assert mail.text.split("\n\n") == [
        *("Can you do this?", "    bins", "    dog", "    milk", "Please answer."),
        f"{office.settings.url}/approvals\n",
    ]
    assert states(office, ids) == ["sent"] * 3


def test_what_is_withdrawn_or_out_of_date_is_left_out_and_not_marked_sent(office):
    ids = post_together(office, milk={"true_until": office.time})
    with office.db.write() as session:
        outbox.cancel(session, "bins")
    office.run()
    assert [mail.subject for mail in office.mailbox.messages] == ["Dana asks: dog"]
    assert states(office, ids) == ["cancelled", "sent", "failed"]


def test_what_is_urgent_leaves_the_rest_to_wait_for_quiet_hours_and_they_go_as_one(office):
    office.choose(quiet_hours=(time(11), time(13)), urgent_breaks_quiet=True)
    post_together(office, milk={"urgent": True})
    office.post(subject="Later news", alone=False)
    office.run()
    assert [mail.subject for mail in office.mailbox.messages] == ["Dana asks: milk"]
    office.time += timedelta(hours=1)
    office.run()
    [_, held] = office.mailbox.messages
    assert held.subject == "Dana asks: bins (and 2 more)"
    assert "Later news\n\nWords" in held.text


def test_a_shared_mail_that_is_put_off_or_refused_shows_so_on_every_message(office):
    office.mailbox.refusals[office.ben.email] = "451 4.3.0 Try again later"
    ids = post_together(office)
    office.run()
    assert all(office.message(each).reason for each in ids)
    assert states(office, ids) == ["queued"] * 3
    office.mailbox.refusals[office.ben.email] = "550 5.1.1 No such user"
    office.retry()
    assert states(office, ids) == ["failed"] * 3


def test_a_crash_while_sending_loses_none_of_them_and_repeats_the_same_mail(office, monkeypatch):
    ids = post_together(office)
    with office.db.write() as session:
        job = queue.claim(session, outbox.JOB, office.time)
    with monkeypatch.context() as crashing:
        crashing.setattr(sending, "_conclude", lambda *_, **__: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            sending.deliver(office.settings, office.db, office.key, office, job)
    assert states(office, ids) == ["queued"] * 3
    office.retry()
    first, again = office.mailbox.messages
    assert (first.raw["Message-ID"], first.text) == (again.raw["Message-ID"], again.text)
    assert states(office, ids) == ["sent"] * 3


def test_what_was_gathered_and_never_released_still_goes(office):
    with outbox.gathering("press"):
        office.post(alone=False)
        office.post(alone=False)
        office.post(subject="Alert", alert=True)
    office.run()
    assert [mail.subject for mail in office.mailbox.messages] == ["Alert"]
    office.retry()
    assert [mail.subject for mail in office.mailbox.messages] == ["Alert", "Hello (and 1 more)"]
