"""Answers "help", "stop", "say that again" and the like, when the skill has no question open."""

from mcp_bridge.common.wording import listed
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill import ready_sentences, visitors
from mcp_bridge.skill.dialogs.drafts import read_back_again
from mcp_bridge.skill.hearing import read_out
from mcp_bridge.skill.lists import members_in
from mcp_bridge.skill.replies import HEAR_MORE, Reply, farewell, listing, say
from mcp_bridge.skill.routing import later, on, run, step, yes_would_run
from mcp_bridge.skill.speech.conversation import GUIDANCE, TOO_LONG, WHAT_NEXT
from mcp_bridge.skill.speech.phrases import quoted
from mcp_bridge.skill.turn import Turn

NO_EMERGENCIES = "I'm not an emergency or medical service."
HELP = (
    "I keep track of who's doing what in your family. You can say: can someone get some milk; "
    "I can't come today; I'm running ten minutes late; check in for me; or, what's on today. "
    "Nothing goes to anyone until you approve it on your Family Relay page. "
    f"{NO_EMERGENCIES}"
)
HELP_WITH_NO_PAGE = (
    "You can say: check in; read my messages; who's coming today; or, remind me about my visits."
)
NOTHING_UNDONE = (
    "I haven't undone anything. To take back a request, tell Family Relay to withdraw it."
)
NOTHING_TO_REPEAT = "I have nothing to repeat. If you asked me something before, please ask again."
NOT_UNDERSTOOD = "Sorry, I didn't understand that."


@on(Kind.HELP)
def give_help(turn: Turn, meaning: Meaning) -> Reply:
    turn.emergency_number()  # This reads the household, if the session has not yet.
    if turn.memory.has_page:
        return Reply(HELP, WHAT_NEXT)
    own = [each.text for each in turn.outline.by_voice.sentences if each.kind.startswith("own_")]
    sentences = f" You can also send: {listed(map(quoted, own), 'or')}." if own else ""
    return Reply(f"{HELP_WITH_NO_PAGE}{sentences} {NO_EMERGENCIES}", WHAT_NEXT)


@on(Kind.STOP, Kind.CANCEL, Kind.NO)
def stop(turn: Turn, meaning: Meaning) -> Reply:
    # "Cancel that" must not pass for having taken back whatever was last done or spoken of.
    memory = turn.memory
    has_a_that = memory.acted_on_yes or memory.subject or not memory.question
    may_mean_undo = meaning.kind is Kind.CANCEL and has_a_that
    return farewell(NOTHING_UNDONE if may_mean_undo else "", "Goodbye.")


@on(Kind.THANKS)
def thanks(turn: Turn, meaning: Meaning) -> Reply:
    return farewell("You're welcome.")


@on(Kind.REPEAT)
def repeat_earlier_session(turn: Turn, meaning: Meaning) -> Reply:
    if reply := read_back_again(turn):
        return reply
    recent = turn.household.recent
    return say(recent.sentence) if recent else Reply(NOTHING_TO_REPEAT, WHAT_NEXT)


@on(Kind.MORE)
def more(turn: Turn, meaning: Meaning) -> Reply:
    if turn.interrupted and (turn.memory.question == HEAR_MORE or yes_would_run(turn, read_out)):
        return run(turn, turn.interrupted.yes)
    return listing("", turn.memory.more) if turn.memory.more else say("That's all there is.")


@on(Kind.TOO_LONG)
def too_long(turn: Turn, meaning: Meaning) -> Reply:
    return Reply(TOO_LONG, WHAT_NEXT)


@on(Kind.UNKNOWN, Kind.UNSURE)
def not_understood(turn: Turn, meaning: Meaning) -> Reply:
    # "The boiler's not working" has no other way to reach the family of somebody with no page.
    if meaning.kind is Kind.UNKNOWN and turn.said and visitors.is_the_member(turn):
        named = [] if turn.memory.has_page else sorted(members_in(turn, turn.said))
        offer = ready_sentences.or_a_call(turn, NOT_UNDERSTOOD, people=named)
        if offer.confirmation:
            return offer.or_instead(later(_guide, suggestion=meaning.suggestion))
    return _guide(turn, suggestion=meaning.suggestion).with_opening(NOT_UNDERSTOOD)


@step
def _guide(turn: Turn, *, suggestion: str | None) -> Reply:
    if not suggestion:
        return Reply("", GUIDANCE)
    return Reply("", f"Did you mean something like {quoted(suggestion)}?", suggestion=suggestion)
