"""The model as an option on /talk, with the sentence matcher behind it."""

import unicodedata
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from ask_sdk_core.skill import CustomSkill

from mcp_bridge.alexa.simulator.dialog import SILENCE, Endpoint, take_turn
from mcp_bridge.alexa.simulator.endpoints import direct
from mcp_bridge.alexa.simulator.envelopes import Speaker
from mcp_bridge.alexa.simulator.reply import Reply
from mcp_bridge.alexa.simulator.responses import CONFIRM
from mcp_bridge.assistant.holding import Held, read_back
from mcp_bridge.assistant.loop import Outcome, carry_out, converse
from mcp_bridge.assistant.model import Json, LanguageModel, is_set
from mcp_bridge.common.mcp_client import CallFailed, KeptClient
from mcp_bridge.common.settings import Settings
from mcp_bridge.contract.household import HouseholdView
from mcp_bridge.language.answers import answer
from mcp_bridge.language.distress import distress
from mcp_bridge.language.meaning import Context, Kind
from mcp_bridge.language.names import Person
from mcp_bridge.language.phrase import LONGEST_SENTENCE
from mcp_bridge.language.reading import read
from mcp_bridge.storage import Database

BY_MODEL = "Language model"

_NOTHING = "Nothing was changed or sent."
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
        is_sentence = 0 < len(text) <= LONGEST_SENTENCE and text.lower() != SILENCE
        if matcher_asked or not is_sentence or distress(text):
            return self._matcher(token, text, state)
        history = state.get("history", [])
        if state.get("held") and (reply := self._settle(token, text, state["held"], history)):
            return reply
        try:
            brief = self.client.call(token, "get_household", {"brief": True})
        except CallFailed:
            return self._matcher(token, text, state)
        if brief.is_error:
            return self._matcher(token, text, state)

        household = HouseholdView.model_validate(brief.data)
        if _may_need_help(text, household):
            return self._matcher(token, text, state)
        outcome = converse(self.model, self.client, token, household, text, history)
        if outcome.failure and not outcome.changes:  # Or the matcher might make a change twice.
            why = f"The language model {outcome.failure}, so the sentence matcher answers."
            reply = self._matcher(token, text, state, why)
            return replace(reply, calls=[*outcome.calls, *reply.calls])
        state, account = {"history": outcome.history}, outcome.changes
        if outcome.held:
            state |= {"held": outcome.held, "question": {"type": CONFIRM}}
            zone = ZoneInfo(household.time_zone)
            account = [*account, read_back(outcome.held, self.client, token, zone)]
        return Reply(_speech(_words_of(outcome), account), outcome.calls, state, BY_MODEL)

    def _settle(self, token: str, text: str, held: list[Held], history: list[Json]) -> Reply | None:
        """Only a plain yes makes the held writes. After any other sentence they are gone."""
        kind = answer(text)
        if kind is Kind.YES:
            done = carry_out(self.client, token, held, text, history)
            return Reply(_speech("", done.changes), done.calls, {"history": done.history}, BY_MODEL)
        if kind in (Kind.NO, Kind.CANCEL, Kind.STOP):
            refusal = [
                {"role": "user", "content": text},
                {"role": "assistant", "content": _NOTHING},
            ]
            return Reply(_speech("", []), [], {"history": [*history, *refusal]}, BY_MODEL)
        return None

    def _matcher(self, token: str, text: str, state: Json, why: str = "") -> Reply:
        speaker = Speaker("assistant", token, "en-US")
        reply = take_turn(self.skill, speaker, text, state.get("matcher", {}))
        speech = f"{why} {reply.speech}".strip()
        kept = {"history": state.get("history", []), "question": reply.state.get("question")}
        return replace(reply, speech=speech, state=kept | {"matcher": reply.state})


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


def _words_of(outcome: Outcome) -> str:
    # With no brackets of its own, the model cannot pass its words off as the server's.
    words = unicodedata.normalize("NFKC", outcome.text).translate(_NO_BRACKETS)
    return f"The language model {outcome.failure}." if outcome.failure else " ".join(words.split())


def _speech(words: str, account: list[str]) -> str:
    """The model's words, and then the server's, so that a false claim never stands alone."""
    return f"{words} (Family Relay: {' '.join(account) or _NOTHING})".lstrip()
