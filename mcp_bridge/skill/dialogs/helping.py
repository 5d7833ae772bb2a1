"""Gives the code that reopens a helped set-up, and ends what a helper was allowed."""

from mcp_bridge.contract.helping import SetUpCode
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill.ready_sentences import or_a_call
from mcp_bridge.skill.replies import Reply, confirm, say
from mcp_bridge.skill.routing import call_tool, just_say, later, on, step
from mcp_bridge.skill.turn import Turn

NOBODY_ALLOWED = "Nobody is allowed to reopen your set-up."
NOT_BY_VOICE = "That can't be changed by voice, so it stays as it was."
BY_THE_OPERATOR = "To change it, the family can ask whoever runs Family Relay for a sign-in link."
UNCHANGED = "Okay, nothing has changed."


@on(Kind.CHANGE_SHARING)
def explain_changing_sharing(turn: Turn, meaning: Meaning) -> Reply:
    helper = turn.outline.by_voice.reopener
    if turn.memory.has_page:
        where = "You can do it on your Family Relay page."
        return say(NOT_BY_VOICE, where, page=turn.outline.approval_url)
    if helper is None:
        return or_a_call(turn, NOT_BY_VOICE, BY_THE_OPERATOR)
    how = f"{helper} can do it with you. When you're together, ask me for a set-up code."
    return or_a_call(turn, NOT_BY_VOICE, how, people=[helper])


@on(Kind.SET_UP_CODE)
def offer_code(turn: Turn, meaning: Meaning) -> Reply:
    helper = turn.outline.by_voice.reopener
    if helper is None:
        return say(NOBODY_ALLOWED, "" if turn.memory.has_page else BY_THE_OPERATOR)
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
