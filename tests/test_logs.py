import json
import logging
import subprocess
import sys

import anyio
import pytest

from mcp_bridge.common.logs import JsonLines, RequestLog


def test_neither_an_exceptions_text_nor_a_librarys_message_is_logged():
    words = "I didn't " + "sleep"
    try:
        raise ValueError(words)
    except ValueError:
        record = logging.LogRecord(
            "mcp.server", 40, __file__, 1, "Bad: %s", (words,), sys.exc_info()
        )
    line = JsonLines().format(record)
    assert "sleep" not in line
    assert json.loads(line)["error"] == "ValueError"
    assert "test_logs.py" in json.loads(line)["trace"][0]


def test_nor_is_a_warning_or_what_ends_a_thread():
    program = """
import threading, warnings
from mcp_bridge.common import logs
logs.configure("info")
warnings.warn("I didn't sleep")
threading.Thread(target=int, args=["I didn't sleep"]).start()
"""
    logged = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert "sleep" not in logged
    assert [json.loads(line)["level"] for line in logged.splitlines()] == ["warning", "error"]


def test_a_whole_request_leaves_no_name_word_or_secret_even_at_debug_level(relay, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.handler.setFormatter(JsonLines())
    link = relay.sign_in_link("Priya")
    asked = relay.call("Priya", "create_handoff", title="collect the insulin", recipients=["Sam"])
    relay.refused("Priya", "send_invitation", handoff_id=asked["id"])
    relay.refused("Priya", "add_task", title=["insulin"])
    priya = relay.browser()
    priya.get(link).press("Sign in")
    request_id = priya.get("/approvals").response.headers["X-Request-ID"]
    priya.press("Approve", "insulin")
    assert relay.mail("Sam")

    for private in ("insulin", "Priya", "example.test", link[-20:], relay.token("Priya")):
        assert private not in caplog.text
    lines = [json.loads(line) for line in caplog.text.splitlines()]
    assert (request_id, "/approvals") in [(each["request_id"], each.get("path")) for each in lines]


def test_a_failed_start_is_logged_with_its_cause(caplog):
    async def app(scope, receive, send):
        raise PermissionError

    with pytest.raises(PermissionError):
        anyio.run(RequestLog(app), {"type": "lifespan"}, None, None)
    assert json.loads(JsonLines().format(caplog.records[-1]))["error"] == "PermissionError"
