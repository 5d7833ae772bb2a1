import json
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from mcp_bridge.common.settings import Settings
from mcp_bridge.personal import answers, ics, sources, timetable, wall
from mcp_bridge.personal.backends import SCHEMA
from mcp_bridge.personal.stores import PersonalStores
from mcp_bridge.personal.tables import PersonalBase
from mcp_bridge.storage import Database
from mcp_bridge.storage.keys import InstallationKey
from mcp_bridge.storage.migrations import NewerDatabase
from tests.support.calendars import thursday_morning

ZONE = ZoneInfo("America/New_York")
NOW = datetime(2027, 3, 8, 20, tzinfo=UTC)


def at(day: int, hour: int) -> datetime:
    return datetime(2027, 3, day, hour, tzinfo=ZONE).astimezone(UTC)


@pytest.fixture
def settings(tmp_path, database_url):
    return Settings(_env_file=None, data=tmp_path, database_url=database_url)


@pytest.fixture
def stores(settings):
    with closing(PersonalStores(settings, InstallationKey("test"))) as stores:
        yield stores


@pytest.fixture
def files(tmp_path):
    return PersonalStores(Settings(_env_file=None, data=tmp_path), InstallationKey("test"))


def status(stores, start, end, now=NOW, member="arun"):
    with stores.write(member) as own:
        return answers.availability(own, ZONE, ics.Period(start, end), now).status


def add_calendar(stores, sealed_address=None, member="arun"):
    with stores.write(member) as own:
        source = sources.add(own, "cal_1", "Work", sealed_address, NOW)
        sources.fill(own, source, sources.contents_of(thursday_morning(), ZONE, NOW), NOW)


def test_many_first_uses_at_once_agree_on_one_key(stores):
    with ThreadPoolExecutor(8) as threads:
        assert len(set(threads.map(stores.public_key, ["arun"] * 8))) == 1


def test_with_no_calendar_a_member_is_unknown_whatever_others_have(stores):
    add_calendar(stores, member="elena")
    assert status(stores, at(11, 10), at(11, 11)) == "unknown"


def test_usual_hours_keep_local_time_and_may_run_past_midnight(stores):
    with stores.write("arun") as own:
        timetable.set_usual_hours(own, {0: [(time(9), time(17))], 5: [(time(22), time(6))]})
    for monday in (8, 15):  # New York's clocks change on the 14th.
        assert status(stores, at(monday, 9), at(monday, 17)) == "free"
        assert status(stores, at(monday, 8), at(monday, 10)) == "busy"
    assert status(stores, at(13, 23), at(14, 6)) == "free"
    assert status(stores, at(9, 9), at(9, 10)) == "busy"


@pytest.mark.parametrize(
    ("address", "lasts"), [("sealed", timedelta(hours=6)), (None, timedelta(days=30))]
)
def test_a_stale_calendar_is_unknown_even_within_usual_hours(stores, address, lasts):
    add_calendar(stores, address)
    with stores.write("arun") as own:
        timetable.set_usual_hours(own, {3: [(time(9), time(17))]})
    assert status(stores, at(11, 12), at(11, 13), NOW + lasts - timedelta(minutes=1)) == "free"
    assert status(stores, at(11, 12), at(11, 13), NOW + lasts) == "unknown"
    assert status(stores, at(11, 18), at(11, 19), NOW + lasts) == "busy"


def test_an_export_has_the_members_own_words_and_no_secret(stores):
    add_calendar(stores, "sealed-address")
    with stores.write("arun") as own:
        timetable.add_busy_time(own, at(10, 14), at(10, 16), "Job interview", now=NOW)
        sealed_key = own.profile.sealed_signing_key
    exported = json.dumps(stores.export("arun"))
    assert "Job interview" in exported
    assert sealed_key not in exported
    assert "sealed-address" not in exported


def test_deleting_one_store_leaves_nothing_of_it_and_all_of_the_others(stores):
    add_calendar(stores)
    add_calendar(stores, member="elena")
    stores.delete("arun")
    assert stores.backend.member_ids() == ["elena"]
    assert status(stores, at(11, 10), at(11, 11)) == "unknown"
    assert status(stores, at(11, 10), at(11, 11), member="elena") == "busy"


def test_the_wall_forgets_what_is_old(stores):
    with stores.write("arun") as own:
        for days in range(100):
            wall.record(own, None, "check_availability", {}, {}, NOW + timedelta(days=days))
        assert len(wall.exchanges(own, limit=1000)) == 91


def test_personal_tables_are_not_among_the_coordinators(stores, settings):
    stores.public_key("arun")
    with closing(Database(settings.database)) as db:
        assert PersonalBase.metadata.tables.keys().isdisjoint(inspect(db.engine).get_table_names())


def test_the_migrations_build_exactly_these_tables(stores):
    with stores.backend.connect("arun", writing=True) as connection:
        if connection.dialect.name == "postgresql":
            connection.execution_options(schema_translate_map=None)
            connection.exec_driver_sql(f"SET LOCAL search_path TO {SCHEMA}")
            connection.exec_driver_sql("DROP TABLE version")  # SQLite keeps that in its header.
        assert compare_metadata(MigrationContext.configure(connection), PersonalBase.metadata) == []


def test_files_are_private_and_hold_no_signing_key_in_the_clear(files):
    with files.write("arun") as own:
        signing_key = files.key.decrypt(own.profile.sealed_signing_key)
    folder = files.backend.folder
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()} == {0o600}
    assert signing_key not in files.backend.path("arun").read_bytes()


def test_a_newer_releases_store_is_left_alone(files):
    files.public_key("arun")
    with closing(sqlite3.connect(files.backend.path("arun"))) as connection:
        connection.execute("PRAGMA user_version=99")
    with pytest.raises(NewerDatabase):
        files.public_key("arun")


def test_an_id_cannot_name_another_file(files):
    with pytest.raises(ValueError, match="file name"):
        files.public_key("../relay")
