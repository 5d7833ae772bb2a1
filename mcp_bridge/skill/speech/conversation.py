"""The conversation itself: greeting, help, not understanding, and things going wrong."""

from mcp_bridge.common.wording import counted
from mcp_bridge.skill.speech.phrases import quoted

ANYTHING_ELSE = "Anything else?"
HEAR_MORE = "Do you want to hear more?"
IS_THAT_RIGHT = "Is that right?"
UNTIL_WHEN = "Until which day?"
WHAT_NEXT = "What would you like to do?"
GUIDANCE = f"You can ask someone to do something, check in, or ask what's on today. {WHAT_NEXT}"
HELP = (
    "I keep track of who's doing what in your family. You can say: can someone get some milk; "
    "I can't come today; I'm running ten minutes late; check in for me; or, what's on today. "
    "Nothing goes to anyone until you approve it on your Family Relay page. "
    "I'm not an emergency or medical service."
)
HELP_WITH_READ_BACK = "Say yes if I have this right, no to drop it, or say what to change."
HELP_WITH_QUESTION = "I need one more detail. You can also say cancel."

YES_OR_NO = "I need a yes or a no."
NOT_CAUGHT = "Sorry, I didn't catch that."
NOT_UNDERSTOOD = "Sorry, I didn't understand that."
GIVING_UP = "Sorry, I'm still not getting it, so I'll leave it there. You can also use your page."
TOO_LONG = "That's too long for me, so I've done nothing with it. Try one short sentence."
NO_QUESTION_OPEN = "I wasn't waiting for a yes, so I've done nothing."
NOTHING_TO_REPEAT = "I have nothing to repeat. If you asked me something before, please ask again."
NOTHING_MORE = "That's all there is."
NOTHING_TO_CORRECT = "I'm not sure what you want to change. Please say the whole thing again."
ONE_AT_A_TIME = "One thing at a time."
GO_ON_TO_THAT = "Shall I go on to that?"
DROPPED = "Okay, I've dropped that."
NOTHING_UNDONE = (
    "I haven't undone anything. To take back a request, tell Family Relay to withdraw it."
)
GOODBYE = "Goodbye."
WELCOME = "You're welcome."
CUT_SHORT = "The rest is on your page."

UNLINKED = (
    "I'm not linked to your Family Relay account yet, or the link has ended. "
    "Open the Alexa app and choose Link Account."
)
RATE_LIMITED = "That's too many requests at once, so I haven't done this one. Try in a minute."
UNREACHABLE = "I can't reach Family Relay just now, so nothing has changed. Please try again soon."
SLOW_READ = "Family Relay is taking too long to answer. Nothing has changed. Please try again soon."
SLOW_WRITE = (
    "That's taking longer than usual and is still under way, so I can't say yet whether it "
    "worked. Check your Family Relay page before you try again."
)
BROKEN_READ = "Something went wrong on my side. Nothing has changed. Please try again soon."
BROKEN_WRITE = (
    "Something went wrong on my side, and I can't tell whether that worked. "
    "Check your Family Relay page before you try again."
)


def hello(name: str, may_be_someone_else: bool) -> str:
    return f"This is Family Relay, acting as {name}." if may_be_someone_else else f"Hello, {name}."


def acting_as(name: str, read_back: str) -> str:
    return f"As {name}: {read_back}"


def did_you_mean(suggestion: str) -> str:
    return f"Did you mean something like {quoted(suggestion)}?"


def say_it_your_way(suggestion: str) -> str:
    return f"Then say it like this, with your own details: {quoted(suggestion)}."


def you_also_said(words: str) -> str:
    return f"You also said {quoted(words.rstrip('.'))}."


def left_undone(words: str) -> str:
    return f"{you_also_said(words)} I've done nothing about that."


def rest_on_page(number: int) -> str:
    return f"Your page has {counted(number, 'other')}."
