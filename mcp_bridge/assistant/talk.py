"""The model as an option on /talk, with the sentence matcher behind it."""

import unicodedata
from dataclasses import dataclass, replace

from ask_sdk_core.skill import CustomSkill

from mcp_bridge.assistant.loop import Outcome, converse
from mcp_bridge.assistant.model import Json, LanguageModel, is_set
from mcp_bridge.contract.household import HouseholdView
from mcp_bridge.language.distress import distress
from mcp_bridge.language.meaning import Context, Kind
from mcp_bridge.language.names import Person
from mcp_bridge.language.reading import read
from mcp_bridge.mcp_client import CallFailed, KeptClient
from mcp_bridge.settings import Settings
from mcp_bridge.simulator.dialog import LONGEST_SENTENCE, Endpoint, take_turn
from mcp_bridge.simulator.endpoints import direct
from mcp_bridge.simulator.envelopes import Speaker
from mcp_bridge.simulator.reply import Reply
from mcp_bridge.storage import Database

BY_MODEL = "Language model"

_NO_BRACKETS = str.maketrans("()[]{}", " " * 6)


@dataclass(frozen=True)
class Assistant:
    model: LanguageModel
    client: KeptClient
    skill: Endpoint

    def __call__(self, token: str, text: str, state: Json) -> Reply:
        text = " ".join(text.split())
        matcher_asked = state.get("matcher", {}).get("question")
        # A cry for help waits for no model, and a yes belongs to whoever asked the question.
        if matcher_asked or not 0 < len(text) <= LONGEST_SENTENCE or distress(text):
            return self._matcher(token, text, state, "")
        try:
            brief = self.client.call(token, "get_household", {"brief": True})
        except CallFailed:
            return self._matcher(token, text, state, "")
        if brief.is_error:
            return self._matcher(token, text, state, "")

        household = HouseholdView.model_validate(brief.data)
        if _may_need_help(text, household):
            return self._matcher(token, text, state, "")
        history = state.get("history", [])
        outcome = converse(self.model, self.client, token, household, text, history)
        if outcome.failure and not outcome.changes:  # Or the matcher might make a change twice.
            why = f"The language model {outcome.failure}, so the sentence matcher answers."
            reply = self._matcher(token, text, state, why)
            return replace(reply, calls=[*outcome.calls, *reply.calls])
        return Reply(_speech(outcome), outcome.calls, {"history": outcome.history}, BY_MODEL)

    def _matcher(self, token: str, text: str, state: Json, why: str) -> Reply:
        speaker = Speaker("assistant", token, "en-US")
        reply = take_turn(self.skill, speaker, text, state.get("matcher", {}))
        speech = f"{why} {reply.speech}".strip()
        return replace(reply, speech=speech, state={**state, "matcher": reply.state})


def create_assistant(
    settings: Settings, db: Database, client: KeptClient, skill: CustomSkill
) -> Assistant | None:
    """None unless the operator has set a model."""
    if not is_set(settings):
        return None
    return Assistant(LanguageModel(settings, db), client, direct(skill))


def _may_need_help(text: str, household: HouseholdView) -> bool:
    """The fainter signs, which show only once the whole sentence has been read."""
    people = tuple(Person(member.name, tuple(member.nicknames)) for member in household.members)
    return read(text, Context(household.now, people)).kind is Kind.CONCERN


def _speech(outcome: Outcome) -> str:
    """The model's words, and then the server's, so that a false claim never stands alone."""
    # With no brackets of its own, the model cannot pass its words off as the server's.
    words = unicodedata.normalize("NFKC", outcome.text).translate(_NO_BRACKETS)
    said = f"The language model {outcome.failure}." if outcome.failure else " ".join(words.split())
    return f"{said} (Family Relay: {' '.join(outcome.changes) or 'Nothing was changed or sent.'})"
