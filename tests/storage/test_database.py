import importlib
import multiprocessing
import pkgutil
import queue
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text
from sqlalchemy.exc import OperationalError

import mcp_bridge
from mcp_bridge.common.clock import RealClock
from mcp_bridge.household import members
from mcp_bridge.household.models import Household
from mcp_bridge.household.store import Store, system
from mcp_bridge.storage import Base, Database, database, limits, signals
from mcp_bridge.storage.keys import InstallationKey, WrongKey
from mcp_bridge.storage.migrations import NewerDatabase, migrate


def test_the_migrations_build_exactly_what_the_models_describe(db):
    for module in pkgutil.walk_packages(mcp_bridge.__path__, "mcp_bridge."):
        if module.name.endswith(".models"):
            importlib.import_module(module.name)
    with db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_newer_releases_database_is_refused_untouched(db):
    with db.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(NewerDatabase, match="newer Family Relay"):
        migrate(db)


def in_two_processes(work):
    forking = multiprocessing.get_context("fork")
    together = forking.Barrier(2)
    processes = [forking.Process(target=lambda: (together.wait(), work())) for _ in range(2)]
    for process in processes:
        process.start()
    for process in processes:
        process.join(60)
    assert [process.exitcode for process in processes] == [0, 0]


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_two_processes_start_together_and_lose_no_update(database_url):
    in_two_processes(lambda: migrate(Database(database_url)))
    with closing(Database(database_url)) as db, db.write() as session:
        household_id = members.found_household(session, "Home", "UTC").id

    def count_up():
        store = Store(Database(database_url), RealClock(), "")

        def bump(act):
            act.household.revision += 1

        with ThreadPoolExecutor(8) as threads:
            list(threads.map(lambda _: store.change_by_clock(household_id, bump), range(100)))

    in_two_processes(count_up)
    with closing(Database(database_url)) as db, db.read() as session:
        assert session.get(Household, household_id).revision == 200


def test_a_read_sees_one_moment(db):
    households = select(func.count(Household.id))
    with db.read() as reading:
        assert reading.scalar(households) == 0
        with db.write() as session:
            members.found_household(session, "Home", "UTC")
        assert reading.scalar(households) == 0


def test_a_lock_that_is_never_let_go_is_given_up_on_and_named(db, migrated_url, mocker):
    mocker.patch.object(database, "LOCK_WAIT_SECONDS", 0.05)
    mocker.patch.dict(database._POSTGRESQL_SETTINGS, lock_timeout="50ms")
    with db.write() as session:
        home = members.found_household(session, "Home", "UTC").id
    with closing(Database(migrated_url)) as other, db.write() as session:
        session.get(Household, home, with_for_update=True)
        with pytest.raises(OperationalError) as waited:
            Store(other, RealClock(), "").change_by_clock(home, lambda act: None)
    assert database.cause_of(waited.value) in ("SQLITE_BUSY", "LockNotAvailable")


def test_of_two_changes_in_a_deadlock_both_take_effect_once(postgresql, caplog):
    with postgresql.database() as url, closing(Database(url)) as db:
        migrate(db)
        with db.write() as session:
            homes = [members.found_household(session, name, "UTC").id for name in "ab"]
        holding = {home: threading.Event() for home in homes}

        def bump_both(first, second):
            def rule(act):
                holding[first].set()
                assert holding[second].wait(30)
                act.session.get(Household, second, with_for_update=True).revision += 1
                act.household.revision += 1

            Store(db, RealClock(), "").change(system(first), "bump", rule)

        with ThreadPoolExecutor(2) as threads:
            list(threads.map(bump_both, homes, reversed(homes)))
        with db.read() as session:
            assert session.scalars(select(Household.revision)).all() == [2, 2]
    assert "met a deadlock" in caplog.text


def test_only_a_commit_is_signalled(db):
    heard = queue.SimpleQueue()
    db.signals.subscribe(heard.put)
    if not db.is_sqlite:
        assert heard.get(timeout=10) == signals.ANYTHING
    with pytest.raises(ZeroDivisionError), db.write() as session:  # noqa: PT012
        signals.publish(session, "rolled back")
        raise ZeroDivisionError
    with db.write() as session:
        signals.publish(session, "committed")
    assert heard.get(timeout=10) == "committed"


def test_a_limit_is_shared_between_processes_and_ends_with_its_window(db, mocker):
    one, other = (limits.Allowance(db, 60, timedelta(minutes=1)) for _ in range(2))
    assert sum(each.spend("calls") for _ in range(50) for each in (one, other)) == 60
    later = limits.real_now() + timedelta(minutes=1)
    mocker.patch.object(limits, "real_now", return_value=later)
    assert one.spend("calls")


def test_the_key_is_private_and_another_installations_is_refused(db, tmp_path):
    key = InstallationKey.load(tmp_path)
    key.require_match(db)
    assert (tmp_path / "installation.key").stat().st_mode & 0o777 == 0o600
    assert InstallationKey.load(tmp_path).decrypt(key.encrypt(b"secret")) == b"secret"
    with pytest.raises(WrongKey, match="different key"):
        InstallationKey("another").require_match(db)
