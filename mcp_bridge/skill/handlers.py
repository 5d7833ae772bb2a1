"""Joins the conversation to ask-sdk, with handlers for speech, the end of a session and faults."""

import logging
import traceback
from typing import Any, cast

from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_core.response_helper import ResponseFactory
from ask_sdk_core.skill import CustomSkill
from ask_sdk_core.skill_builder import SkillBuilder
from ask_sdk_model import IntentRequest, Response, SessionEndedReason, SessionEndedRequest
from ask_sdk_model.interfaces.connections import ConnectionsResponse
from ask_sdk_model.interfaces.messaging import MessageReceivedRequest
from ask_sdk_model.ui import LinkAccountCard

from mcp_bridge.common import mcp_client
from mcp_bridge.common.discovery import modules_in
from mcp_bridge.common.mcp_client import CallFailed, KeptClient
from mcp_bridge.language.meaning import Kind, Meaning
from mcp_bridge.skill import hearing, no_page, reminding, routing, visitors
from mcp_bridge.skill.bridge import ToolCall, ToolRefused
from mcp_bridge.skill.conversation import offer_postponed_request, take_turn
from mcp_bridge.skill.device.reminders import api_for
from mcp_bridge.skill.device.request import (
    access_token,
    guest_token,
    recognised_person_id,
    session_of,
    unlinked_voice,
)
from mcp_bridge.skill.device.zone import time_zone
from mcp_bridge.skill.memory import HeardIntent, Memory
from mcp_bridge.skill.replies import EarlyReply, Reply, farewell, say
from mcp_bridge.skill.responding import respond
from mcp_bridge.skill.speech import conversation as words
from mcp_bridge.skill.speech.emergency import how_to_get_help, number_to_dial
from mcp_bridge.skill.ssml import to_ssml
from mcp_bridge.skill.turn import Turn

logger = logging.getLogger(__name__)

_CONFIRMED = {"CONFIRMED": True, "DENIED": False}


def build_skill(client: KeptClient) -> CustomSkill:
    """Return the skill. `device.envelope` says which types of request reach it."""

    def handle(handler_input: HandlerInput) -> Response:
        request = handler_input.request_envelope.request
        if isinstance(request, MessageReceivedRequest):
            return _remove_stale_reminders(client, handler_input)
        handler = _end_session if isinstance(request, SessionEndedRequest) else _speak
        return handler(client, handler_input, request)

    modules_in("mcp_bridge.skill.dialogs")  # Importing a dialog registers it.
    builder = SkillBuilder()
    builder.request_handler(lambda handler_input: True)(handle)
    builder.exception_handler(lambda handler_input, error: True)(_apologise)
    return builder.create()


def _speak(client: KeptClient, handler_input: HandlerInput, request: Any) -> Response:
    memory, account = Memory.load(session_of(handler_input)), recognised_person_id(handler_input)
    voice = unlinked_voice(handler_input)
    # One person's yes must not answer another's read-back.
    if memory.account != account or (voice and memory.voice not in ("", voice)):
        memory = _memory_for_another_voice(memory, account)
    memory.voice = voice or memory.voice  # Alexa often fails to place a short answer.
    turn = _new_turn(client, handler_input, memory, access_token(handler_input))
    try:
        if turn.heard:
            reply = take_turn(turn, turn.heard, _is_confirmed(request))
        elif isinstance(request, ConnectionsResponse):
            status = str((request.payload or {}).get("status"))
            reply = reminding.after_permission(turn, status, request.token)
        else:
            reply = visitors.answer(turn, Meaning(Kind.HELLO), routing.answer)
    except EarlyReply as early:  # It came from a step, and not from a dialog.
        reply = early.reply
    except ToolRefused as refusal:
        reply = say(refusal.sentence)
    except mcp_client.Unauthorised:
        handler_input.response_builder.set_card(LinkAccountCard())
        reply = _end_on_failure(words.UNLINKED, memory, turn.locale)
    except CallFailed as failure:
        logger.warning("%s", failure)
        reply = _end_on_failure(_explain(failure, wrote=turn.writes > 0), memory, turn.locale)
    else:
        reply = _finish(turn, reply)
        if not reply.question:  # Alexa sends no word of an ending that the skill chose.
            _discard_unanswered_drafts(turn)
        return respond(handler_input, turn, reply)
    reply = offer_postponed_request(turn, no_page.reworded(turn, reply))
    return respond(handler_input, turn, reply)


def _finish(turn: Turn, reply: Reply) -> Reply:
    """Add what follows any dialog. A failure here must not cost the speaker their answer."""
    if not visitors.is_the_member(turn):
        return no_page.reworded(turn, reply)
    for addition in (
        no_page.offer_a_call,
        reminding.mention_stale,
        reminding.offer_for_new_task,
        offer_postponed_request,
        hearing.bring_up_unheard,
    ):
        try:
            reply = addition(turn, reply)
        except (CallFailed, ToolRefused) as failure:
            logger.warning("%s was left out of an answer. %s", addition.__name__, failure)
    return no_page.reworded(turn, reply)


def _remove_stale_reminders(client: KeptClient, handler_input: HandlerInput) -> Response:
    """Act on the server's message, which comes with no session and nobody listening."""
    turn = _new_turn(client, handler_input, Memory(), access_token(handler_input))
    try:
        reminding.remove_stale(turn, said=False)
    except (CallFailed, ToolRefused) as failure:
        logger.warning("Stale reminders are left for a person to remove. %s", failure)
    return handler_input.response_builder.response


def _end_session(client: KeptClient, handler_input: HandlerInput, request: Any) -> Response:
    """Clear up after silence, a fault or "exit" has closed the session. Nothing can be said."""
    # Silence is nobody's voice, so the session still belongs to whoever was asked.
    memory = Memory.load(session_of(handler_input))
    token = memory.guest_token or access_token(handler_input)
    turn = _new_turn(client, handler_input, memory, token)
    on_silence = memory.confirmation.unanswered if memory.confirmation else None
    try:
        if on_silence and request.reason is not SessionEndedReason.USER_INITIATED:
            routing.run(turn, on_silence)
        _discard_unanswered_drafts(turn)
    except (CallFailed, ToolRefused) as failure:
        logger.error("An unanswered offer of help could not be reported. %s", failure)
    return handler_input.response_builder.response


def _apologise(handler_input: HandlerInput, error: Exception) -> Response:
    # The exception's own message may quote what somebody said.
    where = "".join(traceback.format_tb(error.__traceback__))
    logger.error("A turn failed with %s\n%s", type(error).__name__, where)
    request: Any = handler_input.request_envelope.request
    if isinstance(request, SessionEndedRequest | MessageReceivedRequest):
        return ResponseFactory().response
    wrote = any("idempotency_key" in call.arguments for call in _calls_so_far(handler_input))
    memory = Memory.load(session_of(handler_input))
    reply = _end_on_failure(_explain(error, wrote=wrote), memory, request.locale)
    text = reply.text if memory.has_page else no_page.without_pages(reply.text)
    return ResponseFactory().speak(to_ssml(text)).set_should_end_session(True).response


def _new_turn(
    client: KeptClient, handler_input: HandlerInput, memory: Memory, token: str | None
) -> Turn:
    request: Any = handler_input.request_envelope.request
    return Turn(
        client,
        token,
        request.request_id,
        _calls_so_far(handler_input),
        memory,
        _heard(request.intent) if isinstance(request, IntentRequest) else None,
        request.locale,
        may_be_someone_else=not recognised_person_id(handler_input),
        device_zone=lambda: time_zone(handler_input),
        reminders=api_for(handler_input),
        is_a_guest=guest_token(handler_input) is not None,
    )


def _calls_so_far(handler_input: HandlerInput) -> list[ToolCall]:
    attributes = handler_input.attributes_manager.request_attributes
    return cast(list[ToolCall], attributes.setdefault("calls", []))


def _heard(intent: Any) -> HeardIntent:
    slots = {name: slot.value for name, slot in (intent.slots or {}).items()}
    return HeardIntent(name=intent.name, slots=slots)


def _is_confirmed(request: Any) -> bool | None:
    return _CONFIRMED.get(request.intent.confirmation_status.value)


def _memory_for_another_voice(memory: Memory, account: str) -> Memory:
    """Forget everything but "Do you need help now?", which anybody in the room may answer."""
    if memory.confirmation and memory.confirmation.offers_help:
        return memory.model_copy(
            update={"account": account, "voice": "", "member": "", "saved_meaning": None}
        )
    return Memory(account=account, drafts=memory.drafts)


def _discard_unanswered_drafts(turn: Turn) -> None:
    for draft in turn.memory.drafts:
        try:
            turn.discard_draft(draft)
        except ToolRefused:
            continue  # It has been replaced or settled meanwhile.
        except CallFailed as failure:
            logger.warning("A draft is left to expire. %s", failure)
            return


def _end_on_failure(sentence: str, memory: Memory, locale: str) -> Reply:
    """Give the emergency number too, since the failure may have hidden a cry for help."""
    return farewell(sentence, how_to_get_help(number_to_dial(memory.emergency_number, locale)))


def _explain(failure: Exception, *, wrote: bool) -> str:
    if isinstance(failure, mcp_client.Unreachable):
        return words.UNREACHABLE
    if isinstance(failure, mcp_client.RateLimited):
        return words.RATE_LIMITED
    if isinstance(failure, mcp_client.TooSlow):
        return words.SLOW_WRITE if wrote else words.SLOW_READ
    return words.BROKEN_WRITE if wrote else words.BROKEN_READ
