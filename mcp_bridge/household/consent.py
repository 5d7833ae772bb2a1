"""Proof that a person pressed Approve or Accept on their own page. Only `gate` can make either."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from mcp_bridge.household.calendar_questions import CalendarAnswers
from mcp_bridge.household.models import Proposal
from mcp_bridge.personal.receipts import Receipt

_GATE = "mcp_bridge.household.gate"


class _MadeByTheGate:
    """Can be made only through a subclass in `gate`, which an import contract protects."""

    def __new__(cls, *_: object, **__: object) -> Self:
        if cls.__module__ != _GATE:
            raise TypeError(f"Only the gate can make {cls.__name__}.")
        return super().__new__(cls)


@dataclass(frozen=True)
class Approval(_MadeByTheGate):
    """An author's approval of their proposal. Nothing can be carried out without one."""

    proposal: Proposal
    receipts: Sequence[Receipt]  # the author's signature for each task that they would gain
    calendars: CalendarAnswers


@dataclass(frozen=True)
class Consent(_MadeByTheGate):
    """A member's yes to everything that one request asks of them."""

    request_id: str
    digest: str  # of what their card showed
    receipts: Sequence[Receipt]  # their signature for each task that they would gain
    calendars: CalendarAnswers
    note: str | None
