"""Two servers on one PostgreSQL database, with requests going to either."""

import secrets
from contextlib import ExitStack

import pytest

from tests.support.relay import running_relay
from tests.support.stories import PACKAGE, task
from tests.support.voice import Echo


@pytest.fixture
def pair(postgresql, tmp_path):
    """They share a database and a key, and nothing else: not even a data folder."""
    with postgresql.database() as url, ExitStack() as running:
        shared = {"secret_key": secrets.token_urlsafe(32), "tool_calls_per_minute": 50}
        yield [running.enter_context(running_relay(tmp_path / n, url, **shared)) for n in "ab"]


def test_a_story_carries_on_whichever_server_takes_the_next_step(pair):
    one, other = pair
    priya = Echo(one, "Priya")
    priya.say("ask Sam to bring the package in")
    priya.endpoint = other.voice.talk.endpoint
    assert priya.say("yes").tools == ["send_invitation"]

    with one.page("Sam").session.get(f"{one.url}/live", stream=True, timeout=30) as stream:
        lines = stream.iter_lines(chunk_size=1, decode_unicode=True)
        next(lines)
        other.page("Priya").press("Approve")
        assert next(line for line in lines if PACKAGE in line)

    other.page("Sam").press("Accept")
    assert task(one, PACKAGE)["owner"] == "Sam"
    mails = [mail.subject for relay in pair for mail in relay.mail("Priya")]
    assert mails.count(f"Sam accepted: {PACKAGE}") == 1

    calls = [relay.attempt("Eli", "get_household", brief=True) for _ in range(30) for relay in pair]
    assert sum(not call.is_error for call in calls) == 50
