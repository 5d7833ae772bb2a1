"""`backup` and `restore`, run as the operator runs them, between real databases of both kinds."""

import os
import stat
import threading
import zipfile
from contextlib import ExitStack, closing
from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import MetaData, inspect, select

from mcp_bridge.cli import main
from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.household import history
from mcp_bridge.household.models import Task
from mcp_bridge.household.tasks import adding
from mcp_bridge.household.tasks.details import Details
from mcp_bridge.operations import copying, installation
from mcp_bridge.operations.deploy.answers import Answers
from mcp_bridge.storage import Database
from tests.support import clinic
from tests.support.calendars import feed, thursday_morning
from tests.support.relay import actor, running_relay

CHANGES_BY_ITSELF = {"heartbeat", "jobs"}


def run(settings: Settings, *arguments, **environment):
    places = {
        "FAMILY_RELAY_DATA": str(settings.data),
        "FAMILY_RELAY_DATABASE_URL": settings.database,
    }
    os.umask(0o022)  # An earlier command in this process has made it stricter.
    return CliRunner().invoke(main, list(map(str, arguments)), env=places | environment)


def contents(services) -> dict:
    tables = MetaData()
    with services.db.engine.connect() as connection:
        tables.reflect(connection)
        rows = {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in tables.tables.items()
            if name not in CHANGES_BY_ITSELF
        }
    personal = services.personal
    return rows | {member: personal.export(member) for member in personal.backend.member_ids()}


@pytest.fixture
def elsewhere(request, tmp_path):
    """Makes the settings of an empty installation."""
    with ExitStack() as cleanup:

        def make(kind: str = "sqlite") -> Settings:
            url = None
            if kind == "postgresql":
                url = cleanup.enter_context(request.getfixturevalue("postgresql").database())
            return Settings(_env_file=None, data=tmp_path / "new", database_url=url)

        yield make


@pytest.fixture
def stopped(backup, elsewhere):
    """The settings of an installation on SQLite whose server is stopped."""
    run(settings := elsewhere(), "restore", backup, "--move")
    return settings


@pytest.fixture
def backup(services, tmp_path):
    file = tmp_path / "backup.zip"
    result = run(services.settings, "backup", file)
    assert result.exit_code == 0, result.output
    return file


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_a_moved_installation_is_whole_and_carries_on(start_relay, elsewhere, tmp_path, kind):
    file, new = tmp_path / "backup.zip", elsewhere(kind)
    with feed(thursday_morning()) as work:
        with start_relay(allow_private_addresses=True) as old:
            clinic.subscribe(old, "Sarah", work.url)
            handoff_id, token = clinic.ask(old), old.token("Maya")
            old.settle()
            assert "2 households" in run(old.settings, "backup", file).stdout
            before = contents(old.services)

        result = run(new, "restore", file, "--move")
        assert result.exit_code == 0, result.output
        with closing(installation.open_existing(new)) as services:
            assert contents(services) == before

        with running_relay(new.data, new.database, allow_private_addresses=True) as relay:
            assert clinic.status(relay, "Sarah") == "busy"
            relay.page("Arun").press("Accept")
            assert "receipt holds" in relay.page("Maya").get(f"/receipts/{handoff_id}").text
            assert relay.client.call(token, "get_household").data["tasks"][0]["owner"] == "Arun"
            relay.skip(30)
            assert work.fetches == 2


@pytest.mark.parametrize("changed_since", [False, True])
def test_a_move_to_postgresql_is_recognised_once_and_only_if_nothing_changed(
    stopped, postgresql, tmp_path, changed_since
):
    old, file = stopped, tmp_path / "move.zip"
    run(old, "backup", file)
    if changed_since:
        assert run(old, "token", "Sam").exit_code == 0

    def is_held():
        with postgresql.database() as url:
            result = run(old, "restore", file, FAMILY_RELAY_DATABASE_URL=url)
        assert result.exit_code == 0, result.output
        return "are on hold" in result.stdout

    assert [is_held(), is_held()] == [changed_since, True]


def test_a_backup_taken_under_writes_holds_each_change_whole(services, elsewhere, tmp_path):
    priya, added, stop = actor(services, "Priya"), threading.Semaphore(0), threading.Event()

    def add(act):
        history.record(act, "pair", adding.add(act, Details(title="one of many")).id)

    def keep_writing():
        while not stop.is_set():
            services.store.change(priya, "add_task", add)
            added.release()
            stop.wait(0.01)

    writer = threading.Thread(target=keep_writing)
    writer.start()
    try:
        assert added.acquire(timeout=10)
        assert run(services.settings, "backup", tmp_path / "backup.zip").exit_code == 0
    finally:
        stop.set()
        writer.join()
    new = elsewhere()
    assert run(new, "restore", tmp_path / "backup.zip").exit_code == 0
    with closing(installation.open_existing(new)) as restored, restored.store.reading(priya) as act:
        tasks = set(act.session.scalars(select(Task.id).filter_by(title="one of many")))
        lines = {line.text for line in history.timeline(act, limit=9999) if line.kind == "pair"}
    assert tasks == lines != set()


def test_set_up_still_knows_its_answers_after_a_restore(services, elsewhere, tmp_path):
    answers = Answers(port=8123, testers=["mum@example.test"])
    answers.save(services.settings)
    run(services.settings, "backup", tmp_path / "backup.zip")
    run(new := elsewhere(), "restore", tmp_path / "backup.zip")
    assert Answers.load(new) == answers


def test_an_old_backup_cannot_pass_for_a_move(backup, elsewhere, mocker):
    mocker.patch("mcp_bridge.operations.restore.real_now", return_value=real_now() + timedelta(2))
    assert "over a day old" in run(elsewhere(), "restore", backup, "--move").stderr


def test_the_backup_and_what_it_restores_are_private(backup, elsewhere):
    run(new := elsewhere(), "restore", backup)
    modes = {stat.S_IMODE(path.stat().st_mode) for path in (backup, *new.data.rglob("*"))}
    assert modes == {0o600, 0o700}
    assert {path.name for path in new.data.iterdir()} == {
        "installation.key",
        "personal",
        "relay.sqlite3",
    }


def test_neither_command_overwrites_anything(services, backup):
    before, saved = contents(services), backup.read_bytes()
    assert "already exists" in run(services.settings, "backup", backup).stderr
    refusal = run(services.settings, "restore", backup)
    assert refusal.exit_code == 1
    assert "Nothing was restored" in refusal.stderr
    assert (contents(services), backup.read_bytes()) == (before, saved)


def test_a_damaged_backup_or_the_wrong_key_restores_nothing(backup, elsewhere, tmp_path):
    new, whole, damaged = elsewhere(), backup.read_bytes(), tmp_path / "damaged.zip"
    for data in (b"", whole[: len(whole) // 2], whole[:1000] + bytes(50) + whole[1050:]):
        damaged.write_bytes(data)
        assert "is damaged" in run(new, "restore", damaged).stderr
    assert (
        "not this backup's key"
        in run(new, "restore", backup, FAMILY_RELAY_SECRET_KEY="x" * 40).stderr
    )
    assert list(new.data.iterdir()) == []


def test_an_entry_cannot_reach_outside_the_data_folder(backup, elsewhere, tmp_path):
    with zipfile.ZipFile(backup, "a") as archive:
        archive.writestr("personal/../../../escaped.sqlite3", "x")
    assert run(elsewhere(), "restore", backup).exit_code == 0
    assert list(tmp_path.rglob("escaped*")) == []


def test_a_restore_that_fails_halfway_leaves_postgresql_empty(backup, elsewhere, mocker):
    new = elsewhere("postgresql")
    failing = mocker.patch.object(copying, "copy_personal", side_effect=OSError("No space left"))
    assert "No space left. Nothing was restored." in run(new, "restore", backup).stderr
    with closing(Database(new.database)) as db:
        assert inspect(db.engine).get_table_names() == []
    mocker.stop(failing)
    assert run(new, "restore", backup).exit_code == 0


def test_there_is_no_backup_of_nothing(elsewhere, tmp_path):
    assert "There is no Family Relay" in run(elsewhere(), "backup", tmp_path).stderr


@pytest.mark.parametrize("name", ["what?", "my%20backups"])
def test_a_folder_may_have_any_name(services, tmp_path, name):
    (folder := tmp_path / "saved" / name).mkdir(parents=True)
    assert "Saved 2 households" in run(services.settings, "backup", folder).stdout
    assert [path.suffix for path in folder.parent.rglob("*") if path != folder] == [".zip"]


def test_a_folder_that_is_not_there_is_not_taken_for_a_file(services, tmp_path):
    assert "There is no folder" in run(services.settings, "backup", f"{tmp_path}/gone/").stderr
    assert not (tmp_path / "gone").exists()


def test_overwrite_replaces_a_backup_but_no_file_of_the_installation(services, backup):
    data, before = services.settings.data, contents(services)
    for path in (data / "installation.key", *data.rglob("*.sqlite3")):
        refusal = run(services.settings, "backup", path, "--overwrite")
        assert "part of the installation" in refusal.stderr
    assert contents(services) == before
    backup.write_text("last night's")
    assert run(services.settings, "backup", backup, "--overwrite").exit_code == 0
    assert zipfile.is_zipfile(backup)


@pytest.mark.parametrize("url", ["localhost/relay", "mysql://localhost/relay"])
def test_restore_explains_a_mistyped_database_address(backup, elsewhere, url):
    refusal = run(elsewhere(), "restore", backup, FAMILY_RELAY_DATABASE_URL=url)
    assert "should look like postgresql://" in refusal.stderr
