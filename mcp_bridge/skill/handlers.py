"""Joins the conversation to ask-sdk: handlers for speech, the end of a session, and faults."""

import logging
import traceback
from typing import Any

from ask_sdk_core.dispatch_components import AbstractExceptionHandler, AbstractRequestHandler
from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_core.response_helper import ResponseFactory
from ask_sdk_core.skill import CustomSkill
from ask_sdk_core.skill_builder import SkillBuilder
from ask_sdk_model import (
    Intent,
    IntentRequest,
    LaunchRequest,
    Response,
    SessionEndedReason,
    SessionEndedRequest,
)

from mcp_bridge.common.mcp_client import (
    CallFailed,
    KeptClient,
    RateLimited,
    TooSlow,
    Unauthorised,
    Unreachable,
)
from mcp_bridge.skill import device, ending, routing
from mcp_bridge.skill.bridge import Bridge, Refused, calls_of
from mcp_bridge.skill.conversation import take_turn
from mcp_bridge.skill.dialogs.approvals import greet
from mcp_bridge.skill.lost_words import with_a_way_to_help
from mcp_bridge.skill.memory import Heard, Memory
from mcp_bridge.skill.postponing import with_the_postponed
from mcp_bridge.skill.replies import Reply, farewell, say
from mcp_bridge.skill.responding import recall, respond
from mcp_bridge.skill.speech import conversation as words
from mcp_bridge.skill.speech.emergency import number_to_dial
from mcp_bridge.skill.ssml import to_ssml
from mcp_bridge.skill.turn import Turn

logger = logging.getLogger(__name__)

_CONFIRMED = {"CONFIRMED": True, "DENIED": False}


def build_skill(client: KeptClient) -> CustomSkill:
    routing.load_dialogs()
    builder = SkillBuilder()
    builder.add_request_handler(_Speaking(client))
    builder.add_request_handler(_Ending(client))
    builder.add_exception_handler(_Apologising())
    device.install(builder, calls_of)
    return builder.create()


class _Speaking(AbstractRequestHandler):
    def __init__(self, client: KeptClient) -> None:
        self._client = client

    def can_handle(self, handler_input: HandlerInput) -> bool:
        return isinstance(handler_input.request_envelope.request, LaunchRequest | IntentRequest)

    def handle(self, handler_input: HandlerInput) -> Response:
        request: Any = handler_input.request_envelope.request
        memory, account = recall(handler_input), _whose_account(handler_input)
        if memory.account != account:  # One person's yes must not answer another's read-back.
            memory = _for_another_voice(memory, account)
        turn = _begin(self._client, handler_input, memory, device.access_token(handler_input))
        try:
            reply = take_turn(turn, turn.heard, _confirmed(request)) if turn.heard else greet(turn)
        except Refused as refusal:
            reply = say(refusal.sentence)
        except Unauthorised:
            device.offer_linking(handler_input.response_builder)
            reply = _trouble(words.UNLINKED, memory, turn.locale)
        except CallFailed as failure:
            logger.warning("%s", failure)
            reply = _trouble(_explain(failure, wrote=turn.bridge.writes > 0), memory, turn.locale)
        else:
            if not reply.question:  # Alexa sends no word of an ending that the skill chose.
                ending.discard_drafts(turn)
        return respond(handler_input, turn, with_the_postponed(turn, reply))


class _Ending(AbstractRequestHandler):
    """The end of a session, to which Alexa allows no speech."""

    def __init__(self, client: KeptClient) -> None:
        self._client = client

    def can_handle(self, handler_input: HandlerInput) -> bool:
        return isinstance(handler_input.request_envelope.request, SessionEndedRequest)

    def handle(self, handler_input: HandlerInput) -> Response:
        request: Any = handler_input.request_envelope.request
        # Silence is nobody's voice, so the session still belongs to whoever was asked.
        memory = recall(handler_input)
        token = memory.guest_token or device.access_token(handler_input)
        turn = _begin(self._client, handler_input, memory, token)
        try:
            left = request.reason is SessionEndedReason.USER_INITIATED
            ending.session_ended(turn, by_the_speaker=left)
        except (CallFailed, Refused) as failure:
            logger.error("An unanswered offer of help could not be reported. %s", failure)
        return handler_input.response_builder.response


class _Apologising(AbstractExceptionHandler):
    def can_handle(self, handler_input: HandlerInput, exception: Exception) -> bool:
        return True

    def handle(self, handler_input: HandlerInput, exception: Exception) -> Response:
        # The exception's own message may quote what somebody said.
        where = "".join(traceback.format_tb(exception.__traceback__))
        logger.error("A turn failed with %s\n%s", type(exception).__name__, where)
        request: Any = handler_input.request_envelope.request
        if isinstance(request, SessionEndedRequest):
            return ResponseFactory().response
        wrote = any("idempotency_key" in call.arguments for call in calls_of(handler_input))
        apology = words.BROKEN_WRITE if wrote else words.BROKEN_READ
        reply = _trouble(apology, recall(handler_input), request.locale or "")
        return ResponseFactory().speak(to_ssml(reply.text)).set_should_end_session(True).response


def _begin(
    client: KeptClient, handler_input: HandlerInput, memory: Memory, token: str | None
) -> Turn:
    request: Any = handler_input.request_envelope.request
    return Turn(
        Bridge(client, token, request.request_id, calls_of(handler_input)),
        memory,
        _heard(request.intent) if isinstance(request, IntentRequest) and request.intent else None,
        request.locale or "",
        device.may_be_someone_else(handler_input),
        lambda: device.time_zone(handler_input),
    )


def _trouble(sentence: str, memory: Memory, locale: str) -> Reply:
    """End the session on a failure, which may have kept a cry for help from being read."""
    return with_a_way_to_help(farewell(sentence), number_to_dial(memory.emergency_number, locale))


def _whose_account(handler_input: HandlerInput) -> str:
    """The recognised person, if they linked an account of their own. Empty is the Echo's."""
    envelope: Any = handler_input.request_envelope
    return (
        ""
        if device.may_be_someone_else(handler_input)
        else envelope.context.system.person.person_id
    )


def _for_another_voice(memory: Memory, account: str) -> Memory:
    """Forgets everything but "Do you need help now?", which anybody in the room may answer."""
    if memory.confirmation and memory.confirmation.unsure:
        return memory.model_copy(update={"account": account, "member": "", "saved_meaning": None})
    return Memory(account=account, drafts=memory.drafts)


def _explain(failure: CallFailed, *, wrote: bool) -> str:
    if isinstance(failure, Unreachable):
        return words.UNREACHABLE
    if isinstance(failure, RateLimited):
        return words.RATE_LIMITED
    if isinstance(failure, TooSlow):
        return words.SLOW_WRITE if wrote else words.SLOW_READ
    return words.BROKEN_WRITE if wrote else words.BROKEN_READ


def _confirmed(request: Any) -> bool | None:
    status = request.intent.confirmation_status
    return _CONFIRMED.get(status.value) if status else None


def _heard(intent: Intent) -> Heard:
    slots = {name: slot.value for name, slot in (intent.slots or {}).items()}
    return Heard(name=intent.name or "", slots=slots)
