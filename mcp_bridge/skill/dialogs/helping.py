"""Gives the code that reopens a helped set-up, and ends what a helper was allowed."""

from mcp_bridge.contract.helping import SetUpCode
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill.replies import Reply, confirm, say
from mcp_bridge.skill.routing import call_tool, just_say, later, on, step
from mcp_bridge.skill.turn import Turn

NOBODY_ALLOWED = "Nobody is allowed to reopen your set-up."
UNCHANGED = "Okay, nothing has changed."


@on(Kind.SET_UP_CODE)
def offer_code(turn: Turn, meaning: Meaning) -> Reply:
    helper = turn.outline.by_voice.reopener
    if helper is None:
        how = "To change it, the family can ask whoever runs Family Relay for a sign-in link."
        return say(NOBODY_ALLOWED, how if not turn.memory.has_page else "")
    return confirm(
        f"A code lets {helper} change what you share, for one hour. Never give it over the phone.",
        question=f"Is {helper} with you now, and do you want that?",
        yes=later(_say_code),
        no=just_say("Okay, I haven't made a code."),
    )


@step
def _say_code(turn: Turn) -> Reply:
    given = turn.write("give_set_up_code", SetUpCode)
    digits = ", ".join(given.code)
    return say(f"The code is {digits}. Again: {digits}.", given.sentence)


@on(Kind.END_SET_UP_HELP)
def end_set_up_help(turn: Turn, meaning: Meaning) -> Reply:
    if any(each.name == meaning.person and each.role == "helper" for each in turn.outline.members):
        return hide_tasks(turn, meaning)  # "I don't want Elena's help any more."
    helper = turn.outline.by_voice.reopener
    if helper is None:
        return say(NOBODY_ALLOWED)
    if meaning.person not in (None, helper):
        return say(f"Only {helper} is allowed to reopen your set-up, so nothing has changed.")
    return confirm(
        f"Stop {helper} reopening your set-up. You can't allow it again by voice.",
        yes=call_tool("end_set_up_help"),
        no=just_say(UNCHANGED),
    )


@on(Kind.HIDE_TASKS)
def hide_tasks(turn: Turn, meaning: Meaning) -> Reply:
    return confirm(
        f"Stop {meaning.person or 'paid helpers'} seeing and reporting any of your tasks.",
        yes=call_tool("hide_tasks", helper=meaning.person),
        no=just_say(UNCHANGED),
    )
