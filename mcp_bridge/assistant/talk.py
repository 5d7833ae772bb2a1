"""Lets the model answer on /talk. The skill answers whatever the model should not or cannot."""

import unicodedata
from dataclasses import dataclass, replace
from zoneinfo import ZoneInfo

from ask_sdk_core.skill import CustomSkill

from mcp_bridge.alexa.simulator.dialog import SILENCE, Endpoint, take_turn
from mcp_bridge.alexa.simulator.endpoints import direct
from mcp_bridge.alexa.simulator.envelopes import Speaker
from mcp_bridge.alexa.simulator.reply import EchoReply
from mcp_bridge.alexa.simulator.responses import CONFIRM
from mcp_bridge.assistant.held_calls import read_back
from mcp_bridge.assistant.loop import ModelTurn
from mcp_bridge.assistant.model import Json, LanguageModel
from mcp_bridge.common.mcp_client import CallFailed, KeptClient
from mcp_bridge.common.settings import Settings
from mcp_bridge.contract.household import HouseholdView
from mcp_bridge.language.answers import answer
from mcp_bridge.language.distress import distress
from mcp_bridge.language.meaning import Context, Kind
from mcp_bridge.language.names import KnownPerson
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

    def __call__(self, token: str, text: str, state: Json) -> EchoReply:
        text = " ".join(text.split())
        matcher_asked = state.get("matcher", {}).get("question")
        # A cry for help waits for no model, and a yes belongs to whoever asked the question.
        is_sentence = 0 < len(text) <= LONGEST_SENTENCE and text.lower() != SILENCE
        if matcher_asked or not is_sentence or distress(text):
            return self._ask_skill(token, text, state)
        history = [*state.get("history", []), {"role": "user", "content": text}]
        turn = ModelTurn(self.client, token, history)
        # Only a plain yes makes the held writes. After any other sentence they are gone.
        kind = answer(text) if state.get("held") else None
        if kind is Kind.YES:
            turn.make_held_calls(state["held"])
            return _reply(turn)
        if kind in (Kind.NO, Kind.CANCEL, Kind.STOP):
            turn.finish(_NOTHING)
            return _reply(turn)
        try:
            brief = self.client.call(token, "get_household", {"brief": True})
        except CallFailed:
            return self._ask_skill(token, text, state)
        if brief.is_error:
            return self._ask_skill(token, text, state)

        household = HouseholdView.model_validate(brief.data)
        if _may_need_help(text, household):
            return self._ask_skill(token, text, state)
        turn.ask_model(self.model, household)
        if turn.failure and not turn.changes:  # Or the matcher might make a change twice.
            why = f"The language model {turn.failure}, so the sentence matcher answers."
            reply = self._ask_skill(token, text, state, why)
            return replace(reply, calls=[*turn.calls, *reply.calls])
        if turn.held:
            zone = ZoneInfo(household.time_zone)
            turn.changes.append(read_back(turn.held, self.client, token, zone))
        return _reply(turn)

    def _ask_skill(self, token: str, text: str, state: Json, why: str = "") -> EchoReply:
        speaker = Speaker("assistant", token, "en-US")
        reply = take_turn(self.skill, speaker, text, state.get("matcher", {}))
        speech = f"{why} {reply.speech}".strip()
        kept = {"history": state.get("history", []), "question": reply.state.get("question")}
        return replace(reply, speech=speech, state=kept | {"matcher": reply.state})


def create_assistant(
    settings: Settings, db: Database, client: KeptClient, skill: CustomSkill
) -> Assistant | None:
    """Return the assistant, or None if the operator has set no model."""
    if not settings.model_url:
        return None
    return Assistant(LanguageModel(settings, db), client, direct(skill))


def _may_need_help(text: str, household: HouseholdView) -> bool:
    """Return True for a faint sign of distress, which shows only in the sentence's full reading."""
    people = tuple(
        KnownPerson(member.name, tuple(member.nicknames)) for member in household.members
    )
    return read(text, Context(household.now, people)).kind is Kind.CONCERN


def _reply(turn: ModelTurn) -> EchoReply:
    """Return the model's words and then the server's, so that a false claim never stands alone."""
    # With no brackets of its own, the model cannot pass its words off as the server's.
    words = " ".join(unicodedata.normalize("NFKC", turn.text).translate(_NO_BRACKETS).split())
    if turn.failure:
        words = f"The language model {turn.failure}."
    speech = f"{words} (Family Relay: {' '.join(turn.changes) or _NOTHING})".lstrip()
    waiting = {"held": turn.held, "question": {"type": CONFIRM}} if turn.held else {}
    return EchoReply(speech, turn.calls, {"history": turn.history, **waiting}, BY_MODEL)
