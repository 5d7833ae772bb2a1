import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from sqlalchemy import func, select, update

from mcp_bridge.common.clock import real_now
from mcp_bridge.delivery import destinations, outbox, sending
from mcp_bridge.delivery.models import Delivery, Message
from mcp_bridge.delivery.quiet import quiet_ends
from mcp_bridge.storage.models import RateWindow

NIGHT = (time(22), time(7))
THREE_AM_IN_TORONTO = datetime(2027, 3, 16, 7, tzinfo=UTC)


def test_a_message_arrives_with_its_link_and_its_words_are_then_erased(office):
    message = office.send(subject="M&S <3", body="Zoë says 你好", link="/sign-in/abc")

    [mail] = office.mailbox.messages
    assert (mail.to, mail.subject) == ("ben@example.test", "M&S <3")
    assert mail.text == "Zoë says 你好\n\nhttp://localhost:8000/sign-in/abc\n"
    assert (message.state, message.sent_at) == ("sent", office.time)
    assert (message.subject, message.body, message.link) == ("", "", None)
    assert message.deliveries[0].email is None


def test_a_change_that_rolls_back_sends_nothing(office):
    def change():
        with office.db.write() as session:
            outbox.post(
                session, to=office.ben, subject="s", body="b", household_id="h", now=office.time
            )
            raise LookupError

    with pytest.raises(LookupError):
        change()
    office.run()

    assert office.mailbox.messages == []


def test_several_workers_send_each_message_once(office):
    for number in range(12):
        office.post(subject=f"Number {number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: office.run(), range(4)))

    subjects = [mail.subject for mail in office.mailbox.messages]
    assert len(subjects) == len(set(subjects)) == 12


def test_mail_outlasts_a_day_of_downtime_and_keeps_its_message_id(office):
    office.mailbox.stop()
    waiting = office.send()
    assert (waiting.state, waiting.reason) == ("queued", "the mail server could not be reached")
    failing_for(office, timedelta(days=1))
    office.retry()

    office.mailbox.start()
    office.retry()

    [mail] = office.mailbox.messages
    assert mail.raw["Message-ID"] == f"<{waiting.id}@localhost>"
    assert office.message(waiting.id).state == "sent"


def test_after_three_days_of_failure_a_message_shows_as_failed(office):
    office.mailbox.stop()
    message = office.send()
    failing_for(office, timedelta(days=3))
    office.retry()

    assert office.message(message.id).state == "failed"


def failing_for(office, stretch):
    with office.db.write() as session:
        session.execute(update(Delivery).values(failing_since=real_now() - stretch))


def test_without_smtp_a_message_waits_says_why_and_goes_once_it_is_set(office):
    office.configure(smtp_url=None)
    message = office.send()
    assert (message.state, message.reason) == ("queued", "email is not set up on this server")

    office.configure(smtp_url=office.mailbox.url)
    office.retry()

    assert len(office.mailbox.messages) == 1


def test_a_credential_that_expired_unsent_is_erased_and_never_mailed(office):
    message = office.send(body="a link", lifetime=timedelta(microseconds=1))

    assert (message.state, message.body, office.mailbox.messages) == ("failed", "", [])


@pytest.mark.parametrize(
    ("reply", "state"), [("550 No such user", "failed"), ("451 Later", "queued")]
)
def test_a_bounce_is_final_and_a_deferral_is_not(office, reply, state):
    office.mailbox.refusals["ben@example.test"] = reply

    message = office.send()

    assert message.state == state
    with office.db.read() as session:
        assert reply[:3] in destinations.email_problem(session, "ben")


def test_cancelling_stops_one_recipients_queued_mail(office):
    office.post()
    office.post(to=replace(office.ben, id="dana", email="dana@example.test"))
    with office.db.write() as session:
        assert outbox.cancel(session, "x", "ben") == 1
    office.run()

    with office.db.read() as session:
        assert [message.state for message in outbox.states(session, "x")] == ["cancelled", "sent"]
    assert [mail.to for mail in office.mailbox.messages] == ["dana@example.test"]


def test_quiet_hours_hold_a_message_until_morning_in_the_recipients_zone(office):
    office.choose(quiet_hours=NIGHT)
    office.time = THREE_AM_IN_TORONTO
    assert "quiet hours" in office.send().reason

    office.time += timedelta(hours=3, minutes=59)
    office.run()
    assert office.mailbox.messages == []
    office.time += timedelta(minutes=1)
    office.run()
    assert len(office.mailbox.messages) == 1


@pytest.mark.parametrize(("chosen", "state"), [(True, "sent"), (False, "queued")])
def test_urgent_messages_break_quiet_hours_only_by_choice(office, chosen, state):
    office.choose(quiet_hours=NIGHT, urgent_breaks_quiet=chosen)
    office.time = THREE_AM_IN_TORONTO

    assert office.send(urgent=True).state == state
    assert office.send().state == "queued"
    assert office.send(quiet_hours=False).state == "sent"


@pytest.mark.parametrize(("holds", "state"), [(False, "sent"), (True, "queued")])
def test_an_alert_goes_through_quiet_hours_unless_it_is_held_by_choice(office, holds, state):
    office.choose(quiet_hours=NIGHT, holds_alerts=holds)
    office.time = THREE_AM_IN_TORONTO

    assert office.send(alert=True).state == state
    with office.db.read() as session:
        ben, dana = (destinations.preferences(session, each) for each in ("ben", "dana"))
        assert (ben.holds_alerts, ben.quiet_hours) == (holds, NIGHT)
        assert (dana.holds_alerts, dana.quiet_hours) == (False, None)


def test_a_retry_that_falls_in_quiet_hours_waits_too(office):
    office.choose(quiet_hours=NIGHT)
    office.mailbox.stop()
    message = office.send()
    office.mailbox.start()
    office.time = THREE_AM_IN_TORONTO
    office.retry()

    assert "quiet hours" in office.message(message.id).reason


def test_turning_quiet_hours_off_releases_what_they_held(office):
    office.choose(quiet_hours=NIGHT)
    office.time = THREE_AM_IN_TORONTO
    office.send()
    office.choose(quiet_hours=None)
    office.run()

    assert len(office.mailbox.messages) == 1


@pytest.mark.parametrize(
    ("now", "until", "ends"),
    [
        ("2027-03-13T23:00-05:00", time(7), "2027-03-14T07:00-04:00"),
        ("2027-03-13T23:00-05:00", time(2, 30), "2027-03-14T03:00-04:00"),
        ("2027-11-06T23:00-04:00", time(7), "2027-11-07T07:00-05:00"),
        ("2027-11-07T01:10-05:00", time(1, 30), "2027-11-07T01:30-05:00"),
    ],
)
def test_quiet_hours_end_by_the_wall_clock_across_both_changes(now, until, ends):
    found = quiet_ends(datetime.fromisoformat(now), time(22), until, ZoneInfo("America/Toronto"))

    assert found == datetime.fromisoformat(ends)


def test_the_daily_limit_delays_a_message_visibly_and_spares_urgent_ones(office):
    office.configure(messages_per_day=2)
    office.send()
    office.send()
    third = office.send()
    assert third.state == "queued"
    assert "daily limit" in third.reason
    assert office.send(urgent=True).state == "sent"
    assert office.send(household_id="another").state == "sent"

    with office.db.write() as session:
        session.execute(update(RateWindow).values(ends_at=real_now()))
    office.retry()

    assert office.message(third.id).state == "sent"


def test_no_daily_limit_holds_an_alert(office):
    office.configure(messages_per_day=1)

    assert [office.send(alert=True).state for _ in range(3)] == ["sent"] * 3


def test_links_to_one_address_use_one_place_in_the_days_allowance(office):
    def link_to(name):
        to = replace(office.ben, id=name, email=f"{name}@example.test")
        return office.send(to=to, lifetime=timedelta(minutes=15)).state

    office.configure(messages_per_day=2)

    assert [link_to(name) for name in ("ben", "ben", "ben", "dana")] == ["sent"] * 4
    assert link_to("eve") == "queued"
    office.retry()
    assert office.mailbox.to("eve@example.test") == []


def test_a_contacts_mail_carries_a_link_that_names_only_them(office):
    office.send(to=replace(office.ben, can_unsubscribe=True))

    [mail] = office.mailbox.messages
    token = mail.links[-1].rpartition("/")[2]
    assert mail.raw["List-Unsubscribe"].strip() == f"<{mail.links[-1]}>"
    assert destinations.recipient_of(office.key, token) == "ben"
    assert destinations.recipient_of(office.key, token.replace("ben", "dana")) is None


def test_pruning_keeps_what_is_still_to_be_sent_and_forgetting_does_not(office):
    office.send()
    office.post()

    with office.db.write() as session:
        outbox.prune(session, office.time + timedelta(days=365))
        assert [message.state for message in session.scalars(select(Message))] == ["queued"]
        outbox.forget(session, "ben")
        assert session.scalar(select(func.count(Delivery.id))) == 0


@pytest.mark.parametrize("pressing", [{"urgent": True}, {"lifetime": timedelta(minutes=15)}])
def test_an_alert_or_a_sign_in_link_overtakes_a_backlog(office, mocker, pressing):
    send, overtaken = sending._send, threading.Event()

    def stall_the_backlog(settings, key, parcel):
        assert parcel.letter.subject == "Now" or overtaken.wait(30)
        return send(settings, key, parcel)

    mocker.patch.object(sending, "_send", stall_the_backlog)
    for _ in range(3):
        office.post(subject="Some time")
    office.post(subject="Now", **pressing)
    loop = office.loop()
    loop.start()
    try:
        office.mailbox.wait_for("ben@example.test", "Now", seconds=20)
        assert len(office.mailbox.messages) == 1
    finally:
        overtaken.set()
        loop.stop()


def test_a_message_can_be_cancelled_just_as_its_sending_is_recorded(office, mocker, caplog):
    """The canceller holds the message, and the sender is about to ask for it."""
    locked, canceller_holds, sender_asks = sending._locked, threading.Event(), threading.Event()

    def cancel():
        with office.db.write() as session:
            session.scalars(outbox.waiting()).all()
            canceller_holds.set()
            assert office.db.is_sqlite or sender_asks.wait(30)  # SQLite lets no second writer in.
            return outbox.cancel(session, "x")

    def ask(*arguments):
        if canceller_holds.is_set():
            sender_asks.set()
        return locked(*arguments)

    with ThreadPoolExecutor(1) as pool:
        cancelled = []

        def send(*_):
            cancelled.append(pool.submit(cancel))
            assert canceller_holds.wait(30)

        mocker.patch.multiple(sending, _send=send, _locked=ask)
        message = office.send()

    assert ([each.result() for each in cancelled], message.state) == ([0], "sent")
    assert "deadlock" not in caplog.text
