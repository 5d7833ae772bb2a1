"""Setting up a rota."""

from mcp_bridge.common.wording import listed
from mcp_bridge.contract.rotas import RotaDraft
from mcp_bridge.language.meaning import Kind, Meaning, Need
from mcp_bridge.skill import task_times
from mcp_bridge.skill.dialogs.putting_up import confirm_draft
from mcp_bridge.skill.missing import ask_for_missing
from mcp_bridge.skill.replies import Reply, ask_for
from mcp_bridge.skill.routing import on
from mcp_bridge.skill.speech.phrases import quoted
from mcp_bridge.skill.speech.tasks import schedule
from mcp_bridge.skill.turn import Turn


@on(Kind.ROTA, may_lack_a_time=True)
def rota(turn: Turn, meaning: Meaning) -> Reply:
    if not (meaning.when and meaning.when.every):
        return ask_for(Need.TIME, meaning, "How often is it done? For example, every Tuesday.")
    if task_times.lacks_a_time(meaning):
        return ask_for_missing(turn, meaning, Need.TIME)
    people = [*meaning.people, *([turn.me] if meaning.text else [])]
    details = task_times.new_task_arguments(meaning, turn.today)
    draft = turn.write("propose_rota", RotaDraft, recipients=people, **details)
    first, repeat = draft.turns[0], details["repeat"]
    names = ["you" if each.name == turn.me else each.name for each in draft.turns]
    when = schedule(first.start or first.day, repeat, turn.now)
    return confirm_draft(
        draft.proposal_id,
        f"A rota for {listed(names)}: {quoted(draft.title)}{when}.",
        f"It's a {repeat.every} each, beginning with {names[0]}.",
        "It replaces your own repeat." if draft.replaces_own else "",
    )
