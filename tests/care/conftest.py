import pytest

from tests.support.relay import running_relay


@pytest.fixture(scope="module")
def kept_relay(tmp_path_factory):
    with running_relay(tmp_path_factory.mktemp("relay")) as relay:
        yield relay


@pytest.fixture
def relay(request, start_relay):
    """On SQLite a module shares one server, since starting over is far cheaper than starting."""
    if request.config.getoption("database") != "sqlite":
        with start_relay() as fresh:
            yield fresh
        return
    kept = request.getfixturevalue("kept_relay")
    yield kept
    kept.mailbox.refusals.clear()
    kept.services.demo.start_over()
