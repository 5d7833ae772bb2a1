"""The only way into a household: it takes the lock, and records what is refused."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from sqlalchemy import bindparam, select
from sqlalchemy.exc import DataError
from sqlalchemy.orm import Session

from mcp_bridge.common.actor import Actor
from mcp_bridge.common.clock import Clock
from mcp_bridge.common.refusal import Refusal
from mcp_bridge.household import history, idempotency
from mcp_bridge.household.act import Act
from mcp_bridge.household.idempotency import Once
from mcp_bridge.household.models import Household
from mcp_bridge.storage import Database

T = TypeVar("T")

__all__ = ["Once", "Store", "on_new_revision"]

# Every act runs one of these, and building it costs more than running it.
_HOUSEHOLD = select(Household).filter_by(id=bindparam("home"))
_LOCKED = _HOUSEHOLD.with_for_update(key_share=True)

_on_new_revision: list[Callable[[Act], None]] = []


def on_new_revision(function: Callable[[Act], None]) -> Callable[[Act], None]:
    """Register a function to run, as the system, after any change that raises the revision."""
    _on_new_revision.append(function)
    return function


@dataclass(frozen=True)
class Store:
    db: Database
    clock: Clock
    site_url: str

    @contextmanager
    def reading(self, actor: Actor) -> Iterator[Act]:
        with self.db.read() as session, _refusing_bad_values():
            household = session.scalar(_HOUSEHOLD, {"home": actor.household_id})
            act = self._act(session, household, actor)
            act.is_change = False
            yield act

    def change(
        self, actor: Actor, action: str, rule: Callable[[Act], T], *, once: Once | None = None
    ) -> T:
        """Apply `rule` whole or not at all. `action` names it in the history if it refuses."""

        def attempt(session: Session) -> T | Refusal:
            act = self._act(session, _lock(session, actor.household_id), actor)
            try:
                with _following_revision(act), _refusing_bad_values():
                    return idempotency.apply(act, action, rule, once) if once else rule(act)
            except Refusal as error:
                refusal = error
            if not refusal.keeps_changes:
                session.rollback()
                session.info.clear()
                act = self._act(session, _lock(session, actor.household_id), actor)
            history.record_refusal(act, action, refusal)
            return refusal

        outcome = self.db.transact(attempt)
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    @contextmanager
    def preparing(self, actor: Actor, action: str) -> Iterator[Act]:
        """Read ahead of a change, with no lock. A refusal here is recorded just the same."""
        try:
            with self.reading(actor) as act:
                yield act
        except Refusal as refusal:
            self.record_refusal(actor, action, refusal)
            raise

    def record_refusal(self, actor: Actor, action: str, refusal: Refusal) -> None:
        self.change(actor, action, lambda act: history.record_refusal(act, action, refusal))

    def change_by_clock(self, household_id: str, rule: Callable[[Act], object]) -> None:
        """Apply `rule` as the system, or do nothing if the household has been erased."""

        def attempt(session: Session) -> None:
            if household := _lock(session, household_id):
                act = self._act(session, household, system(household_id))
                with _following_revision(act):
                    rule(act)

        self.db.transact(attempt)

    def _act(self, session: Session, household: Household | None, actor: Actor) -> Act:
        if household is not None:
            act = Act(session, household, actor, self.clock.now(), self.site_url)
            if actor.channel == "system":
                return act
            if actor.member_id in act.members and act.me.removed_at is None:
                return act
        raise Refusal("not_a_member", "You are no longer a member of this household.")


def system(household_id: str) -> Actor:
    """Return the actor for a change that no member makes, such as a timer's."""
    return Actor(member_id="", household_id=household_id, channel="system")


@contextmanager
def _refusing_bad_values() -> Iterator[None]:
    """Turn a value that PostgreSQL could not store into a refusal, and not an outage."""
    try:
        yield
    except DataError as error:
        sentence = "That holds a null character or too large a number, so nothing was done."
        raise Refusal("invalid_arguments", sentence) from error


@contextmanager
def _following_revision(act: Act) -> Iterator[None]:
    household_id, revision = act.household.id, act.household.revision
    yield
    if act.household.revision != revision:
        for function in _on_new_revision:
            function(replace(act, actor=system(household_id)))


def _lock(session: Session, household_id: str) -> Household | None:
    return session.scalar(_LOCKED, {"home": household_id})
