"""Databases and folders that an operator names by mistake."""

from contextlib import closing

import psycopg
import pytest

from mcp_bridge.common.settings import Settings
from mcp_bridge.operations.installation import CannotStart, open_existing, open_real
from mcp_bridge.storage import facts


@pytest.fixture
def encoded(postgresql, tmp_path):
    """Makes the settings of a database with this encoding."""
    with postgresql.database() as url, psycopg.connect(url, autocommit=True) as admin:

        def make(encoding):
            options = f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
            admin.execute(f"CREATE DATABASE {admin.info.dbname}_other {options}")
            return Settings(_env_file=None, data=tmp_path, database_url=f"{url}_other")

        yield make


def test_a_database_made_with_no_locale_keeps_any_text(encoded):
    with closing(open_real(encoded("SQL_ASCII"))) as services:
        assert facts.set_if_missing(services.db, "words", "“Zoë” 👵") == "“Zoë” 👵"


def test_a_database_that_cannot_hold_every_name_is_refused(encoded):
    with pytest.raises(CannotStart, match="Its encoding is LATIN1"):
        open_real(encoded("LATIN1"))


def test_the_wrong_folder_is_named_and_gets_no_key_of_its_own(services, tmp_path):
    wrong = tmp_path / "wrong"
    with pytest.raises(CannotStart, match=r"no installation\.key in .*wrong"):
        open_existing(Settings(_env_file=None, data=wrong, database_url=services.settings.database))
    assert not wrong.exists()
