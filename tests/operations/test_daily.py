"""The backup that the server takes by itself."""

import os
from datetime import timedelta

import pytest

from mcp_bridge.common.clock import real_now
from mcp_bridge.common.settings import Settings
from mcp_bridge.operations.deploy import doctor
from mcp_bridge.server import upkeep
from tests.operations.test_backup import run
from tests.support import family


@pytest.fixture
def folder(empty_relay, tmp_path, monkeypatch):
    monkeypatch.setattr(empty_relay.settings, "backups", tmp_path / "backups")
    yield empty_relay.settings.backups
    monkeypatch.undo()  # Before the server is handed back, or it would not be lent again.


def an_hour_passes(relay):
    with relay.services.db.write() as session:
        upkeep.schedule(session, after=timedelta(0))
    relay.settle()


def test_one_is_taken_each_day_the_oldest_go_and_it_restores(empty_relay, folder, tmp_path):
    an_hour_passes(empty_relay)
    assert not folder.exists(), "There is no household to save yet."
    folder.mkdir()
    earlier = [folder / f"family-relay-daily-2020-01-0{day}.zip" for day in range(1, 8)]
    for file in (*earlier, by_hand := folder / "family-relay-20190101-120000.zip"):
        file.touch()
    (cut_short := folder / ".backup-x").mkdir()
    os.utime(cut_short, (0, 0))
    family.found(empty_relay)

    an_hour_passes(empty_relay)
    an_hour_passes(empty_relay)

    todays = folder / f"family-relay-daily-{real_now():%Y-%m-%d}.zip"
    assert set(folder.iterdir()) == {by_hand, *earlier[1:], todays}
    assert doctor.check_backups(empty_relay.settings).level == "ok"
    elsewhere = Settings(_env_file=None, data=tmp_path / "new")
    assert "Restored 1 household" in run(elsewhere, "restore", todays).stdout
    os.utime(todays, (0, 0))
    assert doctor.check_backups(empty_relay.settings).level == "problem"


def test_organisers_hear_once_that_it_fails(empty_relay, folder):
    family.found(empty_relay)
    folder.write_text("A file is in the way.")

    an_hour_passes(empty_relay)
    an_hour_passes(empty_relay)

    [mail] = [each for each in empty_relay.mail("Dana") if "backup" in each.subject]
    assert "family-relay doctor" in mail.text
    assert doctor.check_backups(empty_relay.settings).level == "problem"


@pytest.mark.parametrize(
    ("chosen", "kept_in"),
    [
        ({}, "data/backups"),
        ({"backups_kept": 0}, "None"),
        ({"secret_key": "k" * 32}, "None"),
        ({"secret_key": "k" * 32, "backups": "/srv/backups"}, "/srv/backups"),
    ],
)
def test_it_is_on_unless_it_would_put_a_separate_key_beside_the_data(chosen, kept_in):
    assert str(Settings(_env_file=None, **chosen).backup_folder) == kept_in
