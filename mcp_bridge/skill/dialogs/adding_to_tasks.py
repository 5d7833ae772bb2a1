"""Answers "add eggs to the shopping". A task holds no list, so this is a note or a message."""

from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill.dialogs import notes
from mcp_bridge.skill.finding import pick
from mcp_bridge.skill.lists import upcoming
from mcp_bridge.skill.replies import Reply, say
from mcp_bridge.skill.routing import answer, on
from mcp_bridge.skill.speech.phrases import quoted
from mcp_bridge.skill.speech.tasks import like, title_and_time
from mcp_bridge.skill.turn import Turn


@on(Kind.ADD_TO_TASK)
def add_to_task(turn: Turn, meaning: Meaning) -> Reply:
    task = pick(turn, meaning, upcoming(turn))
    if task is None:
        return say(
            f"I don't keep lists, and I can't find a task{like(meaning.title)}.",
            f"You can say {quoted(f'ask someone to get {meaning.text}')}.",
        )
    what = title_and_time(task, turn.now)
    if task.owner == turn.me:
        words = f"Add {meaning.text}"
        return notes.offer(turn, f"Note on {what}: {quoted(words)}.", words, task_id=task.id)
    words = f"Please add {meaning.text} to {what}."
    message = answer(turn, Meaning(Kind.TELL, people=(task.owner,), text=words))
    return message.with_opening(f"That is {task.owner}'s, so this goes as a message.")
