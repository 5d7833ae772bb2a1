"""Every rule, in the order that they are tried. The first that fits wins."""

from mcp_bridge.language.rules import asking, care, gist, handoffs, plans, questions
from mcp_bridge.language.rules.rule import Rule

# Sentences that can only be meant for us.
CLEAR: tuple[Rule, ...] = (
    *handoffs.GATE,
    *questions.ASKED,
    *care.CHECKING_IN,
    *plans.RUNNING_LATE,
    *handoffs.ANSWERING,
    *asking.COVERING,
    *gist.DECIDING,
    *asking.ASKING,
    *care.TELLING,
    *care.PASSING_ON,
    *handoffs.REPORTING,
    *plans.CHANGING,
)

# Shapes that other talk has too, so they count only in a sentence about no other business.
LOOSE: tuple[Rule, ...] = (
    *questions.ASKED_LOOSELY,
    *care.CHECKING_IN_LOOSELY,
    *plans.CHANGING_LOOSELY,
    *handoffs.REPORTING_LOOSELY,
    *asking.ASKING_LOOSELY,
)

# The widest, which are tried on the whole sentence and never on a later clause.
LAST: tuple[Rule, ...] = (
    *asking.ASKING_LAST,
    *gist.LAST,
    *care.CHECKING_IN_LAST,
    *plans.CHANGING_LAST,
    *questions.ASKED_LAST,
)
