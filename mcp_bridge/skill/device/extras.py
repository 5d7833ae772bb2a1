"""Adds cards, screens and names to a response, from tool results that the turn already has."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ask_sdk_core.handler_input import HandlerInput
from ask_sdk_core.serialize import DefaultSerializer
from ask_sdk_model import Directive
from ask_sdk_model.dialog import DynamicEntitiesDirective
from ask_sdk_model.er.dynamic import Entity, EntityListItem, EntityValueAndSynonyms, UpdateBehavior
from ask_sdk_model.ui import SimpleCard

from mcp_bridge.contract.household import HouseholdView
from mcp_bridge.language.intents import ANSWER_TYPE
from mcp_bridge.skill.bridge import ToolCall
from mcp_bridge.skill.device import screens
from mcp_bridge.skill.device.request import session_of, system_of

MOST_NAMES = 100  # Alexa's limit, which counts synonyms too
MOST_BYTES = 23_000  # Alexa refuses a response of over 24 KB, speech and all
_NAMES_SENT = "device_has_names"


def offer_page(handler_input: HandlerInput, url: str, title: str | None = None) -> None:
    """Show where to approve or accept: a card in the Alexa app, and a QR code on a screen."""
    # Whoever manages the Amazon account reads the card, so it says nothing of what waits.
    card = SimpleCard("Waiting for you", f"Only you can approve or accept, signed in at\n{url}")
    handler_input.response_builder.set_card(card)
    if _screen_is_free(handler_input):
        handler_input.response_builder.add_directive(screens.approval(url, title))


def add_from_results(
    handler_input: HandlerInput, calls: Sequence[ToolCall], *, has_page: bool = True
) -> None:
    """Show a card that waits, today's tasks and the members' names, as far as each is known."""
    for call in reversed(calls):
        if has_page and call.awaits_approval:
            offer_page(handler_input, call.result["approval_url"], call.result.get("title"))
            break

    reads = [call for call in calls if call.name == "get_household" and "members" in call.result]
    if not reads:
        return
    # A later call may have changed the day, and a read-back should not share the screen.
    is_current = reads[-1] is calls[-1] and not reads[-1].arguments.get("brief")
    if is_current and _screen_is_free(handler_input):
        household = HouseholdView.model_validate(reads[-1].result)
        _add_if_room(handler_input, screens.today(household))

    remembered, response = session_of(handler_input), handler_input.response_builder.response
    # Alexa refuses a whole response that has any other directive beside a dialog directive.
    can_carry_names = response.should_end_session is not True and not response.directives
    if can_carry_names and not remembered.get(_NAMES_SENT):
        remembered[_NAMES_SENT] = True
        _add_if_room(handler_input, names(reads[-1].result["members"]))


def _add_if_room(handler_input: HandlerInput, directive: Directive) -> None:
    builder = handler_input.response_builder
    whole = DefaultSerializer().serialize([builder.response, session_of(handler_input), directive])
    if len(json.dumps(whole)) <= MOST_BYTES:
        builder.add_directive(directive)


def _screen_is_free(handler_input: HandlerInput) -> bool:
    device, response = system_of(handler_input).device, handler_input.response_builder.response
    interfaces = device and device.supported_interfaces
    return bool(interfaces and interfaces.alexa_presentation_apl) and not response.directives


def names(members: Iterable[Mapping[str, Any]]) -> DynamicEntitiesDirective:
    """Return a directive that helps Alexa to hear these names. The server still matches them."""
    entities, room = [], MOST_NAMES
    for member in members:
        if not room:
            break
        nicknames = member["nicknames"][: room - 1]
        room -= 1 + len(nicknames)
        entities.append(Entity(member["id"], EntityValueAndSynonyms(member["name"], nicknames)))
    return DynamicEntitiesDirective(UpdateBehavior.REPLACE, [EntityListItem(ANSWER_TYPE, entities)])
