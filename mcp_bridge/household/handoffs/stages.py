"""The handoff's stages, and who may move it from which to which.

draft → preview → approved → invited → accepted → reported done → acknowledged
"""

from dataclasses import dataclass
from enum import Flag, auto

from mcp_bridge.common.refusal import Refusal
from mcp_bridge.contract.handoffs import Asked, Kind, Stage
from mcp_bridge.household.act import Act
from mcp_bridge.household.agreements import asks
from mcp_bridge.household.models import Handoff, Role


class Party(Flag):
    ASKER = auto()
    OWNER = auto()  # whose task it was: not the asker when an organiser seeks cover
    INVITEE = auto()  # also after their time to answer, while the request stays open
    DECLINER = auto()  # said no, and can change their mind while it stays open
    RECIPIENT = auto()
    RELYING = auto()  # the asker or, once they have left, an organiser
    RULES = auto()  # follows from another move, or from the clock


@dataclass(frozen=True)
class Transition:
    by: Party
    sources: frozenset[Stage]
    target: Stage


UNSENT = frozenset({Stage.DRAFT, Stage.PREVIEW})
ASKING = frozenset({Stage.INVITED})
STALLED = frozenset({Stage.DECLINED, Stage.EXPIRED, Stage.NEEDS_ARRANGEMENT})
UNSETTLED = UNSENT | ASKING | STALLED
TAKEN = frozenset({Stage.ACCEPTED, Stage.DISPUTED})
REPORTED = frozenset({Stage.REPORTED_DONE})
APPROVED = frozenset({Stage.APPROVED})
SETTLED = frozenset({Stage.ACKNOWLEDGED})
PASSED_ON = frozenset({Stage.SUPERSEDED})

MOVES = {
    "preview": Transition(Party.ASKER, UNSENT, Stage.PREVIEW),
    "edit": Transition(Party.ASKER, UNSETTLED, Stage.DRAFT),
    "approve": Transition(Party.ASKER, UNSETTLED, Stage.APPROVED),
    "invite": Transition(Party.RULES, APPROVED | ASKING | STALLED, Stage.INVITED),
    "accept": Transition(Party.INVITEE | Party.DECLINER, ASKING | STALLED, Stage.ACCEPTED),
    "decline": Transition(Party.INVITEE, ASKING | STALLED, Stage.DECLINED),
    "expire": Transition(Party.RULES, UNSENT | ASKING, Stage.EXPIRED),
    "run_out": Transition(Party.RULES, APPROVED | ASKING | STALLED, Stage.NEEDS_ARRANGEMENT),
    "drop_edit": Transition(Party.RULES, UNSENT, Stage.NEEDS_ARRANGEMENT),
    "report": Transition(Party.RECIPIENT, TAKEN, Stage.REPORTED_DONE),
    "undo_report": Transition(Party.RECIPIENT, REPORTED, Stage.ACCEPTED),
    "acknowledge": Transition(Party.RELYING, REPORTED, Stage.ACKNOWLEDGED),
    "dispute": Transition(Party.RELYING, REPORTED | SETTLED, Stage.DISPUTED),
    "withdraw": Transition(Party.ASKER | Party.OWNER, UNSETTLED | TAKEN, Stage.WITHDRAWN),
    "lapse": Transition(Party.RULES, UNSETTLED | TAKEN, Stage.WITHDRAWN),
    "supersede": Transition(Party.RULES, UNSETTLED | TAKEN, Stage.SUPERSEDED),
    "resume": Transition(Party.RULES, PASSED_ON, Stage.ACCEPTED),
}

_WHO = {
    Party.ASKER: "the person who asked",
    Party.ASKER | Party.OWNER: "the person who asked",
    Party.RELYING: "the person who asked",
    Party.INVITEE: "someone who is being asked",
    Party.INVITEE | Party.DECLINER: "someone who is being asked",
    Party.RECIPIENT: "the person who accepted",
}
_STANDS = {
    Stage.DRAFT: "is still a draft",
    Stage.PREVIEW: "has not been approved yet",
    Stage.APPROVED: "has just been approved",
    Stage.INVITED: "has not been accepted yet",
    Stage.ACCEPTED: "has been accepted, and not reported done",
    Stage.REPORTED_DONE: "has already been reported done",
    Stage.ACKNOWLEDGED: "has already been acknowledged",
    Stage.DECLINED: "was declined",
    Stage.DISPUTED: "is disputed, and has not been reported done again",
    Stage.EXPIRED: "has expired",
    Stage.WITHDRAWN: "was withdrawn",
    Stage.NEEDS_ARRANGEMENT: "found nobody to take it",
    Stage.SUPERSEDED: "has been replaced by a later one",
}


def speaks_for(act: Act, asker_id: str | None) -> bool:
    """Return True if the actor is that asker, or is an organiser and the asker has left."""
    me = act.members.get(act.actor.member_id)
    if me is None or asker_id is None:
        return False
    return me.id == asker_id or (
        me.role == Role.ORGANISER and bool(act.members[asker_id].removed_at)
    )


def parties(act: Act, handoff: Handoff) -> Party:
    """Return the parts that the actor plays in a handoff."""
    me, played = act.actor.member_id, Party.RULES
    if me == handoff.asker_id:
        played |= Party.ASKER
    if speaks_for(act, handoff.asker_id):
        played |= Party.RELYING
    if me == handoff.owner_id and me != handoff.recipient_id and handoff.kind != Kind.CHANGE:
        played |= Party.OWNER
    if me == handoff.recipient_id:
        played |= Party.RECIPIENT
    for ask in handoff.asks if handoff.stage in ASKING | STALLED else ():
        if ask.member_id == me and asks.is_open(act, ask):
            played |= Party.DECLINER if ask.state == Asked.DECLINED else Party.INVITEE
    return played


def open_moves(act: Act, handoff: Handoff) -> list[str]:
    """Return the names of the moves that the actor can make now."""
    mine = parties(act, handoff) & ~Party.RULES
    return [
        name for name, move in MOVES.items() if move.by & mine and handoff.stage in move.sources
    ]


def require(act: Act, handoff: Handoff, name: str) -> None:
    """Refuse unless the actor can make a move from the handoff's present stage."""
    move = MOVES[name]
    if handoff.stage not in move.sources:
        sentence = f"That request {_STANDS[Stage(handoff.stage)]}, so nothing has changed."
        raise Refusal("wrong_stage", sentence, about=handoff.id, stage=handoff.stage)
    if not move.by & parties(act, handoff):
        raise Refusal("not_allowed", f"Only {_WHO[move.by]} can do that.", about=handoff.id)


def move(act: Act, handoff: Handoff, name: str) -> None:
    require(act, handoff, name)
    handoff.stage, handoff.updated_at = MOVES[name].target, act.now


def follow_answer(act: Act, handoff: Handoff, name: str) -> None:
    """Make the move for an ask that the engine has just closed, having checked who answered."""
    assert handoff.stage in MOVES[name].sources
    handoff.stage, handoff.updated_at = MOVES[name].target, act.now
