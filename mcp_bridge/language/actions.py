"""The spoken actions, as the files in `interaction_models/actions/` declare them."""

from dataclasses import dataclass
from enum import StrEnum, auto

from mcp_bridge.language.compiled import FILES
from mcp_bridge.language.kinds import Kind


class Effect(StrEnum):
    """What an action's tool does."""

    NONE = auto()  # There is no tool.
    READ = auto()
    DRAFT = auto()  # It makes a proposal, which its author must approve on the page.
    WRITE = auto()


class Requirement(StrEnum):
    """Something that an action needs. The skill asks for it if the sentence lacks it."""

    PERSON = auto()
    TITLE = auto()
    TEXT = auto()
    MINUTES = auto()
    DAY_OR_TIME = auto()  # If a time is said, it names one instant or one whole day.
    READABLE_TIME = auto()  # If a time is said, it names at least a day or a range.
    DAY = auto()
    NEW_TIME = auto()  # A time to move a task to, or a number of minutes to move it by.


class Trait(StrEnum):
    """A way of reading that several actions share."""

    QUESTION = auto()  # Its rules are also tried on a statement that may have lost its "if".
    ADDRESSED = auto()  # It is sent to somebody, so "no, Eli" corrects `people` and not `about`.
    NEW_TASK = auto()  # {task} is a new title, with its time in `when` and not in `on`.
    MAY_REPEAT = auto()  # "All next week" makes a daily series.
    ABSENCE = auto()  # Its time is a span of days or hours, in `when`.
    DICTATED = auto()  # {text} is the speaker's own words, which can be anything.
    NAMES_CONTACTS = auto()  # A name in it may be a contact's as well as a member's.
    NO_TITLE = auto()  # It is a whole request without naming a task.
    ABOUT_A_DAY = auto()  # "And Friday?" asks it again for another day.
    ABOUT_WHOEVER_IS_NAMED = auto()  # A name anywhere in the sentence fills `about`.
    ANY_SUBJECT = auto()  # It counts even if it mentions music, a bank or a flight.
    MAY_BE_ASKED = auto()  # It writes although it is put as a question: "who can get Mia?"
    REPORTS_A_FACT = auto()  # It does not count after "I hope" or "maybe".
    NEGATIVE = auto()  # Its {task} may begin or end with "not".
    MAY_BE_A_QUESTION = auto()  # Its read-back could pass for the answer to a lost "if".
    MAY_HIDE_A_CRY = auto()  # A word of injury in it brings "Do you need help now?".


@dataclass(frozen=True)
class Action:
    tool: str | None  # The first tool that drafts, does or answers it.
    effect: Effect
    needs: frozenset[Requirement]
    traits: frozenset[Trait]
    names_a_task: bool  # One of its patterns has the slot {task}.

    @property
    def writes(self) -> bool:
        return self.effect in (Effect.DRAFT, Effect.WRITE)


ACTION_FILES = {kind: FILES[f"actions/{kind}"] for kind in Kind}
ACTIONS = {
    kind: Action(
        file["tool"],
        Effect(file["effect"]),
        frozenset(map(Requirement, file["needs"])),
        frozenset(map(Trait, file["traits"])),
        names_a_task="{task" in f"{file['rules']} {file['words']}",
    )
    for kind, file in ACTION_FILES.items()
}


def has_trait(kind: Kind, *traits: Trait) -> bool:
    """Return True if the action has any of the traits."""
    return not ACTIONS[kind].traits.isdisjoint(traits)
