import pytest

from mcp_bridge.common.settings import Settings
from mcp_bridge.operations.installation import CannotStart, open_existing, open_real


def test_an_operators_command_makes_no_installation_of_an_empty_store(tmp_path, database_url):
    settings = Settings(_env_file=None, data=tmp_path / "data", database_url=database_url)
    for _ in range(2):
        with pytest.raises(CannotStart, match="There is no Family Relay in"):
            open_existing(settings)
    assert not settings.data.exists()


@pytest.mark.parametrize("url", ["postgresql://me:pw@localhost:port/x", "mysql://localhost", "pw"])
def test_a_mistyped_database_address_is_explained(tmp_path, url):
    with pytest.raises(CannotStart, match="should look like postgresql://"):
        open_real(Settings(_env_file=None, data=tmp_path, database_url=url))


@pytest.mark.parametrize("name", ["what?", "my%20data", "Mum’s #1"])
def test_a_data_folder_may_have_any_name(tmp_path, name):
    settings = Settings(_env_file=None, data=tmp_path / name)
    open_real(settings).close()
    open_existing(settings).close()
    assert list(tmp_path.iterdir()) == [settings.data]
    assert (settings.data / "relay.sqlite3").stat().st_size
