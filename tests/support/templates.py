"""Stores that are made once and copied, which spares each test the migrations and the seeding."""

import shutil
from contextlib import closing, contextmanager

import pytest

from mcp_bridge.common.settings import Settings
from mcp_bridge.demo import examples
from mcp_bridge.operations import installation
from mcp_bridge.storage import Database
from mcp_bridge.storage.migrations import migrate
from tests.support.databases import chosen_postgresql, fresh_database, sqlite_url


class Template:
    def __init__(self, folder, url, postgresql):
        self.folder, self._url, self._postgresql = folder, url, postgresql

    @contextmanager
    def copy(self, data):
        """Fills the folder `data`, and yields the address of the copy's database."""
        shutil.copytree(self.folder, data, dirs_exist_ok=True)
        if self._postgresql:
            with self._postgresql.database(copy_of=self._url) as url:
                yield url
        else:
            yield sqlite_url(data)


@contextmanager
def demo_services(data, database_url=None):
    settings = Settings(_env_file=None, data=data, database_url=database_url)
    with closing(installation.open_demo(settings)) as services:
        examples.seed_once(services)
        yield services


@pytest.fixture(scope="session")
def migrated(request, tmp_path_factory):
    """Every table, and no row."""
    data = tmp_path_factory.mktemp("migrated")
    with fresh_database(request, data) as url:
        with closing(Database(url)) as db:
            migrate(db)
        yield Template(data, url, chosen_postgresql(request))


@pytest.fixture(scope="session")
def seeded(request, migrated, tmp_path_factory):
    """The demo's two households."""
    data = tmp_path_factory.mktemp("seeded")
    with migrated.copy(data) as url:
        with demo_services(data, url):
            pass
        yield Template(data, url, chosen_postgresql(request))


@pytest.fixture
def migrated_url(migrated, tmp_path):
    with migrated.copy(tmp_path / "data") as url:
        yield url


@pytest.fixture
def db(migrated_url):
    with closing(Database(migrated_url)) as db:
        yield db


@pytest.fixture
def services(seeded, tmp_path):
    """The demo's households with no server, so no jobs run and every calendar is unknown."""
    data = tmp_path / "data"
    with seeded.copy(data) as url, demo_services(data, url) as services:
        yield services
