"""The seven stages of a handoff, as the tracker draws them."""

from dataclasses import dataclass
from typing import Literal

from mcp_bridge.contract.handoffs import Asked, HandoffView, Stage

# "claimed" is somebody's word and "stopped" is where a handoff left the path.
Mark = Literal["reached", "claimed", "stopped", "next", "ahead"]

PATH = {
    Stage.DRAFT: "Drafted",
    Stage.PREVIEW: "Previewed",
    Stage.APPROVED: "Approved",
    Stage.INVITED: "Invited",
    Stage.ACCEPTED: "Accepted",
    Stage.REPORTED_DONE: "Reported done",
    Stage.ACKNOWLEDGED: "Acknowledged",
}

# Each way off the path, and the step whose place it takes.
DETOURS = {
    Stage.DECLINED: ("Declined", Stage.ACCEPTED),
    Stage.EXPIRED: ("Expired", Stage.ACCEPTED),
    Stage.WITHDRAWN: ("Withdrawn", Stage.ACCEPTED),
    Stage.NEEDS_ARRANGEMENT: ("Another arrangement needed", Stage.ACCEPTED),
    Stage.SUPERSEDED: ("Replaced", Stage.ACCEPTED),
    Stage.DISPUTED: ("Disputed", Stage.REPORTED_DONE),
}
REPLACEMENTS = {
    "passed_on": "Passed on",
    "changed": "Change agreed",
    "came_back": "Came back",
    "asked_anew": "Replaced",
}


@dataclass(frozen=True)
class TrackerStep:
    label: str
    mark: Mark
    is_current: bool = False


def steps(handoff: HandoffView) -> list[TrackerStep]:
    """Return the seven steps, with the one that the handoff is at marked as current."""
    here = list(PATH).index(_position(handoff))
    labels = list(PATH.values())
    has_stopped = handoff.stage in DETOURS
    mark: Mark = "claimed" if handoff.stage == Stage.REPORTED_DONE else "reached"
    return [
        *(TrackerStep(name, "reached") for name in labels[:here]),
        TrackerStep(label(handoff), "stopped" if has_stopped else mark, is_current=True),
        *(
            TrackerStep(name, "ahead" if distance or has_stopped else "next")
            for distance, name in enumerate(labels[here + 1 :])
        ),
    ]


def label(handoff: HandoffView) -> str:
    if handoff.replacement:
        return REPLACEMENTS[handoff.replacement]
    return PATH.get(handoff.stage) or DETOURS[handoff.stage][0]


def _position(handoff: HandoffView) -> Stage:
    if handoff.stage in PATH:
        return handoff.stage
    position = DETOURS[handoff.stage][1]
    if position != Stage.ACCEPTED:
        return position
    # It can end at any point, and must not be drawn as having got further than it did.
    states = {candidate.state for candidate in handoff.candidates}
    if handoff.recipient:
        return Stage.REPORTED_DONE
    if states - {Asked.NOT_YET, Asked.UNAVAILABLE}:
        return Stage.ACCEPTED
    return Stage.INVITED if handoff.stage == Stage.NEEDS_ARRANGEMENT else Stage.APPROVED
