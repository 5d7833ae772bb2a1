"""Saves an example of this release's data: `python -m tests.releases.example`.

Run it once for each release that changes what is stored. Never edit or regenerate an older one.
"""

import json
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from importlib.metadata import version
from pathlib import Path

from alembic.migration import MigrationContext

from mcp_bridge.operations import archive, copying
from mcp_bridge.personal.backends import FileEach, migrate_schema
from mcp_bridge.storage import Database, migrations
from tests.care import helpers as care
from tests.support import stories
from tests.support.relay import running_relay

FOLDER = Path(__file__).parent
KEY = "the key of a stored example, which guards nothing"
READERS = ("Priya", "Sam", "Nora", "Eli", "Ruth", "Maya", "Arun")
READS = ("get_household", "list_contacts", "get_status")


def live_a_little(relay):
    done = stories.hand_over(relay, "post the M&S <3 parcel")
    relay.call("Sam", "report_done", handoff_id=done)
    relay.call("Priya", "acknowledge_handoff", handoff_id=done)
    weekly = {"start": "2027-03-09T06:45", "repeat": {"every": "week"}}
    stories.hand_over(relay, "put the bins out", **weekly)
    stories.submit(relay, stories.draft(relay))
    stories.seek_cover(relay)
    plan = relay.call("Nora", "propose_change", kind="late", minutes=25)
    relay.refused(
        "Nora", "commit_plan", plan_id=plan["id"], revision=plan["revision"], idempotency_key="k"
    )
    relay.page("Nora").press("Approve")
    relay.call("Ruth", "check_in", text="feeling good today")
    care.expect_check_ins(relay, "Ruth", "9am", "Maya")
    care.invite(relay, "Ruth", "Jean")
    care.send(relay, "Ruth", "The roses are out.", "Sarah")


def what_people_see(relay):
    shown = {name: {tool: relay.call(name, tool) for tool in READS} for name in READERS}
    for name in READERS:
        shown[name]["personal"] = relay.services.personal.export(relay.member(name).id)
    return json.loads(json.dumps(shown).replace(relay.url, ""))


def unpack(release, data):
    """Makes the SQLite files that the release left behind."""
    for dump in release.rglob("*.sql"):
        file = data / dump.relative_to(release).with_suffix(".sqlite3")
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file)) as db:
            db.executescript(dump.read_text("utf-8"))


def install(release, data, database_url, changes=""):
    """Fills a database as the release left it. `changes` is SQL to alter that first."""
    unpack(release, data)
    with closing(sqlite3.connect(data / "relay.sqlite3")) as db:
        db.executescript(changes)
    if not database_url.startswith("sqlite"):
        _copy_unmigrated(data, database_url)


@contextmanager
def upgraded(release, data, database_url, changes=""):
    """This release, started on what an earlier one stored."""
    install(release, data, database_url, changes)
    with running_relay(data, database_url, secret_key=KEY) as relay:
        yield relay


def _copy_unmigrated(data, postgresql_url):
    with (
        archive.database_in(data) as saved,
        saved.engine.connect() as source,
        closing(FileEach(data / "personal")) as stores,
        closing(Database(postgresql_url)) as db,
        db.engine.begin() as target,
    ):
        migrations.upgrade(target, MigrationContext.configure(source).get_current_revision())
        copying.copy_coordinator(source, target)
        migrate_schema(target)
        for member_id in stores.member_ids():
            with stores.connect(member_id, writing=False) as store:
                copying.copy_personal(member_id, store, target)


def save(release):
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        with running_relay(data, secret_key=KEY) as relay:
            live_a_little(relay)
            relay.settle()
            seen = what_people_see(relay)
        for file in data.rglob("*.sqlite3"):
            dump = release / file.relative_to(data).with_suffix(".sql")
            dump.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(file)) as db:
                (number,) = db.execute("PRAGMA user_version").fetchone()
                lines = [*db.iterdump(), f"PRAGMA user_version={number};\n"]
            dump.write_text("\n".join(lines), "utf-8")
    (release / "seen.json").write_text(json.dumps(seen, sort_keys=True) + "\n")


if __name__ == "__main__":
    (FOLDER / version("family-relay")).mkdir()
    save(FOLDER / version("family-relay"))
