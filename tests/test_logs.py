import json
import logging
import sys

from mcp_bridge.logs import JsonLines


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
