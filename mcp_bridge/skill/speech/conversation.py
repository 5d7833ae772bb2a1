"""Sentences about the conversation itself: prompts, not understanding, and failures."""

ANYTHING_ELSE = "Anything else?"
IS_THAT_RIGHT = "Is that right?"
SHALL_I_GO_AHEAD = "Shall I go ahead?"
WHAT_NEXT = "What would you like to do?"
GUIDANCE = f"You can ask someone to do something, check in, or ask what's on today. {WHAT_NEXT}"
HELP_WITH_READ_BACK = "Say yes if I have this right, no to drop it, or say what to change."
HELP_WITH_QUESTION = "I need one more detail. You can also say cancel."
CANNOT_APPROVE = "I can't approve anything. Only you can, on your Family Relay page."

YES_OR_NO = "I need a yes or a no."
NOT_CAUGHT = "Sorry, I didn't catch that."
GIVING_UP = "Sorry, I'm still not getting it, so I'll leave it there. You can also use your page."
TOO_LONG = "That's too long for me, so I've done nothing with it. Try one short sentence."
DROPPED = "Okay, I've dropped that."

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
