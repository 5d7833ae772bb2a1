"""Upgrades a database and dies in the last migration: `python -m … URL [STATEMENTS]`.

The process kills itself after that many statements of the migration, or else just before the
migration is recorded as done. It first prints how many statements the migration had run.
"""

import os
import signal
import sys

from alembic.script import ScriptDirectory
from sqlalchemy import event

from mcp_bridge.storage import Database, migrations


def upgrade_and_die(url, limit):
    scripts = ScriptDirectory(str(migrations.FOLDER))
    last = scripts.get_revision("head")
    db, count = Database(url), None

    @event.listens_for(db.engine, "before_cursor_execute")
    def watch(connection, cursor, statement, *_):
        nonlocal count
        if f"SET version_num='{last.down_revision}'" in statement:
            count = 0
        elif count is not None:
            if count == limit or f"SET version_num='{last.revision}'" in statement:
                print(count, flush=True)
                os.kill(os.getpid(), signal.SIGKILL)
            count += 1

    migrations.migrate(db)


if __name__ == "__main__":
    upgrade_and_die(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else None)
