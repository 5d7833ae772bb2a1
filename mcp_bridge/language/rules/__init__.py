"""Every rule, in the order that they are tried. The first that fits wins."""

from mcp_bridge.language.rules import care, gist, handoffs, plans, questions

# Sentences whose shape can only be meant for us.
CLEAR = (
    *handoffs.GATE,
    *questions.ASKED,
    *care.CHECKING_IN,
    *plans.RUNNING_LATE,
    *handoffs.ANSWERING,
    *handoffs.COVERING,
    *gist.DECIDING,
    *handoffs.ASKING,
    *care.TELLING,
    *gist.PASSING_ON,
    *handoffs.REPORTING,
    *plans.CHANGING,
)

LOOSE = (
    *questions.ASKED_LOOSELY,
    *care.CHECKING_IN_LOOSELY,
    *plans.CHANGING_LOOSELY,
    *handoffs.REPORTING_LOOSELY,
    *handoffs.ASKING_LOOSELY,
)

LAST = gist.LAST
