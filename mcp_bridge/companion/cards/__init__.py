"""The cards on /approvals. A module in this package offers either or both of:

`PROPOSALS`, which maps a proposal's kind to `describe(act, proposal) -> dict`. The card is
`templates/cards/KIND.html`, which extends `cards/approval.html` and is given that dict and
`proposal`. It must show what `proposal.content` says, for that is what the digest covers.

`waiting(act) -> list[Card]`, for anything else that waits for the viewer's answer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from flask import render_template
from markupsafe import Markup

from mcp_bridge.common.discovery import modules_in
from mcp_bridge.household import proposals
from mcp_bridge.household.act import Act
from mcp_bridge.household.models import Proposal

Describe = Callable[[Act, Proposal], dict[str, Any]]


@dataclass(frozen=True)
class Card:
    template: str
    since: datetime
    values: dict[str, Any]

    def render(self) -> Markup:
        return Markup(render_template(self.template, **self.values))


def waiting(act: Act) -> list[Card]:
    """All that waits for the viewer, newest first: it is what they have just come for."""
    cards = [for_proposal(act, proposal) for proposal in proposals.waiting(act)]
    for module in modules_in(__name__):
        if hasattr(module, "waiting"):
            cards += module.waiting(act)
    return sorted(cards, key=lambda card: card.since, reverse=True)


def for_proposal(act: Act, proposal: Proposal) -> Card:
    describers: dict[str, Describe] = {}
    for module in modules_in(__name__):
        describers |= getattr(module, "PROPOSALS", {})
    values = describers[proposal.kind](act, proposal) | {"proposal": proposal}
    return Card(f"cards/{proposal.kind}.html", proposal.created_at, values)
