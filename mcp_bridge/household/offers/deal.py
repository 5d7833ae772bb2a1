"""Exactly what an offer or a swap would do: the content that its approval covers."""

from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from mcp_bridge.contract.offers import OfferKind
from mcp_bridge.household import text
from mcp_bridge.household.act import Act
from mcp_bridge.household.handoffs.terms import Terms, task_terms
from mcp_bridge.household.models import Agreement, Proposal, Task, TaskState
from mcp_bridge.household.tasks import series, timing

OFFER, SWAP = "offer", "swap"
LONGEST_WAIT = timedelta(days=2)
SHORTEST_WAIT = timedelta(minutes=15)


class Move(BaseModel):
    """One task's change of owner."""

    task_id: str
    from_id: str
    to_id: str
    was: Terms  # the task as it stands
    changes: dict[str, Any] = {}  # a new `start`, `day` or `minutes`

    @classmethod
    def of(cls, act: Act, task: Task, to_id: str, whole_series: bool = False) -> "Move":
        was = Terms(**task_terms(act, task, whole_series), candidates=[to_id])
        owner_id = series.task_or_template(act, task, whole_series).owner_id
        return cls(task_id=task.id, from_id=owner_id, to_id=to_id, was=was)

    @property
    def terms(self) -> Terms:
        """The task as its taker would have it."""
        return Terms.model_validate(dict(self.was) | self.changes)

    @property
    def as_it_stands(self) -> "Move":
        return self.model_copy(update={"changes": {}})

    def subject(self, act: Act) -> Task:
        """Return the task as it is now or, for a whole series, a copy with the series' details."""
        task = act.session.get_one(Task, self.task_id)
        return series.task_or_template(act, task, self.was.whole_series)

    def is_stale(self, act: Act) -> bool:
        now = self.subject(act)
        expected = (self.was.task_version, self.from_id, TaskState.OPEN)
        return (now.version, now.owner_id, now.state) != expected

    def when_in_words(self, zone: ZoneInfo) -> str:
        """Return the time and length, such as "Friday 12 March at 2:00 pm, for 30 minutes"."""
        terms = self.terms
        length = f", for {terms.minutes} minutes" if terms.minutes else ""
        return (timing.when_words(terms, zone) or "any time") + length

    def in_words(self, zone: ZoneInfo) -> str:
        terms = self.terms
        again = f", {text.repeating(terms.repeat)}" if terms.repeat else ""
        length = f", for {terms.minutes} minutes" if "minutes" in self.changes else ""
        return f"“{terms.title}”{timing.on_phrase(terms, zone)}{length}{again}"


class Deal(BaseModel):
    moves: list[Move]  # what the author takes and then, in a swap, what they give
    decider_id: str | None  # who must accept; None if the author alone speaks for an owner who left
    note: str | None = None
    replaces_id: str | None = None  # the agreement in which the author was asked for the task

    @classmethod
    def of(cls, act: Act, agreement: Agreement) -> "Deal":
        return cls.model_validate(act.session.get_one(Proposal, agreement.proposal_id).content)

    @property
    def kind(self) -> OfferKind:
        if len(self.moves) > 1:
            return "swap"
        return "counter_offer" if self.replaces_id or self.moves[0].changes else "offer"

    @property
    def noun(self) -> str:
        return self.kind.replace("_", "-")

    def in_words(self, act: Act, zone: ZoneInfo) -> str:
        """Return words to follow "offer to", such as "take “the bins” on Tuesday from Eli"."""
        taken, *given = self.moves
        owner = act.members[taken.from_id].name
        if given:
            return f"swap {given[0].in_words(zone)} for {owner}'s {taken.in_words(zone)}"
        return f"take {taken.in_words(zone)} from {owner}"

    def answer_by(self, act: Act) -> datetime:
        """Return when it lapses: as the first of its tasks falls due, or else in two days."""
        single = [move.terms for move in self.moves if not move.was.whole_series]
        due = (terms.start or timing.due_by(act, terms) for terms in single)
        soonest = min([act.now + LONGEST_WAIT, *(at for at in due if at and at > act.now)])
        return max(soonest, act.now + SHORTEST_WAIT)
