"""Asks for the person, task, time, length or words that a sentence left out or left unclear."""

from mcp_bridge.language.meaning import Meaning, Need
from mcp_bridge.skill.replies import Reply, ask_for
from mcp_bridge.skill.speech import missing as words
from mcp_bridge.skill.turn import Turn


def ask_for_missing(turn: Turn, meaning: Meaning, need: Need) -> Reply:
    trouble = ""
    match need:
        case Need.PERSON:
            others = [m.name for m in turn.outline.members if m.name != turn.me]
            trouble, question = words.which_person(meaning, others)
        case Need.TIME:
            trouble, question = words.which_time(meaning, turn.now.date())
        case Need.TITLE:
            question = words.which_task(meaning)
        case Need.MINUTES:
            question = words.how_long(meaning)
        case Need.TEXT:
            question = words.which_words(meaning)
    return ask_for(need, meaning, question, after=trouble)
