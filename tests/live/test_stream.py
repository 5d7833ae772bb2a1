import json
from contextlib import contextmanager

import requests

from mcp_bridge.household import history
from mcp_bridge.household.models import Role


@contextmanager
def stream(relay, name, **headers):
    """Yields the events of a page that has just been loaded, as dictionaries of their fields."""
    browser = relay.page(name)
    cursor = browser.get("/history").element.find(attrs={"data-cursor": True})["data-cursor"]
    address = f"{relay.url}/live?after={cursor}"
    with browser.session.get(address, headers=headers, stream=True, timeout=15) as response:
        assert response.headers["Content-Type"].startswith("text/event-stream")
        yield events(response)


def events(response):
    fields = {}
    for line in response.iter_lines(chunk_size=None, decode_unicode=True):
        if line:
            name, _, value = line.partition(":")
            fields[name] = value.strip()
        elif "event" in fields:
            yield fields
            fields = {}


def say(relay, name, text, **audience):
    def record(act):
        return history.record(act, "test", text, **audience)

    return relay.services.store.change(relay.actor(name), "test", record)


def test_a_page_hears_nothing_of_what_its_viewer_may_not_see(relay):
    with stream(relay, "Sam") as sams, stream(relay, "Priya") as priyas:
        say(relay, "Maya", "another household", shared=True)
        say(relay, "Priya", "her own draft")
        assert json.loads(next(priyas)["data"]) == "her own draft"
        line = say(relay, "Priya", "for\n\neveryone", shared=True)
        first = next(sams)
    assert (first["id"], json.loads(first["data"])) == (line, "for\n\neveryone")


def test_a_helper_hears_only_what_names_them(relay):
    def demote(act):
        act.me.role = Role.HELPER

    with stream(relay, "Elena") as elenas, stream(relay, "Arun") as aruns:
        relay.services.store.change(relay.actor("Elena"), "test", demote)
        say(relay, "Maya", "family business", shared=True)
        next(aruns)
        line = say(relay, "Maya", "for Elena", readers=[relay.member("Elena").id])
        assert next(elenas)["id"] == line


def test_a_dropped_connection_resumes_with_what_it_missed(relay):
    with stream(relay, "Sam") as heard:
        say(relay, "Priya", "first", shared=True)
        last_heard = next(heard)["id"]
    missed = say(relay, "Priya", "while away", shared=True)
    with stream(relay, "Sam", **{"Last-Event-ID": last_heard}) as heard:
        assert next(heard)["id"] == missed


def test_signing_out_ends_the_stream(relay):
    with stream(relay, "Sam") as heard:
        relay.page("Sam").get("/history").press("Sign out")
        assert [each["event"] for each in heard] == ["signed-out"]


def test_stopping_the_server_ends_the_stream(relay):
    with stream(relay, "Sam") as heard:
        relay.application.live.close()
        assert [each["event"] for each in heard] == ["closing"]


def test_a_bearer_token_cannot_listen(relay):
    headers = {"Authorization": f"Bearer {relay.token('Sam')}"}
    with requests.Session() as anybody:
        anybody.trust_env = False
        assert anybody.get(f"{relay.url}/live", headers=headers, timeout=15).status_code == 401
