import json
import logging
import threading
from datetime import timedelta

import pytest
from werkzeug import Request, Response

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.delivery.channels import apprise, push
from mcp_bridge.delivery.channels.email import Email
from tests.support.loopback import serving
from tests.support.push_service import push_service

pytestmark = pytest.mark.filterwarnings("ignore:.imghdr. is deprecated")  # inside Apprise


@pytest.fixture
def phone(office):
    with push_service(push.public_key(office.key)) as service:
        office.add("push", push.checked(office.settings, json.dumps(service.subscription)))
        yield service


@pytest.fixture
def chat(office):
    """A service that takes Apprise's JSON, as `.url`, and keeps it in `.posts`."""

    def app(environ, start_response):
        app.posts.append(Request(environ).get_json(silent=True))
        return Response(status=app.status, headers={"Location": "/moved"})(environ, start_response)

    app.posts, app.status = [], 200
    office.configure(apprise_schemes="json, ntfys")
    with serving(app) as address:
        app.url = address.replace("http", "json") + "/hook"
        yield app


def test_a_push_is_signed_and_only_the_browser_can_read_it(office, phone):
    message = office.send(subject="Waiting", body="M&S <3", link="/approvals#p1")

    assert phone.next() == {
        "title": "Waiting",
        "body": "M&S <3",
        "url": "http://localhost:8000/approvals#p1",
        "tag": message.id,
        "urgent": False,
    }
    assert b"Waiting" not in phone.bodies[0]
    assert len(office.mailbox.messages) == 1


def test_a_long_message_in_a_wide_script_still_fits_a_push(office, phone):
    office.send(subject="🙂" * 300, body="😀" * 1000)

    assert phone.next()["body"].endswith("😀…")


def test_a_credential_goes_by_email_alone(office, phone):
    office.send(email_only=True)

    assert phone.bodies == []
    assert len(office.mailbox.messages) == 1


def test_a_dead_subscription_shows_as_stopped_and_email_takes_over(office, phone):
    office.choose(by_email=False)
    office.send()
    assert office.mailbox.messages == []

    phone.status = 410
    message = office.send()

    [destination] = office.destinations()
    assert (destination.stopped, destination.problem) == (
        True,
        "this device has turned notifications off",
    )
    assert message.state == "sent"
    assert len(office.mailbox.messages) == 1


def test_a_busy_push_service_is_retried_and_its_problem_then_clears(office, phone):
    phone.status = 503
    office.send()
    assert "503" in office.destinations()[0].problem

    phone.status = 201
    office.retry()

    assert phone.next()["title"] == "Hello"
    assert office.destinations()[0].problem is None
    assert len(office.mailbox.messages) == 1


def test_a_refusal_of_this_server_does_not_end_a_subscription(office, phone):
    phone.status = 403
    office.send(alert=True)
    phone.status = 201
    office.retry()

    assert phone.next()["urgent"]


def test_a_phone_that_is_off_gets_nothing_that_has_gone_out_of_date(office, phone):
    office.send(true_until=office.time + timedelta(minutes=20))

    assert phone.kept_for == [20 * 60]


def test_a_private_endpoint_is_neither_saved_nor_reached_by_default(office, phone):
    office.configure(allow_private_addresses=False)

    with pytest.raises(Refusal, match="cannot be used"):
        push.checked(office.settings, json.dumps(phone.subscription))
    office.send()

    assert phone.bodies == []
    assert office.destinations()[0].stopped


def test_a_shared_browser_notifies_only_whoever_subscribed_last(office, phone):
    office.add("push", phone.subscription, recipient_id="dana")

    assert office.destinations() == []


@pytest.mark.parametrize(
    "given", ["", "[]", "{}", '{"endpoint": 1, "keys": {"p256dh": 1, "auth": 1}}']
)
def test_a_malformed_subscription_is_refused(office, given):
    with pytest.raises(Refusal, match="not valid"):
        push.checked(office.settings, given)


def test_apprise_delivers_and_logs_neither_words_nor_address(office, chat, caplog):
    caplog.set_level(logging.DEBUG, "mcp_bridge")
    label, address = apprise.checked(office.settings, chat.url)
    office.add("apprise", address)

    office.send(body="M&S <3", link="/approvals")

    [post] = chat.posts
    assert (label, post["title"]) == ("JSON", "Hello")
    assert post["message"] == "M&S <3\n\nhttp://localhost:8000/approvals"
    assert "hook" not in office.destinations()[0].sealed_address
    assert "M&S" not in caplog.text


def test_apprise_follows_no_redirect_and_shows_the_failure(office, chat):
    office.add("apprise", {"url": chat.url})
    chat.status = 307

    office.send()

    assert len(chat.posts) == 1
    assert office.destinations()[0].problem == "JSON did not take the message"


def test_apprise_takes_only_the_operators_schemes_and_plain_options(office, chat):
    with pytest.raises(Refusal, match="must begin with json:// or ntfys://"):
        apprise.checked(office.settings, chat.url.replace("json", "xml"))
    with pytest.raises(Refusal, match="redirect"):
        apprise.checked(office.settings, chat.url + "?redirect=yes")


def test_apprise_reaches_no_private_address_by_default(office, chat):
    office.configure(allow_private_addresses=False)
    with pytest.raises(Refusal, match="private network"):
        apprise.checked(office.settings, chat.url)

    office.add("apprise", {"url": chat.url.replace("127.0.0.1", "localhost")})
    office.send()

    assert chat.posts == []
    assert office.destinations()[0].stopped


def test_a_mail_server_that_hangs_holds_up_no_phone(office, phone, mocker):
    released = threading.Event()
    mocker.patch.object(Email, "send", side_effect=lambda _: released.wait(30))
    for number in range(3):
        office.post(about=f"alert {number}", alert=True)
    loop = office.loop()
    loop.start()
    try:
        assert [phone.next()["urgent"] for _ in range(3)] == [True] * 3
    finally:
        released.set()
        loop.stop()
