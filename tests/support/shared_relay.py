"""A `relay` that is started once a module and starts over for each test, which is far cheaper."""

import pytest

from tests.support.databases import fresh_database
from tests.support.relay import running_relay


@pytest.fixture(scope="module")
def module_relay(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("relay")
    with (
        fresh_database(request, data) as url,
        running_relay(data, url, tool_calls_per_minute=100_000) as relay,
    ):
        yield relay


@pytest.fixture
def relay(module_relay):
    yield module_relay
    module_relay.mailbox.refusals.clear()
    module_relay.services.demo.start_over()
