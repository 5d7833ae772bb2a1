"""Opens an installation's stores, and keeps a demo's apart from a real one's."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import inspect, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from mcp_bridge.common.clock import Clock, RealClock
from mcp_bridge.common.settings import BAD_DATABASE_URL, Settings
from mcp_bridge.coordinator.availability import Availability
from mcp_bridge.coordinator.services import Services
from mcp_bridge.demo.clock import DemoClock, is_demo
from mcp_bridge.household.models import Household
from mcp_bridge.household.store import Store
from mcp_bridge.personal.stores import PersonalStores
from mcp_bridge.storage import Database
from mcp_bridge.storage.keys import InstallationKey, WrongKey, require_not_lost
from mcp_bridge.storage.migrations import NewerDatabase, migrate

_ELSEWHERE = "Set FAMILY_RELAY_DATA, or FAMILY_RELAY_DATABASE_URL, to somewhere else."


class CannotStart(Exception):
    """The server or command cannot start. The message tells the operator what to fix."""


def open_real(settings: Settings) -> Services:
    with _opening(settings) as db:
        if is_demo(db):
            raise CannotStart(f"This store holds the demo, which anyone could enter. {_ELSEWHERE}")
        return _services(settings, db, RealClock())


def open_demo(settings: Settings) -> Services:
    with _opening(settings) as db:
        with db.read() as session:
            has_households = session.scalar(select(Household.id).limit(1)) is not None
        if has_households and not is_demo(db):
            raise CannotStart(f"This store holds a real household, not the demo. {_ELSEWHERE}")
        return _services(settings, db, DemoClock.begin(db))


def open_existing(settings: Settings) -> Services:
    if (file := settings.database_file) and not file.exists():
        raise _not_there(str(file.parent), "FAMILY_RELAY_DATA")
    with _opening(settings, may_create=False) as db:
        return _services(settings, db, DemoClock(db) if is_demo(db) else RealClock())


def _not_there(place: str, setting: str) -> CannotStart:
    return CannotStart(
        f"There is no Family Relay in {place}. Start the server first, "
        f"and give this command the same {setting}."
    )


@contextmanager
def _opening(settings: Settings, *, may_create: bool = True) -> Iterator[Database]:
    try:
        db = Database(settings.database)
        try:
            if not may_create and not inspect(db.engine).has_table(Household.__tablename__):
                raise _not_there("that database", "FAMILY_RELAY_DATABASE_URL")
            migrate(db)
            yield db
        except BaseException:
            db.close()
            raise
    except (NewerDatabase, WrongKey) as error:
        raise CannotStart(str(error)) from error
    except ArgumentError as error:
        raise CannotStart(BAD_DATABASE_URL) from error
    except DBAPIError as error:
        raise CannotStart(f"The database cannot be opened: {error.orig}") from error
    except OSError as error:
        raise CannotStart(f"The data folder cannot be used: {error}") from error


def _services(settings: Settings, db: Database, clock: Clock) -> Services:
    if settings.secret_key:
        key = InstallationKey(settings.secret_key.get_secret_value())
    else:
        require_not_lost(settings.data, db)
        key = InstallationKey.load(settings.data)
    key.require_match(db)
    return Services(
        settings=settings,
        db=db,
        clock=clock,
        key=key,
        store=Store(db, clock, settings.url),
        personal=PersonalStores(settings, key),
        availability=Availability(key),
    )
